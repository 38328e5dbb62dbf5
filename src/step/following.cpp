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
Value damp_linear(Value from, Value to, double rate, double dt, Value drift) {
  if (!(rate > 0 && dt > 0)) return from;
  return finite_or(to + DampWeights(rate, dt).offset(from - to + drift * dt, drift), from);
}

/// Carries `offset` and `velocity` through the frame. False, with neither changed, if that fails.
template <class Value>
bool spring_offset(Value& offset, Value& velocity, const SpringOptions& options, double dt, Value drift) {
  if (!can_spring(options, dt)) return false;
  const SpringWeights weights(tau * options.frequency, options.damping_ratio, dt);
  const Value new_offset = weights.offset(offset, velocity, drift);
  const Value new_velocity = weights.velocity(offset, velocity, drift);
  if (!is_finite(new_offset + new_velocity)) return false;
  offset = new_offset;
  velocity = new_velocity;
  return true;
}

template <class Value>
Value spring_linear(Value from, Value to, Value& velocity, const SpringOptions& options, double dt, Value drift) {
  Value offset = from - to + drift * dt;
  Value new_velocity = velocity;
  if (!spring_offset(offset, new_velocity, options, dt, drift) || !is_finite(to + offset)) return from;
  velocity = new_velocity;
  return to + offset;
}

/// A goal rotation. A follower's offset is a rotation vector in the goal's own frame, where a steady spin
/// is a constant drift, so the linear solutions hold and are the same at any frame rate.
struct SpinningGoal {
  Quat before, now;
  Vec3 drift{};

  SpinningGoal(Quat to, Vec3 spin, double dt) : before(rescaled(to)), now(before) {
    if (spin == Vec3{}) return;
    before = from_rotation_vector(spin * -dt) * now;
    drift = rotate(inverse(now), spin);
  }

  [[nodiscard]] Vec3 offset_of(Quat follower) const { return rotation_vector(inverse(before) * follower); }
  [[nodiscard]] Quat at_offset(Vec3 offset) const { return now * from_rotation_vector(offset); }
};

}  // namespace

double damp(double from, double to, double rate, double dt, double to_velocity) {
  return damp_linear(from, to, rate, dt, to_velocity);
}

Vec3 damp(Vec3 from, Vec3 to, double rate, double dt, Vec3 to_velocity) {
  return damp_linear(from, to, rate, dt, to_velocity);
}

Quat damp(Quat from, Quat to, double rate, double dt, Vec3 to_velocity) {
  if (!(rate > 0 && dt > 0 && is_finite(dt) && is_rotation(from) && is_rotation(to))) return from;
  const SpinningGoal goal(to, to_velocity, dt);
  return finite_or(goal.at_offset(DampWeights(rate, dt).offset(goal.offset_of(from), goal.drift)), from);
}

double damp_angle(double from, double to, double rate, double dt, double to_velocity) {
  if (!(rate > 0 && dt > 0)) return from;
  const double offset = -math::wrap(to - to_velocity * dt - from);
  return finite_or(math::wrap(to + DampWeights(rate, dt).offset(offset, to_velocity)), from);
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
  if (!is_rotation(from) || !is_rotation(to)) return from;
  const SpinningGoal goal(to, to_velocity, dt);
  Vec3 offset = goal.offset_of(from);
  Vec3 spin = rotate(inverse(goal.before), velocity);
  if (!spring_offset(offset, spin, options, dt, goal.drift) || !is_finite(dot(offset, offset) + dot(spin, spin))) {
    return from;
  }
  velocity = rotate(goal.now, spin);
  return goal.at_offset(offset);
}

double spring_angle(double from, double to, double& velocity, const SpringOptions& options, double dt,
                    double to_velocity) {
  double offset = -math::wrap(to - to_velocity * dt - from);
  return spring_offset(offset, velocity, options, dt, to_velocity) ? math::wrap(math::wrap(to) + offset) : from;
}

}  // namespace arcstep
