#pragma once

#include "math/vector.hpp"

namespace arcstep {

/// `b`, then `a`.
constexpr Quat operator*(Quat a, Quat b) {
  return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
          a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}
constexpr Quat inverse(Quat q) { return {-q.x, -q.y, -q.z, q.w}; }
constexpr Vec3 vector_part(Quat q) { return {q.x, q.y, q.z}; }

/// `q` at length 1; no rotation if it is zero.
[[nodiscard]] Quat normalized(Quat q);

/// A turn by `angle` about the unit vector `axis`.
[[nodiscard]] Quat axis_angle(Vec3 axis, double angle);

/// The axis times the angle, the short way round.
[[nodiscard]] Vec3 rotation_vector(Quat q);
[[nodiscard]] Quat from_rotation_vector(Vec3 turn);

/// The smallest turn that takes the unit vector `from` to `to`. If they are opposite, a half turn
/// about `spare_axis`, which is a unit vector square to both.
[[nodiscard]] Quat shortest_rotation(Vec3 from, Vec3 to, Vec3 spare_axis);

/// `from` turned toward `to` by at most `angle`, and `to` itself once it is in reach.
[[nodiscard]] Quat turned_toward(Quat from, Quat to, double angle);

/// The heading `from` turned toward `to` by at most `angle`, the short way round.
[[nodiscard]] inline double turned_toward(double from, double to, double angle) {
  const double gap = math::wrap(to - from);
  return math::wrap(math::abs(gap) <= angle ? to : from + std::copysign(angle, gap));
}

/// A body that faces along the non-zero `direction` with no roll. Straight up or down, it keeps `heading`.
[[nodiscard]] Quat aimed_along(Vec3 direction, double heading, Up up);

/// The heading of a body that may be tilted; `otherwise` while it points straight up or down.
[[nodiscard]] double body_heading(Quat body, Up up, double otherwise);

/// Whether `forward` is level, as a model's forward axis must be.
[[nodiscard]] bool is_level(Forward forward, Up up);

/// What to add to a body's heading so that a model which faces along `forward` faces the same way.
[[nodiscard]] double model_offset(Forward forward, Up up);

}  // namespace arcstep
