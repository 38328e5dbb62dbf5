// The WebAssembly module's heap. The C library's would be a twenty-fifth of the download.
//
// A small block that is freed waits in a list for its size. Large ones are kept in address order, so that
// neighbours merge, and a request takes the first that fits.

#include <cstdint>
#include <cstdlib>
#include <new>

extern "C" char __heap_base;

namespace {

constexpr std::size_t grain = 16;
constexpr std::size_t largest_small = 2048;
constexpr std::size_t page = 65536;

/// It begins one word before a multiple of `grain`. While it is in use, `next` is the first word of the contents.
struct Block {
  std::size_t size;
  Block* next;

  Block* after(std::size_t bytes) { return reinterpret_cast<Block*>(reinterpret_cast<char*>(this) + bytes); }
};

Block* small[largest_small / grain + 1];
Block* large;
Block* top = reinterpret_cast<Block*>(&__heap_base + grain - sizeof(std::size_t));  ///< All from here on is free.

Block* take_large(std::size_t size) {
  for (Block** link = &large; *link != nullptr; link = &(*link)->next) {
    Block* block = *link;
    if (block->size < size) continue;
    *link = block->next;
    if (block->size > size) *(*link = block->after(size)) = {block->size - size, block->next};
    return block;
  }
  return nullptr;
}

Block* take_top(std::size_t size) {
  const std::size_t pages = __builtin_wasm_memory_size(0);
  const auto wanted =
      static_cast<std::size_t>((std::uint64_t{reinterpret_cast<std::uintptr_t>(top)} + size) / page + 1);
  // Growing is slow, so it asks for more than it needs while there is more to be had.
  const auto grow = [](std::size_t by) { return __builtin_wasm_memory_grow(0, by) != SIZE_MAX; };
  if (wanted > pages && !grow(wanted - pages + pages / 8) && !grow(wanted - pages)) return nullptr;
  Block* block = top;
  top = top->after(size);
  return block;
}

void free_large(Block* block) {
  Block** link = &large;
  while (*link != nullptr && (*link)->after((*link)->size) < block) link = &(*link)->next;
  Block* next = *link;
  if (next != nullptr && next < block) {
    next->size += block->size;
    block = next;
    next = block->next;
  }
  if (next == block->after(block->size)) {
    block->size += next->size;
    next = next->next;
  }
  block->next = next;
  *link = block;
  if (block->after(block->size) == top) {
    top = block;
    *link = nullptr;
  }
}

}  // namespace

extern "C" void* arcstep_allocate(std::size_t bytes) {
  if (bytes > SIZE_MAX / 2) return nullptr;
  const std::size_t size = (bytes + sizeof(std::size_t) + grain - 1) / grain * grain;
  Block* block = size <= largest_small ? small[size / grain] : nullptr;
  if (block != nullptr) small[size / grain] = block->next;
  if (block == nullptr) block = take_large(size);
  if (block == nullptr) block = take_top(size);
  if (block == nullptr) return nullptr;
  block->size = size;
  return &block->next;
}

extern "C" void arcstep_free(void* contents) {
  if (contents == nullptr) return;
  auto* block = reinterpret_cast<Block*>(static_cast<char*>(contents) - sizeof(std::size_t));
  if (block->size > largest_small) return free_large(block);
  block->next = small[block->size / grain];
  small[block->size / grain] = block;
}

void* operator new(std::size_t bytes) {
  void* contents = arcstep_allocate(bytes);
  if (contents == nullptr) __builtin_trap();
  return contents;
}

// The word before an aligned object points to the allocation that it is in.
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  const auto align = static_cast<std::size_t>(alignment);
  void* whole = operator new(bytes + align);
  auto** contents = reinterpret_cast<void**>((reinterpret_cast<std::uintptr_t>(whole) + align) / align * align);
  contents[-1] = whole;
  return static_cast<void*>(contents);
}

void operator delete(void* contents) noexcept { arcstep_free(contents); }
void operator delete(void* contents, std::align_val_t) noexcept {
  if (contents != nullptr) arcstep_free(static_cast<void**>(contents)[-1]);
}
