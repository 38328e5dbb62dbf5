#include "world/pack.hpp"

namespace arcstep {
namespace {

bool is_plain_tracker(const Tracker& tracker, const Mover& mover) {
  const Script& script = mover.plan.script;
  if (mover.time_scale != 1 || mover.late || mover.watched || mover.holds_height) return false;
  if (tracker.tracking.aim.turns_with_target()) return false;
  if (flushed(script.position) != script.position || flushed(script.velocity) != script.velocity) return false;
  if (script.facing == Facing::fixed) return tracker.turn_rate == 0;
  return script.facing == Facing::travel && !script.tilted && math::abs(script.heading) <= pi &&
         math::abs(script.aim) <= pi;
}

}  // namespace

void Pack::expect_tracker(std::uint32_t tracker, MoveKind kind) {
  if (built_for_size) return;
  if (tracker >= rows_.size()) {
    rows_.resize(tracker + 1, vacant);
    strays_.resize(tracker + 1);
  }
  rows_[tracker] = no_index;
  expect_watches(0);
  File& file = file_of(kind);
  if (++file.expected <= file.rows.size()) return;
  file.rows.emplace_back();
  file.gaits.emplace_back();
  file.pursuits.emplace_back();
}

void Pack::forget_tracker(std::uint32_t tracker, MoveKind kind) {
  if (built_for_size) return;
  rows_[tracker] = vacant;
  --file_of(kind).expected;
}

void Pack::expect_watches(std::uint32_t count) {
  if (!built_for_size && count >= leads_.size()) leads_.resize(count + 1);
}

/// Whether it last saw its target when and where the others did.
bool Pack::is_in_step(const Tracker& tracker) const {
  if (tracker.time != time_ || !tracker.seen || tracker.seen->time != time_) return false;
  const Target& target = tracker.tracking.aim.target;
  if (tracker.watch == no_index) return !target.actor && *tracker.seen == Knot{time_, target.point};
  const Lead& lead = leads_[lead_of(tracker.watch)];
  return lead.known && lead.breaks == tracker.seen_breaks && lead.seen[side_] == *tracker.seen;
}

void Pack::offer(std::uint32_t index, const Tracker& tracker, const Mover& mover) {
  const Script& script = mover.plan.script;
  const Tracking& tracking = tracker.tracking;
  const std::uint32_t lead = lead_of(tracker.watch);

  if (holds(index) || !is_plain_tracker(tracker, mover) || !is_in_step(tracker)) return;

  File& file = file_of(mover.kind);
  const std::uint32_t row = rows_[index] = file.size++;
  file.rows[row] = {.runner = {{triple(script.position), triple(script.velocity)}, mover.distance_done},
                    .offset = triple(tracking.aim.offset + (lead == 0 ? tracking.aim.target.point : Vec3{})),
                    .deadline = mover.world_time(script.seconds),
                    .within = tracking.within.value_or(-1),
                    .rate = tracking.rate,
                    .damping_ratio = tracking.damping_ratio,
                    .slot = tracker.slot,
                    .tracker = index,
                    .lead = lead,
                    .turns = script.facing != Facing::fixed};
  const Pursuit pursuit = pursuit_of(tracking, script.caps);
  file.gaits[row] = {
      {pursuit.lead || script.caps.eases() ? 0 : pursuit.speed, pursuit.within, tracking.fly ? 1.0 : 0.0},
      {script.heading, script.aim, tracker.turn_rate, script.caps.turn_rate, model_offset(mover.forward, script.up)}};
  if (mover.kind == MoveKind::chase) file.pursuits[row] = pursuit;
}

void Pack::read(std::uint32_t index, const Tracker& tracker, MoveKind kind, Progress& progress) const {
  const File& file = files_[place_of(kind)];
  const Row& row = file.rows[rows_[index]];
  const Turner<double>& turner = file.gaits[rows_[index]].turner;
  progress.body.position = row.runner.body.position;
  progress.body.velocity = row.runner.body.velocity;
  progress.distance = row.runner.distance;
  progress.time = time_;
  progress.seen = row.lead == 0 ? Knot{time_, tracker.tracking.aim.target.point} : leads_[row.lead].seen[side_];
  if (!row.turns) return;
  progress.body.attitude = {turner.heading, turner.aim};
  progress.turn_rate = turner.rate;
}

void Pack::remove(std::uint32_t index, MoveKind kind) {
  File& file = file_of(kind);
  const std::uint32_t row = rows_[index];
  file.rows[row] = file.rows[--file.size];
  file.gaits[row] = file.gaits[file.size];
  if (kind == MoveKind::chase) file.pursuits[row] = file.pursuits[file.size];
  rows_[file.rows[row].tracker] = row;
  rows_[index] = no_index;
}

void Pack::sight(std::uint32_t index, const Watch& watch) {
  Lead& lead = leads_[lead_of(index)];
  const Vec3 lag = lead.seen[side_].position - watch.first.position;
  lead.passage = {triple(watch.first.position + lag), triple(watch.last.position)};
  lead.straight = watch.closed && watch.between.empty() && watch.breaks == lead.breaks;
  lead.known = watch.closed;
  lead.breaks = watch.breaks;
  lead.seen[1 - side_] = watch.last;
}

void Pack::close(double now) {
  time_ = now;
  side_ = 1 - side_;
}

}  // namespace arcstep
