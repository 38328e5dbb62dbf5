#include "world/tracker.hpp"

#include <arcstep/step.hpp>

#include "world/tracking_steps.hpp"

namespace arcstep {
namespace {

void turn_upright(Attitude& attitude, Vec3 direction, double angle, Up up) {
  aim_along(attitude.aim, direction, up);
  if (!attitude.tilt) {
    attitude.heading = turned_toward(attitude.heading, attitude.aim, angle);
    return;
  }
  const Quat upright = heading_rotation(attitude.aim, up);
  const Quat turned = turned_toward(*attitude.tilt, upright, angle);
  attitude = turned == upright ? Attitude{attitude.aim, attitude.aim}
                               : Attitude{body_heading(turned, up, attitude.heading), attitude.aim, turned};
}

void turn_freely(Attitude& attitude, Vec3 direction, double angle, Up up) {
  if (!(dot(direction, direction) > math::square(shortest_direction))) return;
  const Quat turned = turned_toward(attitude.rotation(up), aimed_along(direction, attitude.heading, up), angle);
  const double heading = body_heading(turned, up, attitude.heading);
  attitude = {heading, heading, turned};
}

/// Turns the script's body as its facing says, and returns the rate of its heading.
double face_velocity(Script& script, double seconds) {
  if (script.facing == Facing::fixed) return 0;
  Body body = script.start();
  if (script.facing == Facing::travel) {
    turn_upright(body.attitude, body.velocity, turn_in(script.caps.turn_rate, seconds), script.up);
  } else {
    turn_freely(body.attitude, body.velocity, unlimited, script.up);
  }
  const double rate = rate_between(script.heading, body.attitude.heading, seconds);
  script.set_start(body);
  return rate;
}

/// A velocity on the actor's own clock.
Vec3 own_velocity(const Mover& mover, Vec3 velocity) {
  if (mover.time_scale == 1) return velocity;
  return mover.time_scale > 0 ? velocity / mover.time_scale : Vec3{};
}

}  // namespace

std::optional<Tracking> Tracking::of(const Move& move) {
  if (const auto* chase = std::get_if<Chase>(&move)) {
    return Tracking{.aim = {chase->target}, .within = chase->within, .lead = chase->lead, .fly = chase->fly};
  }
  if (const auto* damp = std::get_if<Damp>(&move)) {
    const double rate = damp->rate ? *damp->rate : rate_from_half_life(damp->half_life.value_or(1));
    return Tracking{.aim = Aim::of(*damp), .rate = rate, .within = damp->within};
  }
  if (const auto* spring = std::get_if<Spring>(&move)) {
    return Tracking{Aim::of(*spring), tau * spring->frequency, spring->damping_ratio, spring->within};
  }
  return std::nullopt;
}

Vec3 Tracker::gap(Vec3 position, const Knot& target, Up up) const {
  const Vec3 way = tracking.aim.goal(target.position, target.heading, up) - position;
  return tracking.fly ? way : on_ground(way, up);
}

Vec3 Tracker::velocity(const Mover& mover, const Body& body, const Sighting& target) const {
  const Script& script = mover.plan.script;
  const Vec3 way = gap(body.position, target, script.up);
  if (mover.kind == MoveKind::damp) return way * tracking.rate;
  if (mover.kind == MoveKind::spring) return body.velocity;
  const auto level = [&](Vec3 v) { return tracking.fly ? v : on_ground(v, script.up); };
  if (script.caps.eases()) return level(body.velocity);
  return pursuit_velocity({}, {way, level(own_velocity(mover, target.velocity))}, pursuit_of(tracking, script.caps));
}

bool Tracker::open(Mover& mover, const Sighting& target) {
  Script& script = mover.plan.script;
  seen = target;
  if (mover.world_time(script.seconds) <= time) return true;
  if (tracking.within && norm(gap(script.position, target, script.up)) <= *tracking.within) return true;
  script.velocity = velocity(mover, script.start(), target);
  face_velocity(script, 0);
  return false;
}

bool Tracker::step(Mover& mover, Moving goal, double until) {
  Script& script = mover.plan.script;
  const double whole = (until - time) * mover.time_scale;
  if (!(whole > 0)) {
    time = until;
    return false;
  }

  goal.velocity = own_velocity(mover, goal.velocity);
  const Moving from{script.position, script.velocity};
  const double rate = tracking.rate;
  std::optional<double> reached;
  Moving to = from;
  if (mover.kind == MoveKind::chase) {
    const PursuitStep run = chased(from, goal, pursuit_of(tracking, script.caps), tracking.fly, script.up, whole);
    to = run.chaser;
    if (run.arrived) reached = run.seconds;
  } else if (mover.kind == MoveKind::damp) {
    if (tracking.within) reached = damp_reach_time(from.position, goal, rate, *tracking.within, whole);
    if (reached != 0.0) to = damped(from.position, goal, rate, reached.value_or(whole));
  } else {
    if (tracking.within) reached = spring_reach_time(from, goal, rate, tracking.damping_ratio, *tracking.within, whole);
    if (reached != 0.0) to = sprung(from, goal, rate, tracking.damping_ratio, reached.value_or(whole));
  }

  mover.distance_done += norm(to.position - from.position);
  script.position = flushed(to.position);
  script.velocity = flushed(to.velocity);
  turn_rate = face_velocity(script, reached.value_or(whole));
  time = reached ? math::min(until, time + *reached / mover.time_scale) : until;
  return reached.has_value();
}

bool Tracker::follow(Mover& mover, const Trail& trail) {
  const Up up = mover.up();
  const double deadline = mover.world_time(mover.plan.script.seconds);
  const double span = trail.last.time - trail.first.time;
  double from_time = trail.first.time;
  Vec3 from = tracking.aim.goal(trail.first.position + trail.lag, trail.first.heading, up);
  for (std::size_t i = 0; i <= trail.between.size() && time < deadline; ++i) {
    const bool inside = i < trail.between.size();
    const Knot& knot = inside ? trail.between[i] : trail.last;
    const Vec3 position = inside ? knot.position + trail.lag * ((trail.last.time - knot.time) / span) : knot.position;
    const Vec3 to = tracking.aim.goal(position, knot.heading, up);
    if (knot.time > time) {
      const double seconds = knot.time - from_time;
      const Vec3 drift = seconds > shortest_piece ? (to - from) * (1 / seconds) : Vec3{};
      if (step(mover, {from + drift * (time - from_time), drift}, math::min(knot.time, deadline))) return true;
    }
    from = to;
    from_time = knot.time;
  }
  seen = trail.last;
  return deadline <= time;
}

void Gaze::turn(const Mover& mover, Vec3 eye, const Knot& target) {
  const Up up = mover.up();
  const double seconds = (target.time - time) * mover.time_scale;
  const double before = attitude.heading;
  time = target.time;
  if (mover.time_scale == 0) return;
  const Vec3 direction = Aim::of(look).goal(target.position, target.heading, up) - eye;
  (look.upright ? turn_upright : turn_freely)(attitude, direction, turn_in(mover.plan.script.caps.turn_rate, seconds),
                                              up);
  turn_rate = rate_between(before, attitude.heading, seconds);
}

}  // namespace arcstep
