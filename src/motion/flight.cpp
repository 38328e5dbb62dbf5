#include "motion/flight.hpp"

#include "math/check.hpp"
#include "step/ramp.hpp"

namespace arcstep {
namespace {

double fall_gravity_of(const Script& script) {
  const auto* flight = script.as<course::Flight>();
  return flight != nullptr && flight->fall_gravity > 0 ? flight->fall_gravity : script.caps.gravity;
}

ARCSTEP_NOINLINE VelocityRamp::State ramped_motion(const Script& script, double time) {
  const Vec3 level = on_ground(script.velocity, script.up);
  const Caps& caps = script.caps;
  if (const auto* flight = script.as<course::Flight>()) {
    return VelocityRamp(level, flight->wanted * caps.speed, flight->air_acceleration, flight->air_acceleration)
        .at(time);
  }
  return VelocityRamp(level, script.as<course::Glide>()->wanted * caps.speed, caps.acceleration, caps.braking())
      .at(time);
}

ARCSTEP_INLINE FreeState level_state(const Script& script, double time) {
  if (veers(script)) {
    const VelocityRamp::State ramp = ramped_motion(script, time);
    return {script.position + ramp.travel, ramp.velocity, ramp.acceleration, ramp.until};
  }
  Vec3 velocity = on_ground(first_velocity(script), script.up);
  return {script.position + velocity * time, velocity, {}};
}

// With p the speed along the acceleration and q the speed across it, the length is the integral of
// sqrt(p^2 + q^2) dp / acceleration.
double parabola_length(Vec3 velocity, Vec3 acceleration, double seconds) {
  const double gain = norm(acceleration) * seconds;
  if (gain <= 1e-3 * norm(velocity)) {  // The closed form would cancel, and Simpson's rule is exact enough.
    const auto speed = [&](double part) { return norm(velocity + acceleration * (seconds * part)); };
    return seconds * (speed(0) + 4 * speed(0.5) + speed(1)) / 6;
  }
  const Vec3 along = unit(acceleration);
  const double q = norm(reject(velocity, along));
  const auto integral = [q](double p) {
    const double speed = math::sqrt(p * p + q * q);
    const double area = q > 1e-100 ? q * q * math::log((math::abs(p) + speed) / q) : 0;
    return (p * speed + std::copysign(area, p)) / 2;
  };
  const double p = dot(velocity, along);
  return (integral(p + gain) - integral(p)) * seconds / gain;
}

}  // namespace

FreeState free_state(const Script& script, double time) {
  if (!is_free(script)) return {script.position, {}, {}};
  FreeState state = level_state(script, time);
  if (!is_airborne(script)) return state;

  const double apex = apex_time(script);
  const double launch = height_of(script.velocity, script.up);
  const double gravity = time < apex ? script.caps.gravity : fall_gravity_of(script);
  const double rising_for = math::min(time, apex);
  const double falling_for = time - rising_for;
  const double falls_from = time < apex ? launch - gravity * time : math::min(launch, 0);
  const double height = rising_for * (launch + falls_from) / 2 + falling_for * (falls_from - gravity * falling_for / 2);

  double Vec3::* const upward = script.up == Up::y ? &Vec3::y : &Vec3::z;
  state.position.*upward += height;
  state.velocity.*upward += falls_from - gravity * falling_for;
  state.acceleration.*upward -= gravity;
  if (time < apex) state.until = math::min(state.until, apex);
  return state;
}

double free_distance(const Script& script, double time) {
  double distance = 0;
  for (double from = 0; from < time;) {
    const FreeState state = free_state(script, from);
    const double to = math::min(state.until, time);
    distance += parabola_length(state.velocity, state.acceleration, to - from);
    from = to;
  }
  return distance;
}

double apex_time(const Script& script) {
  return math::max(0, height_of(script.velocity, script.up) / script.caps.gravity);
}

std::optional<double> landing_time(const Script& script) {
  const auto* flight = script.as<course::Flight>();
  if (flight == nullptr || flight->floor == -unlimited) return unlimited;
  return fall_time(height_of(script.velocity, script.up), height_of(script.position, script.up) - flight->floor,
                   script.caps.gravity, fall_gravity_of(script));
}

std::optional<double> fall_time(double rising, double drop, double gravity, double fall_gravity) {
  const double to_apex = math::max(0, rising / gravity);
  const double climb = rising * to_apex / 2;
  drop += climb;
  if (drop < -1e-12 * (1 + climb)) return std::nullopt;
  if (drop <= 0) return to_apex;
  const double falling = math::max(0, -rising);
  return to_apex + 2 * drop / (falling + math::sqrt(falling * falling + 2 * fall_gravity * drop));
}

Result<double> jump_seconds(Vec3 from, const Jump& jump, double gravity, Up up) {
  if (jump.seconds) return *jump.seconds;
  const Vec3 way = jump.to - from;
  const double rise = height_of(way, up);
  if (jump.height) {
    const double apex = math::max(rise, 0) + *jump.height;
    const double seconds = math::sqrt(2 * apex / gravity) + math::sqrt(2 * (apex - rise) / gravity);
    if (seconds >= Check::smallest || way == Vec3{}) return seconds;
    return refusal("height", "must be above 0 for a jump between two points at one height");
  }

  // |way / T + up g T / 2| = v is a quadratic in T^2, whose smaller root is the lower arc.
  const double spare = math::square(*jump.launch_speed) - gravity * rise;
  const double needed = gravity * norm(way);
  if (spare < needed * (1 - 1e-12))
    return refusal("launch_speed", "is too low to reach the goal", ErrorCode::unreachable);
  const double root = math::sqrt(math::max(0, (spare - needed) * (spare + needed)));
  return math::sqrt(2 * dot(way, way) / (spare + root));
}

Vec3 leap_velocity(const Script& script, Vec3 goal) {
  if (script.seconds < Check::smallest) return {};
  return (goal - script.position) / script.seconds + up_axis(script.up) * (script.caps.gravity * script.seconds / 2);
}

}  // namespace arcstep
