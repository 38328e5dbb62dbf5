#include <arcstep/step.hpp>

#include "joined.hpp"
#include "support/random.hpp"

namespace arcstep::test {
namespace {

Path bend(bool loop = false) {
  const Vec3 points[] = {{0, 0, 0}, {0, 0, 4}, {4, 0, 4}};
  return *Path::through(points, {.corner_radius = 1, .loop = loop});
}

Segment helix(double angle, double rise) {
  return lifted({.tangent = {0, 0, 1}, .normal = {1, 0, 0}, .curvature = 0.5, .length = 2 * angle}, {0, rise, 0});
}

TEST(Path, StopsExactlyOnItsEnds) {
  const Path path = bend();
  EXPECT_EQ(path.at(-1).position, Vec3(0, 0, 0));
  EXPECT_EQ(path.at(NAN).position, Vec3(0, 0, 0));
  EXPECT_EQ(path.at(unlimited).position, Vec3(4, 0, 4));
  EXPECT_EQ(path.at(3.5).curvature, 1);
  EXPECT_EQ(Path().at(1).position, Vec3());
  EXPECT_EQ(Path().nearest({1, 2, 3}).distance, 0);
}

TEST(Path, NoPointIsNearerThanTheNearest) {
  Random random(10);
  for (int i = 0; i < 1500; ++i) {
    const Vec3 points[] = {random.point(5), random.point(5), random.point(5), random.point(5)};
    const Segment spiral = helix(random.between(0.1, 20), random.between(-8, 8));
    const Path paths[] = {*Path::through(points, {.corner_radius = 2}),
                          *Path::arc(points[0], points[1], {.angle = random.between(0, 6)}),
                          *Path::from_segments({&spiral, 1})};
    const Path& path = paths[i % 3];
    const Vec3 point = random.point(8);
    const double first = random.one_in(2) ? 0 : random.between(0, path.length());
    const double last = random.one_in(2) ? path.length() : random.between(first, path.length());
    const PathPoint found = path.nearest(point, first, last);
    ASSERT_TRUE(found.distance >= first - 1e-12 && found.distance <= last + 1e-12);
    for (int k = 0; k <= 200; ++k) {
      const Vec3 other = path.at(first + (last - first) * k / 200).position;
      ASSERT_LE(distance(point, found.position), distance(point, other) + 1e-9) << i;
    }
  }
}

TEST(Path, TheNearestOfSeveralIsTheEarliest) {
  const Vec3 there_and_back[] = {{0, 0, 0}, {4, 0, 0}, {0, 0, 0}};
  EXPECT_EQ(Path::through(there_and_back)->nearest({1, 1, 0}).distance, 1);
  const Segment three_laps = helix(3 * tau, 0);
  EXPECT_NEAR(Path::from_segments({&three_laps, 1})->nearest({5, 0, 0}).distance, tau, 1e-12);
}

TEST(Path, AHelixClimbsEvenly) {
  const Segment segment = helix(pi, 3);
  const Path path = *Path::from_segments({&segment, 1});
  EXPECT_TRUE(near(path.end(), {4, 3, 0}));
  EXPECT_TRUE(near(path.at(path.length() / 2).position, {2, 1.5, 2}));
  EXPECT_NEAR(length(path.at(1).tangent), 1, 1e-12);
}

TEST(Path, APolylineStaysWithinItsTolerance) {
  const Path path = bend();
  const std::vector<Vec3> points = path.polyline(0.001);
  EXPECT_EQ(points.back(), path.end());
  EXPECT_EQ(points.size(), 21U);  // The bend needs 18 chords.
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec3 middle = lerp(points[i - 1], points[i], 0.5);
    EXPECT_TRUE(near(path.nearest(middle).position, middle, 0.001));
  }
}

TEST(Path, OwnSegmentsMustMakeSense) {
  const Path path = bend();
  EXPECT_TRUE(near(Path::from_segments(path.segments())->end(), path.end()));
  const auto changed = [&](auto change) {
    std::vector<Segment> segments(path.segments().begin(), path.segments().end());
    change(segments[1]);
    return Path::from_segments(segments);
  };
  EXPECT_TRUE(refused(Path::from_segments({}), "segments"));
  EXPECT_TRUE(refused(changed([](Segment& s) { s.start.x += 1; }), "start"));
  EXPECT_TRUE(refused(changed([](Segment& s) { s.tangent.z = 2; }), "tangent"));
  EXPECT_TRUE(refused(changed([](Segment& s) { s.normal = s.tangent; }), "normal"));
  EXPECT_TRUE(refused(changed([](Segment& s) { s.curvature = -1; }), "curvature"));
  EXPECT_TRUE(refused(changed([](Segment& s) { s.length = NAN; }), "length"));
  EXPECT_TRUE(refused(changed([](Segment& s) { s.rise = s.tangent; }), "rise"));
}

TEST(MoveAlong, EndsOnThePathAtAnyFrameRate) {
  const Path path = bend();
  const Pace pace{.speed = 2, .acceleration = 1};
  for (const int hz : {1, 30, 144}) {
    PathPoint place;
    double speed = 0;
    for (int frame = 1; frame <= 6 * hz; ++frame) {
      place = move_along(path, place.distance, speed, pace, 1.0 / hz);
      if (frame != 3 * hz) continue;
      EXPECT_NEAR(place.distance, 4, 1e-9);
    }
    EXPECT_EQ(place.position, path.end());
    EXPECT_EQ(speed, 0);
  }
}

TEST(MoveAlong, GoesRoundALoopBothWays) {
  const Path loop = bend(true);
  EXPECT_NEAR(move_along(loop, 1, loop.length()).distance, 1, 1e-12);
  EXPECT_NEAR(move_along(loop, 1, -2).distance, loop.length() - 1, 1e-12);
  EXPECT_EQ(move_along(loop, 1, NAN).distance, 1);
  EXPECT_EQ(move_along(bend(), 1, -2).distance, 0);
}

}  // namespace
}  // namespace arcstep::test
