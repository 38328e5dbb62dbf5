#pragma once

// Turns the present piece of an actor's plan into its rows of the bulk output.

#include "world/bulk.hpp"
#include "world/mover.hpp"

namespace arcstep {

/// Makes the tables that the actor's plan will need.
void prepare_rows(Bulk& bulk, std::uint32_t slot, const Mover& mover);

void show_course(Bulk& bulk, std::uint32_t slot, const Mover& mover);
void show_turning(Bulk& bulk, std::uint32_t slot, const Mover& mover, bool heading_is_shown = false);
/// Both at once, if the actor rides a level circle. False if it does not.
bool show_orbit(Bulk& bulk, std::uint32_t slot, const Mover& mover);

/// For an attitude that stays until it is shown again.
void show_attitude(Bulk& bulk, std::uint32_t slot, const Mover& mover, const Attitude& attitude);

}  // namespace arcstep
