#include <arcstep/input.hpp>

#include "math/vector.hpp"

namespace arcstep {

Vec3 input_direction(const Input& input, Up up) {
  if (!std::isfinite(input.right) || !std::isfinite(input.forward) || !std::isfinite(input.view_heading)) return {};
  // Scaling a wild input down first keeps its square finite.
  const double scale = math::max(1, math::max(math::abs(input.right), math::abs(input.forward)));
  const double right = input.right / scale;
  const double forward = input.forward / scale;
  const double size = math::sqrt(right * right + forward * forward);
  const double dead_zone = math::max(input.dead_zone, 0);
  const double live = math::min(size, 1) - dead_zone;
  if (!(live > 0)) return {};

  const Vec3 ahead = heading_direction(input.view_heading, up);
  return (ahead * forward + cross(ahead, up_axis(up)) * right) * (live / (1 - dead_zone) / size);
}

}  // namespace arcstep
