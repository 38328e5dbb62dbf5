#pragma once

// Fits what is left of a script, after `Plan::cut`, to a body that the game has moved.

#include "motion/script.hpp"
#include "path/path_data.hpp"

namespace arcstep {

/// Starts the script at `position` instead, bound for the same goal.
void displace(Script& script, Vec3 position);

/// Starts the script with `velocity` instead. False if a jump can then not come down on its goal.
bool redirect(Script& script, Vec3 velocity);

/// Gives a car's `Track` the shortest route from the script's start.
void route_car(Script& script, Vec3 to, std::optional<double> heading);
/// The same, to where its present route ends.
void reroute_car(Script& script);

/// The index of the first waypoint pass that is not before `distance`, and of the first that comes every lap.
[[nodiscard]] std::uint32_t first_pass_from(const PathData& path, double distance);
[[nodiscard]] std::uint32_t first_pass_of_lap(const PathData& path);

}  // namespace arcstep
