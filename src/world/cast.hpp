#pragma once

#include <array>

#include "world/group.hpp"
#include "world/mover.hpp"

namespace arcstep {

/// The actors of a world by slot, and when each is next due. A `Mover` never changes its address.
class Cast {
 public:
  Mover& operator[](std::uint32_t slot) { return (*chunks_[slot / group_size])[slot % group_size]; }
  const Mover& operator[](std::uint32_t slot) const { return (*chunks_[slot / group_size])[slot % group_size]; }

  /// Above every slot that was ever used.
  [[nodiscard]] std::uint32_t slots() const { return slots_; }
  [[nodiscard]] std::size_t size() const { return slots_ - free_.size(); }
  [[nodiscard]] Actor handle(std::uint32_t slot) const { return {slot, (*this)[slot].generation}; }
  [[nodiscard]] bool contains(Actor actor) const {
    return actor.index < slots_ && (*this)[actor.index].alive && (*this)[actor.index].generation == actor.generation;
  }

  [[nodiscard]] bool contains(std::span<const Actor> actors) const;

  void reserve(std::size_t count);
  /// The slot of a new actor, with a new generation.
  std::uint32_t add();
  /// Frees a slot. The last one freed is the first to be used again.
  void remove(std::uint32_t slot);
  [[nodiscard]] std::span<const std::uint32_t> free_slots() const { return free_; }

  void schedule(std::uint32_t slot, double due) {
    due_[slot / group_size].times[slot % group_size] = due;
    double& earliest = earliest_[slot / group_size];
    earliest = math::min(earliest, due);
  }

  [[nodiscard]] bool any_due(double time) const {
    return std::ranges::any_of(earliest_, [time](double earliest) { return earliest <= time; });
  }
  /// A bit for each actor of `group` that is due by `time`. Each of them must be scheduled again.
  std::uint64_t take_due(std::size_t group, double time) { return earliest_[group] <= time ? scan(group, time) : 0; }

  void prefetch_due(std::size_t group, double time) const {
    if (!built_for_size && earliest_[group] <= time) arcstep::prefetch(due_[group]);
  }

  /// Asks for the part of an actor that its tracker uses, which comes first, to be brought into the cache.
  void prefetch_body(std::uint32_t slot) const {
    const Mover& mover = (*this)[slot];
    prefetch_bytes(&mover, &mover.plan.script.course);
  }
  /// While a list of handles is checked, asks for what a later one needs.
  void prefetch_ahead(std::span<const Actor> actors, std::size_t at) const {
    constexpr std::size_t lead = 16;
    if (at + lead < actors.size() && actors[at + lead].index < slots_)
      arcstep::prefetch((*this)[actors[at + lead].index].generation);
  }
  /// Asks for an actor to be brought into the cache.
  void prefetch(std::uint32_t slot) const {
    arcstep::prefetch((*this)[slot]);
    arcstep::prefetch(due_[slot / group_size].times[slot % group_size]);
  }

 private:
  struct alignas(64) Due {
    std::array<double, group_size> times;

    Due() { times.fill(unlimited); }
  };

  std::uint64_t scan(std::size_t group, double time);

  std::vector<Box<std::array<Mover, group_size>>> chunks_;
  std::vector<Due> due_;
  std::vector<double> earliest_;  ///< No actor of the group is due before this.
  std::vector<std::uint32_t> free_;
  std::uint32_t slots_ = 0;
};

}  // namespace arcstep
