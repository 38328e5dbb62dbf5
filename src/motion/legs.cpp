// Which leg of a plan comes next, for each kind of course.

#include "motion/flight.hpp"
#include "motion/plan.hpp"
#include "motion/rejoin.hpp"

namespace arcstep {
namespace {

/// A quicker lap repeats at this pace, so that time always moves on.
constexpr double shortest_lap = 1e-6;

/// How many laps a loop's heading gets to settle, and how many segments its speed gets.
constexpr double laps_to_settle = 8;
constexpr double segments_to_settle = 1e5;

bool same_attitude(const Attitude& a, const Attitude& b, Up up) {
  return norm(rotation_vector(a.rotation(up) * inverse(b.rotation(up)))) < 1e-9;
}

}  // namespace

bool Plan::first_leg() {
  segment_ = lead_in;
  phase_ = Phase::approach;
  last_leg_ = segment_done_ = 0;

  if (stands()) {
    leg_ = {};
    return true;
  }

  if (script.as<course::Line>() != nullptr || script.as<course::Track>() != nullptr) {
    leg_ = {0, 0, 0, 0, 0, script.caps.eases() ? norm(script.velocity) : 0};
    const Segment straight = lead_in_of(script);
    if (auto* line = script.as<course::Line>()) line->direction = straight.tangent;
    pace_on(straight.length);
    if (straight.length == 0 && last_leg_ == 0) enter_path();
    return true;
  }

  if (const auto* rod = script.as<course::Rod>()) {
    const Pendulum& swing = rare_->pendulum.made() =
        Pendulum(rod->pivot, script.position, script.velocity, script.caps.gravity, script.heading, script.up);
    leg_ = {};
    const bool follows_travel = script.facing == Facing::travel || script.facing == Facing::tangent;
    if (!follows_travel || swing.swing().frequency == 0) return true;

    double phase = swing.swing().phase - std::floor(swing.swing().phase);
    if (phase >= swing.end_of(Pendulum::stretches - 1)) phase -= 1;
    segment_ = 0;
    while (segment_ + 1 < Pendulum::stretches && swing.end_of(segment_) <= phase + 1e-12) ++segment_;
    swing_leg(0, phase);
    return true;
  }

  if (const auto* leap = script.as<course::Leap>()) script.velocity = leap_velocity(script, leap->goal);
  if (!landing_time(script)) return false;
  free_leg(0);
  return true;
}

void Plan::next_leg(Attitude& attitude) {
  if (const Pendulum* swing = pendulum()) {
    double phase = swing->end_of(segment_);
    if (++segment_ == Pendulum::stretches) {
      segment_ = 0;
      phase -= 1;
      cross_seam(attitude);
    }
    return swing_leg(leg_.end, phase);
  }

  const auto* track = script.as<course::Track>();
  if (track == nullptr && script.as<course::Line>() == nullptr) return free_leg(leg_.end);
  if (segment_done_ == 0) return pace_on(segment_ == lead_in ? lead_in_of(script).length : segment()->length);
  if (segment_ == lead_in) return enter_path();

  const PathData& path = PathData::of(track->path);
  if (++segment_ == path.segments.size()) {
    segment_ = path.loop_start;
    cross_seam(attitude);
    rare_->next_pass = first_pass_of_lap(path);
  }
  if (path.joints[segment_].gear_change) leg_.end_speed = 0;
  leg_.to = 0;
  phase_ = Phase::approach;
  pace_on(path.segments[segment_].length);
}

void Plan::enter_path() {
  const course::Track& track = *script.as<course::Track>();
  const PathData& path = PathData::of(track.path);
  segment_ = path.segment_at(track.join);
  const Segment& first = path.segments[segment_];
  leg_.to = math::min(track.join - path.joints[segment_].distance, first.length);
  if (leg_.end == 0) {
    // A car that rolls against its first gear has to start from rest.
    const bool wrong_way = script.car && dot(script.velocity, curve_at(curve_of(first), leg_.to).slope) < 0;
    leg_.end_speed = wrong_way ? 0 : norm(script.velocity);
  }
  phase_ = Phase::approach;
  pace_on(first.length);
}

void Plan::pace_on(double length) {
  Phase phase = phase_;
  pace_next_leg(script, segment_, length, leg_, phase);
  phase_ = phase;
  segment_done_ = leg_.to >= length ? 1 : 0;
  bool ends_course = true;
  if (const auto* track = script.as<course::Track>()) {
    const PathData& path = PathData::of(track->path);
    ends_course =
        !path.loops() && (segment_ == lead_in ? track->join >= path.length : segment_ + 1 == path.segments.size());
  }
  last_leg_ = segment_done_ != 0 && ends_course ? 1 : 0;
}

void Plan::free_leg(double start) {
  const double until = free_state(script, start).until;
  const double landing = landing_time(script).value_or(0);
  leg_ = {start, math::min(until, landing)};
  last_leg_ = landing <= until && landing < unlimited ? 1 : 0;
}

void Plan::swing_leg(double start, double from_phase) {
  const Pendulum& swing = *pendulum();
  leg_ = {start, start + math::max(0, swing.end_of(segment_) - from_phase) / swing.swing().frequency};
}

void Plan::cross_seam(Attitude& attitude) {
  Lap& lap = rare_->lap;
  if (lap.period == 0) {
    const auto* track = script.as<course::Track>();
    const double lap_size = track != nullptr ? static_cast<double>(track->path.segments().size()) : 1;
    const bool speed_settled =
        math::abs(leg_.end_speed - lap.speed) <= 1e-12 * lap.speed || lap.tries * lap_size > segments_to_settle;
    const bool heading_settled = lap.tries > laps_to_settle || same_attitude(attitude, lap.attitude, script.up);
    if (lap.tries == 0 || !speed_settled || !heading_settled) {
      lap = {.start = leg_.end, .speed = leg_.end_speed, .attitude = attitude, .tries = lap.tries + 1};
      return;
    }
    lap.period = math::max(leg_.end - lap.start, shortest_lap);
  }
  lap.count = math::max(lap.count + 1, lap.count * (1 + 0x1p-52));  // The second counts on where adding 1 cannot.
  leg_.end = lap.start;
  leg_.end_speed = lap.speed;
  attitude = lap.attitude;
}

}  // namespace arcstep
