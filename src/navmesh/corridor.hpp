#pragma once

#include "navmesh/surface.hpp"

namespace arcstep::navmesh {

/// The edges by which a route leaves each polygon on its way, in order.
using Corridor = std::vector<Index>;

/// A cheap corridor between two places on one island.
[[nodiscard]] Corridor find_corridor(const Surface& surface, Place start, Place goal);

/// The vertices round which a string from `start` to `goal` bends when it is pulled taut. The corridor is
/// moved across those that are in the open, such as the corners of tiles. Neither end may be on an edge.
[[nodiscard]] std::vector<Index> pull_taut(const Surface& surface, Vec2 start, Vec2 goal, Corridor& corridor);

}  // namespace arcstep::navmesh
