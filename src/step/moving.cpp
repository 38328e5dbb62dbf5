// The per-frame functions that move in a straight line, steer and chase.

#include "step/numbers.hpp"
#include "step/pace.hpp"
#include "step/pursuit.hpp"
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
  if (!can_step(pace, dt) || !is_finite(velocity)) return from;
  const double push = dot(direction, direction);
  const Vec3 wanted = direction * (push > 1 ? pace.speed / math::sqrt(push) : pace.speed);
  const VelocityRamp::State state = VelocityRamp::step(velocity, wanted, pace.acceleration, braking_of(pace), dt);
  const Vec3 position = from + state.travel;
  if (!is_finite(position + state.velocity) || push == unlimited) return from;
  velocity = state.velocity;
  return position;
}

ChaseStep chase(Vec3 from, Vec3 to, const ChaseOptions& options, double dt, Vec3 to_velocity) {
  const Moving target{to - to_velocity * dt, to_velocity};
  const double sizes = dot(target.position - from, target.position - from) + dot(to_velocity, to_velocity);
  if (!(dt >= 0 && options.speed >= 0 && options.within >= 0 && is_finite(sizes + options.speed))) return {from};

  const Pursuit pursuit{.speed = options.speed, .within = options.within, .lead = options.lead};
  const PursuitStep step = pursued_freely({from, {}}, target, pursuit, dt);
  if (!is_finite(step.chaser.position + step.chaser.velocity * step.seconds)) return {from};
  return {dt > 0 ? step.chaser.position : from, step.chaser.velocity, step.seconds, step.arrived};
}

std::optional<Interception> intercept(Vec3 from, Vec3 to, double speed, Vec3 to_velocity) {
  const std::optional<double> seconds = interception_time(to - from, to_velocity, speed);
  if (!seconds || !(speed >= 0)) return std::nullopt;
  const Vec3 position = to + to_velocity * *seconds;
  return is_finite(position) ? std::optional(Interception{position, *seconds}) : std::nullopt;
}

}  // namespace arcstep
