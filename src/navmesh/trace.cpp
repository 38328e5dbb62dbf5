#include "navmesh/trace.hpp"

namespace arcstep::navmesh {
namespace {

/// Covers rounding, and is far less than the hair's breadth by which routes miss corners.
constexpr double trace_slack = 1e-7;

/// The reach at which `piece` passes out through `edge`, if that is from `least` to below `most`.
///
/// With m the edge's outward normal and c the start's distance along it, the point at reach w is on the
/// edge's line where a w^2 + b w + c = 0, with b = t.m and a = k n.m / 2 + c k^2 / 4. It is on its way out
/// at the root where that rises: w = (s - b) / 2a = -2c / (b + s), with s^2 = b^2 - 4ac.
std::optional<double> exit_reach(const Piece& piece, const Edge& edge, double least, double most) {
  const Vec2 along = edge.to - edge.from, from = edge.from - piece.start;
  const double k = piece.curvature;
  const double b = cross(piece.tangent, along);
  if (k == 0 && b <= 0) return std::nullopt;
  const double c = cross(along, from);
  const double a = k * (c * k / 4 - dot(piece.tangent, along) / 2);
  const double squared_length = dot(along, along);
  const double squared_rate = b * b - 4 * a * c;
  if (squared_rate <= 1e-18 * squared_length) return std::nullopt;  // It misses the line, or runs along it.
  const double rate = math::sqrt(squared_rate);
  const double w = b > 0 ? -2 * c / (b + rate) : (rate - b) / (2 * a);
  if (!(w >= least && w < most)) return std::nullopt;
  const double place = dot(piece.offset_at(w) - from, along);
  const double overhang = math::max(-place, place - squared_length);
  if (overhang > 0 && overhang * overhang > trace_slack * trace_slack * squared_length) return std::nullopt;
  return w;
}

}  // namespace

TraceEnd trace(const Surface& surface, const Piece& piece, Index polygon, Plan& plan) {
  const auto index = static_cast<Index>(plan.pieces.size());
  plan.pieces.push_back(piece);
  double reached = 0;
  // An arc leaves by no edge twice. Only a mesh with twisted polygons can lead it round in a circle.
  for (std::size_t steps = 0; steps <= surface.edges.size(); ++steps) {
    Index exit = none;
    double nearest = piece.reach - trace_slack;
    for (Index i = surface.polygons[polygon].first_edge; i < surface.polygons[polygon].end_edge; ++i) {
      if (const auto w = exit_reach(piece, surface.edges[i], reached - trace_slack, nearest)) {
        nearest = *w;
        exit = i;
      }
    }
    reached = exit == none ? piece.reach : math::max(reached, nearest);
    plan.stretches.push_back({index, polygon, reached});
    if (exit == none) return {.polygon = polygon};
    if (surface.edges[exit].twin == none) return {.wall = exit};
    polygon = surface.beyond(exit);
  }
  return {};
}

}  // namespace arcstep::navmesh
