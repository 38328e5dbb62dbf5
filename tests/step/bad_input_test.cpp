#include <arcstep/space.hpp>

#include "frames.hpp"
#include "step/numbers.hpp"

namespace arcstep::test {
namespace {

/// Finite numbers of every size, with the ordinary ones often enough to get past the checks.
class WildNumbers {
 public:
  double operator()() {
    const double sizes[] = {0, 5e-324, 1e-300, 1e-160, 1e-20, 1, pi, 1e20, 1e150, 1e160, 1e300, 1.7e308};
    const double size = random_.one_in(3) ? sizes[random_.below(12)] : random_.between(0, 3);
    return random_.one_in(6) ? -size : size;
  }
  Vec3 point() { return random_.one_in(8) ? Vec3{} : Vec3{(*this)(), (*this)(), (*this)()}; }
  Quat rotation() { return {(*this)(), (*this)(), (*this)(), (*this)()}; }

 private:
  Random random_{16};
};

TEST(BadInput, FiniteNumbersOfAnySizeGiveFiniteAnswers) {
  WildNumbers wild;
  const Path loop = *Path::through(std::vector<Vec3>{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, {0.1, true});
  for (int i = 0; i < 50'000; ++i) {
    SCOPED_TRACE(i);
    const auto [a, b, c, dt] = std::array{wild(), wild(), wild(), wild()};
    const auto [p, q, r] = std::array{wild.point(), wild.point(), wild.point()};
    const auto [from, to] = std::array{wild.rotation(), wild.rotation()};
    const Pace pace{wild(), wild(), wild()};
    const SpringOptions coil{wild(), wild()};
    double speed = wild();
    Vec3 velocity = wild.point();

    ASSERT_TRUE(is_finite(move_toward(a, b, c)) && is_finite(move_toward(p, q, c)));
    ASSERT_TRUE(is_finite(move_toward(p, q, speed, pace, dt)) && is_finite(speed));
    ASSERT_TRUE(is_finite(move_along(loop, a, b).position) && is_finite(move_along(loop, a, speed, pace, dt).position));
    ASSERT_TRUE(is_finite(steer(p, q, velocity, pace, dt)) && is_finite(velocity));
    ASSERT_TRUE(is_finite(turn_toward(a, b, c)) && is_finite(turn_toward(from, to, c)));
    ASSERT_TRUE(is_finite(look_at(from, p, c, {.upright = a > 1})));
    ASSERT_TRUE(is_finite(damp(a, b, c, dt, speed)) && is_finite(damp_angle(a, b, c, dt, speed)));
    ASSERT_TRUE(is_finite(damp(p, q, c, dt, r)) && is_finite(damp(from, to, c, dt, r)));
    ASSERT_TRUE(is_finite(spring(a, b, speed, coil, dt, c)) && is_finite(spring_angle(a, b, speed, coil, dt, c)));
    ASSERT_TRUE(is_finite(spring(p, q, velocity, coil, dt, r)) && is_finite(spring(from, to, velocity, coil, dt, r)));
    ASSERT_TRUE(is_finite(speed) && is_finite(velocity));
    const ChaseStep step = chase(p, q, {a, b, c > 1}, dt, r);
    ASSERT_TRUE(is_finite(step.position) && is_finite(step.velocity) && is_finite(step.seconds));
    const Interception meeting = intercept(p, q, a, r).value_or(Interception{});
    ASSERT_TRUE(is_finite(meeting.position) && is_finite(meeting.seconds));

    const CarOptions options{pace, wild(), wild()};
    for (const Car& car : {drive({p, a, b}, c, speed, options, dt), drive_toward({p, a, b}, q, options, dt, c)}) {
      ASSERT_TRUE(is_finite(car.position) && is_finite(car.heading) && is_finite(car.speed));
    }

    const Result<Parent> parent = Parent::from_transform({{1, 2, 3}, to, r});
    if (!parent) continue;
    const Pose pose = parent->to_local(Pose{p, from, q, a});
    ASSERT_TRUE(is_finite(pose.position) && is_finite(pose.rotation) && is_finite(pose.velocity));
    ASSERT_TRUE(is_finite(pose.heading) && is_finite(look_at(*parent, from, p, c)));
  }
}

TEST(BadInput, ChangesNothing) {
  const Vec3 from{1, 2, 3};
  const Vec3 to{4, 5, 6};
  const Quat facing = heading_rotation(1);
  double speed = 1;
  Vec3 velocity{0, 0, 1};
  for (const double bad : {-1.0, static_cast<double>(NAN), -unlimited}) {
    EXPECT_EQ(move_toward(1, 2, bad), 1);
    EXPECT_EQ(move_toward(from, to, bad), from);
    EXPECT_EQ(move_toward(from, to, speed, {.acceleration = bad}, 1), from);
    EXPECT_EQ(steer(from, {1, 0, 0}, velocity, {}, bad), from);
    EXPECT_EQ(turn_toward(1, 2, bad), 1);
    EXPECT_EQ(turn_toward(facing, {}, bad), facing);
    EXPECT_EQ(damp(from, to, bad, 1), from);
    EXPECT_EQ(spring(from, to, velocity, {.damping_ratio = bad}, 1), from);
    EXPECT_EQ(chase(from, to, {.speed = bad}, 1).position, from);
    EXPECT_EQ(drive({from}, 1, 0, {.turn_radius = bad}, 1).position, from);
    EXPECT_EQ(drive_toward({from}, to, {}, bad).position, from);
  }
  for (const Vec3 bad : {Vec3{NAN, 0, 0}, Vec3{0, 0, unlimited}}) {
    EXPECT_EQ(move_toward(from, bad, 1), from);
    EXPECT_EQ(move_toward(from, bad, speed, {}, 1), from);
    EXPECT_EQ(steer(from, bad, velocity, {}, 1), from);
    for (const Pace& pace : {Pace{}, Pace{.acceleration = 1}}) {
      Vec3 bad_velocity = bad;
      EXPECT_EQ(steer(from, {1, 0, 0}, bad_velocity, pace, 1), from);
    }
    EXPECT_EQ(look_at(facing, bad), facing);
    EXPECT_EQ(damp(from, bad, 1, 1), from);
    EXPECT_EQ(damp(facing, Quat{}, 1, 1, bad), facing);
    EXPECT_EQ(spring(from, bad, velocity, {}, 1), from);
    EXPECT_EQ(spring(facing, Quat{}, velocity, {}, 1, bad), facing);
    EXPECT_EQ(chase(from, bad, {}, 1).position, from);
    EXPECT_EQ(drive_toward({from}, bad, {}, 1).position, from);
    EXPECT_FALSE(intercept(from, bad, 1, {}));
  }
  EXPECT_EQ(turn_toward(facing, {0, 0, 0, 0}, 1), facing);
  EXPECT_EQ(speed, 1);
  EXPECT_EQ(velocity, Vec3(0, 0, 1));
}

TEST(DampAngle, LosesNoDigitsOfAHugeAngle) {
  EXPECT_EQ(damp_angle(0, 1e12, unlimited, 0.1), wrap_angle(1e12));
  EXPECT_NEAR(damp_angle(1e17, 0, 1, 0.1), wrap_angle(1e17) * std::exp(-0.1), 1e-12);
}

}  // namespace
}  // namespace arcstep::test
