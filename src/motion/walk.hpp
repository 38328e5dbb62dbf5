#pragma once

// The commonest plan of all is a walk: one straight leg at one speed, with an upright body that turns to face it.
// These are what the general steps of a `Plan` come to for one, bit for bit.

#include "motion/plan.hpp"

namespace arcstep {

/// A move shorter than this gives no direction.
inline constexpr double shortest_heading_move = 1e-5;

/// Headings this close are the same.
inline constexpr double same_heading = 1e-9;

inline bool Plan::walks() const {
  return script.as<course::Line>() != nullptr && !script.caps.eases() && script.facing == Facing::travel &&
         !script.tilted && !script.car && !is_rare_;
}

ARCSTEP_INLINE void Plan::face_aim(double rate_limit) {
  const double gap = math::wrap(aim_ - turning_.heading);
  if (math::abs(gap) < same_heading || rate_limit == unlimited) {
    turning_.heading = aim_;
    return;
  }
  turning_.rate = std::copysign(rate_limit, gap < same_heading - pi ? 1 : gap);
  settles_ = 1;
}

ARCSTEP_INLINE void Plan::face_goal(Vec3 goal, double rate_limit) {
  const Vec3 way = goal - script.position;
  if (dot(way, way) >= math::square(shortest_heading_move) && has_heading(way, script.up))
    aim_ = heading_of(way, script.up);
  face_aim(rate_limit);
}

ARCSTEP_INLINE void Plan::restart_walk() {
  course::Line& line = *script.as<course::Line>();
  const Segment straight = line_segment(script.position, line.goal);
  line.direction = straight.tangent;
  leg_ = Leg::steady(0, 0, straight.length, script.caps.speed);
  turning_ = {0, leg_.end, script.heading, 0};
  aim_ = script.aim;
  segment_ = lead_in;
  phase_ = Phase::brake;
  mode_ = TurnMode::steady;
  turnings_ = last_leg_ = segment_done_ = 1;
  meets_bearing_ = bearing_moves_ = settles_ = rides_evenly_ = 0;
  face_goal(line.goal, script.caps.turn_rate);
}

ARCSTEP_INLINE Plan::Stride Plan::walk_at(double time) const {
  const double seconds = math::min(time, leg_.end);
  const double distance = math::min(leg_.to, seconds * leg_.speed);
  const Vec3 direction = script.as<course::Line>()->direction;
  const double heading = seconds >= settling_time() ? aim_ : math::wrap(turning_.heading + turning_.rate * seconds);
  return {script.position + direction * distance, direction * leg_.speed, heading, aim_, distance};
}

}  // namespace arcstep
