#include <arcstep/input.hpp>

#include "step/numbers.hpp"

namespace arcstep {

Vec3 input_direction(const Input& input, Up up) {
  double right = input.right;
  double forward = input.forward;
  if (!(math::abs(right) + math::abs(forward) + math::abs(input.view_heading) < 1e100)) {
    if (!is_finite(Vec3{right, forward, input.view_heading})) return {};
    // Scaling a wild input down first keeps its square finite.
    const double scale = math::max(1, math::max(math::abs(right), math::abs(forward)));
    right /= scale;
    forward /= scale;
  }
  const double size = math::sqrt(right * right + forward * forward);
  const double dead_zone = math::max(input.dead_zone, 0);
  const double live = math::min(size, 1) - dead_zone;
  if (!(live > 0)) return {};

  const auto [sin, cos] = heading_sin_cos(input.view_heading);
  const double scale = live / ((1 - dead_zone) * size);
  return from_plan((cos * forward + sin * right) * scale, (sin * forward - cos * right) * scale, 0, up);
}

}  // namespace arcstep
