#pragma once

#include <arcstep/math.hpp>

namespace arcstep {

/// Keys or a stick. For keys, pass -1, 0 or 1 on each axis.
struct Input {
  double right = 0;
  double forward = 0;
  double view_heading = 0;  ///< The heading that `forward` means, usually the camera's.
  double dead_zone = 0;     ///< Radius of the round zone that counts as rest; from 0 to below 1.
};

/// The level direction that `input` asks for, with a length from 0 to 1, so that diagonals are no
/// faster. The stick's length is capped at 1, then mapped from `dead_zone`..1 onto 0..1.
/// Input that is not finite gives zero.
[[nodiscard]] Vec3 input_direction(const Input& input, Up up = Up::y);

}  // namespace arcstep
