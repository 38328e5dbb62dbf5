#pragma once

// Functions of one or two numbers that give the same bits on every platform. The C library's do not,
// so nothing in the library calls it for more than `sqrt` and exact operations.

#include <arcstep/math.hpp>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "math/inlining.hpp"
#include "math/pair.hpp"

namespace arcstep {

inline constexpr double tau = 2 * pi;

template <class Lane>
struct SinCos {
  Lane sin, cos;
};

/// Formulas for one number at a time. The SIMD frame compiles the same text for vectors.
namespace scalar {

constexpr double select(bool condition, double yes, double no) { return condition ? yes : no; }
inline double abs(double x) { return std::fabs(x); }
inline double sqrt(double x) { return std::sqrt(x); }
inline double copysign(double size, double sign) { return std::copysign(size, sign); }

#include "math/lane_math.inc"

}  // namespace scalar

namespace math {

using scalar::abs;
using scalar::sqrt;

// Compare and select, which every processor does alike; their own instructions differ on signed zero.
constexpr double min(double a, double b) { return b < a ? b : a; }
constexpr double max(double a, double b) { return a < b ? b : a; }
constexpr double clamp(double x, double low, double high) { return min(max(x, low), high); }
constexpr double square(double x) { return x * x; }

/// The sign, 11 bits of exponent and 52 of fraction. Sizes are in the same order as their bits, with NaN last.
constexpr std::uint64_t bits_of(double x) { return std::bit_cast<std::uint64_t>(x); }

/// `abs(x) < limit`, for a constant `limit` above 0. Comparing integers leaves the floating-point units free.
constexpr bool is_smaller(double x, double limit) { return (bits_of(x) << 1) < (bits_of(limit) << 1); }

/// The angles that `sin_cos` reduces exactly.
inline constexpr double max_exact_angle = 1e6;

/// Within 2 ulp up to `max_exact_angle`. A larger angle is wrapped first, and loses about its own last bit.
[[nodiscard]] SinCos<double> sin_cos(double angle);
[[nodiscard]] inline double sin(double angle) { return sin_cos(angle).sin; }
[[nodiscard]] inline double cos(double angle) { return sin_cos(angle).cos; }

/// Within 2 ulp for finite input. A zero has no sign here: `atan2(-0.0, -1)` is pi, and `atan2(0, 0)` is 0.
[[nodiscard]] double atan2(double y, double x);
/// Both clamp `x` to -1..1.
[[nodiscard]] double asin(double x);
[[nodiscard]] double acos(double x);

/// Within 2 ulp from -708 to 709; 0 below, and infinite above.
[[nodiscard]] double exp(double x);
/// `exp(x) - 1`, with no digits lost near 0.
[[nodiscard]] double expm1(double x);
/// Within 2 ulp for `x` above 0; minus infinity otherwise.
[[nodiscard]] double log(double x);

/// The same angle, above -pi and up to pi, so that an exact half turn goes toward larger headings.
[[nodiscard]] inline double wrap(double angle) { return abs(angle) < pi ? angle : wrap_angle(angle); }

}  // namespace math
}  // namespace arcstep
