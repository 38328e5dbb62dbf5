#pragma once

// `atan2` is the angle of the nearest of a few spokes, plus the small one from there.

#include "math/scalar.hpp"

namespace arcstep {

/// A direction whose products with a number are exact, and its angle with twice the precision of a double.
template <class Lane>
struct Spoke {
  Lane x, y;
  Lane head, tail;
};

inline constexpr std::array<Spoke<double>, 9> spokes{{
    {1, 0, 0, 0},
    {1, 0.5, 0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
    {1, 1, 0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
    {0.5, 1, 0x1.1b6e192ebbe44p+0, 0x1.b1b466a88828ep-54},
    {0, 1, 0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54},
    {-0.5, 1, 0x1.0468a8ace4df6p+1, 0x1.0620bf7406affp-55},
    {-1, 1, 0x1.2d97c7f3321d2p+1, 0x1.a79394c9e8a0ap-54},
    {-1, 0.5, 0x1.56c6e7397f5aep+1, 0x1.660b64ece6f4bp-53},
    {-1, 0, 0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53},
}};

/// The top bits of a size rise by this much when it doubles, so they are its logarithm to within 0.09 octaves.
inline constexpr int octave = 1 << 20;

inline int rough_log(double x) { return static_cast<int>(math::bits_of(x) >> 32 & 0x7fffffff); }

/// A spoke from which the slope to (x, |y|) is at most 0.276. Directions come in no order that a branch
/// could learn, so it takes none.
inline const Spoke<double>& spoke_near(double y, double x) {
  const int steepness = rough_log(y) - rough_log(x);
  const int from_upright = int{steepness < -octave * 19 / 10} + int{steepness < -octave / 2} +
                           int{steepness < octave / 2} + int{steepness < octave * 19 / 10};
  const int index = 4 + from_upright * (2 * int{std::signbit(x)} - 1);
  return spokes[static_cast<std::size_t>(index)];
}

namespace scalar {
#include "math/lane_atan.inc"
}  // namespace scalar

}  // namespace arcstep
