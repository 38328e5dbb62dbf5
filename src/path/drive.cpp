// Lays a car's route out in the world.

#include "path/builders.hpp"
#include "path/car_route.hpp"
#include "step/numbers.hpp"

namespace arcstep {

CarGoal car_goal(Vec3 from, SinCos<double> facing, Vec3 to, double turn_radius, Up up) {
  const double ahead = ahead_of(to - from, up);
  const double side = side_of(to - from, up);
  const double per_unit = 1 / turn_radius;
  // A billionth of the radius, but no more than a ten-millionth of a unit, on top of the rounding.
  const double rounding = 4 * (rounding_at(from) + rounding_at(to));
  const double slack = math::min(1e-9, 1e-7 * per_unit) + rounding * per_unit;
  return {.x = (ahead * facing.cos + side * facing.sin) * per_unit,
          .y = (side * facing.cos - ahead * facing.sin) * per_unit,
          .slack = math::clamp(slack, 1e-15, 1e-6)};
}

void build_drive(Path& path, Vec3 from, double heading, Vec3 to, const DriveOptions& options) {
  const Up up = options.up;
  const double radius = options.turn_radius;
  heading = math::wrap(heading);
  SinCos<double> facing = heading_sin_cos(heading);
  CarGoal goal = car_goal(from, facing, to, radius, up);
  if (options.heading) goal.heading = wrap_heading(*options.heading - heading);
  const CarRoute route = options.reverse ? reversing_route(goal) : forward_route(goal);

  PathData& data = PathData::rebuild(path, options.reverse ? route.pieces.size() : 3);
  Vec3 position = from;
  CarPiece before;
  for (const CarPiece& piece : route.pieces) {
    if (piece.length == 0) continue;
    // Get to the end of the piece before only now, since nothing needs the end of the last.
    const Vec3 was_left = from_plan(-facing.sin, facing.cos, 0, up);
    if (before.steering == 0) {
      position = position + from_plan(facing.cos, facing.sin, 0, up) * (before.length * radius);
    } else {
      heading += before.steering * before.length;
      facing = heading_sin_cos(heading);
    }
    const Vec3 left = from_plan(-facing.sin, facing.cos, 0, up);
    position = position + (was_left - left) * (before.steering * radius);
    before = piece;

    if (math::abs(piece.length) <= goal.slack) continue;
    data.add_smooth({.start = data.segments.empty() ? from : position,
                     .tangent = from_plan(facing.cos, facing.sin, 0, up) * std::copysign(1.0, piece.length),
                     .normal = left * piece.steering,
                     .curvature = math::abs(piece.steering) / radius,
                     .length = math::abs(piece.length) * radius,
                     .reverse = piece.length < 0});
  }
  data.finish(with_height(to, height_of(from, up), up));
}

Result<Path> Path::drive(Vec3 from, double heading, Vec3 to, const DriveOptions& options) {
  Check check;
  check.point("from", from).number("heading", heading).point("to", to).number("heading", options.heading);
  check.positive("turn_radius", options.turn_radius).choice("up", options.up, Up::z);
  if (!check.passed()) return check.error();
  Path path;
  build_drive(path, from, heading, to, options);
  return path;
}

}  // namespace arcstep
