// What a plan points to, asked for ahead of its use.

#include "motion/plan.hpp"
#include "motion/prefetch.hpp"

namespace arcstep {

void Plan::prefetch_path() const {
  if (is_rare_) prefetch(*rare_);
  if (const auto* track = script.as<course::Track>()) prefetch(PathData::of(track->path));
}

void Plan::prefetch_to_free() const {
  if (is_rare_) prefetch_header(&*rare_);
  if (const auto* track = script.as<course::Track>()) {
    constexpr std::size_t shared_counts = 4 * sizeof(void*);  // They come first in the block.
    prefetch_header(reinterpret_cast<const char*>(&PathData::of(track->path)) - shared_counts);
  }
}

void Plan::prefetch_segment() const {
  if (const Pendulum* swing = pendulum()) {
    prefetch_header(swing);
    prefetch(*swing);
  }
  if (const Segment* on = segment()) prefetch(*on);
}

void Plan::prefetch_next_segment() const {
  if (segment() == nullptr) return;
  const PathData& path = PathData::of(script.as<course::Track>()->path);
  const std::size_t next = segment_ + 1 < path.segments.size() ? segment_ + 1 : 0;
  prefetch(path.segments[next]);
  prefetch(path.joints[next]);
}

}  // namespace arcstep
