#pragma once

#include <optional>

#include "step/numbers.hpp"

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

  struct Frame {
    Vec3 travel, velocity;
  };

  /// One frame of a ramp that is not kept, if it lies inside one phase, as most do. Nothing otherwise, and nothing
  /// if the change of velocity is not of an ordinary size.
  [[nodiscard]] ARCSTEP_INLINE static std::optional<Frame> within_phase(const Vec3& from, const Vec3& wanted,
                                                                        double acceleration, double braking,
                                                                        double dt) {
    Vec3 change = wanted - from;
    const double squared = dot(change, change);
    if (!is_ordinary(squared)) [[unlikely]] {
      if (squared == 0) return Frame{wanted * dt, wanted};
      return std::nullopt;
    }

    double rate = acceleration;
    double phase_ends = 1;  // As a share of the change. At one rate, the two phases are one.
    if (math::bits_of(acceleration) != math::bits_of(braking)) [[unlikely]] {
      if (const double slowing = -dot(from, change); slowing > 0) {
        rate = braking;
        phase_ends = math::min(1, slowing / squared);
      }
    }
    const double share = rate * dt / squared * math::sqrt(squared);
    if (!(share < phase_ends)) [[unlikely]]
      return std::nullopt;
    Vec3 velocity = from + change * share;
    return Frame{(from + velocity) * (dt / 2), velocity};
  }

  /// Any frame of a ramp that is not kept.
  [[nodiscard]] static Frame step(const Vec3& from, const Vec3& wanted, double acceleration, double braking, double dt);

  /// When it reaches the wanted velocity.
  [[nodiscard]] double duration() const { return settled_at_; }

 private:
  Vec3 from_, slowest_, wanted_, direction_;
  double acceleration_, braking_;
  double braked_at_, settled_at_;
};

}  // namespace arcstep
