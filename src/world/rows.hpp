#pragma once

// All that a frame reads to place the actors of one group: the present piece of each plan, in world
// time and relative to the origin, laid out for SIMD.

#include <arcstep/world.hpp>
#include <array>
#include <bit>
#include <utility>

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

/// A heading in whole turns, as `phase + rate * time`. The row is dropped once the time is past `until`.
template <class Lane>
struct TurnRow {
  Lane phase{}, rate{}, until{};
};

/// A body that rides a level circle at a steady speed, as most that bend do. One sine and cosine turn both it
/// and its `arm`, which is its place from the centre at heading 0. The numbers are on the ground plan.
template <class Lane>
struct OrbitRow {
  Lane phase{}, rate{};
  Lane ahead{}, side{}, height{};
  Lane arm_ahead{}, arm_side{};
};

template <class Lane>
struct OrbitPoint {
  Lane ahead, side;
  SinCos<Lane> half;  ///< Of half the heading.
};

/// A curve that does not turn, in seconds since `start`.
template <class Lane>
struct ParabolaRow {
  Triple<Lane> origin{}, velocity{}, acceleration{};
  Lane start{};
};

template <class Lane>
struct CurveRow {
  BasicCurve<Lane> curve{};
  Lane start{}, from{}, speed{}, acceleration{};
};

/// The most lanes that a vector has.
inline constexpr std::uint32_t block_size = 8;

/// Neighbouring groups share their tables. No two jobs share a page.
inline constexpr std::uint32_t groups_a_page = 4;
inline constexpr std::uint32_t page_size = groups_a_page * group_size;

/// Rows for some of a page's actors, packed to the front so that vectors are full.
template <template <class> class Row>
class Table {
 public:
  static constexpr std::size_t columns = sizeof(Row<double>) / sizeof(double);

  [[nodiscard]] std::uint32_t size() const { return size_; }
  /// The place in the page of the actor that a row is for.
  [[nodiscard]] std::uint32_t owner(std::uint32_t row) const { return storage_->owners[row]; }
  /// A row's first number. The others follow at steps of `block_size`.
  [[nodiscard]] const double* cells(std::uint32_t row) const { return &storage_->cells[offset(row)]; }

  void prepare() { storage_.made(); }

  void set(std::uint32_t slot, const Row<double>& row) {
    Storage& storage = storage_.made();
    const std::uint32_t place = slot % page_size;
    std::uint32_t index = size_;
    if (has(place)) {
      index = storage.rows[place];
    } else {
      members_[place / group_size] |= bit_of(place);
      storage.rows[place] = static_cast<std::uint8_t>(size_);
      storage.owners[size_++] = static_cast<std::uint8_t>(place);
    }
    const auto numbers = std::bit_cast<std::array<double, columns>>(row);
    for (std::size_t i = 0; i < columns; ++i) storage.cells[offset(index) + i * block_size] = numbers[i];
  }

  /// The last row takes the place of the actor's, if it has one.
  void clear(std::uint32_t slot) {
    if (has(slot % page_size)) erase(slot % page_size);
  }

  void prefetch_row_of(std::uint32_t slot) const {
    if (has(slot % page_size)) prefetch(storage_->rows[slot % page_size]);
  }

 private:
  struct Storage {
    std::array<std::uint8_t, page_size> rows{}, owners{};
    alignas(64) std::array<double, columns * page_size> cells{};
  };

  static std::size_t offset(std::uint32_t row) { return row / block_size * (columns * block_size) + row % block_size; }
  [[nodiscard]] bool has(std::uint32_t place) const { return (members_[place / group_size] & bit_of(place)) != 0; }

  void erase(std::uint32_t place) {
    auto& [rows, owners, cells] = *storage_;
    members_[place / group_size] &= ~bit_of(place);
    const std::uint8_t row = rows[place];
    const std::size_t gap = offset(row);
    const std::size_t last = offset(--size_);
    for (std::size_t i = 0; i < columns; ++i) cells[gap + i * block_size] = cells[last + i * block_size];
    owners[row] = owners[size_];
    rows[owners[row]] = row;
  }

  Box<Storage> storage_;
  std::uint32_t size_ = 0;
  std::array<std::uint64_t, groups_a_page> members_{};
};

/// A frame reads no more than this of a page whose actors are all at rest.
struct Page {
  struct Group {
    std::uint64_t gliding = 0;  ///< On a line at a steady speed.
    std::uint64_t ramping = 0;
    std::uint64_t sampled = 0;  ///< Turning in a way that no row describes, so the plan is asked.
  };

  std::array<Group, groups_a_page> groups{};
  Table<TurnRow> turns;
  Table<OrbitRow> orbits;
  Table<ParabolaRow> parabolas;
  Table<CurveRow> curves;
  Table<BasicSwing> swings;
  Box<std::array<Ramp, page_size>> ramps;
};

/// Some pages, and where their output goes.
struct Sweep {
  std::span<Page> pages;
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

inline void sweep_ramps(const Page& page, std::size_t group, const Lines& lines, double time, Float3* positions) {
  for_each_slot(group, page.groups[group].ramping, [&](std::uint32_t place) {
    positions[place] = ramp_position(lines, place, (*page.ramps)[place], time);
  });
}

}  // namespace arcstep
