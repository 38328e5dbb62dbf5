#pragma once

#include "step/numbers.hpp"

namespace arcstep {

/// Whether two points are too near for the line between them to mean a direction.
inline bool same_place(Vec3 a, Vec3 b) { return norm(b - a) <= 1e-9 + rounding_at(a); }

/// Whether three points, each apart from the next, lie on one line as nearly as rounding can tell.
inline bool collinear(Vec3 a, Vec3 b, Vec3 c) {
  const double first = norm(b - a);
  const double second = norm(c - b);
  const double rounding = math::max(rounding_at(b), math::min(rounding_at(a), rounding_at(c)));
  return norm(cross(b - a, c - b)) <= 1e-9 * first * second + rounding * (first + second);
}

/// The unit vector along the part of `v` that is square to the unit vector `axis`. Unlike a projection,
/// it is still square when that part is tiny.
inline Vec3 square_to(Vec3 axis, Vec3 v) { return unit(cross(cross(axis, v), axis)); }

}  // namespace arcstep
