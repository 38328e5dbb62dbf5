#pragma once

#include "math/scalar.hpp"

namespace arcstep::navmesh {

/// The corners of the box round two points.
constexpr Vec3 lowest_of(Vec3 a, Vec3 b) { return {math::min(a.x, b.x), math::min(a.y, b.y), math::min(a.z, b.z)}; }
constexpr Vec3 highest_of(Vec3 a, Vec3 b) { return {math::max(a.x, b.x), math::max(a.y, b.y), math::max(a.z, b.z)}; }

}  // namespace arcstep::navmesh
