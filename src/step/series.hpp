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

/// (exp(-x) - 1 + x) / x^2, for `x` from 0 to `short_exponent`. It is a Chebyshev fit, good to 2e-16.
ARCSTEP_INLINE double decay_bend(double x) {
  constexpr std::array terms{0.4999999999999999,     -0.16666666666660665,  0.04166666666161997,
                             -0.008333333171552852,  0.0013888863390725463, -0.00019839083296020572,
                             2.4697325880702646e-05, -2.494479496230543e-06};
  return scalar::polynomial(x, terms);
}

namespace scalar {
#include "step/lane_series.inc"
}  // namespace scalar

using scalar::EvenSeries;
using scalar::mean_growth;

}  // namespace arcstep
