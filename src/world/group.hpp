#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "motion/prefetch.hpp"

namespace arcstep {

/// Actors come in groups by slot, with one bit for each in a mask.
inline constexpr std::uint32_t group_size = 64;

constexpr std::size_t groups_for(std::size_t slots) { return (slots + group_size - 1) / group_size; }
constexpr std::uint64_t bit_of(std::uint32_t slot) { return std::uint64_t{1} << (slot % group_size); }

/// Calls `visit` with the slot of each bit in a mask of `group`.
template <class Visit>
void for_each_slot(std::size_t group, std::uint64_t mask, const Visit& visit) {
  for (; mask != 0; mask &= mask - 1) visit(static_cast<std::uint32_t>(group * group_size) + std::countr_zero(mask));
}

/// Doubling would leave up to as much again unused, for every actor.
template <class T>
void grow_gently(std::vector<T>& items, std::size_t count) {
  if (count > items.capacity()) items.reserve(std::max(count, items.size() + items.size() / 32));
  items.resize(count);
}

}  // namespace arcstep
