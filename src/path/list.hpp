#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <type_traits>

namespace arcstep {

/// The part of a `List` that is the same for every type.
class ListMemory {
 public:
  ListMemory() = default;
  ListMemory(const ListMemory&) = delete;
  ListMemory& operator=(const ListMemory&) = delete;
  ~ListMemory() {
    if (owned_) ::operator delete(items_);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  void pop_back() { --size_; }
  /// Keeps the first `count` items, and all of the memory.
  void truncate(std::size_t count) { size_ = static_cast<std::uint32_t>(count); }

 protected:
  void move_to_heap(std::size_t capacity, std::size_t item_size);

  void* items_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ : 31 = 0;
  std::uint32_t owned_ : 1 = 0;
};

/// Plain values side by side. It can begin in memory that it is lent, and allocates only if it outgrows that.
template <class T>
class List : public ListMemory {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  List() = default;
  List(const List&) = delete;
  List& operator=(const List& other) {
    if (this == &other) return *this;
    size_ = 0;
    reserve(other.size());
    for (const T& item : other) push_back(item);
    return *this;
  }
  ~List() = default;

  /// Gives a new list room for `count` items. Returns the end of that room.
  std::byte* borrow(std::byte* room, std::size_t count) {
    items_ = room;
    capacity_ = static_cast<std::uint32_t>(count);
    return room + count * sizeof(T);
  }

  void reserve(std::size_t count) {
    if (count > capacity_) move_to_heap(count, sizeof(T));
  }
  /// `item` must not be one of its own.
  void push_back(const T& item) {
    if (size_ == capacity_) [[unlikely]]
      move_to_heap(2 * size() + 1, sizeof(T));
    ::new (begin() + size_++) T(item);
  }

  [[nodiscard]] T* begin() { return static_cast<T*>(items_); }
  [[nodiscard]] T* end() { return begin() + size_; }
  [[nodiscard]] const T* begin() const { return static_cast<const T*>(items_); }
  [[nodiscard]] const T* end() const { return begin() + size_; }
  T& operator[](std::size_t index) { return std::span(*this)[index]; }
  const T& operator[](std::size_t index) const { return std::span(*this)[index]; }
  [[nodiscard]] T& back() { return (*this)[size_ - 1]; }
  [[nodiscard]] const T& back() const { return (*this)[size_ - 1]; }
};

}  // namespace arcstep
