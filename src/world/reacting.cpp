// Runs the trackers and the gazes of a frame, each after its target.

#include "world/showing.hpp"
#include "world/stage.hpp"

namespace arcstep {
namespace {

/// A tracker that is farther behind than this, as an old import is, makes up the rest in one step.
constexpr double most_missed_ticks = 4096;

}  // namespace

void Stage::begin_tracking(std::uint32_t slot, const Tracking& tracking, double time) {
  Mover& mover = cast[slot];
  const Target& target = tracking.aim.target;
  hold(target);
  lost_a_target_ = lost_a_target_ || is_lost(target);
  mover.extras.made().tracker =
      trackers_.add({.tracking = tracking, .time = time, .slot = slot, .watch = watch_of(target), .frame = frame_ - 1});
  pack_.expect_tracker(mover.extras->tracker, mover.kind);
  if (chain_.capacity() < trackers_.end()) chain_.reserve(std::size_t{2} * trackers_.end());
  if (in_frame_ && on_tick() && mover.watched) watches_[mover.extras->watch].first = sight(mover, time);
}

void Stage::end_tracking(Mover& mover) {
  if (!mover.tracks()) return;
  release(tracker_of(mover).tracking.aim.target);
  trackers_.remove(mover.extras->tracker);
  pack_.forget_tracker(mover.extras->tracker, mover.kind);
  mover.kind = MoveKind::none;
}

Progress Stage::progress_of(const Mover& mover) const {
  const Tracker& tracker = tracker_of(mover);
  Progress progress{mover.plan.script.start(), mover.distance_done, tracker.time, tracker.turn_rate, tracker.seen};
  if (pack_.holds(mover.extras->tracker)) pack_.read(mover.extras->tracker, tracker, mover.kind, progress);
  return progress;
}

void Stage::offer_to_pack(const Mover& mover) {
  if (has_pack()) pack_.offer(mover.extras->tracker, tracker_of(mover), mover);
}

void Stage::prefetch_tracker(const Mover& mover) const {
  arcstep::prefetch(tracker_of(mover));
  pack_.prefetch(mover.extras->tracker, mover.kind);
}

void Stage::prefetch_target(const Target& target) const {
  if (!target.actor) return;
  const Mover& mover = cast[target.actor.index];
  arcstep::prefetch(mover);
  if (mover.extras) mover.extras->prefetch();
}

void Stage::leave_pack(Mover& mover) {
  if (!pack_.holds(mover.extras->tracker)) return;
  const Progress progress = progress_of(mover);
  pack_.remove(mover.extras->tracker, mover.kind);
  mover.plan.script.set_start(progress.body);
  mover.distance_done = progress.distance;
  Tracker& tracker = tracker_of(mover);
  tracker.time = progress.time;
  tracker.turn_rate = progress.turn_rate;
  tracker.seen = progress.seen;
  tracker.frame = frame_ - 1;
}

void Stage::begin_gaze(std::uint32_t slot, const LookAt& look, const Attitude& attitude, double time) {
  hold(look.target);
  cast[slot].looks = true;
  cast[slot].extras.made().gaze = gazes_.add({.look = look,
                                              .attitude = attitude,
                                              .time = time,
                                              .slot = slot,
                                              .watch = watch_of(look.target),
                                              .frame = frame_ - 1});
}

void Stage::end_gaze(Mover& mover) {
  if (!mover.looks) return;
  release(gaze_of(mover).look.target);
  gazes_.remove(mover.extras->gaze);
  mover.looks = false;
}

void Stage::fail_lost_trackers() {
  if (!lost_a_target_) return;
  lost_a_target_ = false;
  for (std::uint32_t i = 0; i < trackers_.end(); ++i) {
    const Tracker* tracker = trackers_.find(i);
    if (tracker == nullptr || !is_lost(tracker->tracking.aim.target)) continue;
    const std::uint32_t slot = tracker->slot;
    leave_pack(cast[slot]);
    finish(slot, now, body_now(cast[slot]), Reason::target_lost);
    catch_up(slot);
  }
}

void Stage::react() {
  close_trails();
  run_gazes(true);
  if (has_pack()) run_pack();
  run_trackers();
  run_gazes(false);
}

void Stage::react_late() {
  for (std::uint32_t i = 0; i < watches_.end(); ++i) {
    Watch* watch = watches_.find(i);
    if (watch == nullptr) continue;
    const Mover& mover = cast[watch->actor.index];
    if (watch->closed && watch->overruled) watch->amend(sight(mover, now));
    if (!watch->closed && !mover.tracks()) close_trail(mover);
  }
  in_frame_ = in_late_pass_ = true;
  run_trackers();
  run_gazes(false);
  in_frame_ = in_late_pass_ = false;
}

void Stage::run_pack() {
  for (const std::uint32_t slot : pack_.step(now, bulk)) leave_pack(cast[slot]);
  pack_.close(now);
}

void Stage::run_trackers() {
  const auto loose = [this](std::uint32_t i) { return i < trackers_.end() && !pack_.holds(i); };
  for (std::uint32_t i = pack_.next_loose(0); i < trackers_.end(); i = pack_.next_loose(i + 1)) {
    if (loose(i + 2 * places_ahead)) trackers_.prefetch(i + 2 * places_ahead);
    if (const Tracker* soon = loose(i + places_ahead) ? trackers_.find(i + places_ahead) : nullptr) {
      cast.prefetch_body(soon->slot);
      bulk.prefetch_position(soon->slot);
      watches_.prefetch(soon->watch);
    }
    Tracker* tracker = trackers_.find(i);
    if (tracker == nullptr || tracker->frame == frame_) continue;
    const std::uint32_t slot = tracker->slot;
    if (is_late(cast[slot]) != in_late_pass_) {
      late_is_due_ = late_is_due_ || !in_late_pass_;
      continue;
    }
    const bool ready = tracker->watch == no_index || watches_[tracker->watch].closed;
    if (!ready || !run_tracker(*tracker)) run_chain(slot);
  }
}

/// Walks down from a tracker to one whose target is known, with a stack of its own because chains may be long.
void Stage::run_chain(std::uint32_t slot) {
  chain_.push_back(slot);
  while (!chain_.empty()) {
    Mover& mover = cast[chain_.back()];
    Tracker& tracker = tracker_of(mover);
    mover.stacked = true;
    if (tracker.watch != no_index && !watches_[tracker.watch].closed && !tracker.guesses) {
      const std::uint32_t target = watches_[tracker.watch].actor.index;
      if (!cast[target].stacked && (in_late_pass_ || !is_late(cast[target]))) {
        chain_.push_back(target);
        continue;
      }
      tracker.guesses = true;
      for (std::size_t i = chain_.size() - 1; cast[target].stacked && chain_[i] != target; --i) {
        tracker_of(cast[chain_[i - 1]]).guesses = true;
      }
    }
    if (!run_tracker(tracker)) continue;
    mover.stacked = false;
    chain_.pop_back();
  }
}

/// False if its move ended and the actor went on to track something else, which may not be ready.
bool Stage::run_tracker(Tracker& tracker) {
  const std::uint32_t slot = tracker.slot;
  Mover& mover = cast[slot];
  const Script& script = mover.plan.script;
  bool arrived = false;
  if (tracker.time < now) {
    arrived = tracker.follow(mover, trail_for(tracker));
  } else if (tracker.time == now && !tracker.seen) {
    const Vec3 velocity = tracker.watch == no_index || tracker.guesses ? Vec3{} : watches_[tracker.watch].last.velocity;
    arrived = tracker.open(mover, {trail_for(tracker).last, velocity});
  }
  if (tracker.watch != no_index) tracker.seen_breaks = watches_[tracker.watch].breaks;
  tracker.frame = frame_;
  tracker.guesses = false;

  if (arrived) {
    const double time = tracker.time;
    if (!on_tick()) note_knot(mover, time, script.start());
    finish(slot, time, script.start());
    run(slot);
    show(slot);
    if (mover.tracks()) return false;
  } else if (on_tick()) {
    show(slot);
  } else {
    bulk.move_still(slot, mover.shown(script.position));
    if (script.facing != Facing::fixed) show_attitude(bulk, slot, mover, script.start().attitude);
    offer_to_pack(mover);
  }
  close_trail(mover);
  return true;
}

/// Outside a frame there are no trails, so it asks the target's plan. True if it arrived.
bool Stage::track_to_now(Mover& mover) {
  Tracker& tracker = tracker_of(mover);
  const Target& target = tracker.tracking.aim.target;
  if (is_lost(target)) return false;
  bool arrived = false;
  while (!arrived && (tracker.time < now || (tracker.time == now && !tracker.seen))) {
    if (tracker.time == now) {
      arrived = tracker.open(mover, sight(target, now));
    } else {
      const double until =
          on_tick() ? tick_after(math::max(tracker.time, now - most_missed_ticks / options.tick_rate)) : now;
      if (until > now) break;
      arrived = tracker.follow(mover, straight_trail(tracker, sight(target, until)));
    }
    if (tracker.watch != no_index) tracker.seen_breaks = watches_[tracker.watch].breaks;
  }
  return arrived;
}

/// A gaze turns after the trackers. But a tracker's offset may turn with a body that looks at something,
/// so those that depend on no tracker go first.
void Stage::run_gazes(bool before_trackers) {
  for (std::uint32_t i = 0; i < gazes_.end(); ++i) {
    Gaze* gaze = gazes_.find(i);
    if (gaze == nullptr || gaze->frame == frame_ || gaze->time > now) continue;
    const Mover& mover = cast[gaze->slot];
    if (is_late(mover) != in_late_pass_) {
      late_is_due_ = late_is_due_ || !in_late_pass_;
      continue;
    }
    const Target& target = gaze->look.target;
    const Watch* watch = watches_.find(gaze->watch);
    if (target.actor && (watch == nullptr || watch->actor != target.actor)) {
      gaze->turn_rate = 0;
      continue;
    }
    const bool independent =
        !mover.tracks() && (watch == nullptr || watch->closed) && !Aim::of(gaze->look).turns_with_target();
    if (before_trackers && !independent) continue;

    Knot seen{now, target.point};
    if (watch != nullptr) seen = watch->closed ? static_cast<const Knot&>(watch->last) : watch->first.coasted_to(now);
    gaze->turn(mover, sight(mover, now).position, seen);
    gaze->frame = frame_;
    show_attitude(bulk, gaze->slot, mover, gaze->attitude);
    if (!mover.watched) continue;
    Watch& own = watches_[mover.extras->watch];
    own.overruled = true;
    if (!before_trackers) continue;
    own.last.heading = gaze->attitude.heading;
    if (has_pack()) pack_.turn(mover.extras->watch, own.last.heading);
  }
}

/// The attitude that a gaze hands over inside a frame, where its target may not have moved yet.
Attitude Stage::gaze_at(const Mover& mover, Vec3 eye, double time) const {
  Gaze gaze = gaze_of(mover);
  const Target& target = gaze.look.target;
  if (in_frame_ && !on_tick() && !is_lost(target) && time >= gaze.time) {
    gaze.turn(mover, eye, target.actor ? watches_[gaze.watch].first.coasted_to(time) : Knot{time, target.point});
  }
  return gaze.attitude;
}

}  // namespace arcstep
