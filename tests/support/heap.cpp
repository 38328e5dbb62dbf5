#include "support/heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <memory>
#include <new>

namespace {

std::atomic<std::size_t> allocations, bytes;

/// Stands just before each block.
struct Label {
  void* whole;
  std::size_t size;
};

void* allocate(std::size_t size, std::size_t alignment) {
  std::size_t room = size + std::max(alignment, sizeof(Label)) - sizeof(Label);
  void* whole = std::malloc(sizeof(Label) + room);
  if (whole == nullptr) std::abort();
  void* block = static_cast<Label*>(whole) + 1;
  const Label label{whole, sizeof(Label) + room};
  std::align(alignment, size, block, room);
  static_cast<Label*>(block)[-1] = label;
  allocations.fetch_add(1, std::memory_order_relaxed);
  bytes.fetch_add(label.size, std::memory_order_relaxed);
  return block;
}

[[gnu::noinline]] void release(void* block) {
  if (block == nullptr) return;
  const Label label = static_cast<Label*>(block)[-1];
  bytes.fetch_sub(label.size, std::memory_order_relaxed);
  std::free(label.whole);
}

}  // namespace

void* operator new(std::size_t size) { return allocate(size, sizeof(Label)); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return allocate(size, sizeof(Label)); }
void* operator new(std::size_t size, std::align_val_t to) { return allocate(size, static_cast<std::size_t>(to)); }
void operator delete(void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { release(block); }
void operator delete(void* block, std::align_val_t /*to*/) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*to*/) noexcept { release(block); }

arcstep::test::Heap arcstep::test::heap() { return {allocations, bytes}; }
