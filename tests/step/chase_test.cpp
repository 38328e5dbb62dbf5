#include "frames.hpp"
#include "step/pursuit.hpp"

namespace arcstep::test {
namespace {

const Moving runner{{4, 0, -3}, {0, 0, 1.5}};

TEST(Chase, EndsWhenThePursuitFormulaSays) {
  const ChaseStep step = chase({}, place_at(runner, 4), {}, 4, runner.velocity);
  EXPECT_TRUE(step.arrived);
  EXPECT_NEAR(step.seconds, 22.0 / 7, 1e-12);
  EXPECT_TRUE(near(step.position, place_at(runner, 22.0 / 7)));
  EXPECT_TRUE(near(step.velocity, {0, 0, 2}));
}

TEST(Chase, WithLeadRunsStraightToTheInterception) {
  const Interception meeting = *intercept({}, runner.position, 2.5, runner.velocity);
  EXPECT_NEAR(meeting.seconds, 1.61646402493, 1e-10);
  const ChaseStep step = chase({}, place_at(runner, 1), {.speed = 2.5, .lead = true}, 1, runner.velocity);
  EXPECT_TRUE(near(step.position, unit(meeting.position) * 2.5));
  EXPECT_FALSE(intercept({}, {0, 0, 1}, 2, {0, 0, 2}));
  EXPECT_FALSE(intercept({}, {5, 0, -1}, 1, {0, 0, 3}));
  EXPECT_DOUBLE_EQ(intercept({}, {0, 0, 4}, 2, {0, 0, -2})->seconds, 1);
}

TEST(Intercept, MatchesTheGeneralRootAtAnySpeed) {
  Random random(22);
  for (int i = 0; i < 10'000; ++i) {
    const Vec3 to = random.point(50);
    const Vec3 drift = random.point(2);
    const double speed = random.between(0, 6);
    const std::optional<Interception> meeting = intercept({}, to, speed, drift);
    const std::optional<double> wanted = interception_time(to, drift, speed);
    ASSERT_EQ(meeting.has_value(), wanted.has_value()) << i;
    if (!wanted) continue;
    ASSERT_NEAR(meeting->seconds, *wanted, 4e-15 * *wanted) << i;
  }
}

TEST(Chase, MeetsAFasterTargetHeadOn) {
  const Vec3 line = unit({1, 2, 3});
  const PursuitStep step = pursued({}, {line * 8, line * -3}, {.speed = 1}, 10);
  EXPECT_TRUE(step.arrived);
  EXPECT_TRUE(near(step.chaser.position, line * 2));
}

TEST(Chase, MatchesSmallStepIntegrationInAnyFrames) {
  Random random(8);
  int arrivals = 0;
  for (int i = 0; i < 600; ++i) {
    const Moving target{random.point(4), random.point(2)};
    const double speeds[] = {0, length(target.velocity), random.between(0, 2), random.between(2, 6)};
    const Pursuit pursuit{.speed = speeds[i % 4], .within = random.between(0.2, 1), .lead = random.one_in(4)};
    const double total = random.between(0, 5);
    const PursuitStep whole = pursued({}, target, pursuit, total);
    const Moving wanted = integrated({}, whole.seconds, 2000, [&](const Moving& x, double t) {
      return Moving{pursuit_velocity(x.position, {place_at(target, t), target.velocity}, pursuit), {}};
    });
    ASSERT_TRUE(near(whole.chaser.position, wanted.position, 1e-7)) << i;

    PursuitStep cut;
    in_random_frames(random, total, [&](double dt, double time) {
      if (!cut.arrived) cut = pursued(cut.chaser, {place_at(target, time - dt), target.velocity}, pursuit, dt);
    });
    ASSERT_EQ(cut.arrived, whole.arrived) << i;
    ASSERT_TRUE(near(cut.chaser.position, whole.chaser.position, 1e-11)) << i;
    if (!whole.arrived || whole.seconds == 0) continue;
    ++arrivals;
    ASSERT_NEAR(distance(whole.chaser.position, place_at(target, whole.seconds)), pursuit.within, 1e-12);
  }
  EXPECT_GT(arrivals, 50);
}

TEST(Chase, AShortFrameKeepsEveryDigitAtAnyRange) {
  Random random(20);
  for (int i = 0; i < 2000; ++i) {
    const Moving target{unit(random.point(1)) * random.between(1, 2), random.point(2) * random.between(0, 1)};
    const Pursuit pursuit{.speed = random.between(0, 3)};
    const double dt = random.between(0, 0.06) / (pursuit.speed + length(target.velocity));
    const Moving got = pursued({}, target, pursuit, dt).chaser;
    const auto velocity_at = [&](Vec3 position, double t) {
      return pursuit_velocity(position, {place_at(target, t), target.velocity}, pursuit);
    };
    const Vec3 wanted = integrated({}, dt, 100, [&](const Moving& x, double t) {
                          return Moving{velocity_at(x.position, t), {}};
                        }).position;
    ASSERT_TRUE(near(got.position, wanted, 3e-15)) << i;
    ASSERT_TRUE(near(got.velocity, velocity_at(wanted, dt), 1e-14)) << i;
  }
}

TEST(Chase, MeetsAFasterTargetHeadOnAfterManyFrames) {
  const Vec3 line = unit({1, 2, 3});
  const Moving target{line * 80, line * -3};
  PursuitStep step;
  for (int frame = 0; frame < 1300 && !step.arrived; ++frame) {
    step = pursued(step.chaser, {place_at(target, frame / 60.0), target.velocity}, {.speed = 1}, 1 / 60.0);
  }
  EXPECT_TRUE(step.arrived);
  EXPECT_TRUE(near(step.chaser.position, line * 20));
}

TEST(Chase, AFrameOfAYearIsStillExact) {
  // At equal speeds the gap settles at half of the first range plus half of its part along the course.
  const Vec3 equal = pursued({}, runner, {.speed = 1.5}, 3e7).chaser.position;
  EXPECT_TRUE(near(equal, place_at(runner, 3e7) - Vec3{0, 0, 1}, 1e-6));
  const PursuitStep half = pursued({}, runner, {.speed = 1}, 1.5e7);
  const Moving later{place_at(runner, 1.5e7), runner.velocity};
  EXPECT_TRUE(near(pursued({}, runner, {.speed = 1}, 3e7).chaser.position,
                   pursued(half.chaser, later, {.speed = 1}, 1.5e7).chaser.position, 1e-6));
}

TEST(LimitedChase, IsExactWhileTheLimitDoesNotBind) {
  const Pursuit pursuit{.speed = 2, .acceleration = 3.5};
  const Moving start{{}, pursuit_velocity({}, runner, pursuit)};
  EXPECT_TRUE(near(pursued(start, runner, pursuit, 2).chaser.position, {3.60270819653, 0, -0.49109653758}, 1e-9));
}

TEST(LimitedChase, SpeedsUpInAStraightLineAtAStillTarget) {
  const PursuitStep step = pursued({}, {{10, 0, 0}, {}}, {.speed = 2, .acceleration = 1}, 60);
  EXPECT_NEAR(step.seconds, 6, 1e-8);
  EXPECT_EQ(step.chaser.position, Vec3(10, 0, 0));
}

TEST(LimitedChase, KeepsItsLimitsAndArrivesWithoutOrbiting) {
  Random random(9);
  for (int i = 0; i < 600; ++i) {
    const double speed = random.between(1, 6);
    const double limit = i % 7 == 0 ? 1e4 : random.between(1, 20);
    const Pursuit pursuit{speed, random.one_in(3) ? 0.2 : 0, random.one_in(3), limit, limit * random.between(0.5, 2)};
    const Vec3 origin = random.one_in(4) ? Vec3{1e5, 0, 1e5} : Vec3{};
    const Moving target{origin + random.point(5), unit(random.point(1)) * (speed * 0.2 * random.below(5))};
    const double rates[] = {0.001, 2, 30, 144};
    const double dt = 1 / rates[random.below(4)];
    PursuitStep step{{origin, unit(random.point(1)) * random.between(0, speed)}};
    double time = 0;
    // The time to turn round and to run the whole way at the least closing speed, with room for one miss.
    const double enough = (9 + 4 * speed * speed / limit) / (speed - length(target.velocity)) + 8 * speed / limit;
    while (!step.arrived && time < enough) {
      const Moving before = step.chaser;
      step = pursued(before, {place_at(target, time), target.velocity}, pursuit, dt);
      time += step.seconds;
      const double most = math::max(pursuit.acceleration, pursuit.braking);
      ASSERT_LE(distance(before.velocity, step.chaser.velocity), most * step.seconds + 1e-9) << i;
      ASSERT_LE(distance(before.position, step.chaser.position), speed * step.seconds + 1e-7) << i;
      ASSERT_LE(length(step.chaser.velocity), speed + 1e-9) << i;
    }
    ASSERT_TRUE(step.arrived && time < enough) << i;
    ASSERT_LE(distance(step.chaser.position, place_at(target, time)), pursuit.within + 1e-9) << i;
  }
}

}  // namespace
}  // namespace arcstep::test
