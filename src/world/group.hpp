#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace arcstep {

/// Actors come in groups by slot, with one bit for each in a mask. No two jobs share a group.
inline constexpr std::uint32_t group_size = 64;

constexpr std::size_t groups_for(std::size_t slots) { return (slots + group_size - 1) / group_size; }
constexpr std::uint64_t bit_of(std::uint32_t slot) { return std::uint64_t{1} << (slot % group_size); }

/// Calls `visit` with the slot of each bit in a mask of `group`.
template <class Visit>
void for_each_slot(std::size_t group, std::uint64_t mask, const Visit& visit) {
  for (; mask != 0; mask &= mask - 1) visit(static_cast<std::uint32_t>(group * group_size) + std::countr_zero(mask));
}

/// Asks for all of `value` to be brought into the cache.
template <class T>
inline void prefetch([[maybe_unused]] const T& value) {
#if defined(__wasm__)
  // It has no prefetch, but loads that nothing waits for overlap too.
  const volatile char* first = reinterpret_cast<const char*>(&value);
  for (std::size_t offset = 0; offset < sizeof(T); offset += 64) [[maybe_unused]]
    const char byte = first[offset];
#elif defined(__GNUC__)
  const char* first = reinterpret_cast<const char*>(&value);
  for (std::size_t offset = 0; offset < sizeof(T); offset += 64) __builtin_prefetch(first + offset);
  __builtin_prefetch(first + sizeof(T) - 1);
#endif
}

}  // namespace arcstep
