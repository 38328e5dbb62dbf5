// A* over the edges between polygons. Each is crossed where that makes the shortest way on to the goal.
// Through their middles, as Detour goes, open ground looks like a maze of its tiles.

#include <algorithm>
#include <functional>

#include "navmesh/corridor.hpp"

namespace arcstep::navmesh {
namespace {

/// The best known way out of a polygon by one edge.
struct Crossing {
  Vec2 at{};
  double cost = 0;      ///< From the start.
  double estimate = 0;  ///< Of the whole route; below zero once the crossing is settled.
  Index before = none;
  std::uint64_t search = 0;  ///< The rest is left over from an older search, unless this is the current one.
};

/// One for each thread, so that a short search in a large level clears and allocates nothing.
struct SearchMemory {
  std::vector<Crossing> crossings;             ///< By edge.
  std::vector<std::pair<double, Index>> open;  ///< A heap of estimates, each with its edge.
  std::uint64_t search = 0;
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
  CorridorSearch(const Surface& surface, Place goal, SearchMemory& memory)
      : surface_(surface), goal_(goal), memory_(memory) {
    if (memory.crossings.size() < surface.edges.size()) memory.crossings.resize(surface.edges.size());
    memory.open.clear();
    ++memory.search;
  }

  /// The last edge of the way to the goal.
  Index run(Place start) {
    cross_polygon(start.polygon, {.at = start.at}, none);
    while (!memory_.open.empty()) {
      std::ranges::pop_heap(memory_.open, std::greater());
      const Index edge = memory_.open.back().second;
      memory_.open.pop_back();
      Crossing& crossing = memory_.crossings[edge];
      if (crossing.estimate < 0) continue;
      crossing.estimate = -1;
      if (surface_.beyond(edge) == goal_.polygon) return edge;
      cross_polygon(surface_.beyond(edge), crossing, edge);
    }
    return none;
  }

 private:
  void cross_polygon(Index index, const Crossing& entry, Index entry_edge) {
    const Polygon& polygon = surface_.polygons[index];
    for (Index i = polygon.first_edge; i < polygon.end_edge; ++i) {
      const Edge& edge = surface_.edges[i];
      if (edge.twin == none || edge.twin == entry_edge) continue;
      Crossing& known = memory_.crossings[i];
      const bool seen = known.search == memory_.search;
      if (seen && known.estimate < 0) continue;

      const Vec2 at = best_crossing(edge, entry.at, goal_.at);
      const double cost = entry.cost + polygon.cost * norm(at - entry.at);
      const double rest_cost = surface_.beyond(i) == goal_.polygon ? surface_.polygons[goal_.polygon].cost : 1;
      const double estimate = cost + rest_cost * norm(goal_.at - at);
      if (seen && estimate >= known.estimate) continue;
      known = {at, cost, estimate, entry_edge, memory_.search};
      memory_.open.emplace_back(estimate, i);
      std::ranges::push_heap(memory_.open, std::greater());
    }
  }

  const Surface& surface_;
  Place goal_;
  SearchMemory& memory_;
};

}  // namespace

Corridor find_corridor(const Surface& surface, Place start, Place goal) {
  thread_local SearchMemory memory;
  Corridor corridor;
  if (start.polygon == goal.polygon) return corridor;
  corridor.reserve(64);
  const Index last = CorridorSearch(surface, goal, memory).run(start);
  for (Index edge = last; edge != none; edge = memory.crossings[edge].before) corridor.push_back(edge);
  std::ranges::reverse(corridor);
  return corridor;
}

}  // namespace arcstep::navmesh
