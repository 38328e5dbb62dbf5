#include "path/list.hpp"

#include <cstring>

namespace arcstep {

void ListMemory::move_to_heap(std::size_t capacity, std::size_t item_size) {
  // A size that does not fit must fail to be allocated, and not wrap round.
  void* items = ::operator new(capacity <= SIZE_MAX / item_size ? capacity * item_size : SIZE_MAX / 2);
  if (size_ > 0) std::memcpy(items, items_, size_ * item_size);
  if (owned_) ::operator delete(items_);
  items_ = items;
  capacity_ = static_cast<std::uint32_t>(capacity);
  owned_ = 1;
}

}  // namespace arcstep
