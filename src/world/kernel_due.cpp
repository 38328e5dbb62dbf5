#include "world/cast.hpp"

namespace arcstep {

std::uint64_t Cast::scan(std::size_t group, double time) {
  const std::array<double, group_size>& due = due_[group].times;
  std::uint64_t mask = 0;
  std::array<double, 4> earliest{unlimited, unlimited, unlimited, unlimited};  // Four chains run side by side.
  for (std::uint32_t first = 0; first < group_size; first += 4) {
    for (std::uint32_t i = 0; i < 4; ++i) {
      if (due[first + i] <= time) [[unlikely]] {
        mask |= bit_of(first + i);
      } else {
        earliest[i] = math::min(earliest[i], due[first + i]);
      }
    }
  }
  earliest_[group] = math::min(math::min(earliest[0], earliest[1]), math::min(earliest[2], earliest[3]));
  return mask;
}

}  // namespace arcstep
