#include "step/pace.hpp"

#include "step/numbers.hpp"

namespace arcstep {
namespace {

/// With `seconds` to go until it stands still at the end of `room`.
Stride stopping(double room, double seconds, double braking) {
  if (seconds <= 0) return {room, 0, true};
  const double speed = braking * seconds;
  return {math::max(0, room - speed * seconds / 2), speed};
}

// Change speed to a peak, hold it, and brake. A change from u to v at a rate a covers (v^2 - u^2) / 2a.
// Each rate is held as its reciprocal, which is 0 for no limit.
Stride planned_stride(double room, double speed, const Pace& pace, double dt) {
  const double per_braking = 1 / braking_of(pace);
  const double spare = room - speed * speed * per_braking / 2;
  if (room == 0) return {0, 0, true};
  if (spare <= 0) return stopping(room, 2 * room / speed - dt, speed * speed / (2 * room));
  if (speed == pace.speed && speed * dt < spare) return {speed * dt, speed};

  const bool slowing = speed > pace.speed;
  const double per_change = slowing ? per_braking : 1 / pace.acceleration;
  const double peak =
      slowing ? pace.speed : math::min(pace.speed, math::sqrt(speed * speed + 2 * spare / (per_change + per_braking)));
  const double change_time = math::abs(peak - speed) * per_change;
  if (dt < change_time) {
    const double reached = speed + (slowing ? -braking_of(pace) : pace.acceleration) * dt;
    return {(speed + reached) / 2 * dt, reached};
  }

  const double changed = (speed + peak) / 2 * change_time;
  const double brake_time = peak * per_braking;
  const double cruise = room - changed - peak * brake_time / 2;
  const double cruised = peak * (dt - change_time);
  if (cruised < cruise || peak == 0) return {changed + cruised, peak};
  return stopping(room, per_braking > 0 ? brake_time - (cruised - cruise) / peak : 0, braking_of(pace));
}

}  // namespace

std::optional<Stride> stride(double room, double speed, const Pace& pace, double dt) {
  if (!can_step(pace, dt) || !(room >= 0 && speed >= 0 && speed < unlimited)) return std::nullopt;
  Stride step = planned_stride(room, speed, pace, dt);
  if (!is_finite(step.distance + step.speed)) return std::nullopt;
  return Stride{step.distance, step.speed, step.arrived};
}

}  // namespace arcstep
