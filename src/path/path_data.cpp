#include "path/path_data.hpp"

#include <algorithm>

namespace arcstep {
namespace {

/// Rounding alone bends a joint by less than this many radians, even far from the origin.
constexpr double smooth_angle = 1e-5;

bool is_sharp(const Segment& before, const Segment& after) {
  const Curve curve = curve_of(before);
  const Vec3 leaving = unit(curve_at(curve, before.length).slope - Vec3(curve.climb));
  const Vec3 change = after.tangent - leaving;
  return dot(change, change) > smooth_angle * smooth_angle;
}

}  // namespace

Curve curve_of(const Segment& segment) {
  Curve curve = parabola(segment.start, segment.tangent, segment.normal * segment.curvature);
  curve.turning = segment.curvature;
  if (segment.rise == Vec3{}) return curve;

  // On a slope, only this share of each unit of length is made good on the level.
  const Vec3 climb = segment.rise / segment.length;
  const double level = math::sqrt(math::max(0, 1 - dot(climb, climb)));
  curve.tangent = triple(segment.tangent * level);
  curve.bend = triple(Vec3(curve.bend) * (level * level));
  curve.climb = triple(climb);
  curve.turning *= level;
  return curve;
}

Segment line_segment(Vec3 from, Vec3 to) {
  const double length = norm(to - from);
  return {.start = from, .tangent = length > 0 ? (to - from) / length : Vec3{}, .length = length};
}

Segment lifted(Segment level, Vec3 rise) {
  level.rise = rise;
  level.length = math::sqrt(math::square(level.length) + dot(rise, rise));
  return level;
}

void PathData::add(const Segment& segment) {
  if (!(segment.length > 0)) return;
  const bool corner = !segments.empty() && is_sharp(segments.back(), segment);
  add_smooth(segment);
  joints.back().sharp = joints.back().sharp || corner;
}

void PathData::add_smooth(const Segment& segment) {
  if (!(segment.length > 0)) return;
  const bool gear_change = !segments.empty() && segments.back().reverse != segment.reverse;
  has_gear_change = has_gear_change || gear_change;
  segments.push_back(segment);
  joints.push_back({.distance = length, .sharp = gear_change, .gear_change = gear_change});
  length += segment.length;
}

void PathData::reserve(std::size_t segment_count) {
  segments.reserve(segment_count);
  joints.reserve(segment_count);
}

void PathData::finish(Vec3 exact_end) {
  end = exact_end;
  if (loop_start >= segments.size() || !(lap_length() > 0)) loop_start = no_loop;
  sharp_seam = loops() && is_sharp(segments.back(), segments[loop_start]);
}

void PathData::clear() {
  segments.clear();
  joints.clear();
  waypoints.clear();
  passes.clear();
  end = {};
  length = 0;
  loop_start = no_loop;
  sharp_seam = has_gear_change = false;
}

double PathData::fold(double distance) const {
  if (!(distance > 0)) return 0;
  if (distance < length) return distance;
  if (!loops() || distance == unlimited) return length;
  return joints[loop_start].distance + std::fmod(distance - length, lap_length());
}

std::uint32_t PathData::segment_at(double distance) const {
  const auto after = std::upper_bound(joints.begin() + 1, joints.end(), distance,
                                      [](double d, const Joint& joint) { return d < joint.distance; });
  return static_cast<std::uint32_t>(after - joints.begin() - 1);
}

Path PathData::share(PathData data) {
  Path path;
  path.data_ = std::make_shared<PathData>(std::move(data));
  return path;
}

PathData& PathData::rebuild(Path& path) {
  if (path.data_.use_count() != 1) path.data_ = std::make_shared<PathData>();
  path.data_->clear();
  return *path.data_;
}

const PathData& PathData::none() {
  static const PathData empty;
  return empty;
}

}  // namespace arcstep
