#include "math/rotation.hpp"

#include "support/expect.hpp"
#include "support/random.hpp"

namespace arcstep::test {
namespace {

TEST(Rotation, HeadingsFollowTheUpAxis) {
  EXPECT_TRUE(near(heading_direction(degrees(90), Up::y), {1, 0, 0}));
  EXPECT_TRUE(near(heading_direction(degrees(90), Up::z), {0, 1, 0}));
  EXPECT_EQ(heading_of({0, 0, -1}), pi);
}

TEST(Rotation, EveryForwardAxisEndsUpAlongTheHeading) {
  const std::pair<Forward, Vec3> axes[] = {{Forward::plus_x, {1, 0, 0}}, {Forward::minus_x, {-1, 0, 0}},
                                           {Forward::plus_y, {0, 1, 0}}, {Forward::minus_y, {0, -1, 0}},
                                           {Forward::plus_z, {0, 0, 1}}, {Forward::minus_z, {0, 0, -1}}};
  for (const Up up : {Up::y, Up::z}) {
    for (const auto& [forward, axis] : axes) {
      ASSERT_EQ(is_level(forward, up), height_of(axis, up) == 0);
      if (!is_level(forward, up)) continue;
      EXPECT_TRUE(near(rotate(heading_rotation(0.7, up, forward), axis), heading_direction(0.7, up)));
    }
  }
}

TEST(Rotation, AimingAndShortestTurnsReachTheirDirection) {
  Random random(2);
  for (int i = 0; i < 1000; ++i) {
    const Vec3 a = unit(random.point(1));
    const Vec3 b = i % 10 == 0 ? -a : unit(random.point(1));
    ASSERT_TRUE(near(rotate(shortest_rotation(a, b, unit(cross(a, {1, 2, 3}))), a), b));
    ASSERT_TRUE(near(rotate(aimed_along(a, 0, Up::y), {0, 0, 1}), a));
    ASSERT_TRUE(near(rotate(aimed_along(a, 0, Up::z), {1, 0, 0}), a));
    ASSERT_TRUE(near(rotation_vector(from_rotation_vector(a * 3)), a * 3));
  }
}

TEST(Rotation, ARotationVectorKeepsItsDigitsAtAnyAngleAndLength) {
  Random random(3);
  for (int i = 0; i < 20'000; ++i) {
    const double size = std::pow(10, random.between(-40, 40));
    const Vec3 axis = random.point(size) * (random.one_in(4) ? 1e-9 : 1);
    const double w = random.one_in(50) ? 0 : random.between(-size, size);
    const Vec3 wanted = unit(axis) * ((w < 0 ? -2 : 2) * std::atan2(norm(axis), std::fabs(w)));
    ASSERT_TRUE(near(rotation_vector({axis.x, axis.y, axis.z, w}), wanted, 1e-15 * norm(wanted))) << i;
  }
  EXPECT_EQ(rotation_vector({}), Vec3{});
  EXPECT_EQ(rotation_vector({0, 0, 0, 0}), Vec3{});
}

TEST(Rotation, ConvertsByMemberName) {
  struct WFirst {
    float w, x, y, z;
  };
  const WFirst theirs = Quat{0, 1, 0, 0};
  EXPECT_EQ(theirs.y, 1);
  EXPECT_EQ(Quat(theirs), Quat(0, 1, 0, 0));
}

}  // namespace
}  // namespace arcstep::test
