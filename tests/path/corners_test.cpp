#include <algorithm>

#include "joined.hpp"
#include "path/builders.hpp"
#include "support/random.hpp"

namespace arcstep::test {
namespace {

using Points = std::vector<Vec3>;

const Points square_lap{{0, 0, 0}, {0, 0, 4}, {4, 0, 4}, {4, 0, 0}};

Points random_points(Random& random, Vec3 origin = {}) {
  Points points(static_cast<std::size_t>(3 + random.below(6)));
  for (Vec3& point : points) point = origin + random.point(5);
  return points;
}

TEST(Corners, ReportTheRadiusThatTheyGot) {
  const Path path = *Path::through(Points{{0, 0, 0}, {10, 0, 0}, {10, 0, 1}, {20, 0, 1}}, {.corner_radius = 2});
  EXPECT_NEAR(path.length(), 19 + pi / 2, 1e-12);
  EXPECT_EQ(path.segments().size(), 4U);
  EXPECT_EQ(path.waypoints()[0].radius, unlimited);
  EXPECT_DOUBLE_EQ(path.waypoints()[1].radius, 0.5);
  EXPECT_DOUBLE_EQ(path.waypoints()[1].distance, 9.5 + pi / 8);
  EXPECT_EQ(path.waypoints()[3].distance, path.length());
}

TEST(Corners, AReversalStaysSharp) {
  const Path path = *Path::through(Points{{0, 0, 0}, {0.4, 0.8, 1.2}, {0.1, 0.2, 0.3}}, {.corner_radius = 1});
  EXPECT_EQ(path.waypoints()[1].radius, 0);
  EXPECT_EQ(path.tightest_radius(), 0);
  EXPECT_NEAR(path.length(), 0.7 * std::sqrt(14), 1e-12);
}

TEST(Corners, AreSmoothWhenTheyTouchAlsoFarFromTheOrigin) {
  Random random(3);
  for (int i = 0; i < 2000; ++i) {
    const Points points = random_points(random, i % 2 == 0 ? Vec3{} : Vec3{1e5, -1e5, 1e5});
    const Path path = *Path::through(points, {.corner_radius = random.between(0.1, 20), .loop = random.one_in(2)});
    ASSERT_TRUE(joined(path));
    ASSERT_GT(path.tightest_radius(), 0);
    for (const Segment& segment : path.segments()) ASSERT_GT(segment.length, 1e-8);
  }
}

TEST(Corners, RepeatedAndCollinearPointsChangeNothing) {
  Random random(4);
  for (int i = 0; i < 1000; ++i) {
    const Points clean = random_points(random, i % 2 == 0 ? Vec3{} : Vec3{1e5, 0, 1e5});
    const CornerOptions options{.corner_radius = random.between(0, 3), .loop = random.one_in(2)};
    Points untidy;
    for (std::size_t k = 0; k < clean.size(); ++k) {
      untidy.insert(untidy.end(), random.one_in(2) ? 1U : 2U, clean[k]);
      if (k + 1 == clean.size() && !options.loop) break;
      for (const double t : {0.01, 0.3, 0.99}) untidy.push_back(lerp(clean[k], clean[(k + 1) % clean.size()], t));
    }
    if (options.loop && random.one_in(2)) untidy.push_back(clean[0]);
    const Path wanted = *Path::through(clean, options);
    const Path got = *Path::through(untidy, options);
    ASSERT_EQ(got.segments().size(), wanted.segments().size());
    ASSERT_NEAR(got.length(), wanted.length(), 1e-9);
    ASSERT_TRUE(near(got.at(3).position, wanted.at(3).position));
    ASSERT_EQ(got.waypoints().size(), untidy.size());
    ASSERT_TRUE(std::ranges::is_sorted(got.waypoints(), {}, &Waypoint::distance));
  }
}

TEST(Corners, ALoopBeginsWhereItPassesItsFirstPoint) {
  const Path rounded = *Path::through(square_lap, {.corner_radius = 1, .loop = true});
  EXPECT_NEAR(rounded.length(), 8 + tau, 1e-12);
  EXPECT_TRUE(near(rounded.start(), {1 - std::sqrt(0.5), 0, 1 - std::sqrt(0.5)}));
  EXPECT_EQ(rounded.waypoints()[0].radius, 1);
  EXPECT_NEAR(rounded.waypoints()[2].distance, rounded.length() / 2, 1e-12);
  EXPECT_TRUE(near(rounded.at(5 + 3 * rounded.length()).position, rounded.at(5).position));

  const Points from_mid_leg{{0, 0, 2}, {0, 0, 4}, {4, 0, 4}, {4, 0, 0}, {0, 0, 0}};
  EXPECT_TRUE(near(Path::through(from_mid_leg, {.corner_radius = 1, .loop = true})->start(), {0, 0, 2}));
  EXPECT_EQ(Path::through(Points{{0, 0, 0}, {3, 0, 0}}, {.corner_radius = 1, .loop = true})->length(), 6);
  EXPECT_FALSE(Path::through(Points{{1, 1, 1}, {1, 1, 1}}, {.loop = true})->loops());
}

TEST(Corners, ALoopWithALeadInIsItsPointsWrittenOutLapAfterLap) {
  Random random(5);
  for (int i = 0; i < 1000; ++i) {
    Points points = random_points(random);
    if (random.one_in(3)) points.insert(points.begin(), lerp(points.back(), points.front(), random.between(0, 1)));
    if (random.one_in(5)) points.resize(2);
    if (random.one_in(3)) points.push_back(points.front());
    const Vec3 from = random.one_in(3) ? points.front() : random.point(5);
    const double radius = random.one_in(4) ? 0 : random.between(0, 4);
    Points laps;
    for (int lap = 0; lap < 8; ++lap) laps.insert(laps.end(), points.begin(), points.end());

    const Path looped = path_from(from, points, {.corner_radius = radius, .loop = true});
    const Path open = path_from(from, laps, {.corner_radius = radius});
    const PathData& data = PathData::of(looped);
    ASSERT_TRUE(joined(looped));
    ASSERT_EQ(looped.start(), from);
    const double along = random.between(0, open.length() * 0.7);
    ASSERT_TRUE(near(looped.at(along).position, open.at(along).position, 1e-8));

    std::size_t in_lap = 0;
    for (std::size_t k = 0; k < data.passes.size(); ++k) {
      ASSERT_EQ(data.passes[k].waypoint, k % points.size());
      ASSERT_NEAR(data.passes[k].distance, open.waypoints()[k].distance, 1e-8);
      if (data.passes[k].distance > data.joints[data.loop_start].distance) ++in_lap;
    }
    ASSERT_EQ(in_lap, points.size());
  }
}

TEST(Corners, AreMarkedSharpJustWhereTheirSegmentsMeetAtAnAngle) {
  Random random(6);
  int sharp = 0;
  for (int i = 0; i < 2000; ++i) {
    Points points(static_cast<std::size_t>(2 + random.below(30)));
    for (Vec3& point : points) point = {1.0 * random.below(3), 0, 1.0 * random.below(3)};
    const Path path = *Path::through(points, {random.below(3) * 1.0, random.one_in(3)});
    if (path.segments().empty()) continue;
    const Path measured = *Path::from_segments(path.segments());
    for (std::size_t k = 0; k < path.segments().size(); ++k) {
      ASSERT_EQ(PathData::of(path).joints[k].sharp, PathData::of(measured).joints[k].sharp) << i << ", " << k;
      sharp += static_cast<int>(PathData::of(path).joints[k].sharp);
    }
  }
  EXPECT_GT(sharp, 1000);
}

TEST(Corners, AMillionPointsOnOneLineAreOneSegment) {
  Points points(1'000'000);
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = Vec3{0.1, 0.02, 0.3} * static_cast<double>(i);
  const Path path = *Path::through(points, {.corner_radius = 1});
  EXPECT_EQ(path.segments().size(), 1U);
  EXPECT_NEAR(path.waypoints()[500'000].distance, length(points[500'000]), 1e-6);
}

TEST(Corners, BadInputNamesItsField) {
  EXPECT_TRUE(refused(Path::through({}), "points"));
  EXPECT_TRUE(refused(Path::through(Points{{0, 0, 0}, {NAN, 0, 0}}), "points"));
  EXPECT_TRUE(refused(Path::through(square_lap, {.corner_radius = -1}), "corner_radius"));
}

}  // namespace
}  // namespace arcstep::test
