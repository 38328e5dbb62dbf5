#pragma once

// Damping and springs are linear, so one frame of either is a few weights that serve numbers, points,
// angles and rotations alike. `offset` is the follower less its goal, and `drift` is the goal's velocity.

#include "math/vector.hpp"
#include "step/series.hpp"
#include "step/tracking.hpp"

namespace arcstep {

/// exp(-x) and what it lacks of 1, each to its last digits, for `x` of zero or more.
struct Decay {
  double left, gone;
  double mean = 0;  ///< `gone` over `x`, if that is below `short_exponent`.

  ARCSTEP_INLINE explicit Decay(double x) {
    if (x < short_exponent) [[likely]] {
      const double bend = decay_bend(x);
      mean = 1 - x * bend;
      gone = x - x * x * bend;
      left = 1 - gone;
    } else {
      left = math::exp(-x);
      gone = 1 - left;
    }
  }
};

template <class Lane>
struct DampTerms {
  Lane left;  ///< The share of a gap that is left.
  Lane lag;   ///< How far it falls behind, for each unit of drift.
  Lane rate;
};

template <class Lane>
struct SpringTerms {
  Lane closed;   ///< The share of a gap that a follower at rest closes.
  Lane coasted;  ///< How far a unit of velocity carries it.
  Lane kept;     ///< The share of that velocity that is left.
  Lane pull;     ///< The velocity that a unit of gap gives it.
  Lane lag;      ///< How far the damping holds it back, for each unit of drift.
};

namespace scalar {
#include "step/lane_smoothing.inc"
}  // namespace scalar

/// offset' = -rate offset - drift, over `dt`. The rate is more than zero.
class DampWeights {
 public:
  DampWeights(double rate, double dt) {
    Decay decay(rate * dt);
    terms = {decay.left, rate * dt < short_exponent ? dt * decay.mean : decay.gone / rate, rate};
  }

  template <class Value>
  [[nodiscard]] Value offset(Value offset, Value drift) const {
    return scalar::offset_after(terms, offset, drift);
  }

  DampTerms<double> terms;
};

/// x'' = -omega^2 offset - 2 ratio omega x', over `dt`. Omega is more than zero.
class SpringWeights {
 public:
  ARCSTEP_INLINE SpringWeights(double omega, double ratio, double dt) {
    auto [closed, coasted] = respond(omega, ratio, dt);
    terms = {closed, coasted, 1 - closed - 2 * ratio * omega * coasted, omega * (omega * coasted),
             closed * (2 * ratio / omega)};
  }

  template <class Value>
  [[nodiscard]] Value offset(Value offset, Value velocity, Value drift) const {
    return scalar::offset_after(terms, offset, velocity, drift);
  }

  template <class Value>
  [[nodiscard]] Value velocity(Value offset, Value velocity, Value drift) const {
    return scalar::velocity_after(terms, offset, velocity, drift);
  }

  SpringTerms<double> terms;

 private:
  struct Response {
    double closed, coasted;
  };

  // With a = ratio omega dt and q = (ratio^2 - 1) (omega dt)^2, the two responses are
  //
  //     1 - closed = exp(-a) (C + a S)   and   coasted = exp(-a) S dt,
  //
  // where C = cosh(sqrt q) and S = sinh(sqrt q) / sqrt q. These turn into cos and sin for q below 0, and their
  // series in q run straight through a ratio of 1. The series also cover every frame of ordinary length.
  ARCSTEP_INLINE static Response respond(double omega, double ratio, double dt) {
    const double phase = omega * dt;
    if (ratio == 1 && phase < short_exponent) {  // C and S are 1.
      const double bend = decay_bend(phase);
      const double squared = phase * phase;
      return {squared - squared * (1 + phase) * bend, (dt - dt * phase) + dt * squared * bend};
    }
    const double a = ratio * phase;
    const double q = (ratio - 1) * (ratio + 1) * phase * phase;
    if (!(math::abs(q) < 0.2 && ratio < 8)) [[unlikely]]
      return respond_to_long_frame(omega, ratio, dt);
    Decay decay(a);
    const EvenSeries<6> series(q);
    return {decay.gone - decay.left * (series.cos_less_one + a * series.sin_over_x),
            decay.left * series.sin_over_x * dt};
  }

  static Response respond_to_long_frame(double omega, double ratio, double dt);
};

}  // namespace arcstep
