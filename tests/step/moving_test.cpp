#include <arcstep/input.hpp>

#include "frames.hpp"
#include "step/ramp.hpp"

namespace arcstep::test {
namespace {

Pace random_pace(Random& random) {
  const auto limit = [&] { return random.one_in(4) ? unlimited : random.between(0.5, 8); };
  return {random.between(0.5, 5), limit(), limit()};
}

TEST(MoveToward, NeverOvershoots) {
  EXPECT_EQ(move_toward(1, -5, 2), -1);
  EXPECT_EQ(move_toward(0.1, 0.3, 0.5), 0.3);
  EXPECT_TRUE(near(move_toward({0, 0, 0}, {4, 0, -3}, 2), {1.6, 0, -1.2}));
  EXPECT_EQ(move_toward({1, 1, 1}, {0.1, 0.2, 0.3}, unlimited), Vec3(0.1, 0.2, 0.3));
  EXPECT_EQ(move_toward({1, 1, 1}, {1, 1, 1}, 0), Vec3(1, 1, 1));
}

TEST(MoveToward, SpeedsUpCruisesAndBrakes) {
  const auto after = [](double seconds) {
    double speed = 0;
    return move_toward({}, {10, 0, 0}, speed, {.speed = 2, .acceleration = 1, .braking = 2}, seconds).x;
  };
  EXPECT_DOUBLE_EQ(after(1), 0.5);
  EXPECT_DOUBLE_EQ(after(4), 6);
  EXPECT_DOUBLE_EQ(after(6), 9.75);
  EXPECT_EQ(after(6.5), 10);
}

TEST(MoveToward, BrakesHarderWhenThereIsNoRoom) {
  double speed = 10;
  EXPECT_DOUBLE_EQ(move_toward({}, {1, 0, 0}, speed, {.speed = 10, .acceleration = 1}, 0.1).x, 0.75);
  EXPECT_DOUBLE_EQ(speed, 5);
}

TEST(MoveToward, IsTheSameAtAnyFrameRateAndKeepsItsLimits) {
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const Pace pace = random_pace(random);
    const Vec3 to = random.point(8);
    const double total = random.between(0, 8);
    double speed = random.one_in(2) ? 0 : random.between(0, 8);
    const bool has_room = speed * speed / (2 * *pace.braking) < length(to);
    double whole_speed = speed;
    const Vec3 whole = move_toward({}, to, whole_speed, pace, total);
    Vec3 position;
    in_random_frames(random, total, [&](double dt, double) {
      const double before = speed;
      position = move_toward(position, to, speed, pace, dt);
      ASSERT_LE(speed, math::max(before, pace.speed) + 1e-12);
      ASSERT_LE(speed - before, pace.acceleration * dt + 1e-9);
      ASSERT_TRUE(!has_room || before - speed <= *pace.braking * dt + 1e-6);
    });
    ASSERT_TRUE(near(position, whole));
    ASSERT_NEAR(speed, whole_speed, 1e-6);
  }
}

TEST(Input, DiagonalsAreNoFasterAndTheDeadZoneIsRound) {
  EXPECT_TRUE(near(input_direction({.right = 1, .forward = 1}), Vec3{-1, 0, 1} / std::sqrt(2)));
  EXPECT_TRUE(near(input_direction({.right = 1}, Up::z), {0, -1, 0}));
  EXPECT_TRUE(near(input_direction({.forward = 0.6, .view_heading = pi / 2, .dead_zone = 0.2}), {0.5, 0, 0}));
  EXPECT_EQ(input_direction({.right = 0.14, .forward = 0.14, .dead_zone = 0.2}), Vec3());
  EXPECT_TRUE(near(input_direction({.forward = 1e300}), {0, 0, 1}));
  EXPECT_EQ(input_direction({.right = NAN, .forward = 1}), Vec3());
}

TEST(VelocityRamp, BrakesThenAccelerates) {
  const VelocityRamp ramp({4, 0, 0}, {-2, 0, 0}, 1, 2);
  EXPECT_EQ(ramp.at(1).velocity, Vec3(2, 0, 0));
  EXPECT_EQ(ramp.at(1).until, 2);
  EXPECT_EQ(ramp.at(3).velocity, Vec3(-1, 0, 0));
  EXPECT_EQ(ramp.duration(), 4);
  EXPECT_EQ(ramp.at(5).travel, Vec3(0, 0, 0));
  EXPECT_EQ(VelocityRamp({4, 0, 0}, {0, 0, 1}, unlimited, unlimited).at(0).velocity, Vec3(0, 0, 1));
}

TEST(Steer, AFrameMatchesTheWholeRamp) {
  Random random(23);
  for (int i = 0; i < 10'000; ++i) {
    Pace pace{random.between(0, 5), random.between(1, 30)};
    if (random.one_in(2)) pace.braking = random.between(1, 30);
    const Vec3 direction = random.point(1);
    const Vec3 wanted = direction * (pace.speed / math::max(1, length(direction)));
    const double dt = random.between(0, 0.2);
    Vec3 velocity = random.one_in(8) ? wanted : random.point(3);
    const VelocityRamp::State state =
        VelocityRamp(velocity, wanted, pace.acceleration, pace.braking.value_or(pace.acceleration)).at(dt);
    ASSERT_TRUE(near(steer({}, direction, velocity, pace, dt), state.travel, 1e-14)) << i;
    ASSERT_TRUE(near(velocity, state.velocity, 1e-14)) << i;
  }
}

TEST(Steer, IsTheSameAtAnyFrameRate) {
  Random random(2);
  for (int i = 0; i < 2000; ++i) {
    const Pace pace = random_pace(random);
    const Vec3 direction = random.one_in(4) ? Vec3{} : random.ground_point(1.5);
    Vec3 velocity = random.ground_point(4);
    Vec3 whole_velocity = velocity;
    const Vec3 whole = steer({}, direction, whole_velocity, pace, 1.5);
    Vec3 position;
    in_random_frames(random, 1.5,
                     [&](double dt, double) { position = steer(position, direction, velocity, pace, dt); });
    ASSERT_TRUE(near(position, whole));
    ASSERT_TRUE(near(velocity, whole_velocity));
    position = steer(position, direction, velocity, pace, 100);
    ASSERT_NEAR(length(velocity), pace.speed * math::min(1, length(direction)), 1e-12);
  }
}

}  // namespace
}  // namespace arcstep::test
