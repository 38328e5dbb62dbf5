#include "joined.hpp"
#include "support/random.hpp"

namespace arcstep::test {
namespace {

Vec3 middle_of(const Path& path) { return path.at(path.length() / 2).position; }

TEST(Arc, FourWaysOfSayingOneArcAgree) {
  const double angle = 2 * std::asin(0.8);
  for (const ArcShape& shape :
       {ArcShape{.angle = angle}, ArcShape{.height = 2}, ArcShape{.radius = 5}, ArcShape{.via = Vec3{1, 1, 0}}}) {
    const Path arc = *Path::arc({0, 0, 0}, {8, 0, 0}, shape);
    EXPECT_NEAR(arc.length(), 5 * angle, 1e-12);
    EXPECT_NEAR(arc.segments()[0].radius(), 5, 1e-12);
    EXPECT_TRUE(near(*arc.segments()[0].center(), {4, -3, 0}));
    EXPECT_TRUE(near(middle_of(arc), {4, 2, 0}));
  }
}

TEST(Arc, StaysOnItsCircleAtConstantSpeed) {
  Random random(1);
  for (int i = 0; i < 1000; ++i) {
    const Vec3 to = random.point(50);
    const double angle = random.between(0.01, tau - 0.01);
    const Path arc = *Path::arc(random.point(50), to, {.angle = angle, .bulge = random.point(1)});
    const Segment segment = arc.segments()[0];
    ASSERT_TRUE(joined(arc));
    ASSERT_EQ(arc.at(arc.length()).position, to);
    ASSERT_NEAR(arc.length(), angle * segment.radius(), 1e-9);
    const PathPoint point = arc.at(random.between(0, arc.length()));
    ASSERT_NEAR(distance(point.position, *segment.center()), segment.radius(), 1e-9);
    ASSERT_NEAR(length(point.tangent), 1, 1e-12);
  }
}

TEST(Arc, PassesThroughItsVia) {
  Random random(2);
  for (int i = 0; i < 1000; ++i) {
    const Vec3 via = random.point(10);
    const Path arc = *Path::arc({1, 2, 3}, random.point(10), {.via = via});
    ASSERT_TRUE(joined(arc));
    ASSERT_TRUE(near(arc.nearest(via).position, via));
  }
}

TEST(Arc, NearlyFlatAndNearlyFullArcsKeepTheirDigits) {
  EXPECT_NEAR(middle_of(*Path::arc({}, {1000, 0, 0}, {.height = 1e-9})).y, 1e-9, 1e-20);
  const Path full = *Path::arc({}, {1e-6, 0, 0}, {.height = 10});
  EXPECT_TRUE(near(middle_of(full), {0.5e-6, 10, 0}, 1e-12));
  EXPECT_TRUE(joined(full, 1e-12));
}

TEST(Arc, BowsUpOrAlongTheHeadingWhenTheBulgeSaysNothing) {
  EXPECT_TRUE(near(middle_of(*Path::arc({}, {0, 4, 0}, {.height = 1}, Up::y, degrees(90))), {1, 2, 0}));
  EXPECT_TRUE(near(middle_of(*Path::arc({}, {0, 0, -4}, {.height = 1}, Up::z)), {1, 0, -2}));
  EXPECT_TRUE(near(middle_of(*Path::arc({}, {4, 0, 0}, {.height = 1, .bulge = Vec3{-3, 0, 0}})), {2, 1, 0}));
  EXPECT_TRUE(near(middle_of(*Path::arc({}, {4, 0, 0}, {.height = 1, .bulge = Vec3{}})), {2, 1, 0}));
}

TEST(Arc, DegenerateShapesAreLinesOrPoints) {
  for (const ArcShape& flat : {ArcShape{.angle = 0}, ArcShape{.height = 0}, ArcShape{.via = Vec3{1, 1, 1}},
                               ArcShape{.via = Vec3{}}, ArcShape{.via = Vec3{3, 3, 3}}}) {
    EXPECT_EQ(Path::arc({}, {3, 3, 3}, flat)->tightest_radius(), unlimited);
  }
  const Path point = *Path::arc({1, 2, 3}, {1, 2, 3}, {.height = 2});
  EXPECT_EQ(point.length(), 0);
  EXPECT_EQ(point.at(1).position, Vec3(1, 2, 3));
  EXPECT_NEAR(Path::arc({}, {0.1 + 0.2, 0, 0}, {.radius = 0.15})->length(), 0.15 * pi, 1e-12);
}

TEST(Arc, ImpossibleShapesNameTheirField) {
  const Vec3 to{10, 0, 0};
  EXPECT_TRUE(refused(Path::arc({}, to, {}), "angle"));
  EXPECT_TRUE(refused(Path::arc({}, to, {.angle = 1, .height = 1}), "angle"));
  EXPECT_TRUE(refused(Path::arc({}, to, {.angle = degrees(360)}), "angle"));
  EXPECT_TRUE(refused(Path::arc({}, to, {.angle = tau - 1e-15}), "angle"));
  EXPECT_TRUE(refused(Path::arc({}, to, {.height = -1}), "height"));
  EXPECT_TRUE(refused(Path::arc({}, to, {.radius = 4}), "radius"));
  EXPECT_TRUE(refused(Path::arc({}, to, {.via = Vec3{11, 0, 0}}), "via"));
  EXPECT_TRUE(refused(Path::arc({}, to, {.height = 1, .bulge = Vec3{NAN, 0, 0}}), "bulge"));
  EXPECT_TRUE(refused(Path::arc({}, {unlimited, 0, 0}, {.height = 1}), "to"));
}

}  // namespace
}  // namespace arcstep::test
