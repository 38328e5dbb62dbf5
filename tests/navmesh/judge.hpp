#pragma once

// Measures routes with none of the code that made them: against Detour's own queries, and the level's triangles.

#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <array>
#include <optional>

#include "navmesh/levels.hpp"

namespace arcstep::test {

inline double ground_distance(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.z - b.z); }

/// Points of a path that are at most `step` apart.
inline std::vector<Vec3> walk(const Path& path, double step = 0.1) {
  std::vector<Vec3> points;
  for (int i = 0; i * step < path.length(); ++i) points.push_back(path.at(i * step).position);
  points.push_back(path.end());
  return points;
}

inline double ground_length(std::span<const Vec3> points) {
  double length = 0;
  for (std::size_t i = 1; i < points.size(); ++i) length += ground_distance(points[i - 1], points[i]);
  return length;
}

/// Whether the line from `a` to `b` goes through a triangle.
inline bool crosses(const Triangles& level, Vec3 a, Vec3 b) {
  const auto volume = [](Vec3 u, Vec3 v, Vec3 w) {
    return u.x * (v.y * w.z - v.z * w.y) + u.y * (v.z * w.x - v.x * w.z) + u.z * (v.x * w.y - v.y * w.x);
  };
  for (std::size_t i = 0; i < level.indices.size(); i += 3) {
    const Vec3 p = level.vertices[level.indices[i]] - a, q = level.vertices[level.indices[i + 1]] - a,
               r = level.vertices[level.indices[i + 2]] - a, way = b - a;
    const auto [low, high] = std::minmax({volume(way, p, q), volume(way, q, r), volume(way, r, p)});
    if ((low > -1e-12 || high < 1e-12) && volume(p, q, r) * volume(p - way, q - way, r - way) < 0) return true;
  }
  return false;
}

class DetourJudge {
 public:
  explicit DetourJudge(const dtNavMesh& mesh) { query_.init(&mesh, 65535); }

  /// Whether there is a polygon within 2 mm of `point` seen from above, and within `height` of it.
  [[nodiscard]] bool on_mesh(Vec3 point, double height) const {
    const Floats at = floats(point), reach{0.1F, static_cast<float>(height), 0.1F};
    std::array<dtPolyRef, 128> near{};
    int count = 0;
    query_.queryPolygons(at.data(), reach.data(), &filter_, near.data(), &count, 128);
    return std::any_of(near.begin(), near.begin() + count, [&](dtPolyRef polygon) {
      Floats foot{};
      query_.closestPointOnPoly(polygon, at.data(), foot.data(), nullptr);
      return ground_distance(point, {foot[0], 0, foot[2]}) < 2e-3 && std::abs(foot[1] - point.y) <= height;
    });
  }

  /// The corners of all the polygons.
  [[nodiscard]] std::vector<Vec3> corners() const {
    std::vector<Vec3> found;
    const dtNavMesh& mesh = *query_.getAttachedNavMesh();
    for (int i = 0; i < mesh.getMaxTiles(); ++i) {
      const float* vertex = mesh.getTile(i)->verts;
      for (int k = 0; k < mesh.getTile(i)->header->vertCount; ++k, vertex += 3) {
        found.emplace_back(vertex[0], vertex[1], vertex[2]);
      }
    }
    return found;
  }

  /// Anywhere on the mesh.
  [[nodiscard]] Vec3 random_point(Random& random) const {
    static Random fractions(0);  // Detour takes a plain function.
    fractions = Random(random.bits());
    const auto fraction = [] { return static_cast<float>(fractions.between(0, 0.999)); };
    dtPolyRef polygon = 0;
    Floats at{};
    while (polygon == 0) query_.findRandomPoint(&filter_, fraction, &polygon, at.data());
    return {at[0], at[1], at[2]};
  }

  /// The length of Detour's own route, seen from above; nothing if it does not get there.
  [[nodiscard]] std::optional<double> route_length(Vec3 from, Vec3 to) const {
    constexpr int most = 4096;
    std::vector<dtPolyRef> polygons(most);
    std::vector<Floats> corners(most);
    const Floats start = floats(from), goal = floats(to);
    int count = 0;
    query_.findPath(polygon_at(start), polygon_at(goal), start.data(), goal.data(), &filter_, polygons.data(), &count,
                    most);
    if (count == 0 || polygons[static_cast<std::size_t>(count - 1)] != polygon_at(goal)) return std::nullopt;
    query_.findStraightPath(start.data(), goal.data(), polygons.data(), count, corners[0].data(), nullptr, nullptr,
                            &count, most);
    std::vector<Vec3> points;
    for (const Floats& c : std::span(corners.data(), corners.data() + count)) points.emplace_back(c[0], c[1], c[2]);
    return ground_length(points);
  }

 private:
  using Floats = std::array<float, 3>;

  static Floats floats(Vec3 v) { return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)}; }

  [[nodiscard]] dtPolyRef polygon_at(const Floats& point) const {
    dtPolyRef polygon = 0;
    query_.findNearestPoly(point.data(), Floats{0.1F, 1, 0.1F}.data(), &filter_, &polygon, nullptr);
    return polygon;
  }

  dtNavMeshQuery query_;
  dtQueryFilter filter_;
};

}  // namespace arcstep::test
