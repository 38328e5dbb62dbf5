// The per-frame functions that move in a straight line, and steer.

#include "step/numbers.hpp"
#include "step/pace.hpp"
#include "step/ramp.hpp"

namespace arcstep {

double move_toward(double from, double to, double distance) {
  const double gap = to - from;
  if (!(distance >= 0 && is_finite(gap))) return from;
  return math::abs(gap) <= distance ? to : from + std::copysign(distance, gap);
}

Vec3 move_toward(Vec3 from, Vec3 to, double distance) {
  const Vec3 gap = to - from;
  const double size = norm(gap);
  if (!(distance >= 0 && size < unlimited)) return from;
  return size <= distance ? to : from + gap * (distance / size);
}

Vec3 move_toward(Vec3 from, Vec3 to, double& speed, const Pace& pace, double dt) {
  const Vec3 gap = to - from;
  const double size = norm(gap);
  const std::optional<Stride> step = stride(size, speed, pace, dt);
  if (!step || size == unlimited) return from;
  speed = step->speed;
  return step->arrived ? to : from + gap * (step->distance / size);
}

Vec3 steer(Vec3 from, Vec3 direction, Vec3& velocity, const Pace& pace, double dt) {
  if (!can_step(pace, dt)) return from;
  const double push = dot(direction, direction);
  const Vec3 wanted = direction * (push > 1 ? pace.speed / math::sqrt(push) : pace.speed);
  const VelocityRamp::State state = VelocityRamp::step(velocity, wanted, pace.acceleration, braking_of(pace), dt);
  const Vec3 position = from + state.travel;
  if (!is_finite(position + state.velocity) || push == unlimited) return from;
  velocity = state.velocity;
  return position;
}

}  // namespace arcstep
