#include "step_baselines.hpp"

#include <algorithm>
#include <cmath>

namespace arcstep::baseline {
namespace {

constexpr double tau = glm::two_pi<double>();

double wrap(double angle) { return angle - tau * std::nearbyint(angle * (1 / tau)); }

/// The distance covered in a frame of speeding up, cruising and braking to a stop after `room`.
double stride(double room, double& speed, double top_speed, double acceleration, double dt) {
  const double peak = std::min(top_speed, std::sqrt(speed * speed / 2 + acceleration * room));
  const double rising = std::clamp((peak - speed) / acceleration, 0.0, dt);
  double distance = (speed + acceleration * rising / 2) * rising;
  speed += acceleration * rising;
  if (rising == dt) return distance;

  const double cruising = std::clamp((room - distance - speed * speed / (2 * acceleration)) / speed, 0.0, dt - rising);
  distance += speed * cruising;
  if (cruising == dt - rising) return distance;

  const double braking = speed * speed / (2 * (room - distance));
  speed = std::max(0.0, speed - braking * (dt - rising - cruising));
  return room - speed * speed / (2 * braking);
}

/// Carries an offset from a still goal through a frame. The ratio is at most 1.
dvec3 oscillate(dvec3 offset, dvec3& velocity, double omega, double ratio, double dt) {
  const double decay = std::exp(-ratio * omega * dt);
  const double ringing = omega * std::sqrt(1 - ratio * ratio);
  const double cos = ratio < 1 ? decay * std::cos(ringing * dt) : decay;
  const double sin = ratio < 1 ? decay * std::sin(ringing * dt) / ringing : decay * dt;
  const dvec3 after = offset * (cos + ratio * omega * sin) + velocity * sin;
  velocity = velocity * (cos - ratio * omega * sin) - offset * (omega * omega * sin);
  return after;
}

Car roll(Car car, double distance, double curvature) {
  const double heading = car.heading + curvature * distance;
  const double sin = std::sin(car.heading);
  const double cos = std::cos(car.heading);
  const dvec3 step = curvature == 0 ? dvec3(sin, 0, cos) * distance
                                    : dvec3(cos - std::cos(heading), 0, std::sin(heading) - sin) / curvature;
  return {car.position + step, wrap(heading), car.speed};
}

}  // namespace

dvec3 move_toward(dvec3 from, dvec3 to, double distance) {
  const dvec3 gap = to - from;
  const double size = glm::length(gap);
  return size <= distance ? to : from + gap * (distance / size);
}

dvec3 move_toward(dvec3 from, dvec3 to, double& speed, double top_speed, double acceleration, double dt) {
  const dvec3 gap = to - from;
  const double size = glm::length(gap);
  return size == 0 ? to : from + gap * (stride(size, speed, top_speed, acceleration, dt) / size);
}

dvec3 move_toward(const glm::dmat4& parent, dvec3 from, dvec3 to, double distance) {
  const dvec3 after = move_toward(dvec3(parent * glm::dvec4(from, 1)), to, distance);
  return glm::inverse(glm::dmat3(parent)) * (after - dvec3(parent[3]));
}

Place move_along(const std::vector<Arc>& arcs, double from, double distance) {
  const Arc& arc = *(std::ranges::upper_bound(arcs, from + distance, {}, &Arc::begins) - 1);
  const double angle = (from + distance - arc.begins) / arc.radius;
  const double sin = std::sin(angle);
  const double cos = std::cos(angle);
  return {arc.center + (arc.out * cos + arc.tangent * sin) * arc.radius, arc.tangent * cos - arc.out * sin};
}

dvec3 input_direction(double right, double forward, double view_heading, double dead_zone) {
  const double size = glm::length(glm::dvec2(right, forward));
  if (size <= dead_zone) return {};
  const double sin = std::sin(view_heading);
  const double cos = std::cos(view_heading);
  const double scale = (std::min(size, 1.0) - dead_zone) / ((1 - dead_zone) * size);
  return dvec3(sin * forward - cos * right, 0, cos * forward + sin * right) * scale;
}

dvec3 steer(dvec3 from, dvec3 direction, dvec3& velocity, double speed, double acceleration, double dt) {
  const dvec3 wanted = (glm::dot(direction, direction) > 1 ? glm::normalize(direction) : direction) * speed;
  const dvec3 change = wanted - velocity;
  const double seconds = glm::length(change) / acceleration;
  const dvec3 before = velocity;
  velocity = seconds <= dt ? wanted : velocity + change * (dt / seconds);
  return from + velocity * dt - (velocity - before) * (std::min(seconds, dt) / 2);
}

double turn_toward(double from, double to, double angle) {
  return wrap(from + std::clamp(wrap(to - from), -angle, angle));
}

dquat turn_toward(dquat from, dquat to, double angle) {
  const double gap = 2 * std::acos(std::min(1.0, std::abs(glm::dot(from, to))));
  return gap <= angle ? to : glm::slerp(from, to, angle / gap);
}

dquat look_at(dquat from, dvec3 direction, double angle) {
  return turn_toward(from, glm::quatLookAtLH(glm::normalize(direction), dvec3(0, 1, 0)), angle);
}

dvec3 damp(dvec3 from, dvec3 to, double rate, double dt, dvec3 to_velocity) {
  const double left = std::exp(-rate * dt);
  return to + (from - to + to_velocity * dt) * left - to_velocity * ((1 - left) / rate);
}

dquat damp(dquat from, dquat to, double rate, double dt) { return glm::slerp(from, to, 1 - std::exp(-rate * dt)); }

double damp_angle(double from, double to, double rate, double dt) {
  return wrap(to - wrap(to - from) * std::exp(-rate * dt));
}

dvec3 spring(dvec3 from, dvec3 to, dvec3& velocity, double frequency, double ratio, double dt, dvec3 to_velocity) {
  const double omega = tau * frequency;
  const dvec3 rest = to - to_velocity * (2 * ratio / omega);
  velocity -= to_velocity;
  const dvec3 offset = oscillate(from - rest + to_velocity * dt, velocity, omega, ratio, dt);
  velocity += to_velocity;
  return rest + offset;
}

dquat spring(dquat from, dquat to, dvec3& velocity, double frequency, double ratio, double dt) {
  dquat between = from * glm::conjugate(to);
  if (between.w < 0) between = -between;
  const dvec3 offset = oscillate(glm::axis(between) * glm::angle(between), velocity, tau * frequency, ratio, dt);
  const double angle = glm::length(offset);
  return angle > 0 ? glm::angleAxis(angle, offset / angle) * to : to;
}

// The pursuit curve of src/step/pursuit.cpp, for a target that is out of reach.
dvec3 chase(dvec3 from, dvec3 to, double speed, double dt, dvec3 to_velocity) {
  const dvec3 gap = to - to_velocity * dt - from;
  const double range = glm::length(gap);
  const double target_speed = glm::length(to_velocity);
  const dvec3 course = to_velocity / target_speed;
  const double along = glm::dot(gap, course);
  const glm::dvec2 start = glm::dvec2(range + along, range - along) / 2.0;
  const glm::dvec2 rates(target_speed - speed, -target_speed - speed);
  glm::dvec2 factors(1);
  for (double s = dt / range, late = dt; std::abs(late) > 1e-12;) {
    factors = glm::exp(rates * s);
    late = glm::dot(start, (factors - 1.0) / rates) - dt;
    s -= late / glm::dot(start, factors);
  }
  const glm::dvec2 parts = start * factors;
  return to - course * (parts.x - parts.y) - (gap - course * along) * std::sqrt(factors.x * factors.y);
}

dvec3 intercept(dvec3 from, dvec3 to, double speed, dvec3 to_velocity) {
  const dvec3 gap = to - from;
  const double a = speed * speed - glm::dot(to_velocity, to_velocity);
  const double b = glm::dot(gap, to_velocity);
  const double discriminant = b * b + a * glm::dot(gap, gap);
  if (discriminant < 0 || a == 0) return from;
  const double seconds = (b + std::sqrt(discriminant)) / a;
  return seconds < 0 ? from : to + to_velocity * seconds;
}

Car drive(Car from, double wanted_speed, double steering, double acceleration, double radius, double dt) {
  const double change = std::clamp(wanted_speed - from.speed, -acceleration * dt, acceleration * dt);
  from.speed += change;
  return roll(from, from.speed * dt - change * std::abs(change) / (2 * acceleration), -steering / radius);
}

// A turn and a straight, for a goal outside the turning circle.
Car drive_toward(Car from, dvec3 to, double top_speed, double acceleration, double radius, double dt) {
  const dvec3 ahead(std::sin(from.heading), 0, std::cos(from.heading));
  const double x = glm::dot(to - from.position, ahead);
  const double left = glm::dot(to - from.position, dvec3(ahead.z, 0, -ahead.x));
  const double y = std::abs(left) - radius;
  const double straight = std::sqrt(std::max(0.0, x * x + y * y - radius * radius));
  double turn = std::atan2(straight * y + radius * x, straight * x - radius * y);
  if (turn < -1e-9) turn += tau;
  const double distance = stride(turn * radius + straight, from.speed, top_speed, acceleration, dt);
  const Car turned = roll(from, std::min(distance, turn * radius), std::copysign(1 / radius, left));
  return distance > turn * radius ? roll(turned, distance - turn * radius, 0) : turned;
}

}  // namespace arcstep::baseline
