// Reeds and Shepp showed that the shortest route in both gears is a turn, one of ten middles, and a turn.
//
// Look along the car's heading at the end of a first turn to the left. Each middle carries the centre of
// the turning circle by an offset that is easy to add up: a straight moves it along the heading, and
// a change of steering moves it 2 across. The offset must be as long as the line between the first and
// last centres, which fixes the middle's one free length. The first turn then swings the offset onto
// that line, and the last makes up the heading, each in whichever gear is shorter.
//
// Mirroring gives the routes that start to the right, and driving the middle in the other gear gives the rest.

#include "path/car_route.hpp"

namespace arcstep {
namespace {

constexpr double quarter = pi / 2;

class ReedsSheppSearch {
 public:
  explicit ReedsSheppSearch(const CarGoal& goal)
      : goal_(goal), heading_(goal.heading ? math::sin_cos(*goal.heading) : SinCos<double>{}) {}

  CarRoute shortest() {
    for (const double side : {1.0, -1.0}) {
      if (goal_.heading) {
        same_way(aim(side, 1));
      } else {
        to_point(aim(side, 0));
      }
    }
    if (!goal_.heading) return best_;
    for (const double side : {1.0, -1.0}) opposite_ways(aim(side, -1));
    return best_;
  }

 private:
  using Middle = std::array<CarPiece, 3>;

  /// Takes up one centre line, and returns its length.
  double aim(double side, double last) {
    const CenterLine line(goal_, heading_, side, last);
    const double apart = math::sqrt(line.squared());
    side_ = side;
    last_ = last;
    direction_ = apart > goal_.slack ? math::atan2(line.y, line.x) : 0;
    // Circles that all but touch would otherwise get a tiny piece between them, perhaps in the other gear.
    const double touching = last == 0 ? 1 : 2;
    return math::abs(apart - touching) <= math::min(goal_.slack, 1e-3 * math::abs(goal_.y)) ? touching : apart;
  }

  [[nodiscard]] bool could_win(double middle_length) const { return middle_length < best_.length; }

  /// `bearing` is the direction of the middle's offset.
  void offer(const Middle& middle, double bearing) {
    const double middle_length = math::abs(middle[0].length) + math::abs(middle[1].length) + middle[2].length;
    if (!could_win(middle_length)) return;
    double middle_turn = 0;
    for (const CarPiece& piece : middle) middle_turn += piece.steering * piece.length;

    for (const double gear : {1.0, -1.0}) {
      const double first = shorter_turn(direction_ - (gear > 0 ? bearing : pi - bearing));
      const double last = last_ * shorter_turn(side_ * goal_.heading.value_or(0) - first - gear * middle_turn);
      const double length = math::abs(first) + middle_length + math::abs(last);
      if (!(length < best_.length - goal_.slack)) continue;
      const auto placed = [&](CarPiece piece) { return CarPiece{side_ * piece.steering, gear * piece.length}; };
      best_ = {{{{side_, first}, placed(middle[0]), placed(middle[1]), placed(middle[2]), {side_ * last_, last}}},
               length};
    }
  }

  void same_way(double apart) {
    offer({{{0, apart}}}, 0);
    if (apart <= 4) {
      const double half = math::asin(apart / 4);  // The offset is a chord of a circle of radius 2.
      offer({{{-1, 2 * half}}}, -half);
    }
    if (apart * apart < 8) return;
    const double straight = math::sqrt(apart * apart - 4) - 2;
    if (!could_win(straight + quarter)) return;
    const double skew = math::atan2(2, straight + 2);
    offer({{{-1, quarter}, {0, straight}}}, skew - quarter);  // (2, -2 - straight)
    offer({{{0, straight}, {-1, quarter}}}, -skew);           // (2 + straight, -2)
  }

  void opposite_ways(double apart) {
    if (apart < 2) {
      const double turn = math::acos((2 + apart) / 4);  // The offset is 2 (2 cos(turn) - 1) long.
      return offer({{{-1, turn}, {1, -turn}}}, -turn - quarter);
    }
    const double tangent = math::sqrt((apart - 2) * (apart + 2));
    if (!could_win(apart - 2)) return;
    const double skew = math::atan2(2, tangent);
    offer({{{0, tangent}}}, -skew);                                                                     // (tangent, -2)
    offer({{{-1, quarter}, {0, apart - 2}}}, -quarter);                                                 // (0, -apart)
    offer({{{0, apart - 2}, {1, quarter}}}, 0);                                                         // (apart, 0)
    if (tangent >= 4) return offer({{{-1, quarter}, {0, tangent - 4}, {1, quarter}}}, skew - quarter);  // (2, -tangent)

    const double cos = 1 - tangent * tangent / 16;
    const double sin = tangent / 4 * math::sqrt(1 + cos);
    const double turn = math::atan2(sin, cos);
    if (could_win(2 * turn)) offer({{{-1, turn}, {1, turn}}}, math::atan2(cos - 2, sin));  // 2 (sin, cos - 2)
  }

  // With a free heading there is no last turn, and the offset runs from the first centre to the car itself.
  void to_point(double apart) {
    if (apart < 1) return;
    const double tangent = math::sqrt((apart - 1) * (apart + 1));
    const double skew = math::atan2(1, tangent);
    offer({{{0, tangent}}}, -skew);                                                       // (tangent, -1)
    if (tangent >= 2) return offer({{{-1, quarter}, {0, tangent - 2}}}, skew - quarter);  // (1, -tangent)

    const double cos = 1 - tangent * tangent / 4;
    const double sin = tangent / 2 * math::sqrt(1 + cos);
    offer({{{-1, math::atan2(sin, cos)}}}, math::atan2(cos - 2, sin));  // (sin, cos - 2)
  }

  const CarGoal& goal_;
  SinCos<double> heading_;
  double side_ = 1, last_ = 1, direction_ = 0;
  CarRoute best_;
};

}  // namespace

CarRoute reversing_route(const CarGoal& goal) { return ReedsSheppSearch(goal).shortest(); }

}  // namespace arcstep
