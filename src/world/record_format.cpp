// Version 1 of the stored layout. What users have stored must always open, so never change these fields,
// their order, or the order of a variant's kinds. Add a new version instead.

#include "world/record.hpp"

namespace arcstep {
namespace {

class Layout {
 public:
  explicit Layout(RecordFormat& format) : format_(format), io_(format.archive) {}

  void field(Record& record) {
    io_.choice(record.forward, Forward::minus_z);
    all(record.user_data, record.late, record.radius, record.time_scale, record.height, record.own_caps, record.epoch,
        record.task, record.queue, record.aside, record.given);
    if (record.task.tracking) all(record.tracked_to, record.tracker_turn_rate, record.seen, record.saw_break);
    if (record.task.look) all(record.looked_to, record.gaze_turn_rate, record.gaze);
  }

 private:
  template <class... Values>
  void all(Values&... values) {
    (field(values), ...);
  }

  template <class Plain>
    requires std::is_invocable_v<Archive&, Plain&>
  void field(Plain& value) {
    io_(value);
  }

  template <class Part>
  void field(std::optional<Part>& part) {
    if (io_.present(part)) field(*part);
  }

  template <class... Kinds>
  void field(std::variant<Kinds...>& one) {
    const std::size_t wanted = io_.below(one.index(), sizeof...(Kinds));
    std::size_t index = 0;
    ((index++ == wanted ? field(io_.reads() ? one.template emplace<Kinds>() : *std::get_if<Kinds>(&one)) : void()),
     ...);
  }

  // ---- Moves that wait

  void field(Wait& move) { all(move.seconds); }
  void field(Turn& move) { all(move.heading, move.toward); }
  void field(Seek& move) { all(move.to, move.fly); }
  void field(Steer& move) {
    all(move.input.right, move.input.forward, move.input.view_heading, move.input.dead_zone, move.seconds);
  }
  void field(Chase& move) { all(move.target, move.within, move.lead, move.fly, move.seconds); }
  void field(Damp& move) {
    all(move.target, move.offset, move.offset_space, move.rate, move.half_life, move.within, move.seconds);
  }
  void field(Spring& move) {
    all(move.target, move.offset, move.offset_space, move.frequency, move.damping_ratio, move.within, move.seconds);
  }
  void field(Drive& move) { all(move.to, move.heading, move.reverse); }
  void field(Arc& move) {
    all(move.to, move.shape.angle, move.shape.height, move.shape.radius, move.shape.via, move.shape.bulge);
  }
  void field(Jump& move) { all(move.to, move.height, move.seconds, move.launch_speed); }
  void field(Launch& move) {
    all(move.velocity, move.to_height, move.fall_gravity, move.air_acceleration, move.seconds);
  }
  void field(Swing& move) { all(move.pivot, move.velocity, move.seconds); }
  void field(Follow& move) {
    io_.list(move.points, [this](Vec3& point) { io_(point); });
    all(move.corner_radius, move.loop);
  }
  void field(FollowPath& move) { all(move.path, move.distance, move.nearest); }
  void field(Navigate& move) {
    io_.choice(move.route.directions, Directions::eight);
    all(move.to, move.route.corner_radius, move.route.allow_partial, move.route.snap_distance);
  }

  void field(OffsetSpace& space) { io_.choice(space, OffsetSpace::target); }
  void field(Facing& facing) { io_.choice(facing, Facing::fixed); }
  void field(LookAt& look) { all(look.target, look.offset, look.offset_space, look.upright); }

  void field(MoveOptions& options) {
    Limits& own = options.limits;
    all(own.speed, own.turn_rate, own.acceleration, own.braking, own.lateral_acceleration, own.turn_radius, own.gravity,
        options.facing, options.waypoint_events, options.apex_events);
  }

  void field(Order& order) {
    all(order.id, order.move);
    if (io_.flag(static_cast<bool>(order.options))) field(order.options.made());
  }

  void field(Queue& queue) {
    const std::size_t count = io_.count(queue.orders().size());
    for (std::size_t i = 0; i < count && io_.ok(); ++i) {
      if (io_.reads()) queue.push({});
      field(queue.orders()[i]);
    }
  }

  void field(Target& target) {
    if (!io_.flag(static_cast<bool>(target.actor))) return field(target.point);
    std::optional<std::uint64_t> name = io_.reads() ? std::nullopt : format_.name_of(target.actor);
    field(name);
    if (io_.reads()) target.actor = name && io_.ok() ? format_.named(*name) : lost_actor;
  }

  // ---- Moves that have begun

  void field(course::Stand& /*stand*/) {}
  void field(course::Face& face) { all(face.heading, face.point); }
  void field(course::Line& line) { all(line.goal, line.fly); }
  void field(course::Track& track) { all(track.path, track.entry, track.anchor, track.join); }
  void field(course::Glide& glide) { all(glide.wanted); }
  void field(course::Leap& leap) { all(leap.goal); }
  void field(course::Flight& flight) {
    all(flight.wanted, flight.floor, flight.fall_gravity, flight.air_acceleration, flight.steered);
  }
  void field(course::Rod& rod) { all(rod.pivot); }

  void field(Caps& caps) {
    all(caps.speed, caps.turn_rate, caps.acceleration, caps.own_braking, caps.lateral_acceleration, caps.turn_radius,
        caps.gravity);
  }

  void field(Attitude& attitude) { all(attitude.heading, attitude.aim, attitude.tilt); }
  void field(Body& body) { all(body.position, body.velocity, body.attitude); }

  void field(Script& script) {
    Body start = script.start();
    all(script.caps, start, script.seconds, script.course, script.next_pass, script.facing);
    script.set_start(start);
    script.up = format_.up;
    script.car = io_.flag(script.car);
    script.free_heading = io_.flag(script.free_heading);
    script.may_reverse = io_.flag(script.may_reverse);
    script.partial = io_.flag(script.partial);
    script.waypoint_events = io_.flag(script.waypoint_events);
    script.apex_events = io_.flag(script.apex_events);
  }

  void field(Tracking& tracking) {
    all(tracking.aim.target, tracking.aim.offset, tracking.aim.offset_space, tracking.rate, tracking.damping_ratio,
        tracking.within, tracking.lead, tracking.fly);
  }

  void field(Task& task) {
    io_.choice(task.kind, MoveKind::navigate);
    all(task.id, task.time_done, task.distance_done, task.script, task.tracking, task.look, task.errand);
  }

  void field(Aside& aside) { all(aside.task, aside.queue); }
  void field(Knot& knot) { all(knot.time, knot.position, knot.heading); }

  // ---- Paths go by number, and the first use of a number has the path after it.

  void field(Path& path) {
    if (!io_.reads()) {
      const auto [entry, is_new] = format_.written_paths.emplace(&PathData::of(path), format_.written_paths.size());
      io_.below(entry->second, SIZE_MAX);
      if (PathData copy; is_new) field(copy = PathData::of(path));
      return;
    }
    std::vector<Path>& known = format_.read_paths;
    const std::size_t number = io_.below(0, known.size() + 1);
    if (number == known.size()) {
      Path read;
      PathData& data = PathData::rebuild(read, 0);
      field(data);
      io_.require(io_.ok() && is_sound(data));
      if (!io_.ok()) return;
      data.finish(data.end);
      known.push_back(std::move(read));
    }
    path = known[number];
  }

  void field(PathData& path) {
    const std::size_t count = io_.count(path.segments.size());
    for (std::size_t i = 0; i < count && io_.ok(); ++i) {
      Segment one = io_.reads() ? Segment{} : path.segments[i];
      all(one.start, one.tangent, one.normal, one.curvature, one.length, one.rise, one.reverse);
      if (io_.reads()) path.add_smooth(one);
      io_.require(i < path.segments.size());
      if (io_.ok()) field(path.joints[i].sharp);
    }
    io_.list(path.waypoints, [this](Waypoint& waypoint) { all(waypoint.distance, waypoint.radius); });
    io_.list(path.passes, [this](PathData::Pass& pass) { all(pass.distance, pass.waypoint); });
    field(path.end);
    if (io_.flag(path.loops())) field(path.loop_start);
  }

  RecordFormat& format_;
  Archive& io_;
};

}  // namespace

void RecordFormat::operator()(Record& record) { Layout(*this).field(record); }

}  // namespace arcstep
