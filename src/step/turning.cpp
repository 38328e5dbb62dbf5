#include <arcstep/step.hpp>

#include "math/rotation.hpp"
#include "step/numbers.hpp"

namespace arcstep {
namespace {

/// The turn about the up axis from heading 0 to the direction (`ahead`, `side`) of length `size`, as a sine
/// and a cosine of half the angle that are not yet scaled. Of the two forms, this takes the one that cannot cancel.
SinCos<double> half_turn_to(double ahead, double side, double size) {
  if (ahead >= 0) return {side, size + ahead};
  return {std::copysign(size - ahead, side + 0.0), math::abs(side)};
}

/// The level direction of a body that may be tilted. Its left side still shows it when it points straight up.
Vec3 level_facing(Quat body, Up up) {
  const Vec3 ahead = rotate(body, from_plan(1, 0, 0, up));
  return has_heading(ahead, up) ? ahead : cross(rotate(body, from_plan(0, 1, 0, up)), up_axis(up));
}

/// A body turned to the heading of `level`, then pitched up by the angle of `rise` over `run`.
Quat yawed_and_pitched(Vec3 level, double rise, double run, Up up) {
  const SinCos<double> yaw = half_turn_to(ahead_of(level, up), side_of(level, up), norm(on_ground(level, up)));
  const SinCos<double> pitch = half_turn_to(run, rise, math::sqrt(run * run + rise * rise));
  const Vec3 axis = from_plan(yaw.sin * pitch.sin, -yaw.cos * pitch.sin, yaw.sin * pitch.cos, up);
  return rescaled({axis.x + 0.0, axis.y + 0.0, axis.z + 0.0, yaw.cos * pitch.cos});  // Adding 0 turns -0 into 0.
}

ARCSTEP_NOINLINE double turned_across_seam(double from, double to, double angle) {
  return angle >= 0 && is_finite(to - from) ? turned_toward(from, to, angle) : from;
}

}  // namespace

double turn_toward(double from, double to, double angle) {
  const double turned = math::clamp(to - surplus_turns(to - from), from - angle, from + angle);
  // Nearly every frame crosses no seam. Taking a few whole turns from `to` is exact.
  if (is_ordinary(angle) && math::is_smaller(to, 32) && math::is_smaller(turned, pi)) [[likely]]
    return turned;
  return turned_across_seam(from, to, angle);
}

// The quaternion between the two holds the sine and cosine of half the angle that is left, so comparing
// them with those of half the step needs no inverse trigonometry.
Quat turn_toward(Quat from, Quat to, double angle) {
  const Quat between = to * inverse(from);
  if (!(angle >= 0) || !is_rotation(between)) return from;
  if (angle >= pi) return to;
  const SinCos<double> step = math::sin_cos(angle / 2);
  const double sin = norm(vector_part(between));
  if (sin < 1e-60 || sin * step.cos <= math::abs(between.w) * step.sin) return to;

  const Vec3 axis = vector_part(between) * (between.w < 0 ? -step.sin : step.sin);
  return rescaled(Quat{axis.x, axis.y, axis.z, step.cos * sin} * from);
}

Quat look_at(Quat from, Vec3 direction, double angle, const LookOptions& options) {
  const Up up = options.up;
  if (const double squared = dot(direction, direction); !(squared > 1e-60 && squared < 1e60)) {
    if (!is_finite(direction) || direction == Vec3{}) return from;
    direction = direction_of(direction);
  }
  const bool standard = options.forward == Forward::standard;
  const Quat model = standard ? Quat{} : heading_rotation(0, up, options.forward);

  Quat body;
  if (has_heading(direction, up)) {
    body = yawed_and_pitched(direction, options.upright ? 0 : height_of(direction, up), norm(on_ground(direction, up)),
                             up);
  } else {
    const Vec3 level = level_facing(normalized(from * inverse(model)), up);
    body = options.upright ? yawed_and_pitched(level, 0, 1, up)
                           : yawed_and_pitched(level, height_of(direction, up), 0, up);
  }
  const Quat goal = standard ? body : body * model;
  return angle >= pi && is_rotation(from) ? goal : turn_toward(from, goal, angle);
}

}  // namespace arcstep
