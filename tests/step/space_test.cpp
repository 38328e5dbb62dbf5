#include <arcstep/space.hpp>

#include "frames.hpp"

namespace arcstep::test {
namespace {

/// Two nested nodes with uneven and sometimes negative scales, which shear and mirror.
Parent random_parent(Random& random) {
  const auto scale = [&] { return random.between(0.2, 4) * (random.one_in(4) ? -1 : 1); };
  const auto node = [&] { return Transform{random.point(9), random_rotation(random), {scale(), scale(), scale()}}; };
  const Parent outer = *Parent::from_transform(node());
  return *Parent::from_transform(node(), outer);
}

TEST(Parent, ScalesThenRotatesThenMovesAndNests) {
  const Parent outer = *Parent::from_transform({{10, 0, 0}, heading_rotation(degrees(90)), {1, 1, 2}});
  const Parent inner = *Parent::from_transform({.position = {0, 1, 1}}, outer);
  EXPECT_TRUE(near(inner.to_world(Vec3{0, 0, 1}), {14, 1, 0}));
  EXPECT_TRUE(near(inner.vector_to_local({2, 0, 0}), {0, 0, 1}));
}

TEST(Parent, ReadsMatricesColumnByColumn) {
  const float matrix[] = {0, 0, -2, 0, 0, 1, 0, 0, 1, 0, 0, 0, 5, 6, 7, 1};
  const Parent parent = *Parent::from_matrix(matrix);
  EXPECT_EQ(parent.to_world(Vec3{1, 0, 0}), Vec3(5, 6, 5));
  EXPECT_EQ(Parent::from_matrix(parent.matrix().data())->to_local(Vec3{5, 6, 5}), Vec3(1, 0, 0));
}

TEST(Parent, AnExactLastRowChangesNoVerdictAndNoAnswer) {
  Random random(24);
  int accepted = 0;
  for (int i = 0; i < 5000; ++i) {
    std::array<double, 16> exact = random_parent(random).matrix();
    const double scale = std::pow(10, random.between(-35, 35));
    const double flatness = std::pow(10, random.between(-15, 0));
    for (std::size_t k = 0; k < 3; ++k) exact[k] = exact[k + 4] + exact[k] * flatness;
    for (std::size_t k = 0; k < 12; ++k) exact[k] *= scale;
    if (random.one_in(10)) exact[static_cast<std::size_t>(random.below(15))] = unlimited;
    std::array<double, 16> rounded = exact;
    rounded[15] += 1e-9;

    const Result<Parent> quick = Parent::from_matrix(exact.data());
    const Result<Parent> careful = Parent::from_matrix(rounded.data());
    ASSERT_EQ(static_cast<bool>(quick), static_cast<bool>(careful)) << i;
    if (!quick) continue;
    ++accepted;
    ASSERT_EQ(quick->matrix(), careful->matrix()) << i;
    ASSERT_EQ(quick->to_local(Vec3{1, 2, 3}), careful->to_local(Vec3{1, 2, 3})) << i;
  }
  EXPECT_GT(accepted, 2000);
}

TEST(Parent, MovingAChildMatchesMovingInTheWorld) {
  Random random(25);
  for (int i = 0; i < 2000; ++i) {
    const Parent parent = random_parent(random);
    const Vec3 from = random.point(3);
    const Vec3 to = random.point(9);
    const double distance = random.between(0, 30);
    const Vec3 wanted = move_toward(parent.to_world(from), to, distance);
    ASSERT_TRUE(near(parent.to_world(move_toward(parent, from, to, distance)), wanted, 1e-11)) << i;
  }
}

TEST(Parent, ALocalPoseFacesAlongTheWorldHeadingUnderTheWholeMatrix) {
  Random random(14);
  for (int i = 0; i < 2000; ++i) {
    const Parent parent = random_parent(random);
    const Up up = random.one_in(2) ? Up::y : Up::z;
    const Forward forward = random.one_in(2) ? Forward::standard : Forward::minus_x;
    const Vec3 axis = forward == Forward::standard ? heading_direction(0, up) : Vec3{-1, 0, 0};
    const double heading = random.between(-3, 3);
    const Pose world{random.point(9), heading_rotation(heading, up, forward), random.point(2), heading};
    const Pose local = parent.to_local(world, up, forward);
    ASSERT_TRUE(near(unit(parent.vector_to_world(rotate(local.rotation, axis))), heading_direction(heading, up)));
    ASSERT_GT(height_of(parent.vector_to_world(rotate(local.rotation, up_axis(up))), up), 0);

    const Pose back = parent.to_world(local, up, forward);
    ASSERT_TRUE(near(back.position, world.position));
    ASSERT_TRUE(near(back.velocity, world.velocity));
    ASSERT_NEAR(angle_apart(back.rotation, world.rotation), 0, 1e-9);
    ASSERT_NEAR(back.heading, heading, 1e-9);
  }
}

TEST(Parent, DoesNotChangeWorldSpeedOrTurnRate) {
  Random random(15);
  for (int i = 0; i < 500; ++i) {
    const Parent parent = random_parent(random);
    const Vec3 from = random.point(1);
    const Vec3 moved = move_toward(parent, from, {500, 0, 0}, 0.25);
    ASSERT_NEAR(distance(parent.to_world(from), parent.to_world(moved)), 0.25, 1e-9);
    ASSERT_EQ(move_toward(parent, from, {500, 0, 0}, 0), from);

    const Quat rotation = random_rotation(random);
    const Quat before = parent.to_world(rotation);
    const Quat turned = turn_toward(parent, rotation, heading_rotation(1) * before, 0.25);
    ASSERT_NEAR(angle_apart(parent.to_world(turned), heading_rotation(0.25) * before), 0, 1e-9);
    const Quat looking = look_at(parent, rotation, from);
    ASSERT_TRUE(near(unit(parent.vector_to_world(rotate(looking, {0, 0, 1}))), unit(from)));
  }
}

TEST(Parent, BadInputNamesItsField) {
  const auto with = [](std::size_t index, double value) {
    std::array<double, 16> matrix = Parent().matrix();
    matrix[index] = value;
    return Parent::from_matrix(matrix.data());
  };
  EXPECT_TRUE(refused(with(5, 0), "matrix"));
  EXPECT_TRUE(refused(with(3, 2), "matrix"));
  EXPECT_TRUE(refused(with(12, NAN), "matrix"));
  EXPECT_TRUE(refused(with(0, 1e300), "matrix"));
  EXPECT_TRUE(refused(Parent::from_matrix(static_cast<const float*>(nullptr)), "matrix"));
  EXPECT_TRUE(refused(Parent::from_transform({.scale = {1, 0, 1}}), "scale"));
  EXPECT_TRUE(refused(Parent::from_transform({.rotation = {0, 0, 0, 0}}), "rotation"));
  EXPECT_TRUE(Parent::from_transform({.scale = {1e-6, 1e-6, 1e-6}}));
}

}  // namespace
}  // namespace arcstep::test
