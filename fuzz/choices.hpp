#pragma once

#include <array>
#include <cfloat>
#include <cstdint>
#include <cstring>

#include "fuzz.hpp"

namespace arcstep::fuzz {

/// A fuzzer's input, read as a run of choices. Once it is used up, each is the plainest one.
class Choices {
 public:
  explicit Choices(std::string_view input) : rest_(input) {}

  [[nodiscard]] bool used_up() const { return rest_.empty(); }

  template <class T>
  T raw() {
    T value{};
    const std::size_t size = rest_.copy(reinterpret_cast<char*>(&value), sizeof value);
    rest_.remove_prefix(size);
    return value;
  }

  /// From 0 to below `count`, which is at most 256.
  std::size_t below(std::size_t count) { return raw<std::uint8_t>() % count; }
  bool one_in(std::size_t count) { return below(count) == count - 1; }

  /// Mostly what a game would pass, often something awkward, and sometimes any bits at all.
  double number() {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    constexpr std::array awkward{-0.0, 5e-324, 1e-300, 1e-30,  1e-15, 1e-9,    -1e-9,     1e-5,       1e-3,    1 / 60.0,
                                 0.1,  pi / 2, pi,     2 * pi, 100.0, 1000.0,  1e6,       1e9,        -1e9,    1e12,
                                 1e30, -pi,    1.0001, 0.9999, nan,   DBL_MAX, unlimited, -unlimited, -DBL_MAX};
    const std::size_t choice = below(256);
    if (choice < 128) return static_cast<double>(choice % 32) / 4;
    if (choice < 192) return -static_cast<double>(choice % 32) / 4;
    return choice < 250 ? awkward[choice % awkward.size()] : raw<double>();
  }

 private:
  std::string_view rest_;
};

}  // namespace arcstep::fuzz
