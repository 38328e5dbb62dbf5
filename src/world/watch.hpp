#pragma once

#include <arcstep/actor.hpp>
#include <span>
#include <vector>

#include "motion/piece.hpp"

namespace arcstep {

/// Where a target was at one instant.
struct Knot {
  double time = 0;
  Vec3 position{};
  double heading = 0;

  /// Bit for bit, since a hash tells 0 from -0.
  friend bool operator==(const Knot& a, const Knot& b) {
    using Bits = std::array<std::uint64_t, 5>;
    return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b);
  }
};

struct Sighting : Knot {
  Vec3 velocity{};  ///< In world time.

  /// Where it would be at another time if it kept its velocity.
  [[nodiscard]] Knot coasted_to(double then) const { return {then, position + velocity * (then - time), heading}; }
};

/// A target's way through a frame, straight from knot to knot.
struct Trail {
  Knot first{};
  std::span<const Knot> between{};
  Knot last{};
  Vec3 lag{};  ///< How far the follower's idea of the target is from `first`. It fades out over the frame.
};

/// A copy of what a target's plan now does, so that a frame need not visit the actor.
struct WatchedPiece {
  Piece piece;
  double epoch = 0;
};

/// Records the trail of an actor that others track or look at, or are going to.
struct Watch {
  /// A frame with more events than this sees the rest as one straight piece.
  static constexpr std::size_t most_knots = 65'536;

  Actor actor{};
  std::uint32_t users = 0;
  std::uint32_t breaks = 0;  ///< Counts its teleports.
  bool closed = true;        ///< `last` is the end of the present frame.
  bool overruled = true;     ///< Something has moved or turned it since `last`.
  bool jumped = false;       ///< That was a teleport.
  bool has_piece = false;    ///< Its `WatchedPiece` is up to date.
  Sighting first{}, last{};
  std::vector<Knot> between{};

  void add(const Knot& knot) {
    const Knot& before = between.empty() ? static_cast<const Knot&>(first) : between.back();
    const bool same = before.time == knot.time && before.heading == knot.heading;
    if (!same && between.size() < most_knots) between.push_back(knot);
  }

  void close(const Sighting& now) {
    last = now;
    closed = true;
  }

  /// Bends the trail to end on `now`, where the game has since put the actor. A teleport moves all of it.
  void amend(const Sighting& now) {
    const Vec3 push = now.position - last.position;
    for (Knot& knot : between) {
      knot.position = knot.position + push * (jumped ? 1 : (knot.time - first.time) / (last.time - first.time));
    }
    if (jumped) first.position = first.position + push;
    last = now;
  }
};

}  // namespace arcstep
