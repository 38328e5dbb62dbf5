#pragma once

#include "world/stage.hpp"

namespace arcstep {

enum class Visiting : bool { to_read, to_change };

/// Visits actors a few at a time, the last of them when it is destroyed. One that a frame needs has long left the
/// cache, and so have its path and the segments of that: asking for each of these for all lets the waits overlap.
template <class Visit>
class Batch {
 public:
  Batch(const Stage& stage, Visiting purpose, Visit visit) : stage_(stage), purpose_(purpose), visit_(visit) {}
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch() { flush(); }

  void add(std::uint32_t slot) {
    stage_.cast.prefetch(slot);
    slots_[size_++] = slot;
    if (size_ == slots_.size()) flush();
  }

 private:
  void flush() {
    const auto slots = std::span(slots_).first(size_);
    for (const std::uint32_t slot : slots) stage_.cast[slot].plan.prefetch_path();
    for (const std::uint32_t slot : slots) {
      stage_.cast[slot].plan.prefetch_segments();
      if (purpose_ == Visiting::to_change) stage_.bulk.prefetch(slot);
    }
    for (const std::uint32_t slot : slots) visit_(slot);
    size_ = 0;
  }

  const Stage& stage_;
  Visiting purpose_;
  Visit visit_;
  std::array<std::uint32_t, 16> slots_{};
  std::size_t size_ = 0;
};

}  // namespace arcstep
