#include "world/pack.hpp"

#include "world/tracking_steps.hpp"

namespace arcstep {

void Pack::expect_tracker(std::uint32_t tracker, MoveKind kind) {
  if (!built_for_speed) return;
  if (tracker >= rows_.size()) {
    rows_.resize(tracker + 1, no_index);
    strays_.resize(tracker + 1);
  }
  expect_watches(0);
  File& file = file_of(kind);
  if (++file.expected <= file.rows.size()) return;
  file.rows.emplace_back();
  file.gaits.emplace_back();
}

void Pack::expect_watches(std::uint32_t count) {
  if (built_for_speed && count >= leads_.size()) leads_.resize(count + 1);
}

void Pack::offer(std::uint32_t index, const Tracker& tracker, const Mover& mover) {
  const Script& script = mover.plan.script;
  const Tracking& tracking = tracker.tracking;
  const std::uint32_t lead = tracker.watch + 1;
  const bool turns = script.facing != Facing::fixed;
  const bool plain_actor = mover.time_scale == 1 && !mover.late && !mover.watched && !mover.holds_height;
  const bool plain_facing = turns ? script.facing == Facing::travel && !script.tilted : tracker.turn_rate == 0;
  const bool in_step = tracker.time == time_ && tracker.seen && tracker.seen->time == time_ && leads_[lead].known;
  if (!plain_actor || !plain_facing || !in_step || tracking.aim.turns_with_target()) return;

  File& file = file_of(mover.kind);
  const std::uint32_t row = rows_[index] = file.size++;
  file.rows[row] = {.body = {script.position, script.velocity},
                    .offset = tracking.aim.offset + (lead == 0 ? tracking.aim.target.point : Vec3{}),
                    .distance = mover.distance_done,
                    .deadline = mover.world_time(script.seconds),
                    .within = tracking.within.value_or(-1),
                    .rate = tracking.rate,
                    .damping_ratio = tracking.damping_ratio,
                    .slot = tracker.slot,
                    .tracker = index,
                    .lead = lead,
                    .fly = tracking.fly,
                    .turns = turns};
  file.gaits[row] = {
      pursuit_of(tracking, script.caps),     script.heading, script.aim, tracker.turn_rate, script.caps.turn_rate,
      model_offset(mover.forward, script.up)};
}

void Pack::read(std::uint32_t index, const Tracker& tracker, MoveKind kind, Progress& progress) const {
  const File& file = files_[place_of(kind)];
  const Row& row = file.rows[rows_[index]];
  const Gait& gait = file.gaits[rows_[index]];
  progress.body.position = row.body.position;
  progress.body.velocity = row.body.velocity;
  progress.distance = row.distance;
  progress.time = time_;
  progress.seen = row.lead == 0 ? Knot{time_, tracker.tracking.aim.target.point} : leads_[row.lead].seen;
  if (!row.turns) return;
  progress.body.attitude = {gait.heading, gait.aim};
  progress.turn_rate = gait.turn_rate;
}

void Pack::remove(std::uint32_t index, MoveKind kind) {
  File& file = file_of(kind);
  const std::uint32_t row = rows_[index];
  file.rows[row] = file.rows[--file.size];
  file.gaits[row] = file.gaits[file.size];
  rows_[file.rows[row].tracker] = row;
  rows_[index] = no_index;
}

void Pack::sight(std::uint32_t index, const Watch& watch) {
  Lead& lead = leads_[index + 1];
  const Vec3 lag = lead.seen.position - watch.first.position;
  lead.from = watch.first.position + lag;
  lead.to = watch.last.position;
  lead.straight = watch.closed && watch.between.empty() && watch.breaks == lead.breaks;
  lead.known = watch.closed;
  lead.breaks = watch.breaks;
  lead.next = watch.last;
}

/// Rows go in short runs, and their turns in a pass of their own, so that the long chains of arithmetic overlap.
template <class Stepper>
void Pack::step_file(File& file, double now, Bulk& bulk, Stepper stepper) {
  constexpr std::uint32_t run_size = 16;
  const double seconds = now - time_;
  const double per_second = 1 / seconds;
  const Up up = bulk.up;
  for (std::uint32_t first = 0; first < file.size; first += run_size) {
    const std::uint32_t end = std::min(first + run_size, file.size);
    std::array<std::uint32_t, run_size> turners;
    std::size_t turning = 0;
    for (std::uint32_t i = first; i < end; ++i) {
      if (i + run_size < file.size) {
        prefetch_line(reinterpret_cast<const char*>(&file.rows[i + run_size]));
        prefetch_line(reinterpret_cast<const char*>(&file.rows[i + run_size]) + 64);
        prefetch(leads_[file.rows[i + run_size / 2].lead].straight);
        bulk.prefetch_position(file.rows[i + run_size / 2].slot);
      }
      Row& row = file.rows[i];
      const Lead& lead = leads_[row.lead];
      const Vec3 from = lead.from + row.offset;
      const Moving goal{from, ((lead.to + row.offset) - from) * per_second};
      Moving to;
      if (!(lead.straight && now < row.deadline && seconds > shortest_piece) ||
          !stepper(row, file.gaits[i], goal, to)) {
        strays_[stray_count_++] = row.slot;
        continue;
      }
      row.distance += norm(to.position - row.body.position);
      row.body = {flushed(to.position), flushed(to.velocity)};
      bulk.move_still(row.slot, row.body.position);
      if (row.turns) turners[turning++] = i;
    }
    for (const std::uint32_t i : std::span(turners).first(turning)) {
      Gait& gait = file.gaits[i];
      const double before = gait.heading;
      aim_along(gait.aim, file.rows[i].body.velocity, up);
      gait.heading = turned_toward(before, gait.aim, turn_in(gait.turn_limit, seconds));
      gait.turn_rate = rate_between(before, gait.heading, seconds);
    }
    for (const std::uint32_t i : std::span(turners).first(turning)) {
      bulk.turn_still(file.rows[i].slot, file.gaits[i].heading + file.gaits[i].model_offset);
    }
  }
}

std::span<const std::uint32_t> Pack::step(double now, Bulk& bulk) {
  const double seconds = now - time_;
  const Up up = bulk.up;
  stray_count_ = 0;
  step_file(file_of(MoveKind::chase), now, bulk, [=](const Row& row, const Gait& gait, const Moving& goal, Moving& to) {
    const PursuitStep step = chased(row.body, goal, gait.pursuit, row.fly, up, seconds);
    to = step.chaser;
    return !step.arrived;
  });
  step_file(file_of(MoveKind::damp), now, bulk, [=](const Row& row, const Gait&, const Moving& goal, Moving& to) {
    if (row.within >= 0 && damp_reach_time(row.body.position, goal, row.rate, row.within, seconds)) return false;
    to = damped(row.body.position, goal, row.rate, seconds);
    return true;
  });
  step_file(file_of(MoveKind::spring), now, bulk, [=](const Row& row, const Gait&, const Moving& goal, Moving& to) {
    if (row.within >= 0 && spring_reach_time(row.body, goal, row.rate, row.damping_ratio, row.within, seconds))
      return false;
    to = sprung(row.body, goal, row.rate, row.damping_ratio, seconds);
    return true;
  });
  return std::span(strays_).first(stray_count_);
}

void Pack::close(double now) {
  time_ = now;
  for (Lead& lead : leads_) lead.seen = lead.next;
}

}  // namespace arcstep
