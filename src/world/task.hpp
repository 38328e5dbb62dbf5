#pragma once

// A move as a world holds it: an `Order` while it waits, and a `Task` once it has begun.

#include <arcstep/world.hpp>

#include "motion/script.hpp"

namespace arcstep {

struct Order {
  MoveId id = 0;
  Move move{};
  Box<MoveOptions> options{};  ///< Few moves have any, and they are larger than the move.
};

class Queue {
 public:
  [[nodiscard]] std::span<const Order> orders() const { return std::span(orders_).subspan(taken_); }
  [[nodiscard]] std::span<Order> orders() { return std::span(orders_).subspan(taken_); }

  void push(Order order) {
    if (taken_ > orders_.size() / 2) {
      orders_.erase(orders_.begin(), orders_.begin() + static_cast<std::ptrdiff_t>(taken_));
      taken_ = 0;
    }
    orders_.push_back(std::move(order));
  }

  Order pop() { return std::move(orders_[taken_++]); }

 private:
  std::vector<Order> orders_;
  std::size_t taken_ = 0;
};

/// A point on or near a target.
struct Aim {
  Target target{};
  Vec3 offset{};
  OffsetSpace offset_space = OffsetSpace::world;

  template <class Aiming>
  [[nodiscard]] static Aim of(const Aiming& move) {
    return {move.target, move.offset, move.offset_space};
  }

  [[nodiscard]] bool turns_with_target() const { return offset_space == OffsetSpace::target && offset != Vec3{}; }

  /// The point, for a target that is at `position` and has `heading`.
  [[nodiscard]] Vec3 goal(Vec3 position, double heading, Up up) const {
    return position + (turns_with_target() ? rotate(heading_rotation(heading, up), offset) : offset);
  }
};

/// What a `Chase`, a `Damp` or a `Spring` asks for.
struct Tracking {
  Aim aim{};
  double rate = 1;  ///< A damp's, or a spring's angular frequency.
  double damping_ratio = 1;
  std::optional<double> within{};
  bool lead = false;
  bool fly = true;

  /// Nothing for any other move.
  [[nodiscard]] static std::optional<Tracking> of(const Move& move);
};

[[nodiscard]] constexpr bool is_tracking(MoveKind kind) {
  return kind == MoveKind::chase || kind == MoveKind::damp || kind == MoveKind::spring;
}

/// The rest of a move, apart from any actor. Rest itself is a task with no id.
struct Task {
  MoveId id = 0;
  MoveKind kind = MoveKind::none;
  double time_done = 0, distance_done = 0;  ///< Before the script starts.
  Script script{};
  std::optional<Tracking> tracking{};
  std::optional<LookAt> look{};
  std::optional<Navigate> errand{};  ///< What its route was found for.
};

/// What `World::suspend` sets aside.
struct Aside {
  Task task{};
  Queue queue{};
};

/// Null unless it tracks.
[[nodiscard]] inline const Target* target_of(const Move& move) {
  if (const auto* chase = std::get_if<Chase>(&move)) return &chase->target;
  if (const auto* damp = std::get_if<Damp>(&move)) return &damp->target;
  const auto* spring = std::get_if<Spring>(&move);
  return spring != nullptr ? &spring->target : nullptr;
}

/// Calls `visit` with each `Target` that a move has.
template <class Visit>
void for_each_target(const Move& move, const MoveOptions* options, const Visit& visit) {
  if (const Target* target = target_of(move)) visit(*target);
  if (const auto* look = options != nullptr ? std::get_if<LookAt>(&options->facing) : nullptr) visit(look->target);
}

template <class Visit>
void for_each_target(const Order& order, const Visit& visit) {
  for_each_target(order.move, order.options ? &*order.options : nullptr, visit);
}

template <class Visit>
void for_each_target(const Task& task, const Visit& visit) {
  if (task.tracking) visit(task.tracking->aim.target);
  if (task.look) visit(task.look->target);
}

}  // namespace arcstep
