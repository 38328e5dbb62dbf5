#pragma once

// A frame is short, so its exponentials and sines have small arguments. Their series need no reduction,
// no division and no call, and they keep their digits down to zero.

#include <utility>

#include "math/scalar.hpp"

namespace arcstep {

/// 1 / first!, 1 / (first + stride)! and so on.
template <std::size_t Count>
constexpr std::array<double, Count> inverse_factorials(int first, int stride) {
  std::array<double, Count> terms{};
  double factorial = 1;
  int n = 1;
  for (double& term : terms) {
    for (; n <= first; ++n) factorial *= n;
    term = 1 / factorial;
    first += stride;
  }
  return terms;
}

/// c[0] + c[1] x + c[2] x^2 + ..., summed in pairs (Estrin's scheme). One number at a time, what counts is the
/// length of the longest chain of operations, and this makes it the logarithm of the count.
template <std::size_t Count>
inline double paired_sum(double x, const std::array<double, Count>& c) {
  if constexpr (Count == 1) {
    return c[0];
  } else {
    const auto pair = [&](std::size_t i) { return i + 1 < Count ? c[i] + c[i + 1] * x : c[i]; };
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return paired_sum(x * x, std::array{pair(2 * I)...});
    }(std::make_index_sequence<(Count + 1) / 2>());
  }
}

inline constexpr double short_exponent = 0.25;

/// (exp(x) - 1) / x, for sizes up to `short_exponent`.
inline double mean_growth(double x) {
  constexpr auto terms = inverse_factorials<12>(1, 1);
  return paired_sum(x, terms);
}

/// With q = x^2, these are cosh(x) - 1 and sinh(x) / x. With q = -x^2, they are cos(x) - 1 and sin(x) / x.
/// Six terms serve for sizes of q up to 0.2, and ten up to 2.5.
template <std::size_t Terms>
struct EvenSeries {
  double cos_less_one, sin_over_x;

  explicit EvenSeries(double q) {
    constexpr auto cosine = inverse_factorials<Terms>(2, 2);
    constexpr auto sine = inverse_factorials<Terms>(3, 2);
    cos_less_one = q * paired_sum(q, cosine);
    sin_over_x = 1 + q * paired_sum(q, sine);
  }
};

}  // namespace arcstep
