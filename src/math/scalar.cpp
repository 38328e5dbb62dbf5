#include "math/scalar.hpp"

#include <bit>
#include <cstdint>

namespace arcstep::math {
namespace {

/// A constant with twice the precision of a double.
struct Split {
  double head, tail;
};

/// The head has 32 bits, so that its product with an exponent is exact.
constexpr Split ln2{0x1.62e42feep-1, 0x1.a39ef35793c76p-33};

/// atan(k / 8). The entry for 1 is not used.
constexpr std::array<Split, 9> atan_of_eighths{{
    {0, 0},
    {0, 0},
    {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
    {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
    {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
    {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
    {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
    {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
    {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
}};

/// 1/3, 1/5, 1/7 ...: the series of atan in -x^2, and of atanh in x^2.
constexpr std::array<double, 10> odd_reciprocals{1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9,  1.0 / 11,
                                                 1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21};

/// exp(x) - 1 for sizes up to ln(2) / 2.
double expm1_near_zero(double x) {
  constexpr std::array<double, 12> terms{1.0 / 2,       1.0 / 6,        1.0 / 24,        1.0 / 120,
                                         1.0 / 720,     1.0 / 5040,     1.0 / 40320,     1.0 / 362880,
                                         1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800};
  return x + x * x * scalar::polynomial(x, terms);
}

double power_of_two(int exponent) { return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52); }

}  // namespace

SinCos<double> sin_cos(double angle) {
  if (abs(angle) < 0.78) return scalar::sin_cos_near_zero(angle, 0.0);
  return scalar::lane_sin_cos(abs(angle) > max_exact_angle ? wrap(angle) : angle);
}

// With t the smaller size over the larger and c the eighth nearest to it,
// atan(t) = atan(c) + atan((t - c) / (1 + t c)), and the second angle is small enough for its series.
double atan2(double y, double x) {
  const double larger = max(abs(x), abs(y));
  if (larger == 0) return 0;
  const double t = min(abs(x), abs(y)) / larger;
  if (std::isnan(t)) return t;
  const int nearest = (static_cast<int>(t * 16) + 1) / 2;
  const int eighths = nearest * static_cast<int>(nearest > 1);  // Taking away 1/8 would cancel digits.
  const double c = eighths * 0.125;
  const double r = (t - c) / (1 + t * c);
  const Split base = atan_of_eighths[static_cast<std::size_t>(eighths)];
  const double small = r + (base.tail - r * r * r * scalar::polynomial(-r * r, odd_reciprocals));

  // Unfold the octant from a table, since directions come in no order that a branch could learn.
  constexpr std::array<double, 4> eighth_turns{0, 2, 4, 2};
  constexpr std::array<double, 4> signs{1, -1, -1, 1};
  const std::size_t octant = static_cast<std::size_t>(abs(y) > abs(x)) + 2 * static_cast<std::size_t>(x < 0);
  const Split eighth = atan_of_eighths[8];
  const double whole = eighth_turns[octant];
  const double angle = whole * eighth.head + (signs[octant] * (base.head + small) + whole * eighth.tail);
  return std::copysign(angle, y + 0.0);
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
  if (!(x > 0)) return -unlimited;
  if (x == unlimited) return x;
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < 0.7071067811865476) {
    mantissa *= 2;
    --exponent;
  }
  const double f = mantissa - 1;
  const double s = f / (2 + f);
  const double correction = s * (f - 2 * s * s * scalar::polynomial(s * s, odd_reciprocals));
  return exponent * ln2.head + (f - (correction - exponent * ln2.tail));
}

}  // namespace arcstep::math
