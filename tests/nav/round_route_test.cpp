#include "nav/judge.hpp"
#include "support/expect.hpp"

namespace arcstep::test {
namespace {

double room_among(const std::vector<Wall>& walls, Vec3 p) {
  double least = unlimited;
  for (const Wall& wall : walls) {
    const Vec3 along = wall.to - wall.from;
    const Vec3 offset = p - wall.from;
    const double share = (along.x * offset.x + along.z * offset.z) / (along.x * along.x + along.z * along.z);
    const Vec3 gap = offset - along * std::clamp(share, 0.0, 1.0);
    least = std::min(least, gap.x * gap.x + gap.z * gap.z);
  }
  return std::sqrt(least);
}

std::string fault_among(const Result<Path>& path, const std::vector<Wall>& walls, const RoundOptions& options) {
  if (!path) return path.error().message();
  return fault_in(*path, options.radius, options.corner_radius.value_or(options.radius),
                  [&](Vec3 p) { return room_among(walls, p); });
}

std::vector<Wall> outline_of(const Map& map) {
  std::vector<Wall> walls;
  for (int y = 0; y <= map.rows; ++y) {
    for (int x = 0; x <= map.columns; ++x) {
      const Vec3 corner{1.0 * x, 0, 1.0 * y};
      if (map.blocked(x, y) != map.blocked(x - 1, y)) walls.push_back({corner, corner + Vec3{0, 0, 1}});
      if (map.blocked(x, y) != map.blocked(x, y - 1)) walls.push_back({corner, corner + Vec3{1, 0, 0}});
    }
  }
  return walls;
}

const std::vector<Vec3> elbow{{0, 0, 0}, {10, 0, 0}, {10, 0, 10}};

TEST(RoundRoute, PutsAnArcInsideACornerThatHasRoom) {
  const Path path = *round_route(elbow, {}, {.radius = 0.5, .corner_radius = 2});
  EXPECT_NEAR(path.length(), 16 + pi, 1e-12);
  EXPECT_NEAR(path.tightest_radius(), 2, 1e-12);
  EXPECT_EQ(path.end(), elbow.back());
}

TEST(RoundRoute, SwingsWideOfACornerThatIsOnAWall) {
  const std::vector<Wall> walls{{{10, 0, 0}, {5, 0, 5}}};
  for (const double radius : {0.0, 0.5}) {
    const RoundOptions options{.radius = radius, .corner_radius = 2};
    const Result<Path> path = round_route(elbow, walls, options);
    ASSERT_EQ(fault_among(path, walls, options), "");
    EXPECT_NEAR(path->tightest_radius(), 2, 1e-9);
    EXPECT_GT(path->length(), 20);
  }
}

TEST(RoundRoute, GoesRoundAWallsEndHoweverSlightTheTurn) {
  const std::vector<Wall> walls{{{10, 0, 0}, {10, 0, 5}}};
  for (int i = 0; i < 40; ++i) {
    const std::vector<Vec3> points{{0, 0, 0}, {10, 0, 0}, {20, 0, std::ldexp(1, -i)}};
    ASSERT_EQ(fault_among(round_route(points, walls, {.radius = 0.3}), walls, {.radius = 0.3}), "") << i;
  }
}

TEST(RoundRoute, LiftsTautPolylinesOffTheWallsThatTheyRunAlong) {
  Random random(12);
  for (int round = 0; round < 60; ++round) {
    const double radius = round % 6 == 0 ? 0 : random.between(0.05, 1.45);
    const Map map = maze(random, 16, 4);
    // Turned and rounded to floats, as a funnel on a game's own mesh would give them.
    const double angle = round % 2 == 0 ? 0 : random.between(0, 6);
    const auto turned = [&](Vec3 p) {
      return Vec3{static_cast<float>(p.x * std::cos(angle) - p.z * std::sin(angle)), 0,
                  static_cast<float>(p.x * std::sin(angle) + p.z * std::cos(angle))};
    };
    std::vector<Wall> walls = outline_of(map);
    for (Wall& wall : walls) wall = {turned(wall.from), turned(wall.to)};
    std::vector<Vec3> points = map.grid(0).route({1.5, 0, 1.5}, {13.5, 0, 13.5})->path.polyline();
    for (Vec3& point : points) point = turned(point);
    const RoundOptions options{.radius = radius, .corner_radius = random.between(0.1, 3)};
    ASSERT_EQ(fault_among(round_route(points, walls, options), walls, options), "") << round;
  }
}

TEST(RoundRoute, KeepsClearOfWallsAtAnyAngleOrRefuses) {
  Random random(13);
  int rounded = 0;
  for (int round = 0; round < 3000; ++round) {
    std::vector<Wall> walls(6);
    for (Wall& wall : walls) {
      wall.from = random.ground_point(8);
      wall.to = wall.from + random.ground_point(3);
    }
    std::vector<Vec3> points{random.ground_point(6)};
    for (int i = random.below(6); i >= 0; --i) points.push_back(points.back() + random.ground_point(4));
    const RoundOptions options{.radius = random.between(0.05, 1), .corner_radius = random.between(0, 3)};
    const Result<Path> path = round_route(points, walls, options);
    if (!path) continue;
    ++rounded;
    ASSERT_EQ(fault_among(path, walls, options), "") << round;
  }
  EXPECT_GT(rounded, 1500);
}

TEST(RoundRoute, PullsAReversalTaut) {
  const std::vector<Vec3> points{{0, 0, 0}, {5, 0, 0}, {1, 0, 0}};
  EXPECT_NEAR(round_route(points, {}, {.radius = 0.4})->length(), 1, 1e-12);
}

TEST(RoundRoute, WorksWithZUpAtTheHeightOfTheFirstPoint) {
  const std::vector<Vec3> points{{0, 0, 3}, {10, 0, 4}, {10, 0, 4}, {10, 10, 5}};
  const Path path = *round_route(points, {}, {.corner_radius = 2, .up = Up::z});
  EXPECT_NEAR(path.length(), 16 + pi, 1e-12);
  EXPECT_EQ(path.end(), (Vec3{10, 10, 3}));
}

TEST(RoundRoute, GivesOnePointAPathOfNoLength) {
  const std::vector<Vec3> points{{1, 2, 3}, {1, 2, 3}};
  for (const std::size_t count : {1, 2}) {
    const Path path = *round_route(std::span(points).first(count), {}, {.radius = 1});
    EXPECT_EQ(path.length(), 0);
    EXPECT_EQ(path.start(), points[0]);
  }
}

TEST(RoundRoute, SaysWhyItRefuses) {
  const auto problem = [](const std::vector<Wall>& walls) {
    const Result<Path> path = round_route(elbow, walls, {.radius = 0.5});
    return path ? "" : path.error().problem;
  };
  EXPECT_EQ(problem({{{5, 0, -1}, {5, 0, 1}}}), "cross a wall");
  EXPECT_EQ(problem({{{-0.4, 0, -1}, {-0.4, 0, 1}}}), "start or end nearer to a wall than the radius");
  for (const double half : {0.0, 0.49}) {
    EXPECT_EQ(problem({{{5, 0, -9}, {5, 0, -half}}, {{5, 0, half}, {5, 0, 9}}}),
              "pass through a gap that is narrower than the actor");
  }
  EXPECT_EQ(problem({{{5, 0, -9}, {5, 0, -0.1}}, {{5, 0, 0.91}, {5, 0, 9}}}), "");

  EXPECT_TRUE(refused(round_route({}, {}, {}), "points"));
  EXPECT_TRUE(refused(round_route(std::vector<Vec3>(max_round_points + 1), {}, {}), "points"));
  EXPECT_TRUE(refused(round_route(elbow, std::vector<Wall>(max_round_walls + 1), {}), "walls"));
  EXPECT_TRUE(refused(round_route(elbow, std::vector<Wall>{{.to = {std::nan(""), 0, 0}}}, {}), "walls"));
  EXPECT_TRUE(refused(round_route(elbow, {}, {.radius = -1}), "radius"));
}

}  // namespace
}  // namespace arcstep::test
