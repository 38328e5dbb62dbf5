// A server corrects and redirects thousands of walkers a frame, so these two calls have a short way for them. It
// leaves an actor just as the long way would.

#include "motion/walk.hpp"
#include "world/stage.hpp"

namespace arcstep {

/// Whether it is in the middle of a walk, with nothing else going on.
bool Stage::just_walks(const Mover& mover) const {
  if (built_for_size) return false;
  if (mover.kind != MoveKind::seek || mover.late || mover.overrides || mover.holds_height || mover.looks) return false;
  if (mover.extras && (mover.extras->given || !mover.extras->queue.orders().empty())) return false;
  return mover.time_scale == 1 && mover.epoch <= now && !mover.watched && mover.plan.walks() &&
         mover.plan.script.seconds == unlimited && !mover.plan.script.partial &&
         !is_now(mover.epoch + mover.plan.leg().end);
}

void Stage::walk_on(std::uint32_t slot, Mover& mover, Vec3 position, const Plan::Stride& stride) {
  Plan& plan = mover.plan;
  Script& script = plan.script;
  course::Line& line = *script.as<course::Line>();
  if (!line.fly) line.goal = with_height(line.goal, height_of(position, script.up), script.up);
  script.position = position;
  script.velocity = stride.velocity;
  script.heading = stride.heading;
  script.aim = stride.aim;
  mover.epoch = now;
  plan.restart_walk();

  const double due = now + plan.leg().end;
  if (due <= now) return catch_up(slot);
  const Turning& turning = plan.turning();
  cast.schedule(slot, due);
  bulk.set_line(slot, line_at(position, line.direction, 0).position, line.direction * script.caps.speed, now);
  bulk.set_turn(slot, turning.heading + model_offset(mover.forward, script.up), turning.rate, now,
                now + plan.settling_time(), turning.heading == stride.heading);
  note_change(slot);
}

bool Stage::push_walker(std::uint32_t slot, Vec3 position) {
  Mover& mover = cast[slot];
  if (!just_walks(mover)) return false;
  const double seconds = now - mover.epoch;
  const Plan::Stride stride = mover.plan.walk_at(seconds);
  mover.time_done += seconds;
  mover.distance_done += stride.distance;
  mover.lose_ground(stride.position - position, stride.velocity);
  walk_on(slot, mover, position, stride);
  return true;
}

MoveId Stage::redirect_walker(std::uint32_t slot, const Move& move) {
  Mover& mover = cast[slot];
  const auto* seek = std::get_if<Seek>(&move);
  if (seek == nullptr || !just_walks(mover)) return 0;
  const Plan::Stride stride = mover.plan.walk_at(now - mover.epoch);
  report(slot, mover.move, now, EventKind::interrupted);
  const MoveId id = mover.move = ++last_id;
  mover.time_done = mover.distance_done = 0;
  Script& script = mover.plan.script;
  *script.as<course::Line>() = {seek->to, seek->fly};
  script.apex_events = script.waypoint_events = false;
  walk_on(slot, mover, stride.position, stride);
  return id;
}

}  // namespace arcstep
