// A checksum catches accidents. These checks keep data that was made up from hanging or crashing a world.

#include <algorithm>
#include <cmath>

#include "math/check.hpp"
#include "motion/flight.hpp"
#include "world/record.hpp"

namespace arcstep {
namespace {

/// An endless fall gets beyond any coordinate that a call takes, but never this far.
constexpr double farthest = 1e50;

bool between(double x, double low, double high) { return x >= low && x <= high; }
bool is_amount(double x) { return between(x, 0, farthest); }
bool is_rate(double x) { return math::abs(x) <= farthest; }
bool is_instant(double time) { return between(time, 0, max_time); }
bool is_heading(double x) { return between(x, -pi, pi); }
bool is_within(Vec3 v, double reach) { return norm(v) <= reach; }

bool is_sound(const Attitude& attitude) {
  const Quat q = attitude.tilt.value_or(Quat{});
  return is_heading(attitude.heading) && is_heading(attitude.aim) &&
         math::abs(dot(vector_part(q), vector_part(q)) + q.w * q.w - 1) < 1e-6;
}

bool is_sound(const Caps& caps) {
  if (std::signbit(caps.speed) || std::signbit(caps.turn_rate)) return false;
  return static_cast<bool>(validate(caps.limits()));
}

/// Whether a course is sound, and one that a kind of move has.
struct CourseCheck {
  const Script& script;
  MoveKind kind;

  bool operator()(const course::Stand& /*stand*/) const {
    return kind == MoveKind::none || kind == MoveKind::wait || is_tracking(kind);
  }
  bool operator()(const course::Face& face) const {
    return kind == MoveKind::turn && is_heading(face.heading) && in_range(face.point.value_or(Vec3{})) && endless();
  }
  bool operator()(const course::Line& line) const {
    return kind == MoveKind::seek && is_within(line.goal, farthest) && endless();
  }
  bool operator()(const course::Track& track) const {
    const PathData& path = PathData::of(track.path);
    const bool on_a_path = kind == MoveKind::drive || kind == MoveKind::arc || kind >= MoveKind::follow;
    const bool can_drive = script.caps.turn_radius > 0 && is_within(script.position, max_reach) && !path.loops();
    return on_a_path && (!script.car || can_drive) && is_within(track.entry, 4 * max_reach) && endless() &&
           between(track.anchor, 0, 2 * path.length) && between(track.join, 0, 2 * path.length) &&
           script.next_pass <= path.passes.size();
  }
  bool operator()(const course::Glide& glide) const {
    return (kind == MoveKind::steer || kind == MoveKind::none) && is_within(glide.wanted, 1.001);
  }
  bool operator()(const course::Leap& leap) const {
    return kind == MoveKind::jump && in_range(leap.goal) && is_amount(script.seconds);
  }
  bool operator()(const course::Flight& flight) const {
    return kind == MoveKind::launch && is_within(flight.wanted, 1.001) &&
           (flight.floor == -unlimited || in_range(flight.floor)) &&
           Check()
               .positive("", flight.fall_gravity == 0 ? 1 : flight.fall_gravity)
               .positive_or_unlimited("", flight.air_acceleration)
               .passed();
  }
  bool operator()(const course::Rod& rod) const { return kind == MoveKind::swing && in_range(rod.pivot); }

  [[nodiscard]] bool endless() const { return script.seconds == unlimited; }
};

bool is_sound(const Tracking& tracking) {
  return in_range(tracking.aim.target.point) && in_range(tracking.aim.offset) && between(tracking.rate, 1e-31, 1e31) &&
         Check().non_negative("", tracking.damping_ratio).non_negative("", tracking.within).passed();
}

bool is_sound(const Task& task) {
  const Script& script = task.script;
  const bool rests = task.kind == MoveKind::none;
  return (task.id == 0) == rests && task.id < std::uint64_t{1} << 63 && is_amount(task.time_done) &&
         is_amount(task.distance_done) && is_sound(script.caps) && is_sound(script.start().attitude) &&
         is_within(script.position, farthest) && is_within(script.velocity, 1e30 * farthest) &&
         (script.seconds == unlimited || (!rests && is_amount(script.seconds))) && script.facing != Facing::standard &&
         script.car == (task.kind == MoveKind::drive) && std::visit(CourseCheck{script, task.kind}, script.course) &&
         task.tracking.has_value() == is_tracking(task.kind) && (!task.tracking || is_sound(*task.tracking)) &&
         task.errand.has_value() == (task.kind == MoveKind::navigate) && (!task.errand || validate(*task.errand)) &&
         (!task.look || validate_facing(task.kind, *task.look));
}

bool is_sound(const Queue& queue, const Task& ahead) {
  return std::ranges::all_of(queue.orders(), [&](const Order& order) {
    return ahead.id != 0 && order.id != 0 && order.id < std::uint64_t{1} << 63 &&
           validate(order.move, order.options ? *order.options : MoveOptions{});
  });
}

}  // namespace

bool is_sound(const PathData& path) {
  const auto is_waypoint = [](const Waypoint& one) { return is_amount(one.distance) && one.radius >= 0; };
  const auto is_pass = [&](const PathData::Pass& one) {
    return is_amount(one.distance) && one.waypoint < path.waypoints.size();
  };
  return check_segments(path.segments) && is_within(path.end, 4 * max_reach) &&
         std::ranges::all_of(path.waypoints, is_waypoint) && std::ranges::all_of(path.passes, is_pass) &&
         std::ranges::is_sorted(path.passes, {}, &PathData::Pass::distance);
}

bool is_sound(const Record& record, Up up) {
  const Knot seen = record.seen.value_or(Knot{});
  const bool scaled = record.time_scale == 0 || between(record.time_scale, min_time_scale, max_time_scale);
  return is_level(record.forward, up) && between(record.radius, 0, max_coordinate) && scaled &&
         in_range(record.height.value_or(0)) && (!record.own_caps || is_sound(*record.own_caps)) &&
         is_instant(record.epoch) && is_sound(record.task) && is_sound(record.queue, record.task) &&
         landing_time(record.task.script) &&
         (!record.aside || (is_sound(record.aside->task) && is_sound(record.aside->queue, record.aside->task))) &&
         (!record.task.tracking || between(record.tracked_to, record.epoch, max_time)) &&
         (!record.given || (is_within(record.given->velocity, farthest) && is_sound(record.given->attitude))) &&
         is_rate(record.tracker_turn_rate) && between(seen.time, 0, record.tracked_to) &&
         is_within(seen.position, farthest) && is_heading(seen.heading) && is_instant(record.looked_to) &&
         is_rate(record.gaze_turn_rate) && is_sound(record.gaze);
}

std::vector<MoveId> Record::move_ids() const {
  std::vector<MoveId> ids{task.id};
  for (const Order& order : queue.orders()) ids.push_back(order.id);
  if (aside) {
    ids.push_back(aside->task.id);
    for (const Order& order : aside->queue.orders()) ids.push_back(order.id);
  }
  std::ranges::make_heap(ids);
  std::ranges::sort_heap(ids);
  return ids;
}

}  // namespace arcstep
