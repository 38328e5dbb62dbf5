#pragma once

// Shortest routes for a car, in its own frame and in units of its turning radius. The car is at the
// origin, x is ahead, and y is to its left, the side of larger headings.

#include <array>
#include <optional>

#include "step/numbers.hpp"

namespace arcstep {

struct CarGoal {
  double x = 0, y = 0;
  std::optional<double> heading{};  ///< Above -pi and up to pi.
  /// How far a route may miss. The length jumps by a whole circle at some goals, such as those on the
  /// turning circle, and rounding must not decide on which side of the jump they fall.
  double slack = 1e-9;
};

/// The goal `to` as seen by a car at `from` whose heading has the sine and cosine `facing`.
[[nodiscard]] CarGoal car_goal(Vec3 from, SinCos<double> facing, Vec3 to, double turn_radius, Up up);

struct CarPiece {
  double steering = 0;  ///< 1 for full left, -1 for full right, 0 for straight.
  double length = 0;    ///< Below zero when backing up.
};

struct CarRoute {
  std::array<CarPiece, 5> pieces{};  ///< Those that are not needed have no length.
  double length = unlimited;
};

/// The shortest route in forward gear (Dubins).
[[nodiscard]] CarRoute forward_route(const CarGoal& goal);

/// The shortest route in both gears (Reeds-Shepp).
[[nodiscard]] CarRoute reversing_route(const CarGoal& goal);

/// The line from the centre of the car's first turning circle to that of its last, or to a free goal.
/// Every route is solved for a first turn to the left: `side` -1 mirrors the goal to cover the right.
struct CenterLine {
  double x, y;

  /// `last` is 1 if the last turn goes the same way as the first, -1 if the other way, and 0 for a free goal.
  CenterLine(const CarGoal& goal, SinCos<double> heading, double side, double last)
      : x(goal.x - last * side * heading.sin), y(side * goal.y + (last * heading.cos - 1)) {}

  [[nodiscard]] double squared() const { return x * x + y * y; }
};

}  // namespace arcstep
