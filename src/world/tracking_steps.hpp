#pragma once

// The parts of a tracker's step, which `Tracker` and `Pack` both take.

#include "math/rotation.hpp"
#include "step/tracking.hpp"
#include "world/task.hpp"

namespace arcstep {

/// A target has no velocity to speak of over a shorter piece of its trail.
inline constexpr double shortest_piece = 1e-12;

/// A shorter velocity or line of sight is rounding, and gives no direction.
inline constexpr double shortest_direction = 1e-9;

/// A follower that settles on 0 would end up at numbers so small that processors are slow with them, and
/// differ if a game has them flush to zero.
inline constexpr double least_coordinate = 1e-100;

inline Vec3 flushed(Vec3 v) {
  const auto part = [](double x) { return math::abs(x) < least_coordinate ? 0 : x; };
  return {part(v.x), part(v.y), part(v.z)};
}

inline Pursuit pursuit_of(const Tracking& tracking, const Caps& caps) {
  return {caps.speed, tracking.within.value_or(0), tracking.lead, caps.acceleration, caps.braking()};
}

/// `pursued`, at the chaser's own height unless it flies.
inline PursuitStep chased(const Moving& from, const Moving& goal, const Pursuit& pursuit, bool fly, Up up, double dt) {
  if (fly) return pursued(from, goal, pursuit, dt);
  const double height = height_of(from.position, up);
  PursuitStep step = pursued({from.position, on_ground(from.velocity, up)},
                             {with_height(goal.position, height, up), on_ground(goal.velocity, up)}, pursuit, dt);
  step.chaser.position = with_height(step.chaser.position, height, up);
  return step;
}

/// Sets `aim` to the heading of `direction`, if that has one.
inline void aim_along(double& aim, Vec3 direction, Up up) {
  const Vec3 level = on_ground(direction, up);
  if (dot(level, level) > math::square(shortest_direction)) aim = heading_of(level, up);
}

inline double turn_in(double turn_rate, double seconds) {
  return turn_rate < unlimited ? turn_rate * seconds : unlimited;
}

inline double rate_between(double before, double after, double seconds) {
  return seconds > shortest_piece ? math::wrap(after - before) / seconds : 0;
}

}  // namespace arcstep
