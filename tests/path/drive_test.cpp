#include "joined.hpp"
#include "support/ompl_routes.hpp"
#include "support/random.hpp"

namespace arcstep::test {
namespace {

/// Whether a car that starts with `heading` can drive `path` without sliding, and ends as `options` ask.
testing::AssertionResult drivable(const Path& path, double heading, const DriveOptions& options) {
  if (auto whole = joined(path, 1e-6); !whole) return whole;
  Vec3 facing = heading_direction(heading, options.up);
  for (const Segment& segment : path.segments()) {
    const double gear = segment.reverse ? -1 : 1;
    if (segment.reverse && !options.reverse) return testing::AssertionFailure() << "it backs up";
    if (segment.radius() < options.turn_radius * (1 - 1e-12)) return testing::AssertionFailure() << "it is too tight";
    if (auto smooth = near(segment.tangent * gear, facing, 1e-6); !smooth) return smooth << ": it slides";
    facing = curve_at(curve_of(segment), segment.length).slope * gear;
  }
  return options.heading ? near(facing, heading_direction(*options.heading, options.up), 1e-6)
                         : testing::AssertionSuccess();
}

TEST(Drive, ToAPointTurnsThenGoesStraight) {
  const Path path = *Path::drive({0, 1, 0}, 0, {8, 7, -3}, {.turn_radius = 2});
  EXPECT_NEAR(path.length(), 11.07750401228, 1e-9);
  EXPECT_EQ(path.end(), Vec3(8, 1, -3));
}

TEST(Drive, AGoalOnOrInsideTheTurningCircleIsNotOrbited) {
  EXPECT_NEAR(Path::drive({}, degrees(90), {0, 0, 2}, {})->length(), pi, 1e-12);
  EXPECT_NEAR(Path::drive({}, degrees(90), {0, 0, 4}, {.turn_radius = 5})->length(), 28.45151237794, 1e-9);
  EXPECT_EQ(Path::drive({1, 2, 3}, 1, {1, 2, 3}, {.heading = 1})->length(), 0);
  EXPECT_EQ(Path::drive({1, 2, 3}, 1, {1, 2, 3}, {.reverse = true})->length(), 0);
}

TEST(Drive, BacksStraightUpToAGoalBehindIt) {
  for (const std::optional<double> heading : {std::optional(0.0), std::optional<double>()}) {
    const Path path = *Path::drive({}, 0, {0, 0, -3}, {.heading = heading, .reverse = true});
    ASSERT_EQ(path.segments().size(), 1U);
    EXPECT_TRUE(path.segments()[0].reverse);
    EXPECT_TRUE(near(path.segments()[0].tangent, {0, 0, -1}));
  }
}

TEST(Drive, EveryRouteIsDrivable) {
  Random random(6);
  for (int i = 0; i < 20'000; ++i) {
    DriveOptions options{.turn_radius = random.between(0.3, 5), .reverse = random.one_in(2)};
    options.up = random.one_in(2) ? Up::y : Up::z;
    // Whole numbers and right angles land on the boundaries between kinds of route.
    const bool on_grid = random.one_in(2);
    const auto angle = [&] { return on_grid ? degrees(90 * random.below(5)) : random.between(-7, 7); };
    const auto place = [&] {
      const Vec3 p = random.point(5);
      return on_grid ? Vec3{std::round(p.x), std::round(p.y), std::round(p.z)} : p;
    };
    if (on_grid) options.turn_radius = 1 + random.below(2);
    if (!random.one_in(3)) options.heading = angle();
    const double heading = angle();
    const Vec3 from = place();
    const Path path = *Path::drive(from, heading, place(), options);
    ASSERT_TRUE(drivable(path, heading, options)) << i;
    ASSERT_EQ(path.start(), from);
  }
}

// The rest of a shortest route is itself one, and its goal lies exactly on a jump in length.
TEST(Drive, PlanningAgainOnTheWayNeverAddsALap) {
  Random random(7);
  for (int i = 0; i < 20'000; ++i) {
    DriveOptions options{.turn_radius = random.between(0.3, 5), .reverse = random.one_in(2)};
    if (!random.one_in(3)) options.heading = random.between(-pi, pi);
    const Vec3 from = random.ground_point(i % 2 == 0 ? 5 : 1e5);
    const Vec3 to = from + random.ground_point(8);
    const Path path = *Path::drive(from, random.between(-pi, pi), to, options);
    const PathData& data = PathData::of(path);
    const double done = random.one_in(4) ? data.joints.back().distance : random.between(0, path.length());
    const PathPoint here = path.at(done);
    const double heading = heading_of(data.segments[data.segment_at(done)].reverse ? -here.tangent : here.tangent);
    const Path rest = *Path::drive(here.position, heading, to, options);
    ASSERT_NEAR(rest.length(), path.length() - done, 1e-4) << i;
    ASSERT_TRUE(drivable(rest, heading, options)) << i;
  }
}

TEST(Drive, NoFinalHeadingBeatsAFreeOne) {
  Random random(8);
  for (int i = 0; i < 600; ++i) {
    const Vec3 to = random.ground_point(i % 3 == 0 ? 1 : 4);
    const bool reverse = i % 2 == 0;
    const double free = Path::drive({}, 0, to, {.reverse = reverse})->length();
    for (int angle = 0; angle < 360; ++angle) {
      ASSERT_GE(Path::drive({}, 0, to, {.heading = degrees(angle), .reverse = reverse})->length(), free - 1e-8) << to;
    }
  }
}

TEST(Drive, LengthsEqualThoseOfOmpl) {
#ifdef ARCSTEP_HAS_OMPL
  Random random(9);
  for (int i = 0; i < 50'000; ++i) {
    const Vec3 from = random.ground_point(i % 2 == 0 ? 1.5 : 6);
    const Vec3 to = random.ground_point(1.5);
    const PlanPose start{from.z, from.x, random.between(-pi, pi)};
    const PlanPose goal{to.z, to.x, random.between(-pi, pi)};
    const auto ours = [&](bool reverse) {
      return Path::drive(from, start.heading, to, {.heading = goal.heading, .reverse = reverse})->length();
    };
    ASSERT_NEAR(ours(false), ompl_dubins_length(start, goal), 1e-6) << i;
    ASSERT_NEAR(ours(true), ompl_reeds_shepp_length(start, goal), 1e-6) << i;
  }
#else
  GTEST_SKIP() << "OMPL is not installed";
#endif
}

TEST(Drive, ExtremeRadiiStillGoStraightAhead) {
  for (const double radius : {1e-30, 1e-6, 1e6, 1e9}) {
    for (const bool reverse : {false, true}) {
      const Vec3 to = heading_direction(0.3) * 5;
      EXPECT_NEAR(Path::drive({}, 0.3, to, {radius, 0.3, reverse})->length(), 5, 1e-5) << radius << reverse;
      EXPECT_NEAR(Path::drive({}, 0.3, to, {radius, {}, reverse})->length(), 5, 1e-5) << radius << reverse;
    }
  }
}

TEST(Drive, BadInputNamesItsField) {
  EXPECT_TRUE(refused(Path::drive({}, 0, {1, 0, 0}, {.turn_radius = 0}), "turn_radius"));
  EXPECT_TRUE(refused(Path::drive({}, 0, {1, 0, 0}, {.heading = NAN}), "heading"));
  EXPECT_TRUE(refused(Path::drive({}, 0, {1e10, 0, 0}, {}), "to"));
}

}  // namespace
}  // namespace arcstep::test
