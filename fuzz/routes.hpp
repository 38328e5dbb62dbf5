#pragma once

#include <arcstep/router.hpp>

#include "fuzz.hpp"
#include "support/random.hpp"

namespace arcstep::fuzz {

/// Asks for a few routes between points of a box, and checks what holds on any map.
inline void try_routes(const Router& router, Vec3 middle, double reach, double radius, RouteOptions options = {}) {
  test::Random random(1);
  for (const double corner_radius : {0.0, 0.5, 4.0}) {
    const Vec3 from = middle + random.ground_point(reach), to = middle + random.ground_point(reach);
    options.corner_radius = corner_radius;
    options.allow_partial = corner_radius > 0;
    const Result<Route> route = router.route(from, to, radius, options);
    if (!route) continue;
    const Path& path = route->path;
    require(options.allow_partial || !route->partial, "a route is partial only if that was allowed");
    require(route->partial || route->goal_moved || path.end() == to, "a whole route ends on its goal");
    require(std::isfinite(path.length()) && is_finite(path.at(path.length() / 2).position), "a route is finite");
  }
}

}  // namespace arcstep::fuzz
