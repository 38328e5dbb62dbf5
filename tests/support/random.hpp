#pragma once

#include <arcstep/math.hpp>
#include <cstdint>

namespace arcstep::test {

/// Seeded random input that is the same on every platform and under any compiler flags, which the
/// standard distributions are not. The generator is SplitMix64.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  /// From 0 to below `count`.
  int below(int count) { return static_cast<int>(bits() % static_cast<std::uint64_t>(count)); }
  bool one_in(int count) { return below(count) == 0; }

  double between(double low, double high) {
    // Each step is volatile, so that none is fused with another or reordered.
    const volatile double share = static_cast<double>(bits() >> 11) * 0x1p-53;
    const volatile double part = (high - low) * share;
    const volatile double sum = low + part;
    return sum;
  }

  /// Each coordinate is within `reach` of zero.
  Vec3 point(double reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
  Vec3 ground_point(double reach) { return {between(-reach, reach), 0, between(-reach, reach)}; }

 private:
  std::uint64_t state_;
};

}  // namespace arcstep::test
