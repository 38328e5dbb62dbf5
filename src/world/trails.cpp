// Watches the actors that others track or look at, and records their way through each frame.

#include "world/batch.hpp"
#include "world/stage.hpp"

namespace arcstep {

void Stage::hold(const Target& target) {
  ++held_targets_;
  if (!cast.contains(target.actor)) return;
  Mover& mover = cast[target.actor.index];
  if (!mover.watched) {
    if (mover.tracks()) leave_pack(mover);
    mover.watched = true;
    mover.extras.made().watch = watches_.add({.actor = target.actor});
    watches_[mover.extras->watch].between.reserve(8);
    pack_.expect_watches(watches_.end());
    if (has_pack() && pieces_.size() < watches_.end()) pieces_.emplace_back();
  }
  ++watches_[mover.extras->watch].users;
}

void Stage::release(const Target& target) {
  --held_targets_;
  const std::uint32_t watch = watch_of(target);
  if (watch == no_index || --watches_[watch].users > 0) return;
  watches_.remove(watch);
  cast[target.actor.index].watched = false;
}

std::uint32_t Stage::watch_of(const Target& target) const {
  return cast.contains(target.actor) ? cast[target.actor.index].extras->watch : no_index;
}

void Stage::break_trail(const Mover& mover) {
  if (!mover.watched) return;
  Watch& watch = watches_[mover.extras->watch];
  ++watch.breaks;
  watch.jumped = true;
}

bool Stage::saw_break(const Tracker& tracker) const {
  const std::uint32_t watch = watch_of(tracker.tracking.aim.target);
  return watch != no_index && watches_[watch].breaks != tracker.seen_breaks;
}

void Stage::open_trails() {
  ++frame_;
  for (std::uint32_t i = 0; i < watches_.end(); ++i) {
    watches_.prefetch(i + 2 * places_ahead);
    Watch* watch = watches_.find(i);
    if (watch == nullptr) continue;
    if (on_tick()) {  // Only a cycle reads it, and must not see where the last frame happened to end.
      const Mover& mover = cast[watch->actor.index];
      if (mover.tracks()) watch->first = sight(mover, tracker_of(mover).time);
    } else {
      watch->first = watch->overruled ? sight(cast[watch->actor.index], now) : watch->last;
    }
    watch->between.clear();
    watch->closed = watch->overruled = watch->jumped = false;
  }
}

void Stage::note_knot(const Mover& mover, double time, const Body& body) {
  if (!mover.watched) return;
  const double heading = mover.looks ? gaze_of(mover).attitude.heading : body.attitude.heading;
  watches_[mover.extras->watch].add({time, mover.shown(body.position), heading});
}

void Stage::close_trail(const Mover& mover) {
  if (mover.watched) watches_[mover.extras->watch].close(sight(mover, now));
}

/// Of the targets that do not track. The pack sees every trail as it is then.
void Stage::close_trails() {
  Batch batch(*this, Visiting::to_read, [this, next = std::uint32_t{0}](std::uint32_t slot) mutable {
    while (watches_.find(next) == nullptr || watches_[next].actor.index != slot) ++next;
    close_from_actor(next);
  });
  for (std::uint32_t i = 0; i < watches_.end(); ++i) {
    if (const std::uint32_t soon = i + places_ahead; has_pack() && soon < watches_.end()) {
      watches_.prefetch(soon);
      arcstep::prefetch(pieces_[soon]);
      pack_.prefetch_lead(soon);
    }
    const Watch* watch = watches_.find(i);
    if (watch == nullptr) continue;
    if (has_pack() && watch->has_piece) {
      close_from_piece(i);
    } else {
      batch.add(watch->actor.index);
    }
  }
}

void Stage::close_from_actor(std::uint32_t index) {
  Watch& watch = watches_[index];
  const Mover& mover = cast[watch.actor.index];
  if (!mover.tracks()) watch.close(sight(mover, now));
  if (!has_pack()) return;
  pack_.sight(index, watch);
  if (mover.tracks() || mover.looks || mover.holds_height || mover.time_scale != 1 || mover.epoch > now) return;
  if (const std::optional<Piece> piece = Piece::of(mover.plan)) {
    pieces_[index] = {*piece, mover.epoch};
    watch.has_piece = true;
  }
}

void Stage::close_from_piece(std::uint32_t index) {
  const auto& [piece, epoch] = pieces_[index];
  const CurvePoint motion = piece.motion_at(now - epoch);
  watches_[index].close({{now, motion.position, piece.heading_at(now - epoch)}, motion.slope});
  pack_.sight(index, watches_[index]);
}

/// From where the tracker last saw its target; or, if that does not count, back along the target's velocity.
Trail Stage::straight_trail(const Tracker& tracker, const Sighting& last) const {
  const bool unbroken = tracker.watch == no_index || watches_[tracker.watch].breaks == tracker.seen_breaks;
  return {.first = tracker.seen && unbroken ? *tracker.seen : last.coasted_to(tracker.time), .last = last};
}

Trail Stage::trail_for(const Tracker& tracker) const {
  if (tracker.watch == no_index) {
    const Vec3 point = tracker.tracking.aim.target.point;
    return {.first = {tracker.time, point}, .last = {now, point}};
  }
  const Watch& watch = watches_[tracker.watch];
  if (tracker.guesses) return {.first = watch.first.coasted_to(tracker.time), .last = watch.first.coasted_to(now)};
  if (on_tick()) return straight_trail(tracker, watch.last);
  const bool remembers = tracker.seen && tracker.seen->time == watch.first.time && tracker.seen_breaks == watch.breaks;
  return {watch.first, watch.between, watch.last, remembers ? tracker.seen->position - watch.first.position : Vec3{}};
}

}  // namespace arcstep
