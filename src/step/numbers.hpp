#pragma once

#include "math/rotation.hpp"

namespace arcstep {

inline double largest_part(Vec3 v) { return math::max(math::abs(v.x), math::max(math::abs(v.y), math::abs(v.z))); }

/// How far a few roundings may have moved a point that is this far out.
inline double rounding_at(Vec3 point) { return 1e-15 * largest_part(point); }

inline bool is_finite(double x) { return math::is_smaller(x, unlimited); }
// Zero times a number is zero, and zero times anything else is NaN.
inline bool is_finite(Vec3 v) { return v.x * 0 + v.y * 0 + v.z * 0 == 0; }
inline bool is_finite(Quat q) { return q.x * 0 + q.y * 0 + q.z * 0 + q.w * 0 == 0; }

/// One number that is not finite if any part is not, or if they are so large that their sum overflows.
inline double sum_of_parts(double x) { return x; }
inline double sum_of_parts(Vec3 v) { return v.x + v.y + v.z; }

/// Whether `x` is from 2^-128 to below 2^128, so that a product of a few such numbers neither overflows nor vanishes.
/// It is one comparison of integers, which leaves the floating-point units to the arithmetic.
inline bool is_ordinary(double x) { return (math::bits_of(x) >> 52) - (1023 - 128) < 256; }

/// The rule of the per-frame functions: an answer that is not finite changes nothing.
template <class Value>
Value finite_or(const Value& answer, const Value& otherwise) {
  return is_finite(answer) ? answer : otherwise;
}

/// Whether `q` can be scaled to a rotation.
inline bool is_rotation(Quat q) {
  const double squared = squared_size(q);
  return squared > 1e-100 && squared < 1e100;
}

/// `normalized` with one division, for a `q` that is known not to be zero.
inline Quat rescaled(Quat q) {
  const double scale = 1 / math::sqrt(squared_size(q));
  return {q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

/// `unit`, for a vector whose square may overflow or vanish.
inline Vec3 direction_of(Vec3 v) {
  const double size = largest_part(v);
  return size > 0 ? unit(v / size) : Vec3{};
}

/// The same angle from -pi to pi, with no branch, for sizes of a few turns.
inline double shorter_turn(double angle) { return angle - tau * scalar::round_whole(angle * (1 / tau)); }

/// The whole turns to take from `angle` to go the short way round. A half turn, give or take its rounding, is
/// left positive.
inline double surplus_turns(double angle) { return tau * scalar::round_whole(angle * (1 / tau) - 0x1p-52); }

// The next two give the answers of `math::wrap` and `math::sin_cos`, but do not branch on the size of an
// ordinary angle. Headings come in no order that a branch could learn.

inline double wrap_heading(double angle) {
  const double turn = shorter_turn(angle);
  return math::abs(turn) < pi && math::abs(angle) < 3 * pi ? turn : wrap_angle(angle);
}

ARCSTEP_INLINE SinCos<double> heading_sin_cos(double angle) {
  return scalar::lane_sin_cos(math::abs(angle) > math::max_exact_angle ? wrap_angle(angle) : angle);
}

/// log(1 + x), with no digits lost near 0: the second factor undoes the rounding of the sum.
inline double log_of_one_plus(double x) {
  const double sum = 1 + x;
  return sum == 1 ? x : math::log(sum) * (x / (sum - 1));
}

}  // namespace arcstep
