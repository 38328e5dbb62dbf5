// How moves begin and end.

#include <algorithm>

#include "math/check.hpp"
#include "world/batch.hpp"
#include "world/showing.hpp"
#include "world/stage.hpp"

namespace arcstep {
namespace {

bool is_plain(const MoveOptions& options) {
  const Limits& own = options.limits;
  const Facing* facing = std::get_if<Facing>(&options.facing);
  return !own.speed && !own.turn_rate && !own.acceleration && !own.braking && !own.lateral_acceleration &&
         !own.turn_radius && !own.gravity && facing != nullptr && *facing == Facing::standard &&
         !options.waypoint_events && !options.apex_events;
}

}  // namespace

Error stale_actor(const char* field) {
  return refusal(field, "is not in this world: it was removed, or never added", ErrorCode::stale_handle);
}

Mover* Stage::find(Actor actor) {
  prefetch(actor.index);
  return cast.contains(actor) ? &to_change(actor.index) : nullptr;
}

Setting Stage::setting_of(const Mover& mover) const {
  return {mover.own_caps(), options.up, mover.radius(), router, mover.holds_height};
}

Status Stage::check_move(Actor actor, const Move& move, const MoveOptions* move_options) const {
  if (Status ok = move_options != nullptr ? validate(move, *move_options) : validate_alone(move); !ok) return ok;
  if (!cast.contains(actor)) return stale_actor();
  bool lost = false;
  bool itself = false;
  for_each_target(move, move_options, [&](const Target& target) {
    lost = lost || is_lost(target);
    itself = itself || target.actor == actor;
  });
  if (lost) return stale_actor("target");
  if (itself) return refusal("target", "must be another actor");
  const bool needs_equipment = kind_of(move) == MoveKind::drive || kind_of(move) == MoveKind::navigate;
  return needs_equipment ? check_equipment(move, move_options, setting_of(cast[actor.index])) : Status();
}

/// An arrival that only rounding puts after this instant is not taken away by an interruption.
bool Stage::arrives_now(const Mover& mover) const {
  if (!mover.tracks()) return is_now(mover.world_time(mover.plan.known_end()));
  const Tracker& tracker = tracker_of(mover);
  const Tracking& tracking = tracker.tracking;
  const double deadline = mover.world_time(mover.plan.script.seconds);
  if (deadline < now || is_now(deadline)) return true;
  if (!tracking.within || tracker.time != now || !tracker.seen || tracker.seen->time != now) return false;
  return norm(tracker.gap(mover.plan.script.position, *tracker.seen, mover.up())) <= *tracking.within * (1 + 1e-13);
}

const Body* Stage::given_now(const Mover& mover) const {
  return mover.extras && mover.extras->given && is_now(mover.epoch) ? &*mover.extras->given : nullptr;
}

Body Stage::handover(const Mover& mover) const {
  Body body = body_now(mover);
  if (!mover.tracks() && arrives_now(mover)) {
    const Body arrival = mover.plan.arrival();
    body = {arrival.position, arrival.velocity, body.attitude};
  }
  if (mover.kind == MoveKind::none && mover.epoch == now) body.velocity = mover.plan.script.velocity;
  if (const Body* given = given_now(mover)) body = {body.position, given->velocity, given->attitude};
  return {mover.shown(body.position), mover.shown_along(body.velocity), body.attitude};
}

Status Stage::write_task(Task& task, const Mover& mover, const Move& move, const MoveOptions& move_options,
                         const Body& body) const {
  task.kind = kind_of(move);
  if (is_tracking(task.kind)) task.tracking = Tracking::of(move);
  if (const auto* errand = std::get_if<Navigate>(&move)) task.errand = *errand;
  const auto* look = std::get_if<LookAt>(&move_options.facing);
  if (look != nullptr && task.kind != MoveKind::turn) task.look = *look;
  if (task.tracking && is_lost(task.tracking->aim.target)) return stale_actor("target");
  const Setting setting = setting_of(mover);
  if (task.kind == MoveKind::drive) {  // A queued move that was loaded has not been checked against its actor.
    if (Status ok = check_equipment(move, &move_options, setting); !ok) return ok;
  }
  return write_script(task.script, move, move_options, body, setting);
}

void Stage::begin(std::uint32_t slot, Task&& task, const Status& written, double time, Body body) {
  if (written) return take_up(slot, std::move(task), time);
  const ErrorCode code = written.error().code;
  Mover& mover = cast[slot];
  end_gaze(mover);
  mover.move = task.id;
  finish(slot, time, body,
         code == ErrorCode::unreachable    ? Reason::unreachable
         : code == ErrorCode::stale_handle ? Reason::target_lost
                                           : Reason::impossible);
}

Result<MoveId> Stage::start(std::uint32_t slot, const Move& move, const MoveOptions& move_options, bool strict) {
  const Body body = handover(to_change(slot));
  const bool heading_is_shown = given_now(cast[slot]) == nullptr;
  Task task;
  const Status written = write_task(task, cast[slot], move, move_options, body);
  if (strict && !written && written.error().code != ErrorCode::unreachable) return written.error();
  const MoveId id = task.id = ++last_id;
  interrupt(slot);
  begin(slot, std::move(task), written, now, body);
  catch_up(slot, heading_is_shown);
  return id;
}

void Stage::interrupt(std::uint32_t slot) {
  Mover& mover = cast[slot];
  if (!arrives_now(mover)) {
    report(slot, mover.move, now, EventKind::interrupted);
  } else if (mover.plan.script.partial) {
    report(slot, mover.move, now, EventKind::failed, Reason::partial);
  } else {
    report(slot, mover.move, now, EventKind::arrived);
  }
  mover.move = 0;
  if (mover.extras) drop(slot, mover.extras->queue, now);
}

void Stage::drop(std::uint32_t slot, Queue& queue, double time) {
  while (!queue.orders().empty()) {
    const Order order = queue.pop();
    report(slot, order.id, time, EventKind::interrupted);
    release_targets(order);
  }
}

void Stage::finish(std::uint32_t slot, double time, Body body, Reason failure) {
  Mover& mover = cast[slot];
  report(slot, mover.move, time, failure == Reason::none ? EventKind::arrived : EventKind::failed, failure);
  if (failure != Reason::none) {
    body.velocity = {};
    if (mover.extras) drop(slot, mover.extras->queue, time);
  }
  if (mover.queued().empty()) return rest(slot, time, body);

  body = {mover.shown(body.position), mover.shown_along(body.velocity), body.attitude};
  if (mover.looks) body.attitude = gaze_at(mover, body.position, time);
  const Order order = mover.extras->queue.pop();
  Task task{.id = order.id};
  const Status written = write_task(task, mover, order.move, order.options ? *order.options : MoveOptions{}, body);
  if (task.kind == MoveKind::navigate) note_change(slot);  // A copy of the actor may have no map to find this on.
  begin(slot, std::move(task), written, time, body);
  release_targets(order);
  if (is_now(time)) mover.extras->given = body;
}

void Stage::rest(std::uint32_t slot, double time, const Body& body) {
  Mover& mover = cast[slot];
  Script& script = mover.plan.script;
  end_tracking(mover);
  if (mover.extras) mover.extras->given.reset();
  write_rest(script, body);
  script.velocity = body.velocity;  // For a move that starts at this very instant.
  script.caps = mover.own_caps();
  mover.overrides = false;
  mover.kind = MoveKind::none;
  mover.move = 0;
  mover.epoch = time;
  mover.time_done = mover.distance_done = 0;
  mover.plan.restart();
}

void Stage::take_up(std::uint32_t slot, Task&& task, double time) {
  Mover& mover = cast[slot];
  hold_targets(task);  // A target that the last move had too keeps its trail.
  end_tracking(mover);
  end_gaze(mover);
  const Caps own = mover.own_caps();
  mover.plan.script = std::move(task.script);
  mover.set_own_caps(own);
  mover.kind = task.kind;
  mover.move = task.id;
  mover.epoch = time;
  mover.time_done = task.time_done;
  mover.distance_done = task.distance_done;
  if (mover.extras) mover.extras->given.reset();
  if (task.errand) mover.extras.made().errand = *task.errand;
  if (task.tracking) begin_tracking(slot, *task.tracking, time);
  if (task.look) begin_gaze(slot, *task.look, mover.plan.script.start().attitude, time);
  release_targets(task);
  run_script(slot);
}

/// Begins the script of a new move, at its actor's epoch.
void Stage::run_script(std::uint32_t slot) {
  Mover& mover = cast[slot];
  prepare_rows(bulk, slot, mover);
  if (!mover.plan.restart()) finish(slot, mover.epoch, mover.plan.script.start(), Reason::unreachable);
  mover.plan.trim();
}

Task Stage::task_of(const Mover& mover) const {
  Task task{mover.move, mover.kind, mover.time_done, mover.distance_done, mover.plan.script};
  if (mover.tracks()) {
    const Progress progress = progress_of(mover);
    task.tracking = tracker_of(mover).tracking;
    task.script.set_start(progress.body);
    task.distance_done = progress.distance;
  }
  if (mover.looks) task.look = gaze_of(mover).look;
  if (mover.kind == MoveKind::navigate) task.errand = mover.extras->errand;
  return task;
}

void Stage::clear(std::uint32_t slot, std::span<const MoveId> goes_on) {
  Mover& mover = to_change(slot);
  const auto earlier = static_cast<std::ptrdiff_t>(pending.size());
  interrupt(slot);
  if (mover.suspended()) {
    Aside& aside = *mover.extras->aside;
    report(slot, aside.task.id, now, EventKind::interrupted);
    release_targets(aside.task);
    drop(slot, aside.queue, now);
    mover.extras->aside = {};
  }
  end_tracking(mover);
  end_gaze(mover);
  const auto is_kept = [&](const Pending& one) { return std::ranges::binary_search(goes_on, one.event.move); };
  pending.erase(std::remove_if(pending.begin() + earlier, pending.end(), is_kept), pending.end());
  for (auto i = static_cast<std::size_t>(earlier); i < pending.size(); ++i) pending[i].order = i;
}

void Stage::remove(std::uint32_t slot) {
  Mover& mover = cast[slot];
  clear(slot);
  if (mover.watched) {
    watches_.remove(mover.extras->watch);
    lost_a_target_ = true;
  }
  if (options.track_changes) pending_changes.push_back({cast.handle(slot), mover.user_data, true});
  cast.remove(slot);
  bulk.set_still(slot, bulk.origin);
  bulk.set_rotation(slot, {0, 0, 0, 0});
}

Result<MoveId> World::start(Actor actor, const Move& move, const MoveOptions& options) {
  stage_->prefetch(actor.index);
  const bool plain = is_plain(options);
  if (Status ok = stage_->check_move(actor, move, plain ? nullptr : &options); !ok) return ok.error();
  if (const MoveId id = plain ? stage_->start_plainly(actor.index, move) : 0) return id;
  return stage_->start(actor.index, move, options, true);
}

Result<MoveId> World::start(std::span<const Actor> actors, std::span<const Move> moves, const MoveOptions& options) {
  Stage& stage = *stage_;
  if (actors.size() != moves.size()) return refusal("moves", "must hold one move for each actor");
  const bool plain = is_plain(options);
  for (std::size_t i = 0; i < actors.size(); ++i) {
    stage.cast.prefetch_ahead(actors, i);
    if (!stage.cast.contains(actors[i])) return stale_actor("actors");
    if (Status ok = stage.check_move(actors[i], moves[i], plain ? nullptr : &options); !ok) return ok.error();
  }
  const MoveId first = stage.last_id + 1;
  Batch batch(stage, Visiting::to_replace, [&, move = moves.begin()](std::uint32_t slot) mutable {
    if (!plain || stage.start_plainly(slot, *move) == 0) stage.start(slot, *move, options, false);
    ++move;
  });
  for (std::size_t i = 0; i < actors.size(); ++i) {
    for_each_target(moves[i], nullptr, [&](const Target& target) { stage.prefetch_target(target); });
    batch.add(actors[i].index);
  }
  return first;
}

Result<MoveId> World::enqueue(Actor actor, const Move& move, const MoveOptions& options) {
  Stage& stage = *stage_;
  if (Status ok = stage.check_move(actor, move, &options); !ok) return ok.error();
  Mover& mover = *stage.find(actor);
  if (mover.kind == MoveKind::none) return stage.start(actor.index, move, options, true);
  Order order{++stage.last_id, move};
  if (!is_plain(options)) order.options.made() = options;
  stage.hold_targets(order);
  mover.extras.made().queue.push(std::move(order));
  stage.note_change(actor.index);
  return stage.last_id;
}

}  // namespace arcstep
