#pragma once

#include <array>
#include <cstring>
#include <vector>

#include "world/group.hpp"

namespace arcstep {

/// The most lanes that a vector has.
inline constexpr std::uint32_t block_size = 8;

/// Neighbouring groups share their tables. No two jobs share a page.
inline constexpr std::uint32_t groups_a_page = 4;
inline constexpr std::uint32_t page_size = groups_a_page * group_size;

/// One number of each row in a block.
struct alignas(64) Column {
  std::array<double, block_size> cells{};
};

/// The tables of a page. All but the last hold positions.
enum class Shape : std::uint8_t { line, fall, orbit, circle, curve, swing, turn, none };

/// Where one of an actor's rows is. What has no row stays as it was last written.
struct Seat {
  Shape shape = Shape::none;
  std::uint8_t row = 0;
};

struct Seats {
  Seat course, turn;
};

/// Whether the places of a block's owners count up by one.
inline bool are_neighbours(const std::uint8_t* owners) {
  constexpr auto steps = std::bit_cast<std::uint64_t>(std::array<std::uint8_t, block_size>{0, 1, 2, 3, 4, 5, 6, 7});
  std::uint64_t places = 0;
  std::memcpy(&places, owners, block_size);
  return places - steps == owners[0] * (UINT64_MAX / 255) && owners[0] <= page_size - block_size;
}

/// Rows of one shape for some of a page's actors, close together so that a frame reads nothing else and its
/// vectors are full. A row that is dropped stays until the next frame has the table in the cache anyway.
class Table {
 public:
  static constexpr std::size_t owner_columns = page_size / sizeof(Column);

  /// Makes room for a whole page of rows of `width` numbers.
  void prepare(std::size_t width) {
    if (storage_.empty()) allocate(width);
  }

  [[nodiscard]] std::uint32_t size() const { return size_; }
  /// For each row, the place in the page of the actor that it is for.
  [[nodiscard]] const std::uint8_t* owners() const { return reinterpret_cast<const std::uint8_t*>(storage_.data()); }
  /// The owners, and then the blocks.
  [[nodiscard]] const Column* storage() const { return storage_.data(); }

  /// Where a number is among the cells. A line's three coordinates lie side by side, as they do in the output.
  [[nodiscard]] static constexpr std::size_t index_of(Shape shape, std::size_t width, std::size_t row,
                                                      std::size_t column) {
    const std::size_t lane = row % block_size;
    return row / block_size * (width * block_size) +
           (shape == Shape::line ? column / 3 * 3 * block_size + 3 * lane + column % 3 : column * block_size + lane);
  }
  [[nodiscard]] const double* cells() const { return storage_[owner_columns].cells.data(); }
  double* cells() { return storage_[owner_columns].cells.data(); }

  /// A row for the actor at `place`.
  std::uint8_t add(std::uint32_t place) {
    const std::uint8_t row = gap_count_ > 0 ? gaps_[--gap_count_] : static_cast<std::uint8_t>(size_++);
    reinterpret_cast<std::uint8_t*>(storage_.data())[row] = static_cast<std::uint8_t>(place);
    return row;
  }

  /// The row that `add` would give.
  [[nodiscard]] std::size_t next_row() const { return gap_count_ > 0 ? gaps_[gap_count_ - 1] : size_ % page_size; }

  /// `seats` are the page's, here and below.
  void drop(std::uint8_t row, Shape shape, Seats* seats) {
    gaps_[gap_count_++] = row;
    if (gap_count_ == gaps_.size()) close_gaps(shape, seats);
  }
  [[nodiscard]] bool has_gaps() const { return gap_count_ > 0; }
  /// The last rows take the places of those that were dropped.
  void close_gaps(Shape shape, Seats* seats);
  /// The last row takes the place of this one at once. There must be no gap after it.
  void erase(std::size_t row, Shape shape, std::size_t width, Seats* seats) {
    if (row == --size_) return;
    double* to = cells() + index_of(shape, width, row, 0);
    const double* from = cells() + index_of(shape, width, size_, 0);
    for (std::size_t column = 0; column < width; ++column) {
      const std::size_t offset = index_of(shape, width, 0, column);
      to[offset] = from[offset];
    }
    Seats& moved = seats[reinterpret_cast<std::uint8_t*>(storage_.data())[row] = owners()[size_]];
    (shape == Shape::turn ? moved.turn : moved.course).row = static_cast<std::uint8_t>(row);
  }

 private:
  void allocate(std::size_t width);

  std::vector<Column> storage_;
  std::uint16_t size_ = 0;
  std::uint8_t gap_count_ = 0;
  std::array<std::uint8_t, 5> gaps_{};
};

/// Calls `visit` with each row of a table, and the place of its actor.
template <class Visit>
inline void for_each_owner(const Table& table, const Visit& visit) {
  const std::uint8_t* owners = table.owners();
  const std::size_t size = table.size();
  ARCSTEP_UNROLL
  for (std::size_t row = 0; row < size; ++row) visit(row, std::size_t{owners[row]});
}

}  // namespace arcstep
