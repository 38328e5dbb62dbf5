#include <arcstep/motion.hpp>
#include <cmath>
#include <utility>

#include "support/expect.hpp"
#include "support/random.hpp"

namespace arcstep::test {
namespace {

TEST(Jump, PeaksAboveTheHigherEndAndLandsOnTheGoal) {
  const Motion leap = *jump({0, 0, 0}, {6, 3.75, 0}, {.height = 1.25, .gravity = 10});
  EXPECT_NEAR(leap.duration(), 1.5, 1e-12);
  EXPECT_TRUE(near(leap.at(1).position, {4, 5, 0}));
  EXPECT_EQ(leap.at(2).position, Vec3(6, 3.75, 0));
}

TEST(Jump, TakesTheLowerArcOfALaunchSpeedOrIsUnreachable) {
  const Vec3 velocity = jump({}, {5, 0, 0}, {.launch_speed = 10, .gravity = 10})->at(0).velocity;
  EXPECT_TRUE(near(velocity, {10 * std::cos(pi / 12), 10 * std::sin(pi / 12), 0}));
  EXPECT_EQ(jump({}, {11, 0, 0}, {.launch_speed = 10, .gravity = 10}).error().code, ErrorCode::unreachable);
  EXPECT_TRUE(refused(jump({}, {1, 0, 0}, {.height = 0}), "height"));
}

TEST(Launch, ReachesATunedHeightOnTimeAndFallsFaster) {
  const JumpTuning tuning = *tune_jump(2, 0.4);
  const Motion hop = *Motion::plan(
      {.gravity = tuning.gravity},
      Launch{.velocity = Vec3{0, tuning.launch_speed, 0}, .to_height = 0, .fall_gravity = 4 * tuning.gravity});
  EXPECT_TRUE(near(hop.at(0.4).position, {0, 2, 0}));
  EXPECT_NEAR(hop.duration(), 0.6, 1e-12);
  EXPECT_NEAR(hop.length(), 4, 1e-12);
  EXPECT_TRUE(refused(tune_jump(2, 0), "seconds_to_apex"));
}

TEST(Swing, KeepsItsEnergyAndItsRodAtAnyAmplitude) {
  Random random(4);
  for (int round = 0; round < 200; ++round) {
    const Vec3 pivot = random.point(5);
    const Motion swing = *Motion::plan({}, Swing{pivot, random.point(20)});
    const auto energy = [&](const Pose& pose) {
      return std::pow(length(pose.velocity), 2) / 2 + 9.81 * pose.position.y;
    };
    for (const double time : {0.1, 1.7, 60.0, 86400.0}) {
      const Pose pose = swing.at(time);
      ASSERT_NEAR(distance(pose.position, pivot), length(pivot), 1e-12);
      ASSERT_NEAR(energy(pose), energy(swing.at(0)), 1e-10);
      ASSERT_TRUE(near((swing.at(time + 1e-4).position - swing.at(time - 1e-4).position) * 5e3, pose.velocity, 1e-3));
    }
  }
}

// The period is 2 pi sqrt(length / gravity), over the arithmetic-geometric mean of 1 and cos(amplitude / 2).
TEST(Swing, HasTheTruePeriod) {
  for (const double amplitude : {0.01, 0.5, pi / 2, 2.5, 3.1}) {
    double a = 1;
    double b = std::cos(amplitude / 2);
    for (int i = 0; i < 20; ++i) b = std::sqrt(std::exchange(a, (a + b) / 2) * b);
    const double period = 2 * pi * std::sqrt(2 / 9.81) / a;
    const Vec3 start{2 * std::sin(amplitude), -2 * std::cos(amplitude), 0};
    const Motion swing = *Motion::plan({.position = start}, Swing{});
    EXPECT_TRUE(near(swing.at(100.25 * period).position, {0, -2, 0}));
    EXPECT_TRUE(near(swing.at(1000 * period).position, start));
  }
}

}  // namespace
}  // namespace arcstep::test
