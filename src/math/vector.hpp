#pragma once

// Vector arithmetic for the library's own files. It is not in a public header, where it would be
// compiled with the caller's flags.

#include "math/scalar.hpp"

namespace arcstep {

constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
constexpr Vec3 operator/(Vec3 v, double k) { return {v.x / k, v.y / k, v.z / k}; }
constexpr Vec3 lerp(Vec3 a, Vec3 b, double t) { return a + (b - a) * t; }

/// `v == Vec3{}`, as one test of the bits other than the signs.
constexpr bool is_zero(Vec3 v) { return ((math::bits_of(v.x) | math::bits_of(v.y) | math::bits_of(v.z)) << 1) == 0; }

/// `length`, inline.
inline double norm(Vec3 v) { return math::sqrt(dot(v, v)); }

/// `v` at length 1; zero if it is too short to have a direction.
inline Vec3 unit(Vec3 v) {
  const double size = norm(v);
  return size > 1e-150 ? v / size : Vec3{};
}

/// The part of `v` that is square to the unit vector `axis`.
constexpr Vec3 reject(Vec3 v, Vec3 axis) { return v - axis * dot(v, axis); }

/// From 0 to pi, and accurate near both.
inline double angle_between(Vec3 a, Vec3 b) { return math::atan2(norm(cross(a, b)), dot(a, b)); }

// The ground plan has two axes: "ahead" is heading 0, and "side" is a quarter turn from it.

constexpr Vec3 from_plan(double ahead, double side, double height, Up up) {
  return up == Up::y ? Vec3{side, height, ahead} : Vec3{ahead, side, height};
}
constexpr double ahead_of(Vec3 v, Up up) { return up == Up::y ? v.z : v.x; }
constexpr double side_of(Vec3 v, Up up) { return up == Up::y ? v.x : v.y; }
constexpr double height_of(Vec3 v, Up up) { return up == Up::y ? v.y : v.z; }
constexpr Vec3 up_axis(Up up) { return from_plan(0, 0, 1, up); }
constexpr Vec3 with_height(Vec3 v, double height, Up up) {
  return up == Up::y ? Vec3{v.x, height, v.z} : Vec3{v.x, v.y, height};
}
constexpr Vec3 on_ground(Vec3 v, Up up) { return with_height(v, 0, up); }

/// Whether `v` points anywhere seen from above, by more than rounding could account for.
constexpr bool has_heading(Vec3 v, Up up) {
  const Vec3 level = on_ground(v, up);
  return dot(level, level) > 1e-20 * dot(v, v);
}

}  // namespace arcstep
