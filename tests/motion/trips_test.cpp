#include <arcstep/motion.hpp>
#include <cmath>

#include "support/expect.hpp"
#include "support/random_moves.hpp"

namespace arcstep::test {
namespace {

TEST(Seek, GoesAtItsSpeedAndStopsOnTheGoal) {
  const Motion walk = *Motion::plan({}, Seek{.to = {4, 7, -3}});
  EXPECT_EQ(walk.duration(), 2.5);
  EXPECT_EQ(walk.length(), 5);
  EXPECT_TRUE(near(walk.at(1).position, {1.6, 0, -1.2}));
  EXPECT_EQ(walk.at(2.5).position, Vec3(4, 0, -3));
  EXPECT_EQ(walk.at(1e9).velocity, Vec3());
  EXPECT_EQ(walk.at(-1).position, Vec3());
  EXPECT_EQ(walk.at(std::nan("")).position, Vec3());
}

TEST(Seek, SpeedsUpCruisesAndBrakes) {
  const Motion walk = *Motion::plan({.speed = 4, .acceleration = 2, .braking = 8}, Seek{.to = {0, 0, 13}});
  EXPECT_NEAR(walk.duration(), 2 + 2 + 0.5, 1e-12);
  EXPECT_TRUE(near(walk.at(1).position, {0, 0, 1}));
  EXPECT_TRUE(near(walk.at(3).velocity, {0, 0, 4}));
  EXPECT_TRUE(near(walk.at(4.25).velocity, {0, 0, 2}));
}

TEST(Seek, BrakesHarderThanTheLimitWhenThereIsNoRoom) {
  const Motion walk = *Motion::plan({.velocity = {0, 0, 10}, .speed = 10, .acceleration = 1}, Seek{.to = {0, 0, 1}});
  EXPECT_NEAR(walk.duration(), 0.2, 1e-12);
  EXPECT_TRUE(near(walk.at(0.1).position, {0, 0, 0.75}));
}

TEST(Seek, ArrivesAtOnceWhereItIsAndNeverAtNoSpeed) {
  EXPECT_EQ(Motion::plan({.heading = 1}, Seek{})->duration(), 0);
  EXPECT_EQ(Motion::plan({.heading = 1}, Seek{})->at(5).heading, 1);
  const Motion stuck = *Motion::plan({.speed = 0}, Seek{.to = {1, 0, 0}});
  EXPECT_EQ(stuck.duration(), unlimited);
  EXPECT_EQ(stuck.at(1e6).position, Vec3());
}

TEST(Follow, SlowsAheadOfABendAndStopsAtASharpCorner) {
  const ActorOptions car{.speed = 10, .acceleration = 5, .lateral_acceleration = 2};
  const std::vector<Vec3> points{{0, 0, 50}, {50, 0, 50}};
  const auto slowest_in_the_middle = [&](double corner_radius) {
    const Motion trip = *Motion::plan(car, Follow{points, corner_radius});
    double slowest = unlimited;
    for (double time = 3; time < trip.duration() - 3; time += 1e-3)
      slowest = std::min(slowest, length(trip.at(time).velocity));
    return slowest;
  };
  EXPECT_NEAR(slowest_in_the_middle(8), 4, 1e-9);
  EXPECT_NEAR(slowest_in_the_middle(0), 0, 5e-3);
}

TEST(Follow, ALoopIsAsExactAfterAYear) {
  const Motion patrol = *Motion::plan({.speed = 4}, Follow{{{0, 0, 0}, {0, 0, 4}, {4, 0, 4}, {4, 0, 0}}, 0, true});
  EXPECT_EQ(patrol.duration(), unlimited);
  EXPECT_TRUE(near(patrol.at(4 * 8e6 + 1.5).position, {2, 0, 4}, 1e-6));
}

TEST(Trips, KeepTheirLimitsAndEndOnTheirGoals) {
  Random random(1);
  for (int round = 0; round < 600; ++round) {
    SCOPED_TRACE(round);
    const ActorOptions actor = random_actor(random);
    const Move move = random_trip(random);
    const Motion trip = *Motion::plan(actor, move);
    const double step = std::min(trip.duration(), 120.0) / 400;
    const double braking = actor.braking.value_or(actor.acceleration);
    const bool drives = std::holds_alternative<Drive>(move);
    double covered = 0;
    Pose before = trip.at(0);
    for (int i = 1; i <= 400; ++i) {
      const Pose pose = trip.at(step * i);
      const double gain = length(pose.velocity) - length(before.velocity);
      const double turned = std::abs(wrap_angle(pose.heading - before.heading));
      ASSERT_LE(distance(pose.position, before.position), actor.speed * step + 1e-9);
      ASSERT_LE(length(pose.velocity), actor.speed + 1e-9);
      ASSERT_LE(gain, actor.acceleration * step + 1e-6);
      ASSERT_LE(-gain, braking * step + 1e-6);
      const bool at_a_seam = trip.duration() == unlimited;
      if (!at_a_seam) {
        ASSERT_LE(turned, (drives ? actor.speed / *actor.turn_radius : actor.turn_rate) * step + 1e-7);
      }
      covered += distance(pose.position, before.position);
      before = pose;
    }
    if (trip.duration() > 120) continue;
    EXPECT_NEAR(covered, trip.length(), 0.03 * trip.length());
    if (const auto* arc = std::get_if<Arc>(&move)) {
      EXPECT_EQ(trip.at(trip.duration()).position, arc->to);
    }
    if (const auto* follow = std::get_if<Follow>(&move); follow != nullptr && !follow->loop) {
      EXPECT_EQ(trip.at(trip.duration()).position, follow->points.back());
    }
  }
}

TEST(Arcs, StayOnTheirCircle) {
  Random random(2);
  for (int round = 0; round < 200; ++round) {
    const ActorOptions actor = random_actor(random);
    const Arc arc{random.point(10), {.angle = random.between(0.1, 6), .bulge = random.point(1)}};
    const Segment circle = Path::arc(actor.position, arc.to, arc.shape)->segments().front();
    const Motion trip = *Motion::plan(actor, arc);
    for (int i = 0; i <= 20; ++i) {
      ASSERT_NEAR(distance(trip.at(trip.duration() * i / 20).position, *circle.center()), circle.radius(), 1e-11);
    }
  }
}

TEST(Motion, NamesWhatIsWrong) {
  EXPECT_TRUE(refused(Motion::plan({.speed = -1}, Seek{}), "speed"));
  EXPECT_TRUE(refused(Motion::plan({}, Seek{.to = {std::nan(""), 0, 0}}), "to"));
  EXPECT_TRUE(refused(Motion::plan({.forward = Forward::plus_y}, Seek{}), "forward"));
  EXPECT_TRUE(refused(Motion::plan({}, Drive{}), "turn_radius"));
  EXPECT_TRUE(refused(Motion::plan({}, Arc{{10, 0, 0}, {.radius = 1}}), "radius"));
  EXPECT_TRUE(refused(Motion::plan({}, Swing{}), "pivot"));
  EXPECT_TRUE(refused(Motion::plan({}, Follow{}), "points"));
  EXPECT_TRUE(refused(Motion::plan({}, Chase{}), "move"));
  EXPECT_TRUE(refused(Motion::plan({}, Seek{}, {.facing = Facing::hang}), "facing"));
}

}  // namespace
}  // namespace arcstep::test
