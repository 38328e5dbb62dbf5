#pragma once

#include "world/rows.hpp"

namespace arcstep {

/// A quaternion's matrix, column by column. In this form it scales with the square of the quaternion's length, so it
/// is zero for an empty slot.
template <class Floats>
std::array<Floats, 9> rotation_basis(Floats x, Floats y, Floats z, Floats w) {
  const Floats xx = x * x, yy = y * y, zz = z * z, ww = w * w;
  const Floats xy = 2 * x * y, xz = 2 * x * z, yz = 2 * y * z, wx = 2 * w * x, wy = 2 * w * y, wz = 2 * w * z;
  return {(ww + xx) - (yy + zz),
          xy + wz,
          xz - wy,  //
          xy - wz,
          (ww + yy) - (xx + zz),
          yz + wx,  //
          xz + wy,
          yz - wx,
          (ww + zz) - (xx + yy)};
}

/// The positions and rotations of all actors as floats, and the rows from which a frame renews them.
/// Each setter replaces an actor's row, and writes its output for `time` at once.
class Bulk {
 public:
  double time = 0;
  Vec3 origin{};  ///< Every row must be set again after it changes.
  Up up = Up::y;
  bool simd = true;

  void reserve(std::size_t slots);
  /// Makes the tables that an actor's move may come to need, so that no frame has to.
  void prepare(std::uint32_t slot, bool for_ramps, bool for_curves);

  void set_still(std::uint32_t slot, Vec3 position) { set_line(slot, position, {}, 0); }
  /// It is at `position` at the time `start`.
  void set_line(std::uint32_t slot, Vec3 position, Vec3 velocity, double start);
  /// The acceleration is not zero.
  void set_ramp(std::uint32_t slot, Vec3 position, Vec3 direction, double speed, double acceleration, double start);
  void set_curve(std::uint32_t slot, CurveRow<double> row);
  void set_swing(std::uint32_t slot, BasicSwing<double> swing);

  /// It has `heading` at the time `start`.
  void set_turn(std::uint32_t slot, double heading, double rate, double start);
  /// With `sampled`, its bit in `sampled()` asks for a new rotation every frame.
  void set_rotation(std::uint32_t slot, Quat rotation, bool sampled = false);
  [[nodiscard]] std::uint64_t sampled(std::size_t group) const { return groups_[group].sampled; }

  /// Renews the output of some groups.
  void sweep(std::size_t first_group, std::size_t count);

  [[nodiscard]] std::span<const Float3> positions() const { return positions_; }
  [[nodiscard]] std::span<const Float4> rotations() const { return rotations_; }
  void write_matrices(std::size_t first, std::size_t count, float* matrices) const;

 private:
  Group& group_of(std::uint32_t slot) { return groups_[slot / group_size]; }
  void write_line(std::uint32_t slot, Vec3 base, Vec3 velocity);
  void write_position(std::uint32_t slot, Vec3 position);

  std::vector<Group> groups_;
  std::vector<Lines> lines_;
  std::vector<Float3> positions_;
  std::vector<Float4> rotations_;
};

}  // namespace arcstep
