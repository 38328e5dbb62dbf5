#pragma once

#include "math/vector.hpp"

namespace arcstep {

/// A velocity that changes in a straight line to a wanted one: under `braking` while the speed falls,
/// then under `acceleration` while it rises. Starting again from any point of it gives the same ramp.
class VelocityRamp {
 public:
  struct State {
    Vec3 travel;  ///< Since the ramp began.
    Vec3 velocity;
    Vec3 acceleration;
    double until = unlimited;  ///< When the acceleration next changes.
  };

  VelocityRamp(Vec3 from, Vec3 wanted, double acceleration, double braking);

  /// The state `time` seconds in. A change that takes no time has already happened at 0.
  [[nodiscard]] State at(double time) const;

  /// One frame of a ramp that is not kept, and so without `until`.
  [[nodiscard]] static State step(Vec3 from, Vec3 wanted, double acceleration, double braking, double dt);

  /// When it reaches the wanted velocity.
  [[nodiscard]] double duration() const { return settled_at_; }

 private:
  Vec3 from_, slowest_, wanted_, direction_;
  double acceleration_, braking_;
  double braked_at_, settled_at_;
};

}  // namespace arcstep
