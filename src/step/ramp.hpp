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
  [[nodiscard]] static State step(const Vec3& from, const Vec3& wanted, double acceleration, double braking,
                                  double dt) {
    const Vec3 change = wanted - from;
    const double size = norm(change);
    if (size == 0) return {wanted * dt, wanted, {}};

    // Most frames lie inside one of the two phases, or both have one rate.
    const double slowing = acceleration == braking ? 0 : -dot(from, change);
    const double rate = slowing > 0 ? braking : acceleration;
    if (rate * dt >= size || (slowing > 0 && rate * dt * size > slowing)) {
      return VelocityRamp(from, wanted, acceleration, braking).at(dt);
    }
    const Vec3 push = change * (rate / size);
    return {(from + push * (dt / 2)) * dt, from + push * dt, push};
  }

  /// When it reaches the wanted velocity.
  [[nodiscard]] double duration() const { return settled_at_; }

 private:
  Vec3 from_, slowest_, wanted_, direction_;
  double acceleration_, braking_;
  double braked_at_, settled_at_;
};

}  // namespace arcstep
