#pragma once

#include "motion/plan.hpp"
#include "world/pool.hpp"
#include "world/task.hpp"

namespace arcstep {

inline constexpr double max_time_scale = 1000;

/// A slower clock stands still.
inline constexpr double min_time_scale = 1e-9;

/// What most actors of a large crowd do without.
struct Extras {
  Caps own_caps{};    ///< While its move has others.
  Navigate errand{};  ///< While it navigates.
  Box<Aside> aside{};
  /// What a queued move took over, if it began at the very end of a frame. Interrupted at that instant, it has not run.
  std::optional<Body> given{};
  std::uint32_t tracker = no_index, gaze = no_index, watch = no_index;  ///< Into the stage's pools.
  double height = 0;                                                    ///< While the game holds it.
  double radius = 0;
  Queue queue{};

  /// Asks for what every new move reads, which is why those fields come last.
  void prefetch() const { prefetch_bytes(&given, this + 1); }
};

/// All that a world knows of one actor. A frame reads it only when its plan takes a step.
struct Mover {
  double epoch = 0;  ///< The world time at which the plan starts.
  double time_scale = 1;
  double time_done = 0, distance_done = 0;  ///< Of the move, before the epoch.
  MoveId move = 0;
  std::uint64_t user_data = 0;
  Box<Extras> extras;
  std::uint32_t generation = 0;
  MoveKind kind = MoveKind::none;
  Forward forward = Forward::standard;
  bool alive : 1 = false;
  bool late : 1 = false;
  bool changed : 1 = false;  ///< It is on the list of changes.
  bool stacked : 1 = false;  ///< Its tracker waits for another.
  // Each of these says that a part of `extras` counts, so that a frame need not look there.
  bool overrides : 1 = false;
  bool holds_height : 1 = false;
  bool looks : 1 = false;
  bool watched : 1 = false;
  Plan plan;

  [[nodiscard]] bool tracks() const { return is_tracking(kind); }
  [[nodiscard]] Up up() const { return plan.script.up; }
  [[nodiscard]] double radius() const { return extras ? extras->radius : 0; }
  [[nodiscard]] std::span<const Order> queued() const {
    return extras ? extras->queue.orders() : std::span<const Order>();
  }
  [[nodiscard]] bool suspended() const { return extras && extras->aside; }

  [[nodiscard]] const Caps& own_caps() const { return overrides ? extras->own_caps : plan.script.caps; }
  /// Call it whenever the script's limits have changed.
  void set_own_caps(const Caps& caps) {
    overrides = caps != plan.script.caps;
    if (overrides) extras.made().own_caps = caps;
  }

  [[nodiscard]] double plan_time(double world) const { return math::max(0, world - epoch) * time_scale; }
  [[nodiscard]] double world_time(double seconds) const {
    if (time_scale == 1) return epoch + seconds;  // The same, without the wait for a division.
    return seconds > 0 ? epoch + seconds / time_scale : epoch;
  }
  /// When its plan takes its next step.
  [[nodiscard]] double due() const { return world_time(plan.next()); }

  /// What a push takes back of the way along `velocity` no longer counts as done.
  void lose_ground(Vec3 back, Vec3 velocity) {
    distance_done = math::max(0, distance_done - math::max(0, dot(back, velocity)) / math::max(norm(velocity), 1e-150));
  }

  /// A point of its plan, at the height that others see.
  [[nodiscard]] Vec3 shown(Vec3 point) const { return holds_height ? with_height(point, extras->height, up()) : point; }
  /// The same for a direction or a rate.
  [[nodiscard]] Vec3 shown_along(Vec3 way) const { return holds_height ? on_ground(way, up()) : way; }
};

}  // namespace arcstep
