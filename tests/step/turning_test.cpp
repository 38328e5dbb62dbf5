#include "frames.hpp"

namespace arcstep::test {
namespace {

TEST(TurnToward, HeadingsGoTheShortWay) {
  EXPECT_NEAR(turn_toward(degrees(170), degrees(-170), degrees(15)), degrees(-175), 1e-12);
  EXPECT_EQ(turn_toward(0.1, 0.3, 0.5), 0.3);
  EXPECT_EQ(turn_toward(0, -pi, 0.5), 0.5);
}

TEST(TurnToward, HeadingsOfAnySizeMatchThePlainFormula) {
  Random random(21);
  for (int i = 0; i < 20'000; ++i) {
    const auto heading = [&] { return random.between(-pi, pi) * (random.one_in(4) ? 40 : 1); };
    const double from = heading();
    const double to = heading();
    const double angle = random.between(0, random.one_in(2) ? 0.1 : 4);
    const double turned = turn_toward(from, to, angle);
    ASSERT_NEAR(turned, turned_toward(from, to, angle), 1e-13) << i;
    ASSERT_EQ(turned == wrap_angle(to), math::abs(wrap_angle(to - from)) <= angle) << i;
  }
  for (int quarter = -8; quarter <= 8; ++quarter) {
    const double from = quarter * (pi / 2);
    for (const double half_turn : {pi, -pi}) {
      EXPECT_NEAR(wrap_angle(turn_toward(from, from + half_turn, 0.5) - from), 0.5, 1e-14) << quarter;
      EXPECT_GT(wrap_angle(damp_angle(from, from + half_turn, 1, 0.1) - from), 0) << quarter;
    }
  }
}

TEST(TurnToward, RotationsTurnByExactlyTheAngleUntilTheyArrive) {
  Random random(3);
  for (int i = 0; i < 2000; ++i) {
    const Quat from = random_rotation(random);
    const Quat to = i % 10 == 0 ? axis_angle(unit(random.point(1)), pi) * from : random_rotation(random);
    const double gap = angle_apart(from, to);
    const double angle = random.between(0, 4);
    const Quat turned = turn_toward(from, to, angle);
    ASSERT_NEAR(angle_apart(from, turned), math::min(angle, gap), 1e-12);
    ASSERT_NEAR(angle_apart(turned, to), math::max(gap - angle, 0), 1e-12);
    ASSERT_EQ(turned == to, angle >= gap);
  }
}

TEST(LookAt, PointsAnyForwardAxisAlongTheDirectionWithNoRoll) {
  const std::pair<Forward, Vec3> axes[] = {{Forward::plus_x, {1, 0, 0}},
                                           {Forward::minus_x, {-1, 0, 0}},
                                           {Forward::minus_y, {0, -1, 0}},
                                           {Forward::minus_z, {0, 0, -1}}};
  Random random(4);
  for (int i = 0; i < 2000; ++i) {
    const auto [forward, axis] = axes[random.below(4)];
    const LookOptions options{random.one_in(2), random.one_in(2) ? Up::y : Up::z, forward};
    if (!is_level(forward, options.up)) continue;
    const Vec3 direction = random.point(1);
    const Quat rotation = look_at(random_rotation(random), direction * (i % 5 == 0 ? 1e300 : 3), unlimited, options);
    ASSERT_TRUE(near(rotate(rotation, axis), unit(options.upright ? on_ground(direction, options.up) : direction)));
    ASSERT_NEAR(height_of(rotate(rotation, cross(axis, up_axis(options.up))), options.up), 0, 1e-12);
    ASSERT_GT(height_of(rotate(rotation, up_axis(options.up)), options.up), 0);
  }
}

TEST(LookAt, StraightUpKeepsTheHeading) {
  const Quat level = heading_rotation(2);
  const Quat raised = look_at(level, {0, 5, 0});
  EXPECT_TRUE(near(rotate(raised, {0, 0, 1}), {0, 1, 0}));
  EXPECT_NEAR(angle_apart(level, raised), pi / 2, 1e-12);
  EXPECT_NEAR(angle_apart(look_at(raised, {0, 5, 0}), raised), 0, 1e-12);
  EXPECT_NEAR(angle_apart(look_at(level, {0, 5, 0}, unlimited, {.upright = true}), level), 0, 1e-12);
  EXPECT_EQ(look_at(level, {}), level);
}

TEST(LookAt, TurnsRoundOnTheLevelToWhatIsBehindIt) {
  EXPECT_NEAR(angle_apart(look_at({}, {0, 0, -1}, 0.5), heading_rotation(0.5)), 0, 1e-12);
}

}  // namespace
}  // namespace arcstep::test
