#pragma once

// Damping and springs are linear, so one frame of either is a few weights that serve numbers, points,
// angles and rotations alike. `offset` is the follower less its goal, and `drift` is the goal's velocity.

#include "math/vector.hpp"

namespace arcstep {

/// exp(-x) and what it lacks of 1, each to its last digits, for `x` of zero or more.
struct Decay {
  double left, gone;

  explicit Decay(double x) {
    if (x < 0.34) {
      gone = -math::expm1(-x);
      left = 1 - gone;
    } else {
      left = math::exp(-x);
      gone = 1 - left;
    }
  }
};

/// offset' = -rate offset - drift, over `dt`. The rate is more than zero.
class DampWeights {
 public:
  DampWeights(double rate, double dt) : decay_(rate * dt), lag_(decay_.gone / rate) {}

  template <class Value>
  [[nodiscard]] Value offset(Value offset, Value drift) const {
    return offset * decay_.left - drift * lag_;
  }

 private:
  Decay decay_;
  double lag_;
};

/// x'' = -omega^2 offset - 2 ratio omega x', over `dt`. Omega is more than zero.
class SpringWeights {
 public:
  SpringWeights(double omega, double ratio, double dt);

  template <class Value>
  [[nodiscard]] Value offset(Value offset, Value velocity, Value drift) const {
    return offset * (1 - closed_) + (velocity - drift) * coasted_ - drift * lag_;
  }

  template <class Value>
  [[nodiscard]] Value velocity(Value offset, Value velocity, Value drift) const {
    return velocity * kept_ + drift * closed_ - offset * pull_;
  }

 private:
  double closed_;   ///< The share of a gap that a follower at rest closes.
  double coasted_;  ///< How far a unit of velocity carries it.
  double kept_;     ///< The share of that velocity that is left.
  double pull_;     ///< The velocity that a unit of gap gives it.
  double lag_;      ///< How far the damping holds it back, for each unit of drift.
};

}  // namespace arcstep
