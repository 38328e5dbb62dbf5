#pragma once

#include <cstddef>

namespace arcstep {

inline void prefetch_line([[maybe_unused]] const char* byte) {
#if defined(__wasm__)
  [[maybe_unused]] const char unused =
      *static_cast<const volatile char*>(byte);  // Loads that nothing waits for overlap too.
#elif defined(__GNUC__)
  __builtin_prefetch(byte);
  __asm__ volatile("");  // A function that only prefetches would be taken to do nothing, and its calls removed.
#endif
}

/// Asks for the memory from `first` up to `end` to be brought into the cache.
inline void prefetch_bytes(const void* first, const void* end) {
  const char* bytes = static_cast<const char*>(first);
  const std::ptrdiff_t size = static_cast<const char*>(end) - bytes;
  for (std::ptrdiff_t offset = 0; offset < size; offset += 64) prefetch_line(bytes + offset);
  if (size > 8) prefetch_line(bytes + size - 1);
}

template <class T>
inline void prefetch(const T& value) {
  prefetch_bytes(&value, &value + 1);
}

}  // namespace arcstep
