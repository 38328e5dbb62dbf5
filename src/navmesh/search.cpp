// A* over the edges between polygons. Each is crossed where that makes the shortest way on to the goal.
// Through their middles, as Detour goes, open ground looks like a maze of its tiles.

#include <algorithm>
#include <functional>
#include <utility>

#include "navmesh/corridor.hpp"

namespace arcstep::navmesh {
namespace {

/// The best known way out of a polygon by one edge.
struct Crossing {
  Index edge = none, before = none;
  Vec2 at{};
  double cost = 0;              ///< From the start.
  double estimate = unlimited;  ///< Of the whole route; below zero once the crossing is settled.
};

/// The crossings that one search has reached, in a hash table by edge. A short search in a large level stays
/// small, and searches share nothing.
class Crossings {
 public:
  /// The reference holds until a new edge is asked for.
  Crossing& operator[](Index edge) {
    if (2 * count_ >= slots_.size()) grow();
    Crossing& slot = slot_of(edge);
    if (std::exchange(slot.edge, edge) == none) ++count_;
    return slot;
  }

 private:
  Crossing& slot_of(Index edge) {
    const std::size_t mask = slots_.size() - 1;
    auto i = static_cast<std::size_t>(edge * std::uint64_t{0x9e3779b97f4a7c15} >> 32) & mask;
    while (slots_[i].edge != edge && slots_[i].edge != none) i = (i + 1) & mask;
    return slots_[i];
  }

  void grow() {
    for (const Crossing& old : std::exchange(slots_, std::vector<Crossing>(4 * slots_.size()))) {
      if (old.edge != none) slot_of(old.edge) = old;
    }
  }

  std::vector<Crossing> slots_ = std::vector<Crossing>(256);
  std::size_t count_ = 0;
};

/// The point of `edge` with the least sum of distances to `from` and `goal`. The line between them meets the
/// edge's line there, once `goal` is mirrored to the far side.
Vec2 best_crossing(const Edge& edge, Vec2 from, Vec2 goal) {
  const Vec2 along = edge.to - edge.from;
  const double near = math::abs(cross(along, from - edge.from));
  const double far = math::abs(cross(along, goal - edge.from));
  const double scale = (near + far) * dot(along, along);
  if (!(scale > 0)) return edge.nearest_to(from);
  const double share = (dot(along, from - edge.from) * far + dot(along, goal - edge.from) * near) / scale;
  return edge.from + along * math::clamp(share, 0, 1);
}

class CorridorSearch {
 public:
  CorridorSearch(const Surface& surface, Place goal) : surface_(surface), goal_(goal) { open_.reserve(64); }

  Corridor run(Place start) {
    cross_polygon(start.polygon, {.at = start.at});
    while (!open_.empty()) {
      std::ranges::pop_heap(open_, std::greater());
      const Index edge = open_.back().second;
      open_.pop_back();
      Crossing& crossing = crossings_[edge];
      if (std::exchange(crossing.estimate, -1) < 0) continue;
      if (surface_.beyond(edge) == goal_.polygon) return way_to(edge);
      cross_polygon(surface_.beyond(edge), crossing);
    }
    return {};
  }

 private:
  void cross_polygon(Index index, const Crossing entry) {
    const Polygon& polygon = surface_.polygons[index];
    for (Index i = polygon.first_edge; i < polygon.end_edge; ++i) {
      const Edge& edge = surface_.edges[i];
      if (edge.twin == none || edge.twin == entry.edge) continue;
      Crossing& known = crossings_[i];
      if (known.estimate < 0) continue;

      const Vec2 at = best_crossing(edge, entry.at, goal_.at);
      const double cost = entry.cost + polygon.cost * norm(at - entry.at);
      const double rest_cost = surface_.beyond(i) == goal_.polygon ? surface_.polygons[goal_.polygon].cost : 1;
      const double estimate = cost + rest_cost * norm(goal_.at - at);
      if (estimate >= known.estimate) continue;
      known = {i, entry.edge, at, cost, estimate};
      open_.emplace_back(estimate, i);
      std::ranges::push_heap(open_, std::greater());
    }
  }

  Corridor way_to(Index last) {
    Corridor corridor;
    corridor.reserve(64);
    for (Index edge = last; edge != none; edge = crossings_[edge].before) corridor.push_back(edge);
    std::ranges::reverse(corridor);
    return corridor;
  }

  const Surface& surface_;
  Place goal_;
  Crossings crossings_;
  std::vector<std::pair<double, Index>> open_;  ///< A heap of estimates, each with its edge.
};

}  // namespace

Corridor find_corridor(const Surface& surface, Place start, Place goal) {
  return start.polygon == goal.polygon ? Corridor{} : CorridorSearch(surface, goal).run(start);
}

}  // namespace arcstep::navmesh
