// Dubins showed that the shortest forward route is turn-straight-turn or turn-turn-turn. Each is found
// from the line between the centres of its first and last circles: the line's length fixes the middle
// of the route, its direction fixes the first turn, and the last turn makes up the heading.

#include "path/car_route.hpp"

namespace arcstep {
namespace {

/// The left turn that changes a heading by `angle`. One within `slack` of a full circle is no turn.
double left_turn(double angle, double slack) {
  const double turn = shorter_turn(angle);
  return turn < -slack ? turn + tau : math::max(turn, 0);
}

/// The angle from the direction (x, y) to `line`.
double angle_from(double x, double y, const CenterLine& line) {
  return math::atan2(x * line.y - y * line.x, x * line.x + y * line.y);
}

constexpr double rough_error = 0.01;

/// atan2 to within half of `rough_error`, with no branch.
inline double rough_angle(double y, double x) {
  const double t = (math::abs(y) - math::abs(x)) / (math::abs(y) + math::abs(x) + 1e-300);
  const double from_upright = t * (0.9724 - 0.1919 * t * t) - pi / 4;
  return std::copysign(pi / 2 + from_upright * std::copysign(1.0, x), y);
}

/// What the length of a turn-straight-turn route lies between, given its rough turns.
struct Bounds {
  double low = unlimited, high = unlimited;

  Bounds() = default;
  Bounds(double first, double straight, double last) {
    const auto forward = [](double angle) { return pi + shorter_turn(angle - pi); };
    low = straight + forward(first + rough_error) + forward(last + rough_error) - 4 * rough_error;
    high = straight + forward(first - rough_error) + forward(last - rough_error) + 4 * rough_error;
  }
};

class DubinsSearch {
 public:
  explicit DubinsSearch(const CarGoal& goal) : goal_(goal), heading_(heading_sin_cos(*goal.heading)) {}

  // Rough lengths nearly always leave one of the four routes with a straight to be solved exactly.
  CarRoute shortest() {
    const double near_side = std::copysign(1.0, goal_.y + 0.0);
    const std::array<double, 2> sides{near_side, -near_side};
    const std::array<Bounds, 2> same{same_way_bounds(sides[0]), same_way_bounds(sides[1])};
    const std::array<Bounds, 2> opposite{opposite_ways_bounds(sides[0]), opposite_ways_bounds(sides[1])};
    const double enough =
        math::min(math::min(same[0].high, same[1].high), math::min(opposite[0].high, opposite[1].high));

    for (std::size_t i = 0; i < 2; ++i) {
      if (same[i].low <= enough) same_way(sides[i]);
      three_turns(sides[i], enough);
    }
    for (std::size_t i = 0; i < 2; ++i) {
      if (opposite[i].low <= enough) opposite_ways(sides[i]);
    }
    return best_;
  }

 private:
  [[nodiscard]] Bounds same_way_bounds(double side) const {
    const CenterLine line(goal_, heading_, side, 1);
    const double first = rough_angle(line.y, line.x);
    Bounds bounds(first, math::sqrt(line.squared()), side * *goal_.heading - first);
    if (line.squared() < 1e-6) bounds.low = 0;  // So short a line may be all rounding.
    return bounds;
  }

  [[nodiscard]] Bounds opposite_ways_bounds(double side) const {
    const CenterLine line(goal_, heading_, side, -1);
    const double squared = line.squared() - 4;
    if (squared < -4 * goal_.slack) return {};
    const double straight = math::sqrt(math::max(0, squared));
    const double first = rough_angle(straight * line.y + 2 * line.x, straight * line.x - 2 * line.y);
    return {first, straight, first - side * *goal_.heading};
  }

  void offer(double side, double first, CarPiece middle, double last_side, double last) {
    const double length = first + middle.length + last;
    if (length < best_.length - goal_.slack) best_ = {{{{side, first}, middle, {last_side, last}}}, length};
  }

  // The straight runs parallel to the centre line. A route that starts or ends on its straight is always
  // one of these, so only here must a turn of nothing be told from a full circle.
  void same_way(double side) {
    const CenterLine line(goal_, heading_, side, 1);
    const double turn = side * *goal_.heading;
    const double slack = goal_.slack;
    const double apart = math::sqrt(line.squared());
    const double whole_turn = left_turn(turn, slack);
    if (line.x >= -slack && math::abs(line.y) <= slack) return offer(side, 0, {0, apart}, side, whole_turn);

    const double first = left_turn(math::atan2(line.y, line.x), 0);
    const double last = left_turn(turn - first, 0);
    if ((tau - last) * apart <= slack) {
      offer(side, whole_turn, {0, apart}, side, 0);
    } else {
      offer(side, first, {0, apart}, side, left_turn(last, slack));
    }
  }

  // A third circle touches both. The route goes the long way round it, by 2 pi - 2 asin(apart / 4).
  void three_turns(double side, double enough) {
    const CenterLine line(goal_, heading_, side, 1);
    if (line.squared() >= 16) return;
    const double turn = side * *goal_.heading;
    const double slack = goal_.slack;
    const double apart = math::sqrt(line.squared());
    const double across = math::sqrt(16 - line.squared());
    // The two outer turns make up the heading and undo the middle one.
    const double rough_middle = tau - 2 * rough_angle(apart, across);
    if (rough_middle + pi + shorter_turn(turn + rough_middle + 2 * rough_error - pi) - 4 * rough_error > enough) return;

    const double middle = tau - 2 * math::atan2(apart, across);
    const double entry = left_turn(math::atan2(line.y, line.x) + middle / 2, 0);
    offer(side, entry, {-side, middle}, side, left_turn(turn - entry + middle, slack));
  }

  // Seen along the straight, the second centre is `straight` ahead of the first and 2 to its right.
  void opposite_ways(double side) {
    const CenterLine line(goal_, heading_, side, -1);
    const double squared = line.squared() - 4;
    if (squared < -4 * goal_.slack) return;
    const double straight = squared > 4 * goal_.slack ? math::sqrt(squared) : 0;
    if (straight + math::abs(*goal_.heading) >= best_.length) return;
    const double first = left_turn(angle_from(straight, -2, line), 0);
    offer(side, first, {0, straight}, -side, left_turn(first - side * *goal_.heading, goal_.slack));
  }

  const CarGoal& goal_;
  SinCos<double> heading_;
  CarRoute best_;
};

/// With a free heading, the car turns toward the goal and goes straight. If the goal is inside that
/// turning circle, it turns away until the goal is on the circle, and goes round to it.
CarRoute route_to_point(const CarGoal& goal) {
  const double x = goal.x;
  const double y = math::abs(goal.y);
  if (math::abs(x) + y <= goal.slack) return {.length = 0};
  const double side = std::copysign(1.0, goal.y + goal.slack);

  const double outside = x * x + y * (y - 2);  // The square of the tangent from the goal to the circle.
  if (outside >= -2 * goal.slack) {
    const double straight = outside > math::min(2 * goal.slack, y) ? math::sqrt(outside) : 0;
    const double angle = angle_from(straight, -1, CenterLine(goal, {}, side, 0));
    const double turn = left_turn(angle, y < 1 && x > 0 ? pi : 0);  // A goal just ahead never takes a lap.
    return {{{{side, turn}, {0, straight}}}, turn + straight};
  }

  // After a second turn of s, the car is at (sin s, cos s - 2) from the first centre.
  const CenterLine line(goal, {}, -side, 0);
  const double cos = math::clamp((5 - line.squared()) / 4, -1, 1);
  const double sin = -math::sqrt((1 - cos) * (1 + cos));
  const double away = math::max(0, angle_from(sin, cos - 2, line));
  const double round = tau - math::atan2(-sin, cos);
  return {{{{-side, away}, {side, round}}}, away + round};
}

}  // namespace

CarRoute forward_route(const CarGoal& goal) {
  return goal.heading ? DubinsSearch(goal).shortest() : route_to_point(goal);
}

}  // namespace arcstep
