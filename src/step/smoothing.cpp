#include "step/smoothing.hpp"

#include "step/numbers.hpp"
#include "step/tracking.hpp"

namespace arcstep {
namespace {

/// A time before which a bouncing spring cannot be `within` its goal. About its resting place it runs round
/// a shrinking ellipse, exp(-ratio omega t) (u cos + v sin), and is never nearer than the short axis.
double earliest_spring_reach(Vec3 offset, Vec3 velocity, Vec3 drift, double omega, double ratio, double within) {
  const Vec3 lag = drift * (2 * ratio / omega);
  const Vec3 u = offset + lag;
  const Vec3 v = ((velocity - drift) / omega + u * ratio) / math::sqrt((1 - ratio) * (1 + ratio));
  const double spread = math::sqrt(math::square(dot(u, u) - dot(v, v)) + 4 * math::square(dot(u, v)));
  const double short_axis = norm(cross(u, v)) / math::sqrt((dot(u, u) + dot(v, v) + spread) / 2);
  const double reach = within + norm(lag);
  if (!(short_axis > reach)) return 0;
  return ratio > 0 ? math::log(short_axis / reach) / (ratio * omega) : unlimited;
}

/// A time in which a spring surely does not close by `room`. With u its velocity relative to the goal,
/// |u'|^2 + omega^2 |u|^2 never grows, which bounds both its acceleration and its speed from now on.
double safe_spring_step(Vec3 offset, double gap, double room, Vec3 velocity, Vec3 drift, double omega, double ratio) {
  const Vec3 relative = velocity - drift;
  const Vec3 pull = offset * omega + velocity * (2 * ratio);
  const double top_speed = math::sqrt(dot(pull, pull) + dot(relative, relative));
  if (!(top_speed > 0)) return unlimited;
  const double top_acceleration = omega * top_speed;
  const double closing = -dot(offset, relative) / gap;
  const double root = math::sqrt(closing * closing + 2 * top_acceleration * room);
  return math::max(room / top_speed, closing > 0 ? 2 * room / (root + closing) : (root - closing) / top_acceleration);
}

}  // namespace

SpringWeights::Response SpringWeights::respond_to_long_frame(double omega, double ratio, double dt) {
  const double phase = omega * dt;
  const double root = math::sqrt(math::abs((ratio - 1) * (ratio + 1)));
  if (ratio < 1) {
    const auto [sin, cos] = math::sin_cos(root * phase);
    const double left = math::exp(-ratio * phase);
    return {1 - left * (cos + ratio * sin / root), left * sin / (root * omega)};
  }

  // Two decays, a slow one and a fast one. Written about the slow one, nothing overflows or cancels.
  const double slow_rate = omega / (ratio + root);
  const Decay slow(slow_rate * dt);
  const double coasted = slow.left * Decay(2 * root * phase).gone / (2 * root * omega);
  return {slow.gone - slow_rate * coasted, coasted};
}

Moving damped(Vec3 from, const Moving& goal, double rate, double dt) {
  return scalar::followed(DampWeights(rate, dt).terms, {from, {}}, goal, dt);
}

Moving sprung(const Moving& from, const Moving& goal, double omega, double ratio, double dt) {
  return scalar::followed(SpringWeights(omega, ratio, dt).terms, from, goal, dt);
}

// Seen from the goal, the follower runs along a straight line to its resting lag, and the share of that
// line which is left decays. So this is where a line enters a sphere.
std::optional<double> damp_reach_time(Vec3 from, const Moving& goal, double rate, double within, double dt) {
  const Vec3 offset = from - goal.position;
  if (dot(offset, offset) <= within * within) return 0;
  const Vec3 lag = goal.velocity / rate;
  const double span = norm(offset + lag);
  if (!(span > 0) || dot(offset, offset) > math::square(within + span * rate * dt)) return std::nullopt;

  const Vec3 back = (offset + lag) / span;
  const double miss = norm(cross(dot(lag, lag) < dot(offset, offset) ? lag : offset, back));
  if (miss > within || dot(offset, back) < 0) return std::nullopt;
  const double entry = math::sqrt((within - miss) * (within + miss));
  const double gone = math::max(0, dot(offset, back) - entry) / span;
  const double time = -(gone < 0.5 ? log_of_one_plus(-gone) : math::log((entry + dot(lag, back)) / span)) / rate;
  return time <= dt ? std::optional(time) : std::nullopt;
}

// Steps that can never skip a crossing, and that close on one as fast as Newton's method.
std::optional<double> spring_reach_time(const Moving& from, const Moving& goal, double omega, double ratio,
                                        double within, double dt) {
  const Vec3 start = from.position - goal.position;
  const Vec3 drift = goal.velocity;
  Moving now{start, from.velocity};
  const auto move_to = [&](double time) {
    const SpringWeights weights(omega, ratio, time);
    now = {weights.offset(start, from.velocity, drift), weights.velocity(start, from.velocity, drift)};
  };

  double time = 0;
  for (int step = 0; step < 20'000; ++step) {
    const double gap = norm(now.position);
    if (gap <= within * (1 + 1e-14)) return time;
    double next = time + safe_spring_step(now.position, gap, gap - within, now.velocity, drift, omega, ratio);
    if (step == 0 && ratio < 1 && omega * dt > tau) {
      next = math::max(next, earliest_spring_reach(start, from.velocity, drift, omega, ratio, within));
    }
    if (!(next <= dt)) return std::nullopt;
    if (next == time) return time;
    move_to(time = next);
  }

  // Thousands of near misses in one frame: settle for its end.
  move_to(dt);
  return norm(now.position) <= within ? std::optional(dt) : std::nullopt;
}

}  // namespace arcstep
