#pragma once

#include "world/stage.hpp"

namespace arcstep {

enum class Visiting : std::uint8_t { to_read, to_change, to_replace };

/// Visits actors in the order given, each some way behind the last to be added, and the rest when it is destroyed.
/// One that a frame needs has long left the cache, and so have its path and the segments of that. These are asked
/// for in turn, and arrive while those before it are visited.
template <class Visit>
class Batch {
 public:
  Batch(const Stage& stage, Visiting purpose, Visit visit) : stage_(stage), purpose_(purpose), visit_(visit) {}
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch() {
    if (built_for_size || added_ == 0) return;
    for (std::size_t i = added_; i < added_ + burst + 3 * lag; ++i) move_on(i);
  }

  void add(std::uint32_t slot) {
    if (built_for_size) return visit_(slot);
    slots_[added_ % slots_.size()] = slot;
    move_on(added_++);
  }

 private:
  /// How many actors each of these is ahead of the next.
  static constexpr std::size_t lag = 2;
  /// Even a prefetch waits for its address to be translated. This many actors are first touched at once, so that those
  /// waits overlap.
  static constexpr std::size_t burst = 8;

  /// An index before the first wraps round, and so is not below `added_`.
  void move_on(std::size_t newest) {
    const auto slot = [&](std::size_t index) { return slots_[index % slots_.size()]; };
    if (newest % burst == burst - 1) {
      for (std::size_t i = newest + 1 - burst; i <= newest && i < added_; ++i) prefetch(stage_.cast[slot(i)].epoch);
    }
    if (const std::size_t i = newest - burst; i < added_) {
      stage_.cast.prefetch(slot(i));
      if (purpose_ != Visiting::to_read) stage_.bulk.prefetch(slot(i));
    }
    if (const std::size_t i = newest - burst - lag; i < added_) {
      const Mover& mover = stage_.cast[slot(i)];
      mover.plan.prefetch_path();
      if (purpose_ == Visiting::to_replace) mover.plan.prefetch_to_free();
      if (purpose_ != Visiting::to_read) {
        if (mover.extras) mover.extras->prefetch();
        stage_.bulk.prefetch_rows(slot(i));
      }
    }
    if (const std::size_t i = newest - burst - 2 * lag; i < added_) {
      const Mover& mover = stage_.cast[slot(i)];
      mover.plan.prefetch_segment();
      if (purpose_ == Visiting::to_change) mover.plan.prefetch_next_segment();
      if (purpose_ != Visiting::to_read && mover.tracks()) stage_.prefetch_tracker(mover);
    }
    if (const std::size_t i = newest - burst - 3 * lag; i < added_) visit_(slot(i));
  }

  const Stage& stage_;
  Visiting purpose_;
  Visit visit_;
  std::array<std::uint32_t, 32> slots_{};
  std::size_t added_ = 0;
};

}  // namespace arcstep
