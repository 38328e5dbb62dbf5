#pragma once

// Judges routes by brute force, with nothing from the code under test but `Path`.

#include <algorithm>
#include <array>
#include <cmath>
#include <queue>
#include <sstream>
#include <tuple>

#include "nav/maps.hpp"

namespace arcstep::test {

/// The distance to the nearest wall, up to `most`; below zero inside one.
inline double room_at(const Map& map, Vec3 p, double most) {
  double to_wall = most * most;
  double to_free = 1;
  const int reach = static_cast<int>(most) + 1;
  const int column = static_cast<int>(std::floor(p.x));
  const int row = static_cast<int>(std::floor(p.z));
  for (int y = row - reach; y <= row + reach; ++y) {
    for (int x = column - reach; x <= column + reach; ++x) {
      const double dx = std::max({x - p.x, 0.0, p.x - x - 1});
      const double dz = std::max({y - p.z, 0.0, p.z - y - 1});
      double& nearest = map.blocked(x, y) ? to_wall : to_free;
      nearest = std::min(nearest, dx * dx + dz * dz);
    }
  }
  return std::sqrt(to_wall) - std::sqrt(to_free);
}

/// What is wrong with a path, or nothing. `room` gives the distance from a point to the nearest wall.
template <class RoomAt>
std::string fault_in(const Path& path, double radius, double corner_radius, RoomAt room) {
  std::ostringstream fault;
  const auto room_along = [&](double d) { return room(path.at(d).position); };
  // Steps as long as there is room to spare, and a close look at every dip.
  double before = 0;
  double before_spare = unlimited;
  for (double d = 0, step = 0; before < path.length(); before = d, d += step) {
    const double spare = room_along(d) - radius;
    step = std::max(spare, 0.05);
    double low = before;
    double high = d + step;
    const bool dip = spare < 0.01 && spare < before_spare - 1e-9 && spare < room_along(high) - radius - 1e-9;
    for (int i = 0; dip && i < 20; ++i) {
      const double third = (high - low) / 3;
      room_along(low + third) < room_along(high - third) ? high -= third : low += third;
    }
    const double worst = dip ? std::min(spare, room_along(low) - radius) : spare;
    before_spare = spare;
    if (worst >= -1e-8) continue;
    fault << -worst << " too near a wall at " << path.at(d).position.x << ", " << path.at(d).position.z;
    return fault.str();
  }
  double along = 0;
  for (const Segment& segment : path.segments()) {
    along += segment.length;
    if (distance(path.at(along - 1e-9).position, path.at(along + 1e-9).position) > 1e-7) return "it jumps";
  }
  const double tightest = path.tightest_radius();
  if (corner_radius > 0 && (tightest == 0 || tightest < std::min(radius, corner_radius) * (1 - 1e-9))) {
    fault << "a bend of radius " << tightest;
  }
  return fault.str();
}

inline std::string fault_in(const Path& path, const Map& map, double radius, double corner_radius) {
  return fault_in(path, radius, corner_radius, [&](Vec3 p) { return room_at(map, p, radius + 0.5); });
}

struct BestWay {
  double length = unlimited;
  int turns = 0;
};

/// Dijkstra's way between two centres, in steps that keep `radius` and cut no corner: the shortest, and of
/// those the one with the fewest turns.
inline BestWay best_eight_way(const Map& map, double radius, Vec3 from, Vec3 to) {
  constexpr std::array<Vec3, 8> steps{
      {{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}, {1, 0, 1}, {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1}}};
  constexpr double turn_price = 1e-5;
  const auto cell_of = [&](Vec3 p) { return static_cast<int>(p.z) * map.columns + static_cast<int>(p.x); };
  const auto has_room = [&](Vec3 p) { return room_at(map, p, radius + 0.1) >= std::max(radius, 0.01) - 1e-12; };
  std::vector<bool> done(8 * map.cells.size());
  std::priority_queue<std::tuple<double, int, int>> queue;  // Minus the cost, the cell and heading, the turns.
  for (int heading = 0; heading < 8; ++heading) queue.emplace(0, 8 * cell_of(from) + heading, 0);
  while (!queue.empty()) {
    const auto [priority, state, turns] = queue.top();
    queue.pop();
    if (state / 8 == cell_of(to)) return {-priority - turn_price * turns, turns};
    if (done[state]) continue;
    done[state] = true;
    const int row = state / 8 / map.columns;
    const Vec3 here{state / 8 % map.columns + 0.5, 0, row + 0.5};
    const Vec3 step = steps[state % 8];
    if (has_room(here + step * 0.5) && has_room(here + step)) {
      queue.emplace(priority - length(step), 8 * cell_of(here + step) + state % 8, turns);
    }
    for (int other = state / 8 * 8; other < state / 8 * 8 + 8; ++other) {
      if (!done[other]) queue.emplace(priority - turn_price, other, turns + 1);
    }
  }
  return {};
}

/// Points an eighth of a cell apart that have room, flooded into regions. Since walls lie on whole numbers,
/// the step between two such points has room too: if they are in one region, there is a route.
class Flood {
 public:
  static constexpr int fineness = 8;

  Flood(const Map& map, double radius)
      : across_(map.columns * fineness + 1), regions_(static_cast<std::size_t>(across_) * (map.rows * fineness + 1)) {
    const auto has_room = [&](int i) { return room_at(map, point(i), radius + 0.1) >= std::max(radius, 0.01); };
    for (int i = 0; i < size(); ++i) regions_[i] = has_room(i) ? -1 : 0;
    for (int seed = 0; seed < size(); ++seed) {
      for (std::vector<int> stack{seed}; !stack.empty();) {
        const int i = stack.back();
        stack.pop_back();
        if (regions_[i] != -1) continue;
        regions_[i] = seed;
        stack.insert(stack.end(), {i - 1, i + 1, i - across_, i + across_});
      }
    }
  }

  [[nodiscard]] int size() const { return static_cast<int>(regions_.size()); }
  /// The points that have room.
  [[nodiscard]] std::vector<int> places() const {
    std::vector<int> all;
    for (int i = 0; i < size(); ++i) {
      if (regions_[i] != 0) all.push_back(i);
    }
    return all;
  }
  /// Zero where there is no room.
  [[nodiscard]] int region(int i) const { return regions_[i]; }
  [[nodiscard]] Vec3 point(int i) const {
    const int row = i / across_;
    return {1.0 * (i % across_) / fineness, 0, 1.0 * row / fineness};
  }

 private:
  int across_;
  std::vector<int> regions_;
};

}  // namespace arcstep::test
