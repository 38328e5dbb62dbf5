#pragma once

#include <cstddef>

#include "math/inlining.hpp"

namespace arcstep {

inline void prefetch_line([[maybe_unused]] const char* byte) {
#if defined(__GNUC__) && !defined(__wasm__)
  __builtin_prefetch(byte);
  __asm__ volatile("");  // A function that only prefetches would be taken to do nothing, and its calls removed.
#endif
}

/// Asks for the memory from `first` up to `end` to be brought into the cache.
inline void prefetch_bytes(const void* first, const void* end) {
  const char* bytes = static_cast<const char*>(first);
  const std::ptrdiff_t size = static_cast<const char*>(end) - bytes;
  ARCSTEP_UNROLL
  for (std::ptrdiff_t offset = 0; offset < size; offset += 64) prefetch_line(bytes + offset);
  if (size > 8) prefetch_line(bytes + size - 1);
}

template <class T>
inline void prefetch(const T& value) {
  const char* bytes = reinterpret_cast<const char*>(&value);
  ARCSTEP_UNROLL
  for (std::size_t offset = 0; offset < sizeof(T); offset += 64) prefetch_line(bytes + offset);
  if (sizeof(T) > 8 && alignof(T) < 64) prefetch_line(bytes + sizeof(T) - 1);
}

/// Asks for what lies just before a block on the heap, which freeing it reads. It may be null.
inline void prefetch_header(const void* block) {
  if (block != nullptr) prefetch_line(static_cast<const char*>(block) - sizeof(void*));
}

}  // namespace arcstep
