#pragma once

// The per-frame functions as a game would write them with GLM and the C library: the same answers, for
// Y up and good input alone. They are compiled apart from their callers, as arcstep's are.

#include <glm/gtc/quaternion.hpp>
#include <vector>

namespace arcstep::baseline {

using glm::dquat;
using glm::dvec3;

struct Arc {
  dvec3 center, out, tangent;
  double radius, begins;
};

struct Place {
  dvec3 position, tangent;
};

struct Car {
  dvec3 position;
  double heading, speed;
};

dvec3 move_toward(dvec3 from, dvec3 to, double distance);
dvec3 move_toward(dvec3 from, dvec3 to, double& speed, double top_speed, double acceleration, double dt);
dvec3 move_toward(const glm::dmat4& parent, dvec3 from, dvec3 to, double distance);
Place move_along(const std::vector<Arc>& arcs, double from, double distance);
dvec3 input_direction(double right, double forward, double view_heading, double dead_zone);
dvec3 steer(dvec3 from, dvec3 direction, dvec3& velocity, double speed, double acceleration, double dt);

double turn_toward(double from, double to, double angle);
dquat turn_toward(dquat from, dquat to, double angle);
dquat look_at(dquat from, dvec3 direction, double angle);

dvec3 damp(dvec3 from, dvec3 to, double rate, double dt, dvec3 to_velocity);
dquat damp(dquat from, dquat to, double rate, double dt);
double damp_angle(double from, double to, double rate, double dt);
dvec3 spring(dvec3 from, dvec3 to, dvec3& velocity, double frequency, double ratio, double dt, dvec3 to_velocity);
dquat spring(dquat from, dquat to, dvec3& velocity, double frequency, double ratio, double dt);

dvec3 chase(dvec3 from, dvec3 to, double speed, double dt, dvec3 to_velocity);
dvec3 intercept(dvec3 from, dvec3 to, double speed, dvec3 to_velocity);

Car drive(Car from, double wanted_speed, double steering, double acceleration, double radius, double dt);
Car drive_toward(Car from, dvec3 to, double top_speed, double acceleration, double radius, double dt);

}  // namespace arcstep::baseline
