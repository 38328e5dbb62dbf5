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

/// (exp(-x) - 1 + x) / x^2, for `x` from 0 to `short_exponent`. It is a Chebyshev fit, good to 2e-16.
ARCSTEP_INLINE double decay_bend(double x) {
  constexpr std::array terms{0.4999999999999999,     -0.16666666666660665,  0.04166666666161997,
                             -0.008333333171552852,  0.0013888863390725463, -0.00019839083296020572,
                             2.4697325880702646e-05, -2.494479496230543e-06};
  return scalar::polynomial(x, terms);
}

/// With q = x^2, these are cosh(x) - 1 and sinh(x) / x. With q = -x^2, they are cos(x) - 1 and sin(x) / x.
/// Three terms serve for sizes of q up to 0.001, six up to 0.2, and ten up to 2.5.
template <std::size_t Terms>
struct EvenSeries {
  double cos_less_one_over_q, cos_less_one, sin_over_x;

  ARCSTEP_INLINE explicit EvenSeries(double q) {
    static constexpr auto terms = side_by_side(inverse_factorials<Terms>(2, 2), inverse_factorials<Terms>(3, 2));
    auto [cosine, sine] = scalar::polynomials(q, terms);
    cos_less_one_over_q = cosine;
    cos_less_one = q * cosine;
    sin_over_x = 1 + q * sine;
  }
};

}  // namespace arcstep
