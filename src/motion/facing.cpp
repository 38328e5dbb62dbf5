// Plans how the body turns. When it faces the way it travels, it is at each instant either turning at
// its full rate or riding the tangent, and the instants at which that changes are solved for.

#include "math/roots.hpp"
#include "motion/flight.hpp"
#include "motion/walk.hpp"

namespace arcstep {
namespace {

/// Ends a search that rounding keeps from settling.
constexpr int most_turnings = 1000;

/// A time inside a stretch, which may have no end.
double inside(double from, double to) { return to < unlimited ? from + (to - from) / 2 : from + 1; }

/// `body` turned to face along the unit `direction`.
Quat facing_along(Quat body, Vec3 direction, double heading, bool from_upright, Up up) {
  const Vec3 forward = rotate(body, from_plan(1, 0, 0, up));
  const Vec3 side = rotate(body, from_plan(0, 1, 0, up));
  const Vec3 top = rotate(body, up_axis(up));
  // At a corner to one side, the smallest turn would leave a level body banked for good.
  const bool level = math::abs(height_of(side, up)) < 1e-9 && height_of(top, up) > 1e-6;
  if (from_upright || (level && math::abs(dot(side, direction)) > 1e-6)) return aimed_along(direction, heading, up);
  return normalized(shortest_rotation(forward, direction, top) * body);
}

}  // namespace

/// The heading of the direction of travel, from some time until `until`. In that stretch it only
/// turns one way, and by less than a half turn unless the curve is a level arc.
class Plan::Bearing {
 public:
  enum Shape : std::uint8_t { none, constant, level_arc, uneven };

  Bearing(const Plan& plan, double time) : until(plan.leg_.end), leg_(plan.leg_), up_(plan.script.up), from_(time) {
    if (plan.pendulum() != nullptr) {
      hold(plan.motion_in_lap(inside(time, until)).slope);
      return;
    }
    if (too_short(plan)) return;
    if (is_free(plan.script) && !veers(plan.script)) {
      hold(first_velocity(plan.script));
      return;
    }
    curve_ = plan.curve();
    const Segment* segment = plan.segment();
    way_ = segment != nullptr && segment->reverse ? -1 : 1;
    if (is_straight(curve_)) {
      hold(Vec3(curve_.tangent) + Vec3(curve_.climb));
      return;
    }

    const Vec3 tangent = curve_.tangent;
    const Vec3 bend = curve_.bend;
    spin_ = height_of(cross(tangent, bend), up_);
    const bool level = curve_.turning > 0 && height_of(tangent, up_) == 0 && height_of(bend, up_) == 0;
    if (!level && curve_.turning > 0) stop_at_next_quarter();
    if (math::abs(spin_) <= 1e-10 * norm(tangent) * norm(bend)) {
      hold(slope(inside(time, until)));  // Seen from above, it is straight.
      return;
    }
    shape = level ? level_arc : uneven;
    first = at(time);
  }

  [[nodiscard]] double at(double time) const { return heading_of(slope(time) * way_, up_); }

  /// How far it has turned since the start, with its sign.
  [[nodiscard]] double swept(double time) const {
    if (shape != level_arc) return math::wrap(at(time) - first);
    return std::copysign(curve_.turning, spin_) * (leg_.parameter_at(time) - leg_.parameter_at(from_));
  }

  [[nodiscard]] double rate(double time) const {
    if (shape == level_arc) return std::copysign(curve_.turning, spin_) * leg_.speed_at(time);
    const Vec3 level = on_ground(slope(time), up_);
    return spin_ * leg_.speed_at(time) / math::max(dot(level, level), 1e-100);
  }

  [[nodiscard]] double way_round() const { return spin_ < 0 ? -1 : 1; }
  [[nodiscard]] bool is_even() const { return shape == level_arc && leg_.speed == leg_.end_speed; }

  Shape shape = none;
  double first = 0;  ///< The heading at the start.
  double until;

 private:
  static bool too_short(const Plan& plan) {
    const Script& script = plan.script;
    if (const auto* leap = script.as<course::Leap>()) {
      return norm(on_ground(leap->goal - script.position, script.up)) < shortest_heading_move;
    }
    const auto* track = script.as<course::Track>();
    if (track == nullptr && script.as<course::Line>() == nullptr) return false;
    if (plan.segment_ != lead_in) return track->path.length() < shortest_heading_move;
    const Vec3 way = (track != nullptr ? track->entry : script.as<course::Line>()->goal) - script.position;
    return script.car || dot(way, way) < math::square(shortest_heading_move);
  }

  [[nodiscard]] Vec3 slope(double time) const { return curve_at(curve_, leg_.parameter_at(time)).slope; }

  void hold(Vec3 direction) {
    const Vec3 level = on_ground(direction, up_);
    if (!has_heading(direction, up_) || dot(level, level) < 1e-20) return;
    shape = constant;
    first = heading_of(direction * way_, up_);
  }

  /// A tilted circle is an ellipse from above. Between the ends of its axes, where the tangent is
  /// steepest and flattest, the rate of its heading only rises or only falls.
  void stop_at_next_quarter() {
    const double steepest = math::atan2(height_of(curve_.bend, up_) / curve_.turning, height_of(curve_.tangent, up_));
    const double angle = curve_.turning * leg_.parameter_at(from_);
    for (double quarter = std::floor((angle - steepest + 1e-7) / (pi / 2)) + 1;; ++quarter) {
      const double parameter = (steepest + quarter * (pi / 2)) / curve_.turning;
      if (!(parameter * curve_.turning < leg_.to * curve_.turning - 1e-7)) return;
      const double time = leg_.time_of(parameter);
      if (time <= from_) continue;
      until = time;
      return;
    }
  }

  const Leg& leg_;
  Up up_;
  double from_;
  Curve curve_{};
  double way_ = 1;   ///< -1 in reverse gear, where the body faces against its travel.
  double spin_ = 0;  ///< The upward part of tangent x bend, which is the same all along the curve.
};

void Plan::plan_turning(double time, const Attitude& attitude) {
  turning_ = {time, leg_.end, attitude.heading, 0};
  mode_ = attitude.tilt ? TurnMode::held : TurnMode::steady;
  aim_ = attitude.aim;
  meets_bearing_ = bearing_moves_ = settles_ = rides_evenly_ = 0;
  if (attitude.tilt) rare_->base = *attitude.tilt;

  if (script.facing == Facing::travel) return face_travel(time, attitude);
  aim_ = attitude.heading;
  if (script.facing == Facing::tangent) face_tangent(time, attitude);
  if (script.facing == Facing::hang && pendulum() != nullptr) mode_ = TurnMode::hanging;
}

void Plan::face_travel(double time, const Attitude& attitude) {
  if (const auto* face = script.as<course::Face>()) {
    const Vec3 way = face->point ? on_ground(*face->point - script.position, script.up) : Vec3{};
    aim_ = norm(way) < shortest_heading_move ? face->heading : heading_of(way, script.up);
  }
  const double limit = script.car ? unlimited : script.caps.turn_rate;
  if (++turnings_ > most_turnings) return;
  const auto* line = script.as<course::Line>();
  if (line != nullptr && !attitude.tilt) return face_goal(line->goal, limit);

  if (stands() && !attitude.tilt) return face_aim(limit);

  const Bearing bearing(*this, time);
  if (bearing.shape != Bearing::none) aim_ = bearing.first;
  bearing_moves_ = bearing.shape >= Bearing::level_arc ? 1 : 0;
  turning_.end = bearing.until;
  if (attitude.tilt) {
    turning_.heading = aim_;
    const double angle = norm(rotation_vector(heading_rotation(aim_, script.up) * inverse(*attitude.tilt)));
    const double done = time + angle / limit;
    if (angle >= same_heading && done > time) {
      meets_bearing_ = done <= turning_.end ? 1 : 0;
      turning_.end = math::min(turning_.end, done);
      mode_ = TurnMode::righting;
      return;
    }
    mode_ = TurnMode::steady;
  }
  if (bearing_moves_ != 0) return face_moving_bearing(bearing, limit);
  face_aim(limit);
}

ARCSTEP_NOINLINE void Plan::face_moving_bearing(const Bearing& bearing, double rate_limit) {
  const double start = turning_.start;
  double& end = turning_.end;

  // First end the stretch where the bearing's own rate crosses the limit.
  const auto excess = [&](double time) { return math::abs(bearing.rate(time)) - rate_limit * (1 + 1e-12); };
  bool outrun = false;
  if (bearing.is_even()) {
    outrun = excess(start) > 0;
  } else if (rate_limit < unlimited && end < unlimited) {
    const double span = end - start;
    double before = start + span * 1e-9;
    outrun = excess(before) > 0;
    const auto margin = [&](double time) { return outrun ? excess(time) : -excess(time); };
    const int samples = bearing.shape == Bearing::uneven && leg_.speed != leg_.end_speed ? 16 : 1;
    for (int i = 1; i <= samples; ++i) {
      const double after = i == samples ? end : start + span * i / samples;
      if (const double left = margin(after); left < 0) {
        end = find_root(margin, before, margin(before), after, left);
        break;
      }
      before = after;
    }
  }

  const double gap = rate_limit == unlimited ? 0 : math::wrap(bearing.first - turning_.heading);
  const bool aligned = math::abs(gap) < same_heading;
  if (aligned) turning_.heading = bearing.first;
  if (aligned && !outrun) {
    meets_bearing_ = 1;
    if (bearing.is_even()) {
      turning_.rate = bearing.rate(start);
      rides_evenly_ = 1;
    } else {
      mode_ = TurnMode::riding;
    }
    return;
  }

  // Now the gap only shrinks or only grows. Turn until it closes, or until the other way is shorter.
  double way = aligned ? bearing.way_round() : std::copysign(1.0, gap);
  if (math::abs(gap) > pi - same_heading) way = outrun ? -bearing.way_round() : 1;
  turning_.rate = way * rate_limit;
  if (end == unlimited) {  // The actor stands still.
    meets_bearing_ = 1;
    end = start + math::abs(gap) / rate_limit;
    return;
  }
  const auto behind = [&](double time) {
    return math::abs(gap) + way * bearing.swept(time) - rate_limit * (time - start);
  };
  const double left = behind(end);
  if (left <= 0 && !aligned) {
    meets_bearing_ = 1;
    end = find_root(behind, start, math::abs(gap), end, left);
  } else if (left > pi + same_heading) {
    end = find_root([&](double time) { return pi - behind(time); }, start, pi - math::abs(gap), end, pi - left);
  }
}

ARCSTEP_NOINLINE void Plan::face_tangent(double time, const Attitude& attitude) {
  const Up up = script.up;
  const Segment* on = segment();
  Vec3 direction;
  if (const Pendulum* swing = pendulum()) {
    const Vec3 along = unit(cross(swing->axis(), swing->at(time).position - Vec3(swing->swing().pivot)));
    const Pendulum::State later = swing->at(inside(time, leg_.end));
    const double way = dot(cross(later.position - Vec3(swing->swing().pivot), later.velocity), swing->axis());
    if (way != 0) direction = way > 0 ? along : -along;
  } else if (on != nullptr || leg_.to >= shortest_heading_move || segment_done_ == 0) {
    const Curve path = curve();
    const Vec3 slope = curve_at(path, leg_.parameter_at(time)).slope;
    direction = unit(norm(slope) > 1e-9 * norm(path.bend) || path.turning > 0 ? slope : Vec3(path.bend));
  }
  if (direction == Vec3{}) return;
  if (on != nullptr && on->reverse) direction = -direction;

  const bool from_upright = !attitude.tilt && time == 0;
  double heading = attitude.heading;
  if (from_upright &&
      !has_heading(direction, up)) {  // Straight up or down, it faces in the plane that it will bend in.
    const Vec3 inward = pendulum() != nullptr ? Vec3(pendulum()->swing().pivot) - script.position : Vec3(curve().bend);
    const bool behind = dot(unit(inward), heading_direction(heading, up)) < -1e-9;
    if (has_heading(inward, up)) heading = heading_of(behind ? -inward : inward, up);
  }
  rare_->base = facing_along(attitude.rotation(up), direction, heading, from_upright, up);
  mode_ = TurnMode::carried;
}

Quat Plan::carried_to(double time) const {
  const Quat base = rare_->base;
  if (const Pendulum* swing = pendulum()) {
    return axis_angle(swing->axis(), swing->angle(time) - swing->angle(turning_.start)) * base;
  }
  const Curve path = curve();
  const Vec3 axis = unit(cross(path.tangent, path.bend));
  if (axis == Vec3{}) return base;
  const double from = leg_.parameter_at(turning_.start);
  const double to = leg_.parameter_at(time);
  if (path.turning > 0) return axis_angle(axis, path.turning * (to - from)) * base;
  const Vec3 slope = curve_at(path, to).slope;
  if (norm(slope) <= 1e-9 * norm(path.bend)) return base;
  return shortest_rotation(rotate(base, from_plan(1, 0, 0, script.up)), unit(slope), axis) * base;
}

ARCSTEP_INLINE Attitude Plan::attitude_in_lap(double time) const {
  time = turning_.within(time);
  if (mode_ != TurnMode::steady) return unsteady_attitude(time);
  if (time >= settling_time()) return {aim_, aim_};
  const double heading = turning_.heading_at(time);
  return {heading, rides_evenly_ != 0 ? heading : bearing_moves_ != 0 ? bearing_at(time) : aim_};
}

Attitude Plan::attitude_at(double time) const { return attitude_in_lap(lap_time(time)); }

ARCSTEP_NOINLINE double Plan::bearing_at(double time) const {
  const Vec3 slope = curve_at(curve(), leg_.parameter_at(time)).slope;
  const Segment* on = segment();
  return has_heading(slope, script.up) ? heading_of(on != nullptr && on->reverse ? -slope : slope, script.up) : aim_;
}

ARCSTEP_NOINLINE Attitude Plan::unsteady_attitude(double time) const {
  const Up up = script.up;
  const auto tilted = [&](Quat body) {
    const double heading = body_heading(body, up, turning_.heading);
    const bool upright =
        height_of(rotate(body, up_axis(up)), up) == 1 && norm(on_ground(vector_part(body), up)) < 1e-12;
    return Attitude{heading, mode_ == TurnMode::righting ? aim_ : heading,
                    upright ? std::nullopt : std::optional(body)};
  };

  switch (mode_) {
    case TurnMode::riding: {
      const double heading = bearing_at(time);
      return {heading, heading};
    }
    case TurnMode::righting:
      return tilted(turned_toward(rare_->base, heading_rotation(turning_.heading, up),
                                  script.caps.turn_rate * (time - turning_.start)));
    case TurnMode::carried: return tilted(normalized(carried_to(time)));
    case TurnMode::hanging: {
      const Vec3 rod = unit(Vec3(pendulum()->swing().pivot) - pendulum()->at(time).position);
      const Vec3 axis = pendulum()->axis();
      const Quat lean = axis == Vec3{} ? Quat{} : shortest_rotation(up_axis(up), rod, axis);
      return {turning_.heading, turning_.heading, lean * heading_rotation(turning_.heading, up)};
    }
    case TurnMode::steady:
    case TurnMode::held: break;
  }
  return {turning_.heading, aim_, rare_->base};
}

Attitude Plan::attitude_after_turning() const {
  if (meets_bearing_ != 0 && (bearing_moves_ == 0 || mode_ == TurnMode::righting)) return {aim_, aim_};
  Attitude attitude = attitude_in_lap(turning_.end);
  if (meets_bearing_ != 0) attitude.heading = attitude.aim;
  return attitude;
}

double Plan::turn_rate_at(double time) const {
  if (mode_ == TurnMode::steady) return lap_time(time) < settling_time() ? turning_.rate : 0;
  constexpr double nudge = 1e-6;
  const double before = math::max(turning_.start, lap_time(time) - nudge);
  const double after = math::min(turning_.end, lap_time(time) + nudge);
  if (!(after > before)) return 0;
  const double turned = math::wrap(attitude_in_lap(after).heading - attitude_in_lap(before).heading);
  return math::abs(turned) < 3 ? turned / (after - before)
                               : 0;  // Passing the vertical flips a heading, and is no turn.
}

}  // namespace arcstep
