#pragma once

// A frame is short, so its exponentials and sines have small arguments. Their series need no reduction,
// no division and no call, and they keep their digits down to zero.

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

inline constexpr double short_exponent = 0.25;

/// (exp(x) - 1) / x. Twelve terms serve for sizes up to `short_exponent`, and eight up to 0.04.
template <std::size_t Terms = 12>
ARCSTEP_INLINE double mean_growth(double x) {
  constexpr auto terms = inverse_factorials<Terms>(1, 1);
  return scalar::polynomial(x, terms);
}

/// With q = x^2, these are cosh(x) - 1 and sinh(x) / x. With q = -x^2, they are cos(x) - 1 and sin(x) / x.
/// Three terms serve for sizes of q up to 0.001, six up to 0.2, and ten up to 2.5.
template <std::size_t Terms>
struct EvenSeries {
  double cos_less_one_over_q, cos_less_one, sin_over_x;

  ARCSTEP_INLINE explicit EvenSeries(double q) {
    constexpr auto cosine = inverse_factorials<Terms>(2, 2);
    constexpr auto sine = inverse_factorials<Terms>(3, 2);
    cos_less_one_over_q = scalar::polynomial(q, cosine);
    cos_less_one = q * cos_less_one_over_q;
    sin_over_x = 1 + q * scalar::polynomial(q, sine);
  }
};

}  // namespace arcstep
