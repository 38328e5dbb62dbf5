#include "world/cast.hpp"

namespace arcstep {

bool Cast::contains(std::span<const Actor> actors) const {
  for (std::size_t i = 0; i < actors.size(); ++i) {
    prefetch_ahead(actors, i);
    if (!contains(actors[i])) return false;
  }
  return true;
}

void Cast::reserve(std::size_t count) {
  while (chunks_.size() < groups_for(count)) {
    chunks_.emplace_back().made();
    earliest_.push_back(unlimited);
  }
  grow_gently(due_, chunks_.size());
}

std::uint32_t Cast::add() {
  std::uint32_t slot = slots_;
  if (free_.empty()) {
    reserve(++slots_);
  } else {
    slot = free_.back();
    free_.pop_back();
  }
  Mover& mover = (*this)[slot];
  mover.alive = true;
  if (++mover.generation == 0) mover.generation = 1;
  return slot;
}

void Cast::remove(std::uint32_t slot) {
  Mover& mover = (*this)[slot];
  const std::uint32_t generation = mover.generation;
  mover = {};
  mover.generation = generation;
  schedule(slot, unlimited);
  free_.push_back(slot);
}

}  // namespace arcstep
