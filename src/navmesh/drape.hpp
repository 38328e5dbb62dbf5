#pragma once

#include "navmesh/trace.hpp"

namespace arcstep::navmesh {

/// Lays a plan on the ground, in as few slopes as keep within the surface's height tolerance. It runs from
/// exactly `from` to exactly `to`, which are in the caller's space and may be a step off the ground.
[[nodiscard]] Path drape(const Surface& surface, const Plan& plan, Vec3 from, Vec3 to, Up up);

}  // namespace arcstep::navmesh
