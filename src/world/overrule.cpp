// The calls with which a game overrules a plan. Most cut it at this instant, edit what is left of its
// script, and start that again.

#include <utility>

#include "math/check.hpp"
#include "motion/rejoin.hpp"
#include "world/batch.hpp"
#include "world/showing.hpp"
#include "world/stage.hpp"

namespace arcstep {
namespace {

/// A push off a route is a mere nudge while the actor could walk it back in this time.
constexpr double nudge_seconds = 0.1;

/// Makes the script start now. A tracker's script is always at its last step, and is left there.
void cut(Mover& mover, double now) {
  if (mover.extras) mover.extras->given.reset();
  if (mover.tracks()) return;
  const double seconds = mover.plan_time(now);
  Script& script = mover.plan.script;
  const Vec3 handed_on = script.velocity;
  if (mover.kind != MoveKind::none) {
    mover.time_done += seconds;
    mover.distance_done += mover.plan.distance_at(seconds);
  }
  mover.plan.cut(seconds);
  if (mover.kind == MoveKind::none && mover.epoch == now) script.velocity = handed_on;
  mover.epoch = now;
}

/// The same for any move, with a tracker brought up to now.
void cut_whole(Stage& stage, Mover& mover) {
  cut(mover, stage.now);
  if (!mover.tracks()) return;
  Script& script = mover.plan.script;
  const double seconds = mover.plan_time(stage.now);
  script.position = stage.body_now(mover).position;
  script.seconds = math::max(0, script.seconds - seconds);
  mover.time_done += seconds;
  mover.epoch = stage.tracker_of(mover).time = stage.now;
}

/// Starts the edited script. If it cannot arrive any more, the move ends where it is.
void restart(Stage& stage, std::uint32_t slot, bool possible, Reason otherwise) {
  Mover& mover = stage.cast[slot];
  if (!possible || !mover.plan.restart()) stage.finish(slot, stage.now, mover.plan.script.start(), otherwise);
}

void replan(Stage& stage, std::uint32_t slot, bool possible = true, Reason otherwise = Reason::unreachable) {
  restart(stage, slot, possible, otherwise);
  stage.catch_up(slot);
}

/// Moves a cut script's start, and turns it. A car that is turned needs a new route.
void relocate(Script& script, Vec3 position, const std::optional<Attitude>& attitude) {
  const bool reroutes = script.car && attitude && attitude->heading != script.heading;
  if (attitude) script.set_start({reroutes ? position : script.position, script.velocity, *attitude});
  if (reroutes) return reroute_car(script);
  displace(script, position);
}

/// The way back to a route knows nothing of walls, so one that is more than `slack` away is found again.
/// False if there is none from here.
bool keep_on_route(const Stage& stage, const Mover& mover, Script& script, const Navigate& errand, double slack) {
  const course::Track& track = *script.as<course::Track>();
  const double off = norm(mover.shown_along(track.path.at(track.anchor).position - script.position));
  if (stage.router == nullptr || off <= slack + 1e-9) return true;
  script.position = mover.shown(script.position);
  return static_cast<bool>(route_again(script, errand, stage.setting_of(mover)));
}

void place(Stage& stage, std::uint32_t slot, Vec3 position, const std::optional<Attitude>& attitude, bool pushed) {
  Mover& mover = stage.cast[slot];
  Script& script = mover.plan.script;
  cut(mover, stage.now);
  if (mover.holds_height) {
    mover.extras->height = height_of(position, script.up);
    position = with_height(position, height_of(script.position, script.up), script.up);
  }
  if (mover.tracks()) {  // It has coasted since its last step.
    position = position - script.velocity * (math::max(0, stage.now - stage.tracker_of(mover).time) * mover.time_scale);
  }
  if (pushed) mover.lose_ground(script.position - position, script.velocity);
  if (attitude && mover.looks) stage.gaze_of(mover).attitude = *attitude;
  relocate(script, position, attitude);
  if (mover.kind == MoveKind::navigate) {
    const double slack = pushed ? math::max(mover.radius(), script.caps.speed * nudge_seconds) : 0;
    return replan(stage, slot, keep_on_route(stage, mover, script, mover.extras->errand, slack));
  }
  restart(stage, slot, true, Reason::none);  // A flight that is put below its floor has come down.
  stage.catch_up(slot, !attitude && mover.kind == MoveKind::seek);
}

void push(Stage& stage, std::uint32_t slot, Vec3 position) {
  if (stage.push_walker(slot, position)) return;
  stage.to_change(slot);
  place(stage, slot, position, std::nullopt, true);
}

/// Lets an actor at rest slide with the velocity of its script.
void slide(Stage& stage, std::uint32_t slot) {
  Mover& mover = stage.cast[slot];
  if (mover.plan.script.caps.braking() < unlimited) mover.plan.script.course = course::Glide{};
  prepare_rows(stage.bulk, slot, mover);
  replan(stage, slot);
}

void apply_limits(Script& script, const Limits& limits) {
  const Caps before = script.caps;
  script.caps = before.with(limits);
  if (script.car && script.caps.turn_radius != before.turn_radius) reroute_car(script);
  if (script.caps.gravity == before.gravity) return;
  // A jump keeps its upward speed if that still gets it there, and its time in the air otherwise.
  if (const double seconds = script.seconds; !redirect(script, script.velocity)) script.seconds = seconds;
}

}  // namespace

Status World::correct(Actor actor, Vec3 position) {
  if (!in_range(position)) return Check().point("position", position);
  stage_->prefetch(actor.index);
  if (!stage_->cast.contains(actor)) return stale_actor();
  push(*stage_, actor.index, position);
  return {};
}

Status World::correct(std::span<const Actor> actors, std::span<const Vec3> positions) {
  Stage& stage = *stage_;
  if (actors.size() != positions.size()) return refusal("positions", "must hold one position for each actor");
  Check check;
  for (const Vec3 position : positions) check.point("positions", position);
  if (!check.passed()) return check;
  if (!stage.cast.contains(actors)) return stale_actor("actors");
  Batch batch(stage, Visiting::to_change,
              [&, position = positions.begin()](std::uint32_t slot) mutable { push(stage, slot, *position++); });
  for (const Actor actor : actors) batch.add(actor.index);
  return {};
}

Status World::teleport(Actor actor, Vec3 position, std::optional<double> heading) {
  if (Status ok = Check().point("position", position).number("heading", heading); !ok) return ok;
  const Mover* mover = stage_->find(actor);
  if (mover == nullptr) return stale_actor();
  if (mover->watched && stage_->sight(*mover, stage_->now).position != position) stage_->break_trail(*mover);
  std::optional<Attitude> attitude;
  if (heading) attitude = {math::wrap(*heading), math::wrap(*heading)};
  place(*stage_, actor.index, position, attitude, false);
  return {};
}

Status World::set_velocity(Actor actor, Vec3 velocity) {
  if (Status ok = Check().point("velocity", velocity); !ok) return ok;
  Stage& stage = *stage_;
  Mover* mover = stage.find(actor);
  if (mover == nullptr) return stale_actor();
  cut_whole(stage, *mover);
  const bool possible = redirect(mover->plan.script, velocity);
  if (mover->kind == MoveKind::none) {
    if (mover->plan.script.caps.braking() < unlimited) mover->plan.script.facing = Facing::fixed;
    slide(stage, actor.index);
  } else {
    replan(stage, actor.index, possible);
  }
  return {};
}

Status World::set_height(Actor actor, std::optional<double> height) {
  if (Status ok = Check().number("height", height); !ok) return ok;
  Stage& stage = *stage_;
  Mover* mover = stage.find(actor);
  if (mover == nullptr) return stale_actor();
  if (height) {
    mover->extras.made().height = *height;
    mover->holds_height = true;
    stage.catch_up(actor.index);
  } else if (mover->holds_height) {
    const Vec3 position = stage.sight(*mover, stage.now).position;
    mover->holds_height = false;
    place(stage, actor.index, position, std::nullopt, false);
  }
  return {};
}

Status World::set_limits(Actor actor, const Limits& limits) {
  if (Status ok = validate(limits); !ok) return ok;
  Stage& stage = *stage_;
  Mover* mover = stage.find(actor);
  if (mover == nullptr) return stale_actor();
  Script& script = mover->plan.script;
  const Caps own = mover->own_caps().with(limits);
  const bool same_plan = script.caps.with(limits) == script.caps;
  if (mover->suspended()) apply_limits(mover->extras->aside->task.script, limits);
  if (same_plan) {
    if (own != mover->own_caps() || mover->suspended()) stage.note_change(actor.index);
    mover->set_own_caps(own);
    return {};
  }
  cut(*mover, stage.now);
  apply_limits(script, limits);
  mover->set_own_caps(own);
  prepare_rows(stage.bulk, actor.index, *mover);
  replan(stage, actor.index);
  return {};
}

Status World::set_time_scale(Actor actor, double time_scale) {
  if (!(time_scale >= 0 && time_scale <= max_time_scale)) return refusal("time_scale", "must be from 0 to 1,000");
  Mover* mover = stage_->find(actor);
  if (mover == nullptr) return stale_actor();
  if (time_scale < min_time_scale) time_scale = 0;
  if (time_scale == mover->time_scale) return {};
  cut_whole(*stage_, *mover);
  mover->time_scale = time_scale;
  replan(*stage_, actor.index);
  return {};
}

Status World::set_facing(Actor actor, const std::variant<Facing, LookAt>& facing) {
  Stage& stage = *stage_;
  Mover* mover = stage.find(actor);
  if (mover == nullptr) return stale_actor();
  if (Status ok = validate_facing(mover->kind, facing); !ok) return ok;
  const auto* look = std::get_if<LookAt>(&facing);
  if (look != nullptr && stage.is_lost(look->target)) return stale_actor("target");
  if (look != nullptr && look->target.actor == actor) return refusal("target", "must be another actor");
  if (mover->kind == MoveKind::turn) return refusal("facing", "cannot change during a turn");

  Script& script = mover->plan.script;
  const Attitude attitude = stage.body_now(*mover).attitude;
  const double turned_until = mover->looks ? stage.gaze_of(*mover).time : stage.now;
  cut(*mover, stage.now);
  script.set_start({script.position, script.velocity, attitude});
  script.facing = resolve_facing(mover->kind, facing);
  if (look != nullptr) stage.hold(look->target);  // The same target keeps its trail.
  stage.end_gaze(*mover);
  if (look != nullptr) {
    stage.begin_gaze(actor.index, *look, attitude, turned_until);
    stage.release(look->target);
  }
  replan(stage, actor.index);
  return {};
}

Status World::steer(Actor actor, const Input& input) {
  if (Status ok = validate(Steer{input}); !ok) return ok;
  Stage& stage = *stage_;
  Mover* mover = stage.find(actor);
  if (mover == nullptr) return stale_actor();
  if (mover->kind == MoveKind::none) {
    MoveOptions options;
    if (mover->looks) options.facing = stage.gaze_of(*mover).look;
    stage.start(actor.index, Steer{input}, options, false);
    return {};
  }

  auto* glide = mover->plan.script.as<course::Glide>();
  auto* flight = mover->plan.script.as<course::Flight>();
  if (glide == nullptr && flight == nullptr)
    return refusal("actor", "can be steered only at rest, or in a steer or a launch");
  const Vec3 wanted = input_direction(input, mover->up());
  Vec3& present = glide != nullptr ? glide->wanted : flight->wanted;
  if (present == wanted && (flight == nullptr || flight->steered)) return {};
  cut(*mover, stage.now);
  present = wanted;
  if (flight != nullptr) flight->steered = true;
  replan(stage, actor.index, true, Reason::none);
  return {};
}

Status World::cut_jump(Actor actor, double factor) {
  if (!(factor >= 0 && factor <= 1)) return refusal("factor", "must be from 0 to 1");
  Stage& stage = *stage_;
  Mover* mover = stage.find(actor);
  if (mover == nullptr) return stale_actor();
  const double rising = height_of(stage.body_now(*mover).velocity, mover->up());
  if (mover->kind != MoveKind::launch || rising <= 0) return {};
  Script& script = mover->plan.script;
  cut(*mover, stage.now);
  script.velocity = with_height(script.velocity, rising * factor, script.up);
  if (factor == 0 && script.apex_events) stage.report(actor.index, mover->move, stage.now, EventKind::apex);
  replan(stage, actor.index);
  return {};
}

Status World::stop(Actor actor, Stop how) {
  if (Status ok = Check().choice("how", how, Stop::at_once); !ok) return ok;
  Stage& stage = *stage_;
  const Mover* mover = stage.find(actor);
  if (mover == nullptr) return stale_actor();
  Body body = stage.handover(*mover);
  const bool backs_up = dot(body.velocity, heading_direction(body.attitude.heading, mover->up())) < 0;
  const bool keeps_heading = mover->plan.script.car && backs_up;
  if (how == Stop::at_once) body.velocity = {};
  stage.interrupt(actor.index);
  stage.rest(actor.index, stage.now, body);
  if (keeps_heading) stage.cast[actor.index].plan.script.facing = Facing::fixed;
  slide(stage, actor.index);
  return {};
}

Status World::suspend(Actor actor) {
  Stage& stage = *stage_;
  Mover* mover = stage.find(actor);
  if (mover == nullptr) return stale_actor();
  if (mover->suspended()) return refusal("actor", "already has moves set aside: resume them first");
  const Body body = stage.handover(*mover);
  cut_whole(stage, *mover);
  Extras& extras = mover->extras.made();
  extras.aside.made() = {stage.task_of(*mover), std::exchange(extras.queue, {})};
  stage.hold_targets(extras.aside->task);
  stage.end_gaze(*mover);
  stage.rest(actor.index, stage.now, body);
  stage.catch_up(actor.index);
  return {};
}

Status World::resume(Actor actor) {
  Stage& stage = *stage_;
  Mover* mover = stage.find(actor);
  if (mover == nullptr) return stale_actor();
  if (!mover->suspended()) return refusal("actor", "has no moves set aside");
  const Body body = stage.handover(*mover);
  stage.interrupt(actor.index);
  Aside aside = std::move(*std::exchange(mover->extras->aside, {}));
  mover->extras->queue = std::move(aside.queue);

  // What flies or swings goes on as it was. What walks starts from the speed that it has now.
  Script& script = aside.task.script;
  const MoveKind kind = aside.task.kind;
  if (kind != MoveKind::jump && kind != MoveKind::launch && kind != MoveKind::swing) script.velocity = body.velocity;
  const double height = height_of(mover->holds_height ? script.position : body.position, script.up);
  relocate(script, with_height(body.position, height, script.up), body.attitude);

  const bool possible = !aside.task.errand || keep_on_route(stage, *mover, script, *aside.task.errand, 0);

  const Task held{.tracking = aside.task.tracking, .look = aside.task.look};
  stage.take_up(actor.index, std::move(aside.task), stage.now);
  stage.release_targets(held);
  if (!possible) stage.finish(actor.index, stage.now, body, Reason::unreachable);
  stage.catch_up(actor.index);
  return {};
}

}  // namespace arcstep
