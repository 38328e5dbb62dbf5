// Snapshots, exports and hashes, which all describe an actor by its `Record`.

#include <algorithm>

#include "math/check.hpp"
#include "world/record.hpp"
#include "world/stage.hpp"

namespace arcstep {
namespace {

constexpr std::string_view snapshot_tag = "ARCW";
constexpr std::string_view export_tag = "ARCA";

Error unsound(const char* field) {
  return refusal(field, "is damaged: it holds values that no world can have", ErrorCode::bad_data);
}

/// Within one world, a target goes by its index.
RecordFormat format_by_index(Archive& archive, const Stage& stage) {
  const Cast& cast = stage.cast;
  return {
      archive, stage.options.up,
      [&cast](Actor actor) { return cast.contains(actor) ? std::optional<std::uint64_t>(actor.index) : std::nullopt; },
      [&cast](std::uint64_t index) {
        const auto slot = static_cast<std::uint32_t>(index);
        return index < cast.slots() && cast[slot].alive ? cast.handle(slot) : lost_actor;
      }};
}

RecordFormat format_by_user_data(Archive& archive, const Stage& stage) {
  return {archive, stage.options.up, [&cast = stage.cast](Actor actor) {
            return cast.contains(actor) ? std::optional(cast[actor.index].user_data) : std::nullopt;
          }};
}

void write_actor(RecordFormat& format, const Stage& stage, std::uint32_t slot) {
  Record record = stage.record_of(stage.cast[slot]);
  format(record);
}

/// A record says how an actor should move, and its pose shows that it does.
void hash_actor(std::uint64_t& hash, RecordFormat& format, const Stage& stage, std::uint32_t slot) {
  write_actor(format, stage, slot);
  Body body = stage.body_at(stage.cast[slot], stage.now);
  format.archive(body.position);
  format.archive(body.attitude.heading);
  format.archive.drain_into(hash);
}

/// What comes before the records: the clock, the slots, and the events that the next `advance` hands out.
struct Header {
  WorldOptions options{};
  double now = 0;
  MoveId last_id = 0;
  std::vector<std::uint32_t> generations{}, free_slots{};
  std::vector<Event> events{};

  static Header of(const Stage& stage) {
    Header header{stage.options, stage.now, stage.last_id};
    for (std::uint32_t slot = 0; slot < stage.cast.slots(); ++slot)
      header.generations.push_back(stage.cast[slot].generation);
    header.free_slots.assign(stage.cast.free_slots().begin(), stage.cast.free_slots().end());
    for (const Stage::Pending& one : stage.pending) header.events.push_back(one.event);
    return header;
  }

  void transfer(Archive& io) {
    io.choice(options.up, Up::z);
    io(options.tick_rate);
    io(now);
    io(last_id);
    io.list(generations, [&](std::uint32_t& generation) {
      io(generation);
      io.require(generation != 0);
    });
    io.list(free_slots, [&](std::uint32_t& slot) { io(slot); });
    io.list(events, [&](Event& event) {
      io(event.time);
      io(event.actor.index);
      io(event.actor.generation);
      io(event.user_data);
      io(event.move);
      io.choice(event.kind, EventKind::apex);
      io.choice(event.reason, Reason::partial);
      io(event.waypoint);
      io.require(event.time >= 0 && event.time <= now);
    });
    io.require(validate(options) && now >= 0 && now <= max_time && last_id < std::uint64_t{1} << 63 &&
               generations.size() <= max_actors);
  }
};

/// Trails are not stored, so a world whose late actors have yet to move is described as it is after that.
template <class Describe>
auto settled(const Stage& stage, const Describe& describe) {
  if (!stage.late_is_due()) return describe(stage);
  Stage copy = stage;
  copy.advance_late();
  return describe(copy);
}

bool read_snapshot(Archive& archive, Header& header, Stage& stage) {
  stage.bulk.time = stage.now = header.now;
  stage.last_id = header.last_id;
  archive(stage.carry);
  // A record is longer than this, so a short file cannot claim a crowd.
  constexpr std::size_t shortest_record = 32;
  const std::size_t unused = std::min(header.free_slots.size(), header.generations.size());
  if (!(math::abs(stage.carry) < 1) || header.generations.size() - unused > archive.bytes_left() / shortest_record)
    return false;

  for (const std::uint32_t generation : header.generations) stage.cast[stage.add()].generation = generation;
  for (const std::uint32_t slot : header.free_slots) {
    if (slot >= stage.cast.slots() || !stage.cast[slot].alive) return false;
    stage.cast.remove(slot);
  }
  RecordFormat format = format_by_index(archive, stage);
  for (std::uint32_t slot = 0; slot < stage.cast.slots(); ++slot) {
    if (!stage.cast[slot].alive) continue;
    Record record;
    format(record);
    if (!archive.ok() || !is_sound(record, stage.options.up)) return false;
    stage.install(slot, std::move(record), stage.now);
    stage.show(slot);
    stage.note_change(slot);
  }
  for (const Event& event : header.events) stage.pending.push_back({event, stage.pending.size()});
  return archive.ok() && archive.bytes_left() == 0;
}

}  // namespace

Record Stage::record_of(const Mover& mover) const {
  Record record{mover.user_data, mover.forward, mover.late, mover.radius(), mover.time_scale};
  if (mover.holds_height) record.height = mover.extras->height;
  if (mover.overrides) record.own_caps = mover.own_caps();
  record.epoch = mover.epoch;
  record.task = task_of(mover);
  for (const Order& order : mover.queued()) record.queue.push(order);
  if (mover.suspended()) record.aside = *mover.extras->aside;
  if (const Body* given = given_now(mover)) record.given = *given;
  if (mover.tracks()) {
    const Progress progress = progress_of(mover);
    record.tracked_to = progress.time;
    record.tracker_turn_rate = progress.turn_rate;
    record.seen = progress.seen;
    record.saw_break = saw_break(tracker_of(mover));
  }
  if (mover.looks) {
    const Gaze& gaze = gaze_of(mover);
    record.looked_to = gaze.time;
    record.gaze_turn_rate = gaze.turn_rate;
    record.gaze = gaze.attitude;
  }
  return record;
}

void Stage::install(std::uint32_t slot, Record&& record, double time) {
  Mover& mover = cast[slot];
  mover.user_data = record.user_data;
  mover.forward = record.forward;
  mover.late = record.late;
  mover.time_scale = record.time_scale;
  mover.holds_height = record.height.has_value();
  if (record.height) mover.extras.made().height = *record.height;
  if (record.radius != mover.radius()) mover.extras.made().radius = record.radius;
  last_id = std::max(last_id, record.move_ids().back());

  const auto hold_queue = [this](const Queue& queue) {
    for (const Order& order : queue.orders()) hold_targets(order);
  };
  hold_queue(record.queue);
  if (!record.queue.orders().empty()) mover.extras.made().queue = std::move(record.queue);
  if (record.aside) {
    hold_targets(record.aside->task);
    hold_queue(record.aside->queue);
    mover.extras.made().aside.made() = std::move(*record.aside);
  }

  mover.overrides = false;
  mover.plan.script.caps = record.own_caps.value_or(record.task.script.caps);
  take_up(slot, std::move(record.task), record.epoch);
  if (record.given) mover.extras.made().given = record.given;
  if (mover.tracks()) {
    Tracker& tracker = tracker_of(mover);
    tracker.time = record.tracked_to;
    tracker.turn_rate = record.tracker_turn_rate;
    tracker.seen = record.seen;
    if (saw_break(tracker) || record.saw_break) {
      tracker.seen_breaks =
          (tracker.watch != no_index ? watches_[tracker.watch].breaks : 0) - (record.saw_break ? 1 : 0);
    }
  } else {
    run_quietly(mover, time);
  }
  if (mover.looks) {
    Gaze& gaze = gaze_of(mover);
    gaze.time = record.looked_to;
    gaze.turn_rate = record.gaze_turn_rate;
    gaze.attitude = record.gaze;
  }
}

std::vector<std::byte> World::save() const {
  return settled(*stage_, [](const Stage& stage) {
    Archive archive;
    Header::of(stage).transfer(archive);
    double carry = stage.carry;
    archive(carry);
    RecordFormat format = format_by_index(archive, stage);
    for (std::uint32_t slot = 0; slot < stage.cast.slots(); ++slot) {
      if (stage.cast[slot].alive) write_actor(format, stage, slot);
    }
    return archive.sealed(snapshot_tag);
  });
}

Status World::load(std::span<const std::byte> snapshot) {
  Result<Archive> archive = Archive::open(snapshot, snapshot_tag, "snapshot");
  if (!archive) return archive.error();
  Header header{stage_->options};
  header.transfer(*archive);
  if (!archive->ok()) return unsound("snapshot");

  auto loaded = std::make_unique<Stage>(header.options);
  loaded->router = stage_->router;
  loaded->parallel_for = stage_->parallel_for;
  loaded->bulk.origin = stage_->bulk.origin;
  if (!read_snapshot(*archive, header, *loaded)) return unsound("snapshot");
  stage_ = std::move(loaded);
  return {};
}

// The clock's carry is left out, so that worlds which reached one instant by different frames agree.
std::uint64_t World::hash() const {
  return settled(*stage_, [](const Stage& stage) {
    std::uint64_t hash = hash_bytes({});
    Archive archive;
    Header::of(stage).transfer(archive);
    archive.drain_into(hash);
    RecordFormat format = format_by_index(archive, stage);
    for (std::uint32_t slot = 0; slot < stage.cast.slots(); ++slot) {
      if (stage.cast[slot].alive) hash_actor(hash, format, stage, slot);
    }
    return hash;
  });
}

Result<std::uint64_t> World::hash(Actor actor) const {
  if (!contains(actor)) return stale_actor();
  std::uint64_t hash = hash_bytes({});
  Archive archive;
  RecordFormat format = format_by_user_data(archive, *stage_);
  hash_actor(hash, format, *stage_, actor.index);
  return hash;
}

Result<std::vector<std::byte>> World::export_actor(Actor actor) const {
  if (!contains(actor)) return stale_actor();
  Archive archive;
  RecordFormat format = format_by_user_data(archive, *stage_);
  double time = stage_->now;
  archive.choice(format.up, Up::z);
  archive(time);
  write_actor(format, *stage_, actor.index);
  return archive.sealed(export_tag);
}

Result<Actor> World::import_actor(std::span<const std::byte> exported, Actor replace,
                                  const std::function<Actor(std::uint64_t user_data)>& find) {
  Stage& stage = *stage_;
  if (replace && !contains(replace)) return stale_actor("replace");
  if (!replace && size() == max_actors) return too_many_actors();
  Result<Archive> archive = Archive::open(exported, export_tag, "exported");
  if (!archive) return archive.error();

  RecordFormat format{*archive};
  format.named = [&](std::uint64_t user_data) {
    const Actor found = find ? find(user_data) : Actor{};
    return contains(found) && found != replace ? found : lost_actor;
  };
  double time = 0;
  Record record;
  archive->choice(format.up, Up::z);
  (*archive)(time);
  format(record);
  if (!archive->ok() || archive->bytes_left() != 0 || !is_sound(record, format.up) || !(time >= 0))
    return unsound("exported");
  if (format.up != stage.options.up) return refusal("exported", "is from a world with another up axis");

  advance_late();
  const std::uint32_t slot = replace ? replace.index : stage.add();
  const Mover& mover = stage.cast[slot];
  const Vec3 was_at = replace ? stage.sight(mover, stage.now).position : Vec3{};
  if (replace) stage.clear(slot, record.move_ids());
  stage.install(slot, std::move(record), math::min(time, stage.now));
  stage.catch_up(slot);
  if (stage.sight(mover, stage.now).position != was_at) stage.break_trail(mover);
  return stage.cast.handle(slot);
}

}  // namespace arcstep
