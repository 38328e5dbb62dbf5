// A game corrects and redirects thousands of actors a frame, so these two calls have a short way for those that do
// nothing but follow a plan, and a shorter one for walkers. Each leaves an actor just as the long way would.

#include "motion/walk.hpp"
#include "world/stage.hpp"

namespace arcstep {

/// Whether it is in the middle of a plan, with nothing else going on.
bool Stage::just_runs_plan(const Mover& mover) const {
  if (built_for_size) return false;
  if (mover.late || mover.overrides || mover.holds_height || mover.looks || mover.tracks()) return false;
  if (mover.extras && (mover.extras->given || !mover.extras->queue.orders().empty())) return false;
  return mover.time_scale == 1 && mover.epoch <= now && !is_now(mover.epoch + mover.plan.known_end());
}

bool Stage::just_walks(const Mover& mover) const {
  const Script& script = mover.plan.script;
  return mover.kind == MoveKind::seek && !mover.watched && mover.plan.walks() && script.seconds == unlimited &&
         !script.partial && just_runs_plan(mover);
}

MoveId Stage::start_plainly(std::uint32_t slot, const Move& move) {
  Mover& mover = cast[slot];
  Plan& plan = mover.plan;
  const MoveKind kind = kind_of(move);
  if (kind == MoveKind::seek && just_walks(mover)) return redirect_walker(slot, *std::get_if<Seek>(&move));
  if (is_tracking(kind) || kind == MoveKind::navigate || !just_runs_plan(mover)) return 0;
  if (mover.kind == MoveKind::none && mover.epoch == now) return 0;

  Script script;
  script.caps = plan.script.caps;
  script.up = plan.script.up;
  script.facing = resolve_facing(kind, Facing::standard);
  script.set_start(plan.at(now - mover.epoch));
  if (!write_course(script, move, {})) return 0;

  report(slot, mover.move, now, EventKind::interrupted);
  const MoveId id = mover.move = ++last_id;
  mover.kind = kind;
  mover.epoch = now;
  mover.time_done = mover.distance_done = 0;
  plan.script = std::move(script);
  run_script(slot);
  catch_up(slot, true);
  return id;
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

MoveId Stage::redirect_walker(std::uint32_t slot, const Seek& seek) {
  Mover& mover = cast[slot];
  const Plan::Stride stride = mover.plan.walk_at(now - mover.epoch);
  report(slot, mover.move, now, EventKind::interrupted);
  const MoveId id = mover.move = ++last_id;
  mover.time_done = mover.distance_done = 0;
  Script& script = mover.plan.script;
  *script.as<course::Line>() = {seek.to, seek.fly};
  script.apex_events = script.waypoint_events = false;
  walk_on(slot, mover, stride.position, stride);
  return id;
}

}  // namespace arcstep
