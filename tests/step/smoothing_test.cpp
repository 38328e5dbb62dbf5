#include "frames.hpp"

namespace arcstep::test {
namespace {

double random_ratio(Random& random) {
  const double ratios[] = {0, 1e-9, 0.3, 0.9999999, 1, 1.0000001, 2.5, 7.9, 8.1, 30};
  return ratios[random.below(10)];
}

TEST(Damp, LagsASteadyGoalBySpeedOverRate) {
  EXPECT_NEAR(damp(0, 10, 5, 1), 9.93262053001, 1e-10);
  EXPECT_NEAR(damp(0, 40, 5, 4, 10), 38.00000000412, 1e-10);
  EXPECT_EQ(damp(3, 0.1, unlimited, 0.01, 2), 0.1);
  EXPECT_EQ(damp(0.3, 0.1, 0, 1), 0.3);
  EXPECT_NEAR(damp_angle(degrees(170), degrees(-150), rate_from_half_life(1), 1), degrees(-170), 1e-12);
}

TEST(Damp, RatesConvertFromFactorsAndHalfLives) {
  EXPECT_NEAR(damp(0, 1, rate_from_factor(0.1), 1.0 / 60), 0.1, 1e-15);
  EXPECT_DOUBLE_EQ(rate_from_factor(1e-20, 30), 3e-19);
  EXPECT_EQ(rate_from_factor(1), unlimited);
  EXPECT_EQ(rate_from_factor(NAN), 0);
  EXPECT_DOUBLE_EQ(half_life_from_rate(rate_from_half_life(0.25)), 0.25);
  EXPECT_EQ(rate_from_half_life(0), unlimited);
}

TEST(Smoothing, MatchesSmallStepIntegration) {
  Random random(5);
  for (int i = 0; i < 300; ++i) {
    const Moving from{random.point(5), random.point(5)};
    const Moving goal{random.point(5), random.point(3)};
    const double omega = random.between(0.1, 10);
    const double ratio = random_ratio(random);
    const double dt = random.between(0, i % 2 == 0 ? 0.05 : 1);
    const Moving wanted = integrated(from, dt, 2000, [&](const Moving& x, double t) {
      return Moving{x.velocity, (place_at(goal, t) - x.position) * (omega * omega) - x.velocity * (2 * ratio * omega)};
    });
    const Moving got = sprung(from, goal, omega, ratio, dt);
    ASSERT_TRUE(near(got.position, wanted.position));
    ASSERT_TRUE(near(got.velocity, wanted.velocity, 1e-8));

    const auto pull = [&](const Moving& x, double t) { return Moving{(place_at(goal, t) - x.position) * omega, {}}; };
    const Moving eased = damped(from.position, goal, omega, dt);
    ASSERT_TRUE(near(eased.position, integrated(from, dt, 1000, pull).position));
    ASSERT_TRUE(near(eased.velocity, pull(eased, dt).position));
  }
}

TEST(Spring, KeepsItsDigitsAtTheExtremes) {
  const Moving goal{{1, 0, 0}, {2, 0, 0}};
  // Very heavy damping is plain damping at a rate of omega / (2 ratio).
  EXPECT_TRUE(near(sprung({}, goal, 2e9, 1e9, 0.7).position, damped({}, goal, 1, 0.7).position, 1e-12));
  // A spring too weak to matter coasts, and after an age only the lag is left.
  EXPECT_TRUE(near(sprung({{}, {0, 3, 0}}, goal, 1e-25, 2, 0.5).position, {0, 1.5, 0}, 1e-14));
  EXPECT_TRUE(near(sprung({}, goal, 4, 1, 1e6).position, {2e6, 0, 0}));
  EXPECT_NEAR(sprung({}, {{1, 0, 0}, {}}, 3, 1, 1e-12).velocity.x, 9e-12, 1e-22);
}

TEST(Smoothing, EveryKindIsTheSameAtAnyFrameRate) {
  struct State {
    Vec3 eased{1, 2, 3}, point{1, 2, 3}, point_velocity{}, spin{};
    double eased_angle = 3, angle = 3, angle_velocity = 0;
    Quat eased_rotation{}, rotation{};
  };
  Random random(6);
  for (int i = 0; i < 300; ++i) {
    const Moving goal{random.point(5), random.point(0.5)};
    const Quat facing = from_rotation_vector(random.point(1));
    const double rate = random.between(1, 10);
    const SpringOptions options{random.between(1, 3), math::min(random_ratio(random), 8.1)};
    const auto frame = [&](State& s, double dt, double time) {
      const Vec3 drift = goal.velocity;
      const Vec3 to = place_at(goal, time);
      const double heading = wrap_angle(-2.5 + drift.x * time);
      const Quat turned = from_rotation_vector(drift * time) * facing;
      s.eased = damp(s.eased, to, rate, dt, drift);
      s.point = spring(s.point, to, s.point_velocity, options, dt, drift);
      s.eased_angle = damp_angle(s.eased_angle, heading, rate, dt, drift.x);
      s.angle = spring_angle(s.angle, heading, s.angle_velocity, options, dt, drift.x);
      s.eased_rotation = damp(s.eased_rotation, turned, rate, dt, drift);
      s.rotation = spring(s.rotation, turned, s.spin, options, dt, drift);
    };
    State whole;
    State cut;
    frame(whole, 0.8, 0.8);
    in_random_frames(random, 0.8, [&](double dt, double time) { frame(cut, dt, time); });
    ASSERT_TRUE(near(cut.eased, whole.eased, 1e-12));
    ASSERT_TRUE(near(cut.point, whole.point, 1e-12));
    ASSERT_NEAR(cut.eased_angle, whole.eased_angle, 1e-12);
    ASSERT_NEAR(cut.angle, whole.angle, 1e-12);
    ASSERT_NEAR(angle_apart(cut.eased_rotation, whole.eased_rotation), 0, 1e-12);
    ASSERT_NEAR(angle_apart(cut.rotation, whole.rotation), 0, 1e-12);
  }
}

TEST(Smoothing, ARotationAboutOneAxisActsAsItsAngle) {
  double velocity = 0.4;
  Vec3 spin{0, 0.4, 0};
  const Quat sprung_to = spring(heading_rotation(3), heading_rotation(-2), spin, {1, 0.5}, 0.3, {0, 1, 0});
  EXPECT_NEAR(angle_apart(sprung_to, heading_rotation(spring_angle(3, -2, velocity, {1, 0.5}, 0.3, 1))), 0, 1e-12);
  EXPECT_TRUE(near(spin, {0, velocity, 0}));
  const Quat damped_to = damp(heading_rotation(3), heading_rotation(-2), 2, 0.3, {0, 1, 0});
  EXPECT_NEAR(angle_apart(damped_to, heading_rotation(damp_angle(3, -2, 2, 0.3, 1))), 0, 1e-12);
}

/// Whether `time` is the first instant up to `dt` at which `gap_at` is `within`, or rightly nothing.
template <class Gap>
testing::AssertionResult is_first_reach(std::optional<double> time, double within, double dt, const Gap& gap_at) {
  if (time == 0) return gap_at(0) <= within ? testing::AssertionSuccess() : testing::AssertionFailure();
  if (time && math::abs(gap_at(*time) - within) > 1e-9) return testing::AssertionFailure() << gap_at(*time) << " away";
  for (int k = 0; k < 500; ++k) {
    const double earlier = time.value_or(dt) * k / 500;
    if (gap_at(earlier) < within - 1e-9) return testing::AssertionFailure() << "it was in reach at " << earlier;
  }
  return testing::AssertionSuccess();
}

TEST(Smoothing, ReachTimesAreTheFirstInstant) {
  Random random(7);
  int reached = 0;
  for (int i = 0; i < 1500; ++i) {
    const Moving from{random.point(4), random.one_in(2) ? Vec3{} : random.point(10)};
    const Moving goal{{}, random.one_in(2) ? Vec3{} : random.point(2)};
    const double omega = random.between(0.5, 10);
    const double ratio = random_ratio(random);
    const double within = random.between(0.01, 1.5);
    const double dt = random.between(0, 10);
    const std::optional<double> time = spring_reach_time(from, goal, omega, ratio, within, dt);
    reached += static_cast<int>(time.has_value());
    ASSERT_TRUE(is_first_reach(time, within, dt, [&](double t) {
      return distance(sprung(from, goal, omega, ratio, t).position, place_at(goal, t));
    })) << i;
    ASSERT_TRUE(is_first_reach(damp_reach_time(from.position, goal, omega, within, dt), within, dt, [&](double t) {
      return distance(damped(from.position, goal, omega, t).position, place_at(goal, t));
    })) << i;
  }
  EXPECT_GT(reached, 500);
}

TEST(Smoothing, ReachTimesHoldInAFrameOfYears) {
  EXPECT_NEAR(*damp_reach_time({}, {{10, 0, 0}, {}}, 5, 0.1, 1e8), 0.9210340372, 1e-10);
  EXPECT_NEAR(*spring_reach_time({{1, 0, 0}, {}}, {}, 1, 0, 1e-6, 1e8), std::acos(1e-6), 1e-12);
  EXPECT_NEAR(*spring_reach_time({{1, 0, 0}, {}}, {}, 2e6, 1e6, 0.5, 1e8), std::log(2), 1e-9);
  const Moving circling{{1, 0, 0}, {0, 1, 0}};
  EXPECT_FALSE(spring_reach_time(circling, {}, 1, 0, 0.5, 1e8));
  EXPECT_NEAR(*spring_reach_time(circling, {}, 1, 1e-6, 0.5, 1e8), 1e6 * std::log(2), 4);
}

TEST(Spring, CriticalDampingMatchesTheRatioNextToIt) {
  Random random(26);
  for (int i = 0; i < 5000; ++i) {
    const double frequency = random.between(0.1, 4);
    const double dt = random.between(0, 0.02);
    const Vec3 to = random.point(1);
    const Vec3 drift = random.point(1);
    Vec3 velocity = random.point(1);
    Vec3 wanted_velocity = velocity;
    const Vec3 wanted = spring({}, to, wanted_velocity, {frequency, std::nextafter(1.0, 0.0)}, dt, drift);
    ASSERT_TRUE(near(spring({}, to, velocity, {frequency, 1}, dt, drift), wanted, 2e-15)) << i;
    ASSERT_TRUE(near(velocity, wanted_velocity, 2e-14)) << i;
  }
}

}  // namespace
}  // namespace arcstep::test
