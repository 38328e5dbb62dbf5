#pragma once

// Follows lines and arcs from polygon to polygon, exactly, and so keeps to the right floor.

#include "navmesh/surface.hpp"

namespace arcstep::navmesh {

/// A line, or an arc of less than half a turn, in the ground plan.
///
/// Places on it are measured by "reach": w = 2 tan(a / 2) / k after a turn of a at curvature k, which on a line
/// is the distance. With t the tangent and n its left, the point there needs no sine or cosine:
///
///     start + (w t + k w^2 n / 2) / (1 + k^2 w^2 / 4)
struct Piece {
  Vec2 start{}, tangent{};
  double curvature = 0;  ///< Above zero to the left.
  double reach = 0;      ///< Of its end.

  [[nodiscard]] Vec2 offset_at(double w) const {
    const double half_turn = curvature * w / 2;
    return (tangent + left(tangent) * half_turn) * (w / (1 + half_turn * half_turn));
  }
  [[nodiscard]] double distance_at(double w) const {
    return curvature == 0 || w == 0 ? w : 2 * math::atan2(curvature * w, 2) / curvature;
  }
};

[[nodiscard]] inline Piece line_piece(Vec2 from, Vec2 to) { return {from, unit(to - from), 0, norm(to - from)}; }

/// The part of a piece that is in one polygon. It begins where the one before it ends, or at the piece's start.
struct Stretch {
  Index piece = 0, polygon = none;
  double reach = 0;  ///< Of its end.
};

/// A route seen from above.
struct Plan {
  std::vector<Piece> pieces;
  std::vector<Stretch> stretches;
};

struct TraceEnd {
  Index polygon = none;  ///< Where the piece ends; none if it leaves the mesh.
  Index wall = none;     ///< The edge by which it leaves.
};

/// Appends `piece`, which starts in `polygon`, to `plan`.
[[nodiscard]] TraceEnd trace(const Surface& surface, const Piece& piece, Index polygon, Plan& plan);

}  // namespace arcstep::navmesh
