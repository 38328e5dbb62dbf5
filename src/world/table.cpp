#include "world/table.hpp"

namespace arcstep {

void Table::allocate(std::size_t width) { storage_.resize(owner_columns + width * (page_size / block_size)); }

void Table::close_gaps(Shape shape, Seats* seats) {
  const std::size_t width = (storage_.size() - owner_columns) / (page_size / block_size);
  while (gap_count_ > 0) {
    std::uint8_t& last = *std::max_element(gaps_.begin(), gaps_.begin() + gap_count_);
    const std::uint8_t row = last;
    last = gaps_[--gap_count_];
    erase(row, shape, width, seats);
  }
}

}  // namespace arcstep
