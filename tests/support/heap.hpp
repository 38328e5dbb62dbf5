#pragma once

#include <cstddef>

namespace arcstep::test {

/// What a program that links heap.cpp has asked of `operator new`.
struct Heap {
  std::size_t allocations = 0;  ///< Ever.
  std::size_t bytes = 0;        ///< Now, counting 16 for the bookkeeping of each block.
};

[[nodiscard]] Heap heap();

}  // namespace arcstep::test
