#pragma once

#include <arcstep/router.hpp>

#include "nav/bends.hpp"
#include "nav/grid_map.hpp"

namespace arcstep::nav {

/// `Grid::route`, for checked arguments in which every option is given.
[[nodiscard]] Result<Route> route_on(const GridMap& map, Placement placement, Vec3 from, Vec3 to,
                                     const RouteOptions& options);

}  // namespace arcstep::nav
