#pragma once

#include <arcstep/step.hpp>

#include "math/rotation.hpp"
#include "step/tracking.hpp"
#include "support/expect.hpp"
#include "support/random.hpp"

namespace arcstep::test {

/// Calls `frame(dt, time at its end)` for uneven frames that add up to `total`.
template <class Frame>
void in_random_frames(Random& random, double total, const Frame& frame) {
  const double longest = total / (1 + random.below(60));
  for (double time = 0; time < total && !testing::Test::HasFatalFailure();) {
    const double next = math::min(total, time + random.between(0, longest));
    frame(next - time, next);
    time = next;
  }
}

/// Classic Runge-Kutta in `steps` steps. `slope(state, time)` gives the derivative of both halves of the state.
template <class Slope>
Moving integrated(Moving state, double total, int steps, const Slope& slope) {
  const double h = total / steps;
  const auto plus = [](const Moving& a, const Moving& b, double k) {
    return Moving{a.position + b.position * k, a.velocity + b.velocity * k};
  };
  for (int i = 0; i < steps; ++i) {
    const Moving a = slope(state, i * h);
    const Moving b = slope(plus(state, a, h / 2), (i + 0.5) * h);
    const Moving c = slope(plus(state, b, h / 2), (i + 0.5) * h);
    const Moving d = slope(plus(state, c, h), (i + 1) * h);
    state = plus(state, plus(plus(a, d, 1), plus(b, c, 1), 2), h / 6);
  }
  return state;
}

inline Vec3 place_at(const Moving& goal, double time) { return goal.position + goal.velocity * time; }
inline Quat random_rotation(Random& random) { return from_rotation_vector(random.point(4)); }
inline double angle_apart(Quat a, Quat b) { return norm(rotation_vector(a * inverse(b))); }

}  // namespace arcstep::test
