#include "math/scalar.hpp"

#include <bit>
#include <cstdint>

#include "math/spokes.hpp"

namespace arcstep::math {
namespace {

/// A constant with twice the precision of a double.
struct Split {
  double head, tail;
};

/// The head has 32 bits, so that its product with an exponent is exact.
constexpr Split ln2{0x1.62e42feep-1, 0x1.a39ef35793c76p-33};

// The terms below are Chebyshev fits, each to what is left of its function after the first term of its series.

/// exp(x) - 1 for sizes up to ln(2) / 2.
ARCSTEP_INLINE double expm1_near_zero(double x) {
  constexpr std::array terms{0.5000000000000001,     0.16666666666666669,    0.041666666666624136,
                             0.008333333333330063,   0.001388888891720967,   0.00019841269863050506,
                             2.4801521302241082e-05, 2.7557268464831627e-06, 2.7620085455018414e-07,
                             2.510038319586702e-08};
  return x + x * x * scalar::polynomial(x, terms);
}

/// 2 atanh(x) / x - 2 for sizes up to 0.1716.
ARCSTEP_INLINE double atanh_excess(double x) {
  constexpr std::array terms{0.666666666666667,  0.3999999999989931,  0.2857142862606338, 0.22222211120449298,
                             0.1818289017031397, 0.15331686868638428, 0.14616878919029822};
  return x * x * scalar::polynomial(x * x, terms);
}

double power_of_two(int exponent) { return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52); }

}  // namespace

SinCos<double> sin_cos(double angle) {
  if (abs(angle) < 0.78) return scalar::sin_cos_near_zero(angle, 0.0);
  return scalar::lane_sin_cos(abs(angle) > max_exact_angle ? wrap(angle) : angle);
}

double atan2(double y, double x) {
  const double sign = y + 0.0;
  if (const double size = abs(x) + abs(y); !(size > 1e-200 && size < 1e200)) [[unlikely]] {
    if (size == 0) return 0;
    constexpr double largest = std::numeric_limits<double>::max();
    const double scale = size < 1 ? 0x1p600 : 0x1p-600;
    x = clamp(x, -largest, largest) * scale;
    y = clamp(y, -largest, largest) * scale;
  }
  return std::copysign(scalar::angle_by_spoke(spoke_near(y, x), abs(y), x), sign);
}

double asin(double x) {
  x = clamp(x, -1, 1);
  return atan2(x, sqrt((1 - x) * (1 + x)));
}

double acos(double x) {
  x = clamp(x, -1, 1);
  return atan2(sqrt((1 - x) * (1 + x)), x);
}

double exp(double x) {
  if (!(x >= -708)) return 0;
  if (x > 709) return unlimited;
  const double doublings = scalar::round_whole(x * (1 / (ln2.head + ln2.tail)));
  const double rest = (x - doublings * ln2.head) - doublings * ln2.tail;
  return (1 + expm1_near_zero(rest)) * power_of_two(static_cast<int>(doublings));
}

double expm1(double x) { return abs(x) < 0.34 ? expm1_near_zero(x) : exp(x) - 1; }

// With x = 2^e (1 + f) and s = f / (2 + f): log(1 + f) = 2 atanh(s), and 2 s = f - s f.
double log(double x) {
  int exponent = 0;
  if (!(x > 1e-300 && x < unlimited)) [[unlikely]] {
    if (!(x > 0)) return -unlimited;
    if (x == unlimited) return x;
    x *= 0x1p64;
    exponent = -64;
  }
  // Counting the doublings from the root of a half leaves 1 + f between that and the root of 2.
  const auto bits = std::bit_cast<std::int64_t>(x);
  const std::int64_t doublings = (bits - std::bit_cast<std::int64_t>(0.7071067811865476)) >> 52;
  exponent += static_cast<int>(doublings);
  const double f = std::bit_cast<double>(bits - (doublings << 52)) - 1;
  const double s = f / (2 + f);
  return exponent * ln2.head + (f - (s * (f - atanh_excess(s)) - exponent * ln2.tail));
}

}  // namespace arcstep::math
