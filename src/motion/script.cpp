#include "motion/script.hpp"

#include "motion/flight.hpp"
#include "motion/pendulum.hpp"
#include "motion/rejoin.hpp"
#include "path/builders.hpp"

namespace arcstep {
namespace {

/// Gives a script its course, with one overload for each move.
class ScriptWriter {
 public:
  ScriptWriter(Script& script, const Setting& setting) : script_(script), setting_(setting) {}

  Status operator()(const Wait& move) { return timed(course::Stand{}, move.seconds); }

  Status operator()(const Turn& move) {
    return timed(course::Face{math::wrap(move.heading.value_or(script_.heading)), move.toward}, unlimited);
  }

  Status operator()(const Seek& move) {
    const Vec3 goal = move.fly ? move.to : with_height(move.to, height_of(script_.position, script_.up), script_.up);
    return timed(course::Line{goal, move.fly}, unlimited);
  }

  Status operator()(const Steer& move) {
    return timed(course::Glide{input_direction(move.input, script_.up)}, move.seconds);
  }

  Status operator()(const Chase& move) { return timed(course::Stand{}, move.seconds); }
  Status operator()(const Damp& move) { return timed(course::Stand{}, move.seconds); }
  Status operator()(const Spring& move) { return timed(course::Stand{}, move.seconds); }

  Status operator()(const Drive& move) {
    if (Status ok = check_start(); !ok) return ok;
    script_.car = true;
    script_.free_heading = !move.heading;
    script_.may_reverse = move.reverse;
    script_.course = course::Track{};
    route_car(script_, move.to, move.heading);
    return {};
  }

  Status operator()(const Arc& move) {
    if (Status ok = check_start(); !ok) return ok;
    Result<Path> path = Path::arc(script_.position, move.to, move.shape, script_.up, script_.heading);
    return path ? follow(std::move(*path), 0) : path.error();
  }

  Status operator()(const Jump& move) {
    const Result<double> seconds = jump_seconds(script_.position, move, script_.caps.gravity, script_.up);
    return seconds ? timed(course::Leap{move.to}, *seconds) : seconds.error();
  }

  Status operator()(const Launch& move) {
    script_.velocity = move.velocity.value_or(script_.velocity);
    script_.course = course::Flight{.floor = move.to_height.value_or(-unlimited),
                                    .fall_gravity = move.fall_gravity.value_or(0),
                                    .air_acceleration = move.air_acceleration};
    script_.seconds = move.seconds;
    if (landing_time(script_)) return {};
    return refusal("to_height", "is higher than the flight ever comes down from", ErrorCode::unreachable);
  }

  Status operator()(const Swing& move) {
    if (norm(script_.position - move.pivot) < shortest_rod) return refusal("pivot", "must not be where the actor is");
    script_.velocity = move.velocity.value_or(script_.velocity);
    return timed(course::Rod{move.pivot}, move.seconds);
  }

  Status operator()(const Follow& move) {
    if (Status ok = check_start(); !ok) return ok;
    enter_at_height_of(move.points.front());
    return follow(path_from(script_.position, move.points, {move.corner_radius, move.loop}), 0);
  }

  Status operator()(const FollowPath& move) {
    const double distance = move.nearest ? move.path.nearest(script_.position).distance : move.distance;
    return follow(move.path, distance);
  }

  Status operator()(const Navigate& move) {
    if (Status ok = check_start(); !ok) return ok;
    if (setting_.router == nullptr) return refusal("router", "is gone", ErrorCode::unreachable);
    const Result<Route> route = setting_.router->route(script_.position, move.to, setting_.radius, move.route);
    if (!route) return route.error();
    script_.partial = route->partial;
    return follow(route->path, 0);
  }

 private:
  template <class Kind>
  Status timed(const Kind& course, double seconds) {
    script_.course = course;
    script_.seconds = seconds;
    return {};
  }

  Status follow(Path path, double distance) {
    const PathPoint entry = path.at(distance);
    enter_at_height_of(entry.position);
    script_.next_pass = script_.waypoint_events ? first_pass_from(PathData::of(path), entry.distance) : 0;
    script_.course = course::Track{std::move(path), entry.position, entry.distance, entry.distance};
    return {};
  }

  void enter_at_height_of(Vec3 point) {
    if (setting_.height_is_held)
      script_.position = with_height(script_.position, height_of(point, script_.up), script_.up);
  }

  /// An endless fall can take an actor beyond where paths are built.
  [[nodiscard]] Status check_start() const { return Check().point("position", script_.position); }

  Script& script_;
  const Setting& setting_;
};

}  // namespace

Body Body::of(const ActorOptions& actor) {
  const double heading = math::wrap(actor.heading);
  return {actor.position, actor.velocity, {heading, heading}};
}

Pose Body::pose(Up up, Forward forward) const {
  return {position, attitude.model_rotation(up, forward), velocity + Vec3{},
          attitude.heading + 0.0};  // Adding 0 turns -0 into 0.
}

Facing resolve_facing(MoveKind kind, const std::variant<Facing, LookAt>& facing) {
  if (kind == MoveKind::turn) return Facing::travel;
  const Facing* named = std::get_if<Facing>(&facing);
  if (named == nullptr) return Facing::fixed;
  if (*named != Facing::standard) return *named;
  const bool keeps_still = kind == MoveKind::damp || kind == MoveKind::spring || kind == MoveKind::swing;
  return keeps_still ? Facing::fixed : Facing::travel;
}

Status check_equipment(const Move& move, const MoveOptions* options, const Setting& setting) {
  return Check()
      .that(kind_of(move) != MoveKind::drive || (options != nullptr && options->limits.turn_radius) ||
                setting.caps.turn_radius > 0,
            "turn_radius", "is needed to drive: set it on the actor or on the move")
      .that(kind_of(move) != MoveKind::navigate || setting.router != nullptr, "router",
            "is needed to navigate: give the world a grid or a navmesh");
}

Status write_script(Script& script, const Move& move, const MoveOptions& options, const Body& body,
                    const Setting& setting) {
  script.caps = setting.caps.with(options.limits);
  script.up = setting.up;
  script.facing = resolve_facing(kind_of(move), options.facing);
  script.waypoint_events = options.waypoint_events;
  script.apex_events = options.apex_events;
  script.set_start(body);
  return write_course(script, move, setting);
}

Status write_course(Script& script, const Move& move, const Setting& setting) {
  return std::visit(ScriptWriter(script, setting), move);
}

Status route_again(Script& script, const Navigate& move, const Setting& setting) {
  return ScriptWriter(script, setting)(move);
}

void write_rest(Script& script, const Body& body) {
  script.set_start(body);
  script.velocity = {};
  script.course = course::Stand{};
  script.seconds = unlimited;
  script.next_pass = 0;
  if (script.facing != Facing::travel) script.facing = Facing::fixed;
  script.car = script.free_heading = script.may_reverse = script.partial = false;
  script.waypoint_events = script.apex_events = false;
}

}  // namespace arcstep
