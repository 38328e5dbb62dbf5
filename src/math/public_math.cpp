#include "math/rotation.hpp"

namespace arcstep {

double degrees(double angle) { return angle / 180 * pi; }
double to_degrees(double radians) { return radians / pi * 180; }

double length(Vec3 v) { return norm(v); }
double distance(Vec3 a, Vec3 b) { return norm(b - a); }

Vec3 rotate(Quat rotation, Vec3 v) {
  const Vec3 axis = vector_part(rotation);
  const Vec3 swept = cross(axis, v) * 2;
  return v + swept * rotation.w + cross(axis, swept);
}

double wrap_angle(double angle) {
  if (math::abs(angle) > 3 * pi) angle = std::fmod(angle, tau);
  if (angle > pi) return angle - tau;
  if (angle <= -pi) return angle + tau;
  return angle;
}

double heading_of(Vec3 direction, Up up) {
  return math::wrap(math::atan2(side_of(direction, up), ahead_of(direction, up)));
}

Vec3 heading_direction(double heading, Up up) {
  const auto [sin, cos] = math::sin_cos(heading);
  return from_plan(cos, sin, 0, up);
}

Quat heading_rotation(double heading, Up up, Forward forward) {
  return axis_angle(up_axis(up), math::wrap(heading + model_offset(forward, up)));
}

}  // namespace arcstep
