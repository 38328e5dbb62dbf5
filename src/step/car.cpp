#include "step/car.hpp"

#include "step/ramp.hpp"

namespace arcstep {
namespace {

/// A bicycle whose front wheel is turned by an angle runs on a circle of radius wheelbase / tan(angle).
double curvature_at(double steering, const CarOptions& options) {
  const double lock_slope = options.wheelbase / options.turn_radius;
  if (lock_slope < 1e-8 || math::abs(steering) == 1) return steering / options.turn_radius;
  const auto [sin, cos] = math::sin_cos(steering * math::atan2(options.wheelbase, options.turn_radius));
  return sin / (cos * options.wheelbase);
}

}  // namespace

// The chord of an arc points half way between the headings at its ends.
Car rolled(Car car, double distance, double turn, Up up) {
  const double half = turn / 2;
  const double chord = half == 0 ? distance : distance * (math::sin(half) / half);
  const auto [sin, cos] = math::sin_cos(car.heading + half);
  return {car.position + from_plan(cos * chord, sin * chord, 0, up), math::wrap(car.heading + turn), car.speed};
}

Car drive(const Car& from, double throttle, double steering, const CarOptions& options, double dt) {
  if (!can_drive(from, options, dt) || std::isnan(throttle) || std::isnan(steering)) return from;
  const Pace& pace = options.pace;
  const double wanted = math::clamp(throttle, -1, 1) * pace.speed;
  const VelocityRamp::State ramp =
      VelocityRamp::step({from.speed, 0, 0}, {wanted, 0, 0}, pace.acceleration, braking_of(pace), dt);

  // Forward and back are the same circle, so only the net distance counts. Right is toward smaller headings.
  const double turn = -curvature_at(math::clamp(steering, -1, 1), options) * ramp.travel.x;
  const Car car = rolled({from.position, from.heading, ramp.velocity.x}, ramp.travel.x, turn, options.up);
  return is_finite(car.position) && is_finite(car.heading + car.speed) ? car : from;
}

}  // namespace arcstep
