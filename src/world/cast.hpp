#pragma once

#include <array>

#include "world/group.hpp"
#include "world/mover.hpp"

namespace arcstep {

/// The actors of a world by slot, and when each is next due. A `Mover` never changes its address.
class Cast {
 public:
  Mover& operator[](std::uint32_t slot) { return chunks_[slot / group_size]->movers[slot % group_size]; }
  const Mover& operator[](std::uint32_t slot) const { return chunks_[slot / group_size]->movers[slot % group_size]; }

  /// Above every slot that was ever used.
  [[nodiscard]] std::uint32_t slots() const { return slots_; }
  [[nodiscard]] std::size_t size() const { return slots_ - free_.size(); }
  [[nodiscard]] Actor handle(std::uint32_t slot) const { return {slot, (*this)[slot].generation}; }
  [[nodiscard]] bool contains(Actor actor) const {
    return actor.index < slots_ && (*this)[actor.index].alive && (*this)[actor.index].generation == actor.generation;
  }

  void reserve(std::size_t count);
  /// The slot of a new actor, with a new generation.
  std::uint32_t add();
  /// Frees a slot. The last one freed is the first to be used again.
  void remove(std::uint32_t slot);
  [[nodiscard]] std::span<const std::uint32_t> free_slots() const { return free_; }

  void schedule(std::uint32_t slot, double due) {
    chunks_[slot / group_size]->due[slot % group_size] = due;
    double& earliest = earliest_[slot / group_size];
    earliest = math::min(earliest, due);
  }

  /// A bit for each actor of `group` that is due by `time`. Each of them must be scheduled again.
  std::uint64_t take_due(std::size_t group, double time) { return earliest_[group] <= time ? scan(group, time) : 0; }

  /// Asks for an actor to be brought into the cache.
  void prefetch(std::uint32_t slot) const { arcstep::prefetch((*this)[slot]); }

 private:
  struct Chunk {
    std::array<double, group_size> due;
    std::array<Mover, group_size> movers;

    Chunk() { due.fill(unlimited); }
  };

  std::uint64_t scan(std::size_t group, double time);

  std::vector<Box<Chunk>> chunks_;
  std::vector<double> earliest_;  ///< No actor of the group is due before this.
  std::vector<std::uint32_t> free_;
  std::uint32_t slots_ = 0;
};

}  // namespace arcstep
