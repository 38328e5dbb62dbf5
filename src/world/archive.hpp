#pragma once

#include <arcstep/result.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "math/vector.hpp"

namespace arcstep {

/// FNV-1a, continued from `hash`. It is the checksum of stored data and the state hash.
[[nodiscard]] std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t hash = 0xcbf29ce484222325);

/// Writes values or reads them, so that one function states each layout for both.
///
/// A whole number takes 7 bits a byte, lowest first, with the top bit set on all bytes but the last. A double
/// takes a byte that counts those that follow, then its IEEE 754 bytes from the highest down to the last that is
/// not zero. Stored data is a 4-byte tag, a version, the values, and 8 bytes of checksum, lowest first.
class Archive {
 public:
  /// For writing.
  Archive() = default;

  /// For reading what `sealed` made, once its frame has been checked. `field` names the bytes in an error.
  [[nodiscard]] static Result<Archive> open(std::span<const std::byte> bytes, std::string_view tag, const char* field);
  [[nodiscard]] std::vector<std::byte> sealed(std::string_view tag) const;

  /// Adds what has been written to a hash, and forgets it.
  void drain_into(std::uint64_t& hash);

  [[nodiscard]] bool reads() const { return reads_; }
  /// Once a read has gone wrong, the rest give zeros.
  [[nodiscard]] bool ok() const { return ok_; }
  [[nodiscard]] std::size_t bytes_left() const { return input_.size(); }
  void require(bool condition) { ok_ = ok_ && condition; }

  void operator()(std::uint64_t& value);
  void operator()(std::uint32_t& value);
  void operator()(double& value);
  void operator()(bool& value) { value = flag(value); }
  void operator()(Vec3& value);
  void operator()(Quat& value);

  /// These return the value that was written or read.
  bool flag(bool value) { return below(value ? 1 : 0, 2) != 0; }
  std::size_t below(std::size_t value, std::size_t bound);
  /// The number of things that follow, each of which takes at least a byte.
  std::size_t count(std::size_t value) { return below(value, reads_ ? input_.size() : SIZE_MAX); }

  template <class Enum>
  void choice(Enum& value, Enum last) {
    value = static_cast<Enum>(below(static_cast<std::size_t>(value), static_cast<std::size_t>(last) + 1));
  }

  /// Whether `value` is there. When reading, it is made or emptied to match.
  template <class T>
  bool present(std::optional<T>& value) {
    if (!flag(value.has_value()))
      value.reset();
    else if (!value)
      value.emplace();
    return value.has_value();
  }

  template <class T>
  void operator()(std::optional<T>& value) {
    if (present(value)) (*this)(*value);
  }

  /// Reading adds one item at a time, so a count that is a lie allocates nothing.
  template <class Items, class Transfer>
  void list(Items& items, const Transfer& transfer) {
    const std::size_t size = count(items.size());
    for (std::size_t i = 0; i < size && ok_; ++i) {
      if (reads_) items.push_back({});
      transfer(items[i]);
    }
  }

 private:
  void byte(std::uint8_t& value);

  std::vector<std::byte> output_;
  std::span<const std::byte> input_;
  bool reads_ = false;
  bool ok_ = true;
};

}  // namespace arcstep
