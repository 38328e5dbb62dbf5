#include "world/showing.hpp"

#include "motion/flight.hpp"

namespace arcstep {
namespace {

/// A centre that is farther away would cost digits.
constexpr double least_curvature = 1e-4;

void show_swing(Bulk& bulk, std::uint32_t slot, const Mover& mover, const Pendulum& pendulum) {
  BasicSwing<double> swing = pendulum.swing();
  swing.pivot = triple(mover.shown(swing.pivot));
  swing.down = triple(mover.shown_along(swing.down));
  swing.across = triple(mover.shown_along(swing.across));
  swing.frequency *= mover.time_scale;
  swing.phase -= swing.frequency * mover.epoch;
  bulk.set_swing(slot, {swing, pendulum.descent()});
}

void show_bend(Bulk& bulk, std::uint32_t slot, const Mover& mover, CurveRow<double> row) {
  Curve& curve = row.curve;
  if (mover.holds_height) {
    curve.origin = triple(mover.shown(curve.origin));
    for (Triple<double>* way : {&curve.tangent, &curve.bend, &curve.climb}) *way = triple(mover.shown_along(*way));
  }
  const Vec3 bend = curve.bend;
  if (mover.plan.segment() == nullptr && on_ground(bend, bulk.up) == Vec3{}) {
    return bulk.set_fall(slot, curve.origin, Vec3(curve.tangent) * row.speed,
                         height_of(bend, bulk.up) * (row.speed * row.speed), row.start);
  }
  if (curve.turning < least_curvature || row.acceleration != 0 || Vec3(curve.climb) != Vec3{})
    return bulk.set_curve(slot, row);
  const double radius = 1 / curve.turning;
  const Vec3 inward = bend * (radius * radius);
  bulk.set_circle(slot, Vec3(curve.origin) + inward, -inward, Vec3(curve.tangent) * radius, curve.turning * row.from,
                  curve.turning * row.speed, row.start);
}

}  // namespace

void prepare_rows(Bulk& bulk, std::uint32_t slot, const Mover& mover) {
  const Script& script = mover.plan.script;
  const bool on_track = script.as<course::Track>() != nullptr;
  if (script.caps.eases() && (on_track || script.as<course::Line>() != nullptr)) bulk.prepare_ramps(slot);
  if (is_airborne(script)) bulk.prepare(slot, Shape::fall);
  if (on_track || veers(script)) bulk.prepare(slot, Shape::curve);
  if (!on_track) return;
  bulk.prepare(slot, Shape::orbit);
  bulk.prepare(slot, Shape::circle);
}

void show_course(Bulk& bulk, std::uint32_t slot, const Mover& mover) {
  const Plan& plan = mover.plan;
  const double scale = mover.time_scale;
  if (plan.stands() || scale == 0 || mover.epoch > bulk.time)
    return bulk.set_still(slot, mover.shown(plan.script.position));
  if (const Pendulum* pendulum = plan.pendulum()) return show_swing(bulk, slot, mover, *pendulum);

  const Leg& leg = plan.leg();
  const double start = mover.world_time(plan.lap_shift() + leg.start);
  const double speed = leg.speed * scale;
  const double acceleration = leg.acceleration() * (scale * scale);
  CurvePoint first;
  if (plan.script.as<course::Line>() != nullptr) {
    first = plan.point_at(leg.from);
  } else if (const Curve curve = plan.curve(); is_straight(curve)) {
    first = curve_at(curve, leg.from);
  } else {
    return show_bend(bulk, slot, mover, {curve, start, leg.from, speed, acceleration});
  }
  const Vec3 position = mover.shown(first.position);
  const Vec3 direction = mover.shown_along(first.slope);
  if (math::abs(acceleration) < 1e-100) return bulk.set_line(slot, position, direction * speed, start);
  bulk.set_ramp(slot, position, direction, speed, acceleration, start);
}

bool show_orbit(Bulk& bulk, std::uint32_t slot, const Mover& mover) {
  const Plan& plan = mover.plan;
  const Turning& turning = plan.turning();
  if (turning.rate == 0 || !plan.rides_evenly() || mover.time_scale == 0 || mover.epoch > bulk.time) return false;
  const Segment& arc = *plan.segment();
  if (arc.curvature < least_curvature || arc.rise != Vec3{}) return false;
  const Vec3 center = arc.start + arc.normal * (1 / arc.curvature);
  const double along = plan.leg().parameter_at(turning.start);
  bulk.set_orbit(slot, mover.shown(center), (along == 0 ? arc.start : plan.point_at(along).position) - center,
                 turning.heading + model_offset(mover.forward, bulk.up), turning.rate * mover.time_scale,
                 mover.world_time(plan.lap_shift() + turning.start));
  return true;
}

void show_turning(Bulk& bulk, std::uint32_t slot, const Mover& mover, bool heading_is_shown) {
  const Plan& plan = mover.plan;
  const bool runs = mover.time_scale > 0 && mover.epoch <= bulk.time;
  if (plan.turn_mode() == TurnMode::steady) {
    const Turning& turning = plan.turning();
    bulk.set_turn(slot, turning.heading + model_offset(mover.forward, bulk.up),
                  runs ? turning.rate * mover.time_scale : 0, mover.world_time(plan.lap_shift() + turning.start),
                  mover.world_time(plan.lap_shift() + plan.settling_time()),
                  heading_is_shown && turning.start == 0 && turning.heading == plan.script.heading &&
                      !plan.script.tilted && !plan.script.car);
  } else {
    const Attitude attitude = plan.attitude_at(mover.plan_time(bulk.time));
    bulk.set_rotation(slot, attitude.model_rotation(bulk.up, mover.forward),
                      runs && plan.turn_mode() != TurnMode::held);
  }
}

void show_attitude(Bulk& bulk, std::uint32_t slot, const Mover& mover, const Attitude& attitude) {
  if (attitude.tilt) return bulk.set_rotation(slot, attitude.model_rotation(bulk.up, mover.forward));
  bulk.set_turn(slot, attitude.heading + model_offset(mover.forward, bulk.up), 0, 0, 0);
}

}  // namespace arcstep
