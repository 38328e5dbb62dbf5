#pragma once

#include "math/curve.hpp"
#include "math/elliptic.hpp"

namespace arcstep {

/// A shorter rod has no direction to speak of.
inline constexpr double shortest_rod = 1e-9;

/// The exact swing of a rigid rod. With a its angle from straight down, and the elliptic functions
/// taken at `phase + frequency * time`:
///
///     to and fro:   sin(a/2) = modulus sn,  cos(a/2) = dn
///     over the top: sin(a/2) = sn,          cos(a/2) = cn
template <class Lane>
struct BasicSwing {
  Triple<Lane> pivot{};
  Triple<Lane> down{}, across{};  ///< Each as long as the rod.
  Lane phase{}, frequency{};
  Lane reach{};         ///< The factor of sn: the modulus, or 1 over the top.
  Lane over_the_top{};  ///< 1 or 0.
};

namespace scalar {
#include "motion/lane_swing.inc"
}  // namespace scalar

class Pendulum {
 public:
  struct State {
    Vec3 position, velocity;
    SinCos<double> half;  ///< Of half the angle from straight down.
  };

  Pendulum() = default;
  /// `heading` picks the plane for a rod that is upright and at rest.
  Pendulum(Vec3 pivot, Vec3 position, Vec3 velocity, double gravity, double heading, Up up);

  [[nodiscard]] const BasicSwing<double>& swing() const { return swing_; }
  [[nodiscard]] const Descent<double>& descent() const { return descent_; }
  [[nodiscard]] State at(double time) const;
  /// The unit axis about which the angle grows.
  [[nodiscard]] Vec3 axis() const { return unit(cross(swing_.down, swing_.across)); }
  /// The angle from straight down, above zero toward `swing().across`.
  [[nodiscard]] double angle(double time) const;
  [[nodiscard]] double distance(double time) const;

  /// A period has six stretches, in each of which the direction of travel, seen from above, holds.
  static constexpr std::uint32_t stretches = 6;
  /// The phase at which a stretch ends, from 0 to 1; it starts where the one before it ends.
  [[nodiscard]] double end_of(std::uint32_t stretch) const;

 private:
  BasicSwing<double> swing_;
  Descent<double> descent_{};
  double top_rate_ = 0;     ///< The angle's rate at the bottom.
  double level_phase_ = 0;  ///< The phase at which the rod is level, if it gets so high.
};

}  // namespace arcstep
