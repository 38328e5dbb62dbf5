// The per-frame damping and springs. Each finds its offset from where the goal was when the frame began,
// carries that through the frame, and adds it to where the goal is now.

#include <arcstep/step.hpp>

#include "math/rotation.hpp"
#include "step/numbers.hpp"
#include "step/smoothing.hpp"

namespace arcstep {
namespace {

constexpr double ln_two = 0.6931471805599453;

bool can_spring(const SpringOptions& options, double dt) {
  return dt > 0 && options.frequency > 0 && options.damping_ratio >= 0;
}

template <class Value>
ARCSTEP_INLINE Value damp_linear(const Value& from, const Value& to, double rate, double dt, const Value& drift) {
  if (!(rate > 0 && dt > 0)) return from;
  return finite_or(to + DampWeights(rate, dt).offset(from - to + drift * dt, drift), from);
}

template <class Value>
struct Sprung {
  Value offset, velocity;
};

template <class Value>
ARCSTEP_INLINE Sprung<Value> spring_offset(const Value& offset, const Value& velocity, const SpringOptions& options,
                                           double dt, const Value& drift) {
  const SpringWeights weights(tau * options.frequency, options.damping_ratio, dt);
  return {weights.offset(offset, velocity, drift), weights.velocity(offset, velocity, drift)};
}

template <class Value>
ARCSTEP_INLINE Value spring_linear(const Value& from, const Value& to, Value& velocity, const SpringOptions& options,
                                   double dt, const Value& drift) {
  if (!can_spring(options, dt)) return from;
  Sprung after = spring_offset(from - to + drift * dt, velocity, options, dt, drift);
  Value position = to + after.offset;
  if (!is_finite(sum_of_parts(position + after.velocity))) [[unlikely]]
    return from;
  velocity = after.velocity;
  return position;
}

/// `from_rotation_vector`, with no root or division up to a half turn.
ARCSTEP_INLINE Quat turn_by(const Vec3& turn) {
  const double squared_half = dot(turn, turn) / 4;
  if (!(squared_half < 2.5)) [[unlikely]]
    return from_rotation_vector(turn);
  const EvenSeries<10> half(-squared_half);
  Vec3 axis = turn * (half.sin_over_x / 2);
  return {axis.x, axis.y, axis.z, 1 + half.cos_less_one};
}

// A follower's offset from a goal rotation is a rotation vector. In a frame of reference that turns with the
// goal, a steady spin is a constant drift, so the linear solutions hold and are the same at any frame rate.
// That frame is taken to match the world now, so the follower is first given the turn that the goal just made.
ARCSTEP_INLINE Quat carried_by(const Vec3& spin, double dt, const Quat& follower) {
  return is_zero(spin) ? follower : turn_by(spin * dt) * follower;
}

ARCSTEP_NOINLINE double damped_across_seam(double from, double to, double rate, double dt, double to_velocity) {
  const double offset = -wrap_heading(to - to_velocity * dt - from);
  return finite_or(math::wrap(math::wrap(to) + DampWeights(rate, dt).offset(offset, to_velocity)), from);
}

}  // namespace

double damp(double from, double to, double rate, double dt, double to_velocity) {
  return damp_linear(from, to, rate, dt, to_velocity);
}

Vec3 damp(Vec3 from, Vec3 to, double rate, double dt, Vec3 to_velocity) {
  return damp_linear(from, to, rate, dt, to_velocity);
}

Quat damp(Quat from, Quat to, double rate, double dt, Vec3 to_velocity) {
  if (!(rate > 0 && dt > 0 && is_finite(dt) && is_rotation(from) && is_rotation(to))) return from;
  Vec3 offset = rotation_vector(carried_by(to_velocity, dt, from) * inverse(to));
  return finite_or(turn_by(DampWeights(rate, dt).offset(offset, to_velocity)) * rescaled(to), from);
}

double damp_angle(double from, double to, double rate, double dt, double to_velocity) {
  if (!(rate > 0 && dt > 0)) return from;
  const double from_then = from + to_velocity * dt;
  const double nearest = to - surplus_turns(to - from_then);
  const double offset = DampWeights(rate, dt).offset(from_then - nearest, to_velocity);
  // Taking a few whole turns from `to` is exact.
  if (math::is_smaller(to, 32) && math::is_smaller(nearest + offset, pi)) [[likely]]
    return nearest + offset;
  return damped_across_seam(from, to, rate, dt, to_velocity);
}

double rate_from_factor(double factor, double frames_per_second) {
  if (!(factor > 0 && frames_per_second > 0)) return 0;
  return factor < 1 ? -log_of_one_plus(-factor) * frames_per_second : unlimited;
}

double rate_from_half_life(double half_life) { return half_life >= 0 ? ln_two / math::abs(half_life) : 0; }
double half_life_from_rate(double rate) { return rate > 0 ? ln_two / rate : unlimited; }

double spring(double from, double to, double& velocity, const SpringOptions& options, double dt, double to_velocity) {
  return spring_linear(from, to, velocity, options, dt, to_velocity);
}

Vec3 spring(Vec3 from, Vec3 to, Vec3& velocity, const SpringOptions& options, double dt, Vec3 to_velocity) {
  return spring_linear(from, to, velocity, options, dt, to_velocity);
}

Quat spring(Quat from, Quat to, Vec3& velocity, const SpringOptions& options, double dt, Vec3 to_velocity) {
  if (!can_spring(options, dt) || !is_rotation(from) || !is_rotation(to)) return from;
  Vec3 offset = rotation_vector(carried_by(to_velocity, dt, from) * inverse(to));
  Vec3 spin = is_zero(to_velocity) ? velocity : rotate(turn_by(to_velocity * dt), velocity);
  Sprung after = spring_offset(offset, spin, options, dt, to_velocity);
  if (!is_finite(dot(after.offset, after.offset) + dot(after.velocity, after.velocity))) [[unlikely]]
    return from;
  velocity = after.velocity;
  return turn_by(after.offset) * rescaled(to);
}

double spring_angle(double from, double to, double& velocity, const SpringOptions& options, double dt,
                    double to_velocity) {
  if (!can_spring(options, dt)) return from;
  Sprung after = spring_offset(-wrap_heading(to - to_velocity * dt - from), velocity, options, dt, to_velocity);
  if (!is_finite(after.offset + after.velocity)) return from;
  velocity = after.velocity;
  return math::wrap(math::wrap(to) + after.offset);
}

}  // namespace arcstep
