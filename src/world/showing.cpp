#include "world/showing.hpp"

namespace arcstep {
namespace {

void show_swing(Bulk& bulk, std::uint32_t slot, const Mover& mover, BasicSwing<double> swing) {
  swing.pivot = triple(mover.shown(swing.pivot));
  swing.down = triple(mover.shown_along(swing.down));
  swing.across = triple(mover.shown_along(swing.across));
  swing.frequency *= mover.time_scale;
  swing.phase -= swing.frequency * mover.epoch;
  bulk.set_swing(slot, swing);
}

}  // namespace

void prepare_rows(Bulk& bulk, std::uint32_t slot, const Mover& mover) {
  const Script& script = mover.plan.script;
  const bool eases = script.caps.acceleration < unlimited || script.caps.braking() < unlimited;
  const bool on_track = script.as<course::Track>() != nullptr;
  const bool flies = script.as<course::Leap>() != nullptr || script.as<course::Flight>() != nullptr;
  bulk.prepare(slot, eases && (on_track || script.as<course::Line>() != nullptr),
               on_track || flies || (eases && script.as<course::Glide>() != nullptr));
}

void show_course(Bulk& bulk, std::uint32_t slot, const Mover& mover) {
  const Plan& plan = mover.plan;
  const double scale = mover.time_scale;
  if (scale == 0 || mover.epoch > bulk.time) return bulk.set_still(slot, mover.shown(plan.script.position));
  if (const Pendulum* pendulum = plan.pendulum()) return show_swing(bulk, slot, mover, pendulum->swing());

  Curve curve = plan.curve();
  if (mover.holds_height) {
    curve.origin = triple(mover.shown(curve.origin));
    for (Triple<double>* way : {&curve.tangent, &curve.bend, &curve.climb}) *way = triple(mover.shown_along(*way));
  }
  const Leg& leg = plan.leg();
  const double start = mover.world_time(plan.lap_shift() + leg.start);
  const double speed = leg.speed * scale;
  const double acceleration = leg.acceleration() * (scale * scale);
  if (!is_straight(curve)) return bulk.set_curve(slot, {curve, start, leg.from, speed, acceleration});

  const CurvePoint first = curve_at(curve, leg.from);
  if (math::abs(acceleration) < 1e-100) return bulk.set_line(slot, first.position, first.slope * speed, start);
  bulk.set_ramp(slot, first.position, first.slope, speed, acceleration, start);
}

void show_turning(Bulk& bulk, std::uint32_t slot, const Mover& mover) {
  const Plan& plan = mover.plan;
  const bool runs = mover.time_scale > 0 && mover.epoch <= bulk.time;
  if (plan.turn_mode() == TurnMode::steady) {
    const Turning& turning = plan.turning();
    bulk.set_turn(slot, turning.heading + model_offset(mover.forward, bulk.up),
                  runs ? turning.rate * mover.time_scale : 0, mover.world_time(plan.lap_shift() + turning.start));
  } else {
    const Attitude attitude = plan.attitude_at(mover.plan_time(bulk.time));
    bulk.set_rotation(slot, attitude.model_rotation(bulk.up, mover.forward),
                      runs && plan.turn_mode() != TurnMode::held);
  }
}

void show_attitude(Bulk& bulk, std::uint32_t slot, const Mover& mover, const Attitude& attitude) {
  if (attitude.tilt) return bulk.set_rotation(slot, attitude.model_rotation(bulk.up, mover.forward));
  bulk.set_turn(slot, attitude.heading + model_offset(mover.forward, bulk.up), 0, 0);
}

}  // namespace arcstep
