#pragma once

#include "math/scalar.hpp"

namespace arcstep {

/// Where the continuous `f` crosses zero, given f(low) > 0 >= f(high). The answer is on the side where
/// `f` is not above zero. False position with the Illinois rule, and a halving whenever that stalls.
template <class Function>
double find_root(const Function& f, double low, double f_low, double high, double f_high) {
  int last_side = 0;
  for (int step = 0; step < 200 && f_high < 0; ++step) {
    double x = low + (high - low) * (f_low / (f_low - f_high));
    if (step % 4 == 3 || !(x > low && x < high)) x = low + (high - low) / 2;
    if (!(x > low && x < high) || high - low <= 1e-15 * math::abs(high)) break;
    const double f_x = f(x);
    if (f_x > 0) {
      if (last_side > 0) f_high /= 2;
      low = x;
      f_low = f_x;
      last_side = 1;
    } else {
      if (last_side < 0) f_low /= 2;
      high = x;
      f_high = f_x;
      last_side = -1;
    }
  }
  return high;
}

}  // namespace arcstep
