// The per-frame functions that need a path or a car's route.

#include "path/car_route.hpp"
#include "path/path_data.hpp"
#include "step/car.hpp"

namespace arcstep {
namespace {

struct Approach {
  CarRoute route;
  double short_by;  ///< How far before its end to stop.
};

/// In turning radii. It covers the error of a pose that the game keeps in `float`.
constexpr double near_enough = 1e-4;

/// How far from the centre of its turning circle a goal is well clear of it, in radii.
constexpr double well_clear = 1.4;

bool is_roomy(const CarGoal& goal) {
  return math::square(goal.x) + math::square(math::abs(goal.y) - 1) >= well_clear * well_clear;
}

/// For a goal that is not roomy. The shortest route, except that a car which must come round to a goal behind it
/// first runs on until the goal is well clear of its turning circle. That leaves a straight at the end. Without one,
/// a goal that drifts into the circle is missed, and missed again in the same way on every lap.
ARCSTEP_NOINLINE CarRoute roomy_route(CarGoal goal) {
  const CarRoute shortest = forward_route(goal);
  const bool turns_away = shortest.pieces[1].steering != 0;
  const CarPiece away = turns_away ? shortest.pieces[0] : CarPiece{};
  if (turns_away) {
    const auto [sin, cos] = math::sin_cos(shortest.pieces[1].length);
    goal.x = sin;
    goal.y = shortest.pieces[1].steering * (1 - cos);
  } else if (goal.x >= 0) {
    return shortest;
  }

  const double behind = math::sqrt(math::max(0, well_clear * well_clear - math::square(math::abs(goal.y) - 1)));
  const double run = behind + goal.x;
  if (run <= 0) return shortest;
  goal.x = -behind;
  const CarRoute rest = forward_route(goal);
  return {{{away, {0, run}, rest.pieces[0], rest.pieces[1]}}, away.length + run + rest.length};
}

/// The shortest route takes a whole lap to a goal that is barely behind the car, or ahead and barely inside
/// its turning circle. If stopping here or staying on full lock comes near enough, that will do.
Approach approach(CarGoal goal, double within) {
  const double side = std::copysign(1.0, goal.y + 0.0);
  const CenterLine line(goal, {}, side, 0);
  if (goal.x * goal.x + goal.y * goal.y <= near_enough * near_enough && goal.x <= 0) return {{.length = 0}, 0};
  if (line.squared() < 1 && goal.x > 0) {
    const double from_center = math::sqrt(line.squared());
    const double depth = 1 - from_center;
    if (depth > 0 && depth <= math::max(within, near_enough)) {
      goal.x = line.x / from_center;
      goal.y = side * (1 + line.y / from_center);
      within = math::sqrt(math::max(0, (within - depth) * (within + depth)));
    }
  }
  return {is_roomy(goal) ? forward_route(goal) : roomy_route(goal), within};
}

Car along_route(Car car, const CarRoute& route, double distance, const CarOptions& options) {
  const double curvature = 1 / options.turn_radius;
  for (const CarPiece& piece : route.pieces) {
    if (!(distance > 0)) break;
    const double length = piece.length * options.turn_radius;
    if (distance <= length) return rolled(car, distance, piece.steering * curvature * distance, options.up);
    if (length > 0) car = rolled(car, length, piece.steering * piece.length, options.up);
    distance -= length;
  }
  return car;
}

/// Backing past the start of a loop that has no lead-in goes round it the other way.
ARCSTEP_NOINLINE double before_start(const Path& path, double distance) {
  const bool goes_round = distance < 0 && distance > -unlimited && PathData::of(path).loop_start == 0;
  return goes_round ? path.length() + std::fmod(distance, path.length()) : distance;
}

}  // namespace

ARCSTEP_FLATTEN PathPoint move_along(const Path& path, double from, double distance) {
  double to = from + distance;
  if (!(to > 0)) [[unlikely]]
    to = before_start(path, std::isnan(distance) ? from : to);
  return path.at(to);
}

PathPoint move_along(const Path& path, double from, double& speed, const Pace& pace, double dt) {
  const PathData& data = PathData::of(path);
  if (!is_finite(from)) return path.at(from);
  from = data.fold(from);
  const std::optional<Stride> step = stride(data.loops() ? unlimited : data.length - from, speed, pace, dt);
  if (!step) return path.at(from);
  speed = step->speed;
  return path.at(step->arrived ? data.length : from + step->distance);
}

ARCSTEP_FLATTEN Car drive_toward(const Car& from, Vec3 to, const CarOptions& options, double dt, double within) {
  Vec3 gap = to - from.position;
  if (!can_drive(from, options, dt) || !(within >= 0) || !is_finite(dot(gap, gap))) return from;

  Car car = from;
  if (car.speed < 0) {  // It stops backing up first.
    const double seconds = -car.speed / braking_of(options.pace);
    car = drive(car, 0, 0, options, math::min(seconds, dt));
    if (seconds >= dt) return car;
    car.speed = 0;
    dt -= seconds;
  }

  const double radius = options.turn_radius;
  to = with_height(to, height_of(car.position, options.up), options.up);
  if (dot(to - car.position, to - car.position) <= within * within) return {car.position, car.heading, 0};
  const Approach plan =
      approach(car_goal(car.position, heading_sin_cos(car.heading), to, radius, options.up), within / radius);
  const std::optional<Stride> step =
      stride(math::max(0, plan.route.length - plan.short_by) * radius, car.speed, options.pace, dt);
  if (!step) return from;
  car = along_route(car, plan.route, step->distance, options);
  car.speed = step->speed;
  if (step->arrived && within == 0) car.position = to;
  return is_finite(sum_of_parts(car.position) + car.heading) ? car : from;
}

}  // namespace arcstep
