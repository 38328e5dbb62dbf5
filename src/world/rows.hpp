#pragma once

// All that a frame reads to place the actors of one group: the present piece of each plan, in world
// time and relative to the origin, laid out for SIMD.

#include <arcstep/world.hpp>
#include <array>
#include <bit>

#include "motion/box.hpp"
#include "motion/pace.hpp"
#include "motion/pendulum.hpp"
#include "world/group.hpp"

namespace arcstep {

/// Every actor's position as `base + velocity * time`, with x, y and z side by side as they are in the
/// output. Counting from time 0 saves reading a start time, and rounds no worse than the clock does.
struct alignas(64) Lines {
  std::array<double, std::size_t{3} * group_size> base{}, velocity{};
};

/// A line at a changing speed. Its row of `Lines` is taken at `t (t + lead)`, with t the time since `start`.
struct Ramp {
  double start = 0, lead = 0;
};

/// A heading in whole turns, as `phase + rate * time`.
template <class Lane>
struct TurnRow {
  Lane phase{}, rate{};
};

template <class Lane>
struct CurveRow {
  BasicCurve<Lane> curve{};
  Lane start{}, from{}, speed{}, acceleration{};
};

/// The most lanes that a vector has.
inline constexpr std::uint32_t block_size = 8;

/// Rows for some of a group's actors, packed to the front so that vectors are full.
template <template <class> class Row>
class Table {
 public:
  static constexpr std::size_t columns = sizeof(Row<double>) / sizeof(double);

  [[nodiscard]] std::uint32_t size() const { return size_; }
  /// The place in the group of the actor that a row is for.
  [[nodiscard]] std::uint32_t owner(std::uint32_t row) const { return owners_[row]; }
  /// A row's first number. The others follow at steps of `block_size`.
  [[nodiscard]] const double* cells(std::uint32_t row) const { return &cells_[offset(row)]; }

  void append(std::uint32_t slot) {
    rows_[slot % group_size] = size_;
    owners_[size_++] = static_cast<std::uint8_t>(slot % group_size);
  }

  void write(std::uint32_t slot, const Row<double>& row) {
    const auto numbers = std::bit_cast<std::array<double, columns>>(row);
    const std::size_t first = offset(rows_[slot % group_size]);
    for (std::size_t i = 0; i < columns; ++i) cells_[first + i * block_size] = numbers[i];
  }

  void erase(std::uint32_t slot) {
    const std::uint8_t row = rows_[slot % group_size];
    const std::size_t gap = offset(row);
    const std::size_t last = offset(--size_);
    for (std::size_t i = 0; i < columns; ++i) cells_[gap + i * block_size] = cells_[last + i * block_size];
    owners_[row] = owners_[size_];
    rows_[owners_[row]] = row;
  }

 private:
  static std::size_t offset(std::uint32_t row) { return row / block_size * (columns * block_size) + row % block_size; }

  std::uint8_t size_ = 0;
  std::array<std::uint8_t, group_size> owners_{}, rows_{};
  alignas(32) std::array<double, columns * group_size> cells_{};
};

/// A table that a group may do without, and a bit for each actor that has a row in it.
template <template <class> class Row>
struct Rows {
  std::uint64_t members = 0;
  Box<Table<Row>> table;

  void set(std::uint32_t slot, const Row<double>& row) {
    if ((members & bit_of(slot)) == 0) table.made().append(slot);
    members |= bit_of(slot);
    table->write(slot, row);
  }

  void clear(std::uint32_t slot) {
    if ((members & bit_of(slot)) != 0) table->erase(slot);
    members &= ~bit_of(slot);
  }
};

/// A group at rest has no bit set, and a frame reads nothing more of it.
struct Group {
  std::uint64_t gliding = 0;  ///< On a line at a steady speed.
  std::uint64_t ramping = 0;
  std::uint64_t sampled = 0;  ///< Turning in a way that no row describes, so the plan is asked.
  Rows<TurnRow> turns;
  Rows<CurveRow> curves;
  Rows<BasicSwing> swings;
  Box<std::array<Ramp, group_size>> ramps;
};

/// Some groups, and where their output goes.
struct Sweep {
  std::span<const Group> groups;
  const Lines* lines = nullptr;
  Float3* positions = nullptr;
  Float4* rotations = nullptr;
  double time = 0;
  Up up = Up::y;
};

/// Writes the output of every actor that has a row, with the widest vectors that the processor has.
void sweep_with_simd(const Sweep& sweep);

inline Float4 upright_rotation(float sin, float cos, Up up) {
  return up == Up::y ? Float4{0, sin, 0, cos} : Float4{0, 0, sin, cos};
}

inline Float3 ramp_position(const Lines& lines, std::uint32_t slot, const Ramp& ramp, double time) {
  const double elapsed = time - ramp.start;
  const auto part = [&, first = std::size_t{3} * (slot % group_size)](std::size_t axis) {
    return static_cast<float>(lines.base[first + axis] +
                              lines.velocity[first + axis] * (elapsed * (elapsed + ramp.lead)));
  };
  return {part(0), part(1), part(2)};
}

}  // namespace arcstep
