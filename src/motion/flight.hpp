#pragma once

// The courses that are a few parabolas end to end: `Glide`, `Leap` and `Flight`.

#include "motion/script.hpp"

namespace arcstep {

struct FreeState {
  Vec3 position;
  Vec3 velocity;
  Vec3 acceleration;
  double until = unlimited;  ///< When the next parabola takes over.
};

[[nodiscard]] inline bool is_airborne(const Script& script) {
  return script.as<course::Leap>() != nullptr || script.as<course::Flight>() != nullptr;
}

[[nodiscard]] inline bool is_free(const Script& script) {
  return script.as<course::Glide>() != nullptr || is_airborne(script);
}

/// Whether its velocity along the ground takes time to change.
[[nodiscard]] inline bool veers(const Script& script) {
  const auto* flight = script.as<course::Flight>();
  return flight != nullptr ? flight->steered : script.as<course::Glide>() != nullptr && script.caps.eases();
}

/// The velocity with which it sets out, if it does not veer.
[[nodiscard]] inline Vec3 first_velocity(const Script& script) {
  const auto* glide = script.as<course::Glide>();
  return glide != nullptr ? glide->wanted * script.caps.speed : script.velocity;
}

/// The state `time` seconds into a script. A course of any other kind stands still.
[[nodiscard]] FreeState free_state(const Script& script, double time);

/// The distance covered in the first `time` seconds, which are finite.
[[nodiscard]] double free_distance(const Script& script, double time);

/// When a `Leap` or a `Flight` stops rising; 0 if it starts on the way down.
[[nodiscard]] double apex_time(const Script& script);

/// When a `Flight` comes down to its floor: `unlimited` if it has none, and nothing if it never does.
[[nodiscard]] std::optional<double> landing_time(const Script& script);

/// How long a body that rises at `rising` takes to come down through `drop` below where it is now.
[[nodiscard]] std::optional<double> fall_time(double rising, double drop, double gravity, double fall_gravity);

/// The time in the air of a valid jump.
[[nodiscard]] Result<double> jump_seconds(Vec3 from, const Jump& jump, double gravity, Up up);

/// The velocity with which a `Leap` reaches its goal on time.
[[nodiscard]] Vec3 leap_velocity(const Script& script, Vec3 goal);

}  // namespace arcstep
