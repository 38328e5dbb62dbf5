#include "motion/rejoin.hpp"

#include <algorithm>

#include "motion/flight.hpp"
#include "motion/pendulum.hpp"
#include "path/builders.hpp"

namespace arcstep {
namespace {

/// A car that is off its route by less than this share of its turning radius slips back onto it. A
/// new route would be exact, but near the goal it is a whole circle longer.
constexpr double car_slip = 0.02;

double car_heading(const Path& path, double distance, Up up) {
  const PathData& data = PathData::of(path);
  const Vec3 tangent = path.at(distance).tangent;
  return heading_of(data.segments[data.segment_at(distance)].reverse ? -tangent : tangent, up);
}

/// Up to `wanted` beyond `distance`, but not round a corner or far into a bend: a straight line to
/// there cuts off nothing of the path.
double look_ahead(const PathData& path, double distance, double wanted) {
  constexpr int most_segments = 16;
  double angle_left = 0.5;
  const double farthest = math::min(distance + wanted, path.length);
  std::size_t index = path.segment_at(distance);
  for (int seen = 0; seen < most_segments; ++seen) {
    const Segment& segment = path.segments[index];
    const double stop = math::min(farthest, path.joints[index].distance + segment.length);
    const double angle = segment.curvature * (stop - distance);
    if (angle > angle_left) return distance + angle_left / segment.curvature;
    angle_left -= angle;
    distance = stop;
    ++index;
    if (index == path.segments.size() || distance == farthest || path.joints[index].sharp) break;
  }
  return distance;
}

void rejoin_track(Script& script, course::Track& track, Vec3 push) {
  const PathData& path = PathData::of(track.path);
  if (path.segments.empty()) return;

  // Only the part of the push that is along the path counts as progress, or undoes it. So a later
  // part of the path is never taken for being near, and a blocked actor stays where it is.
  const double along = dot(push, track.path.at(track.anchor).tangent);
  const PathPoint anchor =
      track.path.nearest(script.position, track.anchor + 2 * math::min(along, 0), track.anchor + math::max(along, 0));
  const double off = norm(script.position - anchor.position);
  if (script.car && off > car_slip * script.caps.turn_radius) return reroute_car(script);
  if (script.car && script.facing == Facing::travel) {
    script.heading = script.aim = car_heading(track.path, anchor.distance, script.up);
  }

  // Aim ahead, and the smaller the offset, the shallower the angle.
  const double ahead = script.car ? 2 * off : math::max(2 * off, math::sqrt(off * script.caps.speed));
  const bool on_path = off <= 1e-12 * (1 + norm(script.position));
  const PathPoint entry = on_path ? anchor : track.path.at(look_ahead(path, anchor.distance, ahead));
  track.anchor = math::min(anchor.distance, entry.distance);  // A loop's end is its start.
  track.join = entry.distance;
  track.entry = on_path ? script.position : entry.position;
  if (entry.distance < anchor.distance) script.next_pass = first_pass_of_lap(path);
}

/// A jump that is pushed back takes longer, and does not fly faster to make up for it.
void stretch_leap(Script& script, Vec3 goal, Vec3 from) {
  const auto needs = [&](Vec3 way, Vec3 old_way, double pace) {
    const double extra = norm(way) - norm(old_way);
    return extra > 0 && pace > 0 ? extra / pace : 0;
  };
  const Up up = script.up;
  const double level_pace = math::max(norm(on_ground(script.velocity, up)), script.caps.speed);
  const double pace = math::max(norm(script.velocity), level_pace);
  script.seconds += math::max(needs(on_ground(goal - script.position, up), on_ground(goal - from, up), level_pace),
                              needs(goal - script.position, goal - from, pace));
}

}  // namespace

void displace(Script& script, Vec3 position) {
  const Vec3 from = script.position;
  script.position = position;
  if (auto* line = script.as<course::Line>(); line != nullptr && !line->fly) {
    line->goal = with_height(line->goal, height_of(position, script.up), script.up);
  }
  if (auto* track = script.as<course::Track>()) rejoin_track(script, *track, position - from);
  if (const auto* rod = script.as<course::Rod>()) {  // Along its new circle, as fast as before.
    const Pendulum swing(rod->pivot, position, script.velocity, script.caps.gravity, script.heading, script.up);
    const Vec3 along = swing.at(0).velocity;
    if (norm(along) > 1e-6 * norm(script.velocity)) script.velocity = unit(along) * norm(script.velocity);
  }
  if (const auto* leap = script.as<course::Leap>()) stretch_leap(script, leap->goal, from);
}

bool redirect(Script& script, Vec3 velocity) {
  script.velocity = velocity;
  const auto* leap = script.as<course::Leap>();
  if (leap == nullptr) return true;
  const double gravity = script.caps.gravity;
  const std::optional<double> seconds =
      fall_time(height_of(velocity, script.up), height_of(script.position - leap->goal, script.up), gravity, gravity);
  script.seconds = seconds.value_or(0);
  return script.seconds > 0;
}

void route_car(Script& script, Vec3 to, std::optional<double> heading) {
  course::Track& track = *script.as<course::Track>();
  build_drive(track.path, script.position, script.heading, to,
              {script.caps.turn_radius, heading, script.may_reverse, script.up});
  track.entry = script.position;
  track.anchor = track.join = 0;
}

void reroute_car(Script& script) {
  const Path& path = script.as<course::Track>()->path;
  const bool keeps_heading = !script.free_heading && !path.segments().empty();
  route_car(script, path.end(),
            keeps_heading ? std::optional(car_heading(path, path.length(), script.up)) : std::nullopt);
}

std::uint32_t first_pass_from(const PathData& path, double distance) {
  const auto found = std::partition_point(path.passes.begin(), path.passes.end(),
                                          [distance](const PathData::Pass& pass) { return pass.distance < distance; });
  return static_cast<std::uint32_t>(found - path.passes.begin());
}

std::uint32_t first_pass_of_lap(const PathData& path) {
  const std::size_t each_lap = std::min(path.waypoints.size(), path.passes.size());
  return static_cast<std::uint32_t>(path.passes.size() - each_lap);
}

}  // namespace arcstep
