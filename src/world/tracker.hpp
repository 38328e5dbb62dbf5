#pragma once

// The moves and the facing that react to a target, and so go step by step.

#include "step/tracking.hpp"
#include "world/mover.hpp"
#include "world/watch.hpp"

namespace arcstep {

/// A running `Chase`, `Damp` or `Spring`. The body is the start of its actor's script, at `time`.
struct Tracker {
  Tracking tracking{};
  double time = 0;
  double turn_rate = 0;        ///< In its last step, on the actor's own clock.
  std::optional<Knot> seen{};  ///< The target at the end of that step.
  std::uint32_t seen_breaks = 0;
  std::uint32_t slot = 0;
  std::uint32_t watch = no_index;  ///< The target's; none for a point.
  std::uint32_t frame = 0;         ///< The last one that it has been through.
  bool guesses = false;            ///< Its target's trail is not known in time, as in a cycle.

  /// Takes the body along `trail`. True if it arrived, which it did at `time`.
  bool follow(Mover& mover, const Trail& trail);

  /// Takes note of the target as it is at `time`. True if it has arrived already.
  bool open(Mover& mover, const Sighting& target);

  /// The velocity at `time`, which for some moves follows from where the target is.
  [[nodiscard]] Vec3 velocity(const Mover& mover, const Body& body, const Sighting& target) const;

  /// The way from the body to its goal.
  [[nodiscard]] Vec3 gap(Vec3 position, const Knot& target, Up up) const;

 private:
  bool step(Mover& mover, Moving goal, double until);
};

/// How far a tracker has come: all that its steps change.
struct Progress {
  Body body;
  double distance, time, turn_rate;
  std::optional<Knot> seen;
};

/// A `LookAt`. Its attitude stands in for that of the actor's plan.
struct Gaze {
  LookAt look{};
  Attitude attitude{};
  double time = 0;
  double turn_rate = 0;  ///< In its last step, on the actor's own clock.
  std::uint32_t slot = 0;
  std::uint32_t watch = no_index;
  std::uint32_t frame = 0;

  /// Turns a body that is at `eye` toward `target`, up to the time of that.
  void turn(const Mover& mover, Vec3 eye, const Knot& target);
};

}  // namespace arcstep
