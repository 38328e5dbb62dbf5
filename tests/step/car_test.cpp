#include "frames.hpp"

namespace arcstep::test {
namespace {

TEST(Car, FullLockToTheRightRunsOnTheTurningCircle) {
  const Car car = drive({}, 1, 1, {.pace = {.speed = pi}, .turn_radius = 2, .wheelbase = 3}, 1);
  EXPECT_TRUE(near(car.position, {-2, 0, 2}));
  EXPECT_DOUBLE_EQ(car.heading, -pi / 2);
  EXPECT_TRUE(near(drive({}, -5, 0, {.up = Up::z}, 1).position, {-2, 0, 0}));
}

TEST(Car, PartLockFollowsTheBicycleModel) {
  const Car car = drive({}, 0.5, -0.5, {.turn_radius = 2, .wheelbase = 2}, 1);
  EXPECT_NEAR(car.heading, std::tan(degrees(22.5)) / 2, 1e-15);
}

TEST(Car, IsTheSameAtAnyFrameRate) {
  Random random(10);
  for (int i = 0; i < 1000; ++i) {
    const CarOptions options{{5, random.between(1, 9), random.between(1, 9)}, random.between(1, 5), 2};
    const double throttle = random.between(-1, 1);
    const double steering = random.between(-1, 1);
    Car car{random.point(9), random.between(-pi, pi), random.between(-5, 5)};
    const Car whole = drive(car, throttle, steering, options, 3);
    in_random_frames(random, 3, [&](double dt, double) { car = drive(car, throttle, steering, options, dt); });
    ASSERT_TRUE(near(car.position, whole.position));
    ASSERT_NEAR(wrap_angle(car.heading - whole.heading), 0, 1e-9);
  }
}

TEST(DriveToward, TakesTheShortestRouteToAGoalClearOfItsTurningCircle) {
  Random random(11);
  for (int i = 0; i < 500; ++i) {
    const CarOptions options{.turn_radius = random.between(0.5, 5)};
    Car car{random.ground_point(i % 2 == 0 ? 1 : 1e5), random.between(-pi, pi)};
    const double range = random.between(2.4, 4) * options.turn_radius;
    const Vec3 to = car.position + heading_direction(random.between(-pi, pi)) * range;
    const Path route = *Path::drive(car.position, car.heading, to, {.turn_radius = options.turn_radius});
    in_random_frames(random, route.length() / 2 + 0.01, [&](double dt, double time) {
      car = drive_toward(car, to, options, dt);
      ASSERT_TRUE(near(car.position, route.at(2 * time).position, 1e-6)) << i;
    });
    ASSERT_EQ(car.position, to) << i;
  }
}

TEST(DriveToward, ComesRoundToANearGoalTheSameWayAtAnyFrameRateAndStopsOnIt) {
  Random random(17);
  for (int i = 0; i < 1000; ++i) {
    const CarOptions options{.turn_radius = random.between(0.5, 5)};
    const Car start{random.ground_point(i % 2 == 0 ? 1 : 1e5), random.between(-pi, pi)};
    const Vec3 to = start.position + random.ground_point(2 * options.turn_radius);
    const double shortest = Path::drive(start.position, start.heading, to, {options.turn_radius})->length();
    Car car = start;
    in_random_frames(random, (shortest + 2 * options.turn_radius) / 2, [&](double dt, double time) {
      car = drive_toward(car, to, options, dt);
      ASSERT_TRUE(near(car.position, drive_toward(start, to, options, time).position, 1e-6)) << i;
    });
    ASSERT_EQ(car.position, to) << i;
    ASSERT_EQ(car.speed, 0);
  }
}

TEST(DriveToward, ArrivesWhenTheGameKeepsItsPoseInFloats) {
  Random random(12);
  for (int i = 0; i < 100; ++i) {
    const CarOptions options{.pace = {.speed = 5, .acceleration = 4}, .turn_radius = 3};
    const Vec3 to = random.ground_point(6);
    const auto narrow = [](double x) { return static_cast<double>(static_cast<float>(x)); };
    Car car;
    const double seconds = (Path::drive({}, 0, to, {.turn_radius = 3})->length() + 6) / 5 + 1.5;
    for (int frame = 0; frame < seconds * 60; ++frame) {
      car = drive_toward(car, to, options, 1.0 / 60);
      car = {{narrow(car.position.x), 0, narrow(car.position.z)}, narrow(car.heading), car.speed};
    }
    ASSERT_TRUE(near(car.position, to, 1e-3)) << i;
  }
}

TEST(DriveToward, CatchesAMovingGoalWithinItsTurningRadius) {
  Random random(13);
  for (int i = 0; i < 400; ++i) {
    const CarOptions options{.pace = {.speed = 5}, .turn_radius = 3};
    const Moving goal{random.ground_point(5), random.ground_point(i % 2 == 0 ? 0.2 : 1.5)};
    Car car{.speed = -1};
    double time = 0;
    while (time < 12 && car.speed != 0) {
      const Car before = car;
      time += 1.0 / 30;
      car = drive_toward(car, place_at(goal, time), options, 1.0 / 30, 0.25);
      const double turn = wrap_angle(car.heading - before.heading);
      ASSERT_LE(math::abs(turn), 5.0 / 30 / 3 + 1e-12);
      const Vec3 left = heading_direction(before.heading + turn / 2 + pi / 2);
      ASSERT_NEAR(dot(car.position - before.position, left), 0, 0.003);
    }
    ASSERT_TRUE(near(car.position, place_at(goal, time), 0.25 + 1e-9)) << i;
  }
}

}  // namespace
}  // namespace arcstep::test
