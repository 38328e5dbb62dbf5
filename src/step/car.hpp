#pragma once

#include "step/numbers.hpp"
#include "step/pace.hpp"

namespace arcstep {

/// Whether the arguments of a car's frame are in range and leave anything to do.
inline bool can_drive(const Car& car, const CarOptions& options, double dt) {
  return can_step(options.pace, dt) && options.turn_radius > 0 && options.wheelbase >= 0 &&
         is_finite(car.heading + car.speed + options.turn_radius + options.wheelbase);
}

/// `car` after it has rolled `distance`, which may be negative, while its heading changed evenly by `turn`.
[[nodiscard]] Car rolled(Car car, double distance, double turn, Up up);

}  // namespace arcstep
