// A frame has four parts. Jobs take the steps that concern one actor alone. One thread takes those that make
// events or trails, and then runs the pack, the other trackers and the gazes. Last, jobs renew the bulk output.

#include <algorithm>

#include "world/batch.hpp"
#include "world/showing.hpp"
#include "world/stage.hpp"

namespace arcstep {
namespace {

constexpr std::size_t pages_a_job = 2;
constexpr std::size_t groups_a_job = pages_a_job * groups_a_page;

/// A frame that spans many laps of a loop skips all but about this many segments at its end.
constexpr double most_lap_segments = 4096;

bool is_quiet(const Mover& mover) {
  return !mover.watched && !mover.plan.script.waypoint_events && !mover.plan.script.apex_events;
}

/// How many of the last laps in one frame are really run, for their events and knots.
double laps_to_keep(const Mover& mover) {
  if (is_quiet(mover)) return 0;
  const auto* track = mover.plan.script.as<course::Track>();
  return std::ceil(most_lap_segments / (track != nullptr ? static_cast<double>(track->path.segments().size()) : 8));
}

void sort_events(std::span<Stage::Pending> events, bool by_actor) {
  const auto earlier = [by_actor](const Stage::Pending& a, const Stage::Pending& b) {
    if (a.event.time != b.event.time) return a.event.time < b.event.time;
    if (by_actor && a.event.actor.index != b.event.actor.index) return a.event.actor.index < b.event.actor.index;
    return a.order < b.order;
  };
  if (std::is_sorted(events.begin(), events.end(), earlier)) return;
  if constexpr (built_for_size) {
    std::make_heap(events.begin(), events.end(), earlier);
    std::sort_heap(events.begin(), events.end(), earlier);
  } else {
    std::sort(events.begin(), events.end(), earlier);
  }
}

}  // namespace

Stage::Stage(const WorldOptions& world_options) : options(world_options) {
  constexpr std::size_t usual_events = 64;
  bulk.up = options.up;
  bulk.simd = options.simd;
  pending.reserve(usual_events);
  events.reserve(usual_events);
}

double Stage::tick_after(double time) const {
  double count = std::floor(time * options.tick_rate) - 1;
  while (count / options.tick_rate <= time) ++count;
  return count / options.tick_rate;
}

void Stage::advance_to(double time) {
  advance_late();
  const std::size_t first_event = pending.size();
  fail_lost_trackers();
  if (time > now) {
    while (on_tick() && held_targets_ > 0 && tick_after(now) < time) run_frame(tick_after(now), false, true);
    run_frame(time, true, held_targets_ > 0 && (!on_tick() || tick_after(now) == time));
  }
  if (pending.size() > first_event) order_by_actor(first_event);
  events.clear();
  changes.clear();
  if (!pending.empty() || !pending_changes.empty()) hand_out_events();
}

void Stage::advance_late() {
  if (!late_is_due_) return;
  late_is_due_ = false;
  const std::size_t first_event = pending.size();
  fail_lost_trackers();
  react_late();
  order_by_actor(first_event);
}

template <class Job>
void Stage::run_jobs(const Job& job) {
  const std::size_t groups = groups_for(cast.slots());
  const std::size_t jobs = (groups + groups_a_job - 1) / groups_a_job;
  const auto run_job = [&](std::size_t i) { job(i * groups_a_job, std::min((i + 1) * groups_a_job, groups)); };
  if (jobs > 1 && parallel_for) return parallel_for(jobs, std::cref(run_job));
  if (groups > 0) job(0, groups);
}

void Stage::run_frame(double time, bool with_output, bool with_reactions) {
  if (with_reactions) open_trails();
  bulk.time = now = time;
  bulk.sweep_to_come = in_frame_ = true;
  const std::size_t groups = groups_for(cast.slots());
  if (cast.any_due(now)) {
    run_jobs([this](std::size_t first, std::size_t end) { take_steps(first, end, true); });
    take_steps(0, groups, false);
  }
  if (with_reactions) react();
  bulk.sweep_to_come = in_frame_ = false;
  if (!with_output) return;
  bulk.sweeps_backward = !bulk.sweeps_backward;

  run_jobs([this](std::size_t first, std::size_t end) {
    bulk.sweep(first / groups_a_page, (end - first + groups_a_page - 1) / groups_a_page);
    for (std::size_t group = first; group < end; ++group) {
      for_each_slot(group, bulk.sampled(group), [this](std::uint32_t slot) { show_turning(bulk, slot, cast[slot]); });
    }
  });
}

void Stage::take_steps(std::size_t first_group, std::size_t end_group, bool quiet_only) {
  constexpr std::size_t groups_ahead = 16;
  Batch batch(*this, Visiting::to_change, [&](std::uint32_t slot) {
    Mover& mover = cast[slot];
    if (!quiet_only) {
      run(slot);
    } else if (!is_quiet(mover) || mover.tracks() || run_quietly(mover, now)) {
      return cast.schedule(slot, now);
    }
    show(slot);
  });
  for (std::size_t group = first_group; group < end_group; ++group) {
    if (group + groups_ahead < end_group) cast.prefetch_due(group + groups_ahead, now);
    for_each_slot(group, cast.take_due(group, now), [&](std::uint32_t slot) { batch.add(slot); });
  }
}

bool Stage::run_quietly(Mover& mover, double time) {
  while (mover.due() <= time) {
    mover.plan.skip_laps(mover.plan_time(time), 0);
    if (mover.plan.step().kind == Milestone::arrival) return true;
  }
  return false;
}

void Stage::run(std::uint32_t slot) {
  Mover& mover = cast[slot];
  Plan& plan = mover.plan;
  const bool leaves_trail = mover.watched && in_frame_ && !on_tick();
  while (!mover.tracks() && mover.due() <= now) {
    if (plan.repeats()) plan.skip_laps(mover.plan_time(now), laps_to_keep(mover));
    const double seconds = plan.next();
    const double time = math::min(mover.world_time(seconds), now);
    if (leaves_trail) note_knot(mover, time, plan.at(seconds));

    const Milestone reached = plan.step();
    if (reached.kind == Milestone::waypoint) report(slot, mover.move, time, EventKind::waypoint, {}, reached.index);
    if (reached.kind == Milestone::apex) report(slot, mover.move, time, EventKind::apex);
    if (reached.kind == Milestone::arrival) {
      finish(slot, time, plan.arrival(), plan.script.partial ? Reason::partial : Reason::none);
    }
    if (leaves_trail) note_knot(mover, time, plan.at(reached.kind == Milestone::arrival ? 0 : seconds));
  }
}

void Stage::catch_up(std::uint32_t slot, bool heading_is_shown) {
  Mover& mover = cast[slot];
  if (mover.tracks() || mover.due() <= now) {
    heading_is_shown = false;
    run(slot);
  }
  while (mover.tracks() && track_to_now(mover)) {
    finish(slot, tracker_of(mover).time, mover.plan.script.start());
    run(slot);
  }
  if (mover.looks && gaze_of(mover).time == now && !is_lost(gaze_of(mover).look.target)) {
    Gaze& gaze = gaze_of(mover);
    const double rate = gaze.turn_rate;  // No time passes, so it turns only if it has no limit.
    gaze.turn(mover, sight(mover, now).position, sight(gaze.look.target, now));
    gaze.turn_rate = rate;
  }
  if (mover.watched) watches_[mover.extras->watch].overruled = true;
  show(slot, heading_is_shown);
  note_change(slot);
  if (mover.tracks()) offer_to_pack(mover);
}

ARCSTEP_FLATTEN void Stage::show(std::uint32_t slot, bool heading_is_shown) {
  const Mover& mover = cast[slot];
  const Script& script = mover.plan.script;
  if (has_pack() && mover.watched) watches_[mover.extras->watch].has_piece = false;
  if (mover.tracks()) {
    const double time = tracker_of(mover).time;
    const Vec3 coasting = on_tick() && time <= now ? script.velocity * mover.time_scale : Vec3{};
    cast.schedule(slot, time > now ? time : unlimited);
    bulk.set_line(slot, mover.shown(script.position), mover.shown_along(coasting), time);
  } else {
    cast.schedule(slot, mover.epoch > now ? mover.epoch : mover.due());
    if (show_orbit(bulk, slot, mover)) return;
    show_course(bulk, slot, mover);
  }

  if (mover.looks) {
    show_attitude(bulk, slot, mover, gaze_of(mover).attitude);
  } else if (mover.tracks()) {
    show_attitude(bulk, slot, mover, script.start().attitude);
  } else {
    show_turning(bulk, slot, mover, heading_is_shown);
  }
}

void Stage::report(std::uint32_t slot, MoveId move, double time, EventKind kind, Reason reason,
                   std::uint32_t waypoint) {
  if (move == 0) return;
  pending.push_back({{time, cast.handle(slot), cast[slot].user_data, move, kind, reason, waypoint}, pending.size()});
}

void Stage::note_change(std::uint32_t slot) {
  Mover& mover = cast[slot];
  if (!options.track_changes || mover.changed) return;
  mover.changed = true;
  pending_changes.push_back({cast.handle(slot), mover.user_data});
}

/// The order in which a pass comes to the actors is no part of the result.
void Stage::order_by_actor(std::size_t first_event) {
  sort_events(std::span(pending).subspan(first_event), true);
  for (std::size_t i = first_event; i < pending.size(); ++i) pending[i].order = i;
}

void Stage::hand_out_events() {
  sort_events(pending, false);
  for (const Pending& one : pending) events.push_back(one.event);
  pending.clear();

  for (const PlanChange& change : pending_changes) {
    const bool alive = cast.contains(change.actor);
    if (alive) cast[change.actor.index].changed = false;
    if (alive || change.removed) changes.push_back(change);
  }
  pending_changes.clear();
}

}  // namespace arcstep
