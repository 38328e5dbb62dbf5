// Stepping a plan through time, and reading it.

#include "motion/plan.hpp"

#include "motion/flight.hpp"

namespace arcstep {

ARCSTEP_FLATTEN bool Plan::restart() {
  const auto* track = script.as<course::Track>();
  const bool may_tilt = script.tilted || script.facing == Facing::tangent || script.facing == Facing::hang;
  if (may_tilt) script.tilt.made();
  is_rare_ = may_tilt || script.waypoint_events || script.as<course::Rod>() != nullptr ||
             (track != nullptr && track->path.loops());
  if (is_rare_) {
    rare_.made().lap = {};
    rare_->next_pass = script.next_pass;
  }
  if (!first_leg()) return false;

  turnings_ = 0;
  plan_turning(0, script.start().attitude);
  if (script.as<course::Face>() != nullptr) {
    const bool faces_it = mode_ == TurnMode::steady && settles_ == 0;
    leg_.end = turning_.end = faces_it ? 0 : math::min(turning_.end, settling_time());
    last_leg_ = 1;
  }
  return true;
}

double Plan::next_pass_time() const {
  const auto* track = script.waypoint_events ? script.as<course::Track>() : nullptr;
  if (track == nullptr) return unlimited;
  const PathData& path = PathData::of(track->path);
  if (rare_->next_pass >= path.passes.size()) return unlimited;
  const double distance = path.passes[rare_->next_pass].distance;
  if (segment_ == lead_in) return distance <= track->join || last_leg_ != 0 ? leg_.end : unlimited;

  const double along = distance - path.joints[segment_].distance;
  if (along <= leg_.to) return leg_.time_of(along);
  const bool ends_path = segment_done_ != 0 && segment_ + 1 == path.segments.size();
  return ends_path ? leg_.end : unlimited;  // Rounding must not lose the last one.
}

double Plan::next() const {
  if (!is_rare_) return math::min(script.seconds, turning_.end);
  return math::min(script.seconds, lap_shift() + math::min(turning_.end, next_pass_time()));
}

bool Plan::on_last_leg() const { return last_leg_ != 0 || script.seconds <= lap_shift() + leg_.end; }

Milestone Plan::step() {
  const double pass = next_pass_time();
  if (pass <= turning_.end && pass < unlimited) {
    return {Milestone::waypoint, PathData::of(script.as<course::Track>()->path).passes[rare_->next_pass++].waypoint};
  }
  const bool leg_ends = turning_.end == leg_.end;
  if (script.seconds <= lap_shift() + turning_.end || (leg_ends && last_leg_ != 0)) return {Milestone::arrival};

  Attitude attitude = attitude_after_turning();
  if (!leg_ends) {
    plan_turning(turning_.end, attitude);
    return {Milestone::turn};
  }
  const bool at_apex = script.apex_events && is_airborne(script) && leg_.end == apex_time(script);
  next_leg(attitude);
  turnings_ = 0;
  plan_turning(leg_.start, attitude);
  return {at_apex ? Milestone::apex : Milestone::leg};
}

void Plan::skip_laps(double time, double keep) {
  if (!repeats()) return;
  Lap& lap = rare_->lap;
  const double laps = std::floor((math::min(time, script.seconds) - lap.start) / lap.period) - keep - 1;
  lap.count = math::max(lap.count, laps);
}

bool Plan::run_to(double time) {
  while (next() <= time) {
    skip_laps(time, 0);
    if (step().kind == Milestone::arrival) return true;
  }
  return false;
}

const Pendulum* Plan::pendulum() const { return script.as<course::Rod>() != nullptr ? &*rare_->pendulum : nullptr; }

const Segment* Plan::segment() const {
  const auto* track = script.as<course::Track>();
  return track != nullptr && segment_ != lead_in ? &PathData::of(track->path).segments[segment_] : nullptr;
}

Curve Plan::curve() const {
  if (const Segment* on = segment()) return curve_of(*on);
  if (const auto* line = script.as<course::Line>()) return parabola(script.position, line->direction);
  if (script.as<course::Track>() != nullptr) return parabola(script.position, lead_in_of(script).tangent);
  const FreeState state = free_state(script, leg_.start);
  return parabola(state.position, state.velocity, state.acceleration);
}

CurvePoint Plan::motion_in_lap(double time) const {
  if (const Pendulum* swing = pendulum()) {
    const Pendulum::State state = swing->at(time);
    return {time > 0 ? state.position : script.position, state.velocity};
  }
  if (stands()) return {script.position + Vec3{}, {}};
  const CurvePoint point = point_at(leg_.parameter_at(time));
  return {point.position, point.slope * leg_.speed_at(time)};
}

// A swing has its own period, which is exact, so only its facing goes by laps.
CurvePoint Plan::motion_at(double time) const { return motion_in_lap(pendulum() != nullptr ? time : lap_time(time)); }

ARCSTEP_FLATTEN Body Plan::at(double time) const {
  const CurvePoint motion = motion_at(time);
  return {motion.position, motion.slope, attitude_at(time)};
}

Body Plan::arrival() const {
  const bool timed_out = last_leg_ == 0 || script.seconds < leg_.end;
  Body body = at(timed_out ? script.seconds : leg_.end);
  if (const auto* leap = script.as<course::Leap>()) body.position = leap->goal;
  if (timed_out) return body;

  body.attitude = attitude_after_turning();
  if (const auto* flight = script.as<course::Flight>()) {
    body.position = with_height(body.position, flight->floor, script.up);
    return body;
  }
  if (const auto* line = script.as<course::Line>()) body.position = line->goal;
  if (const auto* track = script.as<course::Track>()) body.position = track->path.end();
  body.velocity = {};
  return body;
}

double Plan::path_distance(double time) const {
  const course::Track& track = *script.as<course::Track>();
  const double along = leg_.parameter_at(lap_time(time));
  if (segment_ != lead_in) return PathData::of(track.path).joints[segment_].distance + along;
  return along > 0 ? track.anchor + (track.join - track.anchor) * along / lead_in_of(script).length : track.anchor;
}

double Plan::distance_at(double time) const {
  if (const Pendulum* swing = pendulum()) return swing->distance(time);
  const auto* track = script.as<course::Track>();
  if (track == nullptr && script.as<course::Line>() == nullptr) return free_distance(script, time);
  if (segment_ == lead_in) return leg_.parameter_at(time);

  const PathData& path = PathData::of(track->path);
  const double laps = path.loops() ? (rare_->lap.tries + rare_->lap.count) * path.lap_length() : 0;
  return lead_in_of(script).length + (path_distance(time) - track->join) + laps;
}

Plan::Totals Plan::totals() const {
  const auto* track = script.as<course::Track>();
  if (track != nullptr && track->path.loops()) return {unlimited, unlimited};
  if (const Pendulum* swing = pendulum()) {
    return {script.seconds, script.seconds < unlimited ? swing->distance(script.seconds) : unlimited};
  }

  Plan ahead = *this;
  Attitude unused;
  while (!ahead.on_last_leg()) ahead.next_leg(unused);
  const double seconds = math::min(script.seconds, ahead.leg_.end);
  if (script.as<course::Line>() != nullptr) return {seconds, lead_in_of(script).length};
  if (track != nullptr) return {seconds, lead_in_of(script).length + (track->path.length() - track->join)};
  if (seconds < unlimited) return {seconds, free_distance(script, seconds)};
  const FreeState last = free_state(script, ahead.leg_.start);
  const bool stands = last.velocity == Vec3{} && last.acceleration == Vec3{};
  return {seconds, stands ? free_distance(script, ahead.leg_.start) : unlimited};
}

void Plan::rest_on_arrival(const Caps& caps) {
  write_rest(script, arrival());
  script.caps = caps;
  restart();
}

void Plan::cut(double time) {
  const Body body = at(time);
  if (auto* track = script.as<course::Track>()) {
    track->anchor = path_distance(time);
    if (segment_ != lead_in) {
      track->join = track->anchor;
      track->entry = body.position;
    }
    if (is_rare_) script.next_pass = rare_->next_pass;
  }
  script.set_start(body);
  script.seconds = math::max(0, script.seconds - time);
}

}  // namespace arcstep
