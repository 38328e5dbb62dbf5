#pragma once

// Speed along a `Line` or a `Track`, planned one leg at a time so that no actor stores a profile.

#include "motion/script.hpp"
#include "path/path_data.hpp"

namespace arcstep {

/// A stretch of one curve at one acceleration.
struct Leg {
  double start = 0, end = unlimited;  ///< Seconds.
  double from = 0, to = unlimited;    ///< The curve's parameter.
  double speed = 1, end_speed = 1;    ///< Of that parameter.

  [[nodiscard]] static Leg steady(double start, double from, double to, double speed) {
    return {start, start + (to > from ? (to - from) / speed : 0), from, to, speed, speed};
  }

  [[nodiscard]] double acceleration() const {
    return speed == end_speed || !(end > start) ? 0 : (end_speed - speed) / (end - start);
  }
  [[nodiscard]] double elapsed(double time) const { return math::clamp(time - start, 0, end - start); }
  [[nodiscard]] double speed_at(double time) const { return speed + acceleration() * elapsed(time); }
  [[nodiscard]] double parameter_at(double time) const;
  /// When the parameter reaches `parameter`, which is at most `to`.
  [[nodiscard]] double time_of(double parameter) const;
};

namespace scalar {
#include "motion/lane_leg.inc"
}  // namespace scalar

inline double Leg::parameter_at(double time) const {
  return math::min(to, scalar::leg_parameter(from, speed, acceleration(), elapsed(time)));
}

/// A segment has at most three legs, in this order.
enum class Phase : std::uint8_t { approach, cruise, brake };

/// Stands for the straight piece that leads to a `Line`'s goal or to a `Track`'s entry.
inline constexpr std::uint32_t lead_in = UINT32_MAX;

[[nodiscard]] inline Segment lead_in_of(const Script& script) {
  const auto* track = script.as<course::Track>();
  return line_segment(script.position, track != nullptr ? track->entry : script.as<course::Line>()->goal);
}

/// Replaces `leg` by the one that follows it on `segment`, which is `length` long, and moves `phase` on.
void pace_next_leg(const Script& script, std::uint32_t segment, double length, Leg& leg, Phase& phase);

}  // namespace arcstep
