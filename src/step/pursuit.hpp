#pragma once

#include "step/tracking.hpp"

namespace arcstep {

/// When a runner at `speed` can first meet a target that is `gap` away and moves at `drift`.
[[nodiscard]] std::optional<double> interception_time(Vec3 gap, Vec3 drift, double speed);

/// `pursued`, in closed form, leaving out the limits on acceleration.
[[nodiscard]] PursuitStep pursued_freely(const Moving& from, const Moving& target, const Pursuit& pursuit, double dt);

}  // namespace arcstep
