#include "check.h"

static const arcstep_vec3 zero = {0, 0, 0};

static void moving_stops_on_the_goal(void) {
  arcstep_vec3 position = zero;
  OK(arcstep_move_toward(&position, vec3(4, 0, -3), 2.5));
  AT(position, 2, 0, -1.5);
  OK(arcstep_move_toward(&position, vec3(4, 0, -3), ARCSTEP_UNLIMITED));
  CHECK(position.x == 4 && position.z == -3);

  double health = 10;
  OK(arcstep_move_toward_number(&health, 0, 4));
  NEAR(health, 6);
}

static void a_pace_limits_the_change_of_speed(void) {
  arcstep_pace pace = arcstep_default_pace();
  pace.acceleration = 1;
  arcstep_vec3 position = zero;
  double speed = 0;
  OK(arcstep_move_toward_paced(&position, vec3(100, 0, 0), &speed, &pace, 1));
  AT(position, 0.5, 0, 0);
  NEAR(speed, 1);

  arcstep_vec3 direction;
  arcstep_vec3 velocity = position = zero;
  OK(arcstep_input_direction((arcstep_input){.forward = 1, .view_heading = ARCSTEP_PI / 2}, ARCSTEP_UP_Y, &direction));
  OK(arcstep_steer(&position, direction, &velocity, &pace, 1));
  AT(position, 0.5, 0, 0);
  AT(velocity, 1, 0, 0);

  const arcstep_vec3 points[] = {{0, 0, 0}, {0, 0, 100}};
  arcstep_path path;
  arcstep_path_point place = {.distance = 1};
  OK(arcstep_path_through(points, 2, NULL, &path));
  OK(arcstep_move_along(path, &place, 2));
  OK(arcstep_move_along_paced(path, &place, &speed, &pace, 1));
  AT(place.position, 0, 0, 4.5);
  OK(arcstep_path_destroy(path));
}

static void turning_goes_the_short_way(void) {
  double heading = 3;
  OK(arcstep_turn_toward(&heading, -3, 0.1));
  NEAR(heading, 3.1);
  OK(arcstep_heading_of(vec3(0, 1, 0), ARCSTEP_UP_Z, &heading));
  NEAR(heading, ARCSTEP_PI / 2);

  arcstep_quat goal;
  arcstep_quat rotation = {0, 0, 0, 1};
  OK(arcstep_heading_rotation(1, ARCSTEP_UP_Y, ARCSTEP_FORWARD_STANDARD, &goal));
  OK(arcstep_turn_toward_rotation(&rotation, goal, 0.5));
  NEAR(rotation.y, sin(0.25));

  arcstep_look_options camera = arcstep_default_look_options();
  camera.forward = ARCSTEP_FORWARD_MINUS_Z;
  OK(arcstep_look_at(&rotation, vec3(0, 0, -1), ARCSTEP_UNLIMITED, &camera));
  NEAR(fabs(rotation.w), 1);
}

static void damping_halves_the_gap_in_a_half_life(void) {
  double rate, half_life, same_rate;
  OK(arcstep_rate_from_half_life(0.5, &rate));
  OK(arcstep_half_life_from_rate(rate, &half_life));
  OK(arcstep_rate_from_factor(0.5, 2, &same_rate));
  NEAR(half_life, 0.5);
  NEAR(same_rate, rate);

  arcstep_vec3 position = zero;
  double number = 0;
  double angle = 3;
  arcstep_quat rotation = {0, 0, 0, 1};
  OK(arcstep_damp(&position, vec3(2, 4, 6), rate, 0.5, zero));
  OK(arcstep_damp_number(&number, 8, rate, 0.5, 0));
  OK(arcstep_damp_angle(&angle, 3.2 - 2 * ARCSTEP_PI, rate, 0.5, 0));
  OK(arcstep_damp_rotation(&rotation, (arcstep_quat){0, sin(0.5), 0, cos(0.5)}, rate, 0.5, zero));
  AT(position, 1, 2, 3);
  NEAR(number, 4);
  NEAR(angle, 3.1);
  NEAR(rotation.y, sin(0.25));
}

static void an_undamped_spring_passes_its_goal_after_a_quarter_period(void) {
  arcstep_spring_options spring = arcstep_default_spring_options();
  spring.damping_ratio = 0;
  arcstep_vec3 position = zero, velocity = zero, spin = zero;
  double number = 0, number_velocity = 0, angle = 0, angle_velocity = 0;
  arcstep_quat rotation = {0, 0, 0, 1};
  OK(arcstep_spring(&position, vec3(1, 0, 0), &velocity, &spring, 0.25, zero));
  OK(arcstep_spring_number(&number, 1, &number_velocity, &spring, 0.25, 0));
  OK(arcstep_spring_angle(&angle, 1 + 2 * ARCSTEP_PI, &angle_velocity, &spring, 0.25, 0));
  OK(arcstep_spring_rotation(&rotation, (arcstep_quat){0, sin(0.5), 0, cos(0.5)}, &spin, &spring, 0.25, zero));
  AT(vec3(position.x, number, angle), 1, 1, 1);
  AT(vec3(velocity.x, number_velocity, angle_velocity), 2 * ARCSTEP_PI, 2 * ARCSTEP_PI, 2 * ARCSTEP_PI);
  AT(spin, 0, 2 * ARCSTEP_PI, 0);
}

static void chasing_stops_within_reach(void) {
  arcstep_chase_options options = arcstep_default_chase_options();
  options.within = 1;
  arcstep_chase_step step;
  OK(arcstep_chase(zero, vec3(5, 0, 0), &options, 10, zero, &step));
  CHECK(step.arrived);
  NEAR(step.seconds, 2);

  arcstep_interception meeting;
  OK(arcstep_intercept(zero, vec3(4, 0, 0), 5, vec3(0, 0, 3), &meeting));
  AT(meeting.position, 4, 0, 3);
  FAILS(arcstep_intercept(zero, vec3(4, 0, 0), 1, vec3(3, 0, 0), &meeting), ARCSTEP_UNREACHABLE, "to");
}

static void a_car_keeps_to_its_circle(void) {
  arcstep_car_options options = arcstep_default_car_options();
  options.turn_radius = 2;
  arcstep_car car = {.heading = 0};
  OK(arcstep_drive(&car, 1, 1, &options, ARCSTEP_PI / 2));
  AT(car.position, -2, 0, 2);
  OK(arcstep_drive_toward(&car, vec3(-10, 0, 2), &options, 100, 1));
  AT(car.position, -9, 0, 2);
}

static void a_pose_goes_into_a_parent_and_back(void) {
  const double doubled_and_moved[16] = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 10, 0, 0, 1};
  arcstep_pose pose = {.position = {14, 2, 0}, .rotation = {0, 0, 0, 1}};
  OK(arcstep_to_local(doubled_and_moved, &pose, ARCSTEP_UP_Y, ARCSTEP_FORWARD_STANDARD));
  AT(pose.position, 2, 1, 0);
  OK(arcstep_to_world(doubled_and_moved, &pose, ARCSTEP_UP_Y, ARCSTEP_FORWARD_STANDARD));
  AT(pose.position, 14, 2, 0);
}

void test_steps(void) {
  moving_stops_on_the_goal();
  a_pace_limits_the_change_of_speed();
  turning_goes_the_short_way();
  damping_halves_the_gap_in_a_half_life();
  an_undamped_spring_passes_its_goal_after_a_quarter_period();
  chasing_stops_within_reach();
  a_car_keeps_to_its_circle();
  a_pose_goes_into_a_parent_and_back();
}
