// The per-frame functions that need a path or a car's route.

#include "path/car_route.hpp"
#include "path/path_data.hpp"
#include "step/car.hpp"

namespace arcstep {
namespace {

struct Approach {
  CarRoute route;
  double room;  ///< How much of it to drive.
};

/// In turning radii. It covers the error of a pose that the game keeps in `float`.
constexpr double near_enough = 1e-4;

/// The shortest route, except that a car which must come round to a goal behind it first runs on until the
/// goal is well clear of its turning circle. That leaves a straight at the end. Without one, a goal that
/// drifts into the circle is missed, and missed again in the same way on every lap.
CarRoute roomy_route(CarGoal goal) {
  constexpr double clear = 1.4;  // From the centre of the circle, in radii.
  const CarRoute shortest = forward_route(goal);
  if (math::square(goal.x) + math::square(math::abs(goal.y) - 1) >= clear * clear) return shortest;
  const bool turns_away = shortest.pieces[1].steering != 0;
  const CarPiece away = turns_away ? shortest.pieces[0] : CarPiece{};
  if (turns_away) {
    const auto [sin, cos] = math::sin_cos(shortest.pieces[1].length);
    goal.x = sin;
    goal.y = shortest.pieces[1].steering * (1 - cos);
  } else if (goal.x >= 0) {
    return shortest;
  }

  const double behind = math::sqrt(math::max(0, clear * clear - math::square(math::abs(goal.y) - 1)));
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
  const double from_center = math::sqrt(line.squared());
  const double depth = 1 - from_center;
  if (goal.x * goal.x + goal.y * goal.y <= near_enough * near_enough && goal.x <= 0) return {{}, 0};
  if (depth > 0 && goal.x > 0 && depth <= math::max(within, near_enough)) {
    goal.x = line.x / from_center;
    goal.y = side * (1 + line.y / from_center);
    within = math::sqrt(math::max(0, (within - depth) * (within + depth)));
  }
  const CarRoute route = roomy_route(goal);
  return {route, math::max(0, route.length - within)};
}

Car along_route(Car car, const CarRoute& route, double distance, const CarOptions& options) {
  for (const CarPiece& piece : route.pieces) {
    const double part = math::min(distance, piece.length * options.turn_radius);
    if (part > 0) car = rolled(car, part, piece.steering * part / options.turn_radius, options.up);
    distance -= part;
  }
  return car;
}

}  // namespace

PathPoint move_along(const Path& path, double from, double distance) {
  const double to = std::isnan(distance) ? from : from + distance;
  // Backing past the start of a loop that has no lead-in goes round it the other way.
  if (to < 0 && to > -unlimited && PathData::of(path).loop_start == 0) {
    return path.at(path.length() + std::fmod(to, path.length()));
  }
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

Car drive_toward(const Car& from, Vec3 to, const CarOptions& options, double dt, double within) {
  const Vec3 gap = to - from.position;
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
  if (norm(to - car.position) <= within) return {car.position, car.heading, 0};
  const Approach plan =
      approach(car_goal(car.position, heading_sin_cos(car.heading), to, radius, options.up), within / radius);
  const std::optional<Stride> step = stride(plan.room * radius, car.speed, options.pace, dt);
  if (!step) return from;
  car = along_route(car, plan.route, step->distance, options);
  car.speed = step->speed;
  if (step->arrived && within == 0) car.position = to;
  return is_finite(car.position) && is_finite(car.heading) ? car : from;
}

}  // namespace arcstep
