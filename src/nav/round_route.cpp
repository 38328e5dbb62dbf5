#include <arcstep/grid.hpp>

#include "math/check.hpp"
#include "math/vector.hpp"
#include "nav/rounding.hpp"

namespace arcstep {
namespace nav {
namespace {

/// Adds a point wherever a leg passes within `reach` of a wall's end.
void mark_grazes(std::vector<Vec2>& points, Room& room, double reach) {
  std::vector<Vec2> marked{points.front()};
  for (const Vec2 goal : points) {
    while (marked.back() != goal) {
      const Vec2 from = marked.back();
      const Vec2 direction = unit(goal - from);
      const double length = norm(goal - from);
      double first = length;
      for (const Vec2 corner : room.corners({from, goal, goal, reach})) {
        const double along = dot(corner - from, direction);
        const bool between = along > 4 * reach && along < length - 4 * reach;
        if (between && math::abs(cross(direction, corner - from)) < reach) first = math::min(first, along);
      }
      marked.push_back(first < length ? from + direction * first : goal);
    }
  }
  points = std::move(marked);
}

/// Moves a polyline by `step` off the walls that it touches, so that each is plainly on one side of it.
void ease_off_walls(std::vector<Vec2>& points, const Walls& walls, double step) {
  Room beside(walls, step / 8, 0);
  Room touching(walls, 0, step / 64);
  mark_grazes(points, beside, step / 8);
  for (std::size_t i = 1; i + 1 < points.size(); ++i) {
    if (beside.fits(points[i])) continue;
    const Vec2 in = unit(points[i] - points[i - 1]);
    const Vec2 out = unit(points[i + 1] - points[i]);
    const Vec2 outward = Bend{.center = {}, .side = cross(in, out) < 0 ? -1.0 : 1.0, .in = in}.arc(out).middle;
    for (const double way : {step, -step}) {
      const Vec2 moved = points[i] + outward * way;
      if (beside.fits(moved) && touching.fits(Edge{points[i - 1], moved}) &&
          touching.fits(Edge{moved, points[i + 1]})) {
        points[i] = moved;
        break;
      }
    }
  }
}

Status check_rounding(std::span<const Vec3> points, std::span<const Wall> walls, const RoundOptions& options) {
  Check check;
  check.that(!points.empty() && points.size() <= max_round_points, "points", "must hold from 1 to 10,000 points")
      .that(walls.size() <= max_round_walls, "walls", "must hold at most 100,000; pass those near the route")
      .non_negative("radius", options.radius)
      .non_negative("corner_radius", options.corner_radius)
      .choice("up", options.up, Up::z);
  if (!check.passed()) return check;
  for (const Vec3 point : points) check.point("points", point);
  for (const Wall& wall : walls) check.point("walls", wall.from).point("walls", wall.to);
  return check;
}

}  // namespace
}  // namespace nav

Result<Path> round_route(std::span<const Vec3> points, std::span<const Wall> walls, const RoundOptions& options) {
  if (Status ok = nav::check_rounding(points, walls, options); !ok) return ok.error();
  const nav::Placement placement{.origin = points.front(), .up = options.up};
  std::vector<nav::Vec2> polyline;
  double extent = 0;
  for (const Vec3 point : points) {
    polyline.push_back(placement.to_plan(point));
    extent = math::max(extent, norm(polyline.back()));
  }
  std::vector<nav::Edge> edges;
  edges.reserve(walls.size());
  for (const Wall& wall : walls) edges.push_back({placement.to_plan(wall.from), placement.to_plan(wall.to)});

  const nav::WallList list(edges);
  const double tolerance = 1e-10 * extent + 1e-15 * norm(points.front());
  const double radius = options.radius > 1e3 * tolerance ? options.radius : 0;
  nav::Room room(list, radius, tolerance);
  if (!room.fits(polyline.front()) || !room.fits(polyline.back())) {
    return refusal("points", "start or end nearer to a wall than the radius", ErrorCode::unreachable);
  }
  // Corners that were worked out in floats miss their walls by about this much.
  nav::Room touching(list, 0, 1e-6 * extent);
  for (std::size_t i = 1; i < polyline.size(); ++i) {
    if (!touching.fits(nav::Edge{polyline[i - 1], polyline[i]})) return refusal("points", "cross a wall");
  }
  if (radius > 0) nav::ease_off_walls(polyline, list, radius / 256);

  const double corner_radius = options.corner_radius.value_or(options.radius);
  std::optional<nav::Bends> bends = nav::fillet(polyline, room, math::min(corner_radius, 100 * (extent + radius)));
  if (!bends) return refusal("points", "pass through a gap that is narrower than the actor", ErrorCode::unreachable);
  nav::widen(*bends, room, corner_radius);
  const Vec3 end = with_height(points.back(), height_of(points.front(), options.up), options.up);
  return nav::path_along(*bends, placement, points.front(), end);
}

}  // namespace arcstep
