#pragma once

// Rounds routes among walls. For a taut polyline on a navmesh, whose corners are on its walls:
//
//     const WallList walls(edges);
//     Room room(walls, 0, 1e-5);
//     Bends bends = *fillet(points, room, corner_radius);
//     widen(bends, room, corner_radius);
//     const Path level = path_along(bends, placement, from, to);

#include "nav/bends.hpp"

namespace arcstep::nav {

/// Puts the largest arc that fits, up to `corner_radius`, inside each corner of a polyline that crosses
/// no wall. Where that would be tighter than both the room's clearance and `corner_radius`, or the
/// polyline is too near a wall, it is pulled taut there instead. Nothing if it passes where there is no room.
///
/// With no clearance it always succeeds, and leaves sharp the corners that are on a wall.
[[nodiscard]] std::optional<Bends> fillet(std::span<const Vec2> polyline, Room& room, double corner_radius);

/// Swings each bend wide, for a radius as near to `corner_radius` as there is room for. A route that fits
/// still does.
void widen(Bends& bends, Room& room, double corner_radius);

}  // namespace arcstep::nav
