#include "math/check.hpp"
#include "math/roots.hpp"
#include "path/path_data.hpp"

namespace arcstep {
namespace {

inline PathPoint point_on(const Segment& segment, double along, double distance) {
  const CurvePoint point = curve_at(curve_of(segment), along);
  return {point.position, point.slope, distance, segment.curvature};
}

/// On a helix the squared distance to a point is a cosine of the angle turned plus a parabola in the height.
/// So the least is within a lap of the point's own height, at an end or where the sum curves upward: that is
/// about `abreast`, where the helix passes the point seen along its axis. `out` is the point's distance
/// from the axis, in radii.
double nearest_on_helix(const Curve& curve, Vec3 point, double abreast, double out, double first, double last) {
  const Vec3 climb = curve.climb;
  const double steepness = dot(climb, climb);
  const double lap = tau / curve.turning;
  const double level_with = math::clamp(dot(point - Vec3(curve.origin), climb) / steepness, first, last);
  const double middle = abreast + lap * std::floor((level_with - abreast) / lap + 0.5);
  const double width = math::acos(-steepness / (out * math::max(0, 1 - steepness))) / curve.turning;
  const auto nearing = [&](double along) {
    const CurvePoint here = curve_at(curve, along);
    return dot(point - here.position, here.slope);
  };
  const auto gap = [&](double along) { return norm(point - curve_at(curve, along).position); };

  double best = gap(last) < gap(first) ? last : first;
  for (const double center : {middle - lap, middle, middle + lap}) {
    const double low = math::max(center - width, first);
    const double high = math::min(center + width, last);
    if (!(low < high && nearing(low) > 0 && nearing(high) <= 0)) continue;
    const double along = find_root(nearing, low, nearing(low), high, nearing(high));
    if (gap(along) < gap(best)) best = along;
  }
  return best;
}

/// The distance along `segment`, from `first` to `last`, that is nearest to `point`.
double nearest_along(const Segment& segment, Vec3 point, double first, double last) {
  const Curve curve = curve_of(segment);
  const Vec3 offset = point - segment.start;
  if (is_straight(curve) || curve.turning < 1e-100) {
    return math::clamp(dot(offset, Vec3(curve.tangent) + Vec3(curve.climb)), first, last);
  }

  // The point's angle as seen from the centre, in a form that needs no centre.
  const double sin = segment.curvature * dot(offset, segment.tangent);
  const double cos = 1 - segment.curvature * dot(offset, segment.normal);
  const double abreast = math::atan2(sin, cos) / curve.turning;
  if (norm(curve.climb) > 1e-100) {
    return nearest_on_helix(curve, point, abreast, math::sqrt(sin * sin + cos * cos), first, last);
  }

  const double lap = tau / curve.turning;
  const double earliest = abreast + lap * std::ceil((first - abreast) / lap);
  if (earliest <= last) return math::max(earliest, first);
  return math::clamp(abreast + lap * std::floor(((first + last) / 2 - abreast) / lap + 0.5), first, last);
}

bool is_unit(Vec3 v) { return math::abs(dot(v, v) - 1) < 1e-6; }

}  // namespace

double Segment::radius() const { return curvature > 0 ? 1 / curvature : unlimited; }

std::optional<Vec3> Segment::center() const {
  if (!(radius() < unlimited)) return std::nullopt;
  return start + normal * radius();
}

Status check_segments(std::span<const Segment> segments) {
  Check check;
  check.that(segments.size() <= 4 * max_path_points, "segments", "has more than 16,000,000 entries");
  std::optional<Vec3> end;
  for (std::size_t i = 0; i < segments.size() && check.passed(); ++i) {
    const Segment& segment = segments[i];
    const Vec3 rise = segment.rise;
    const double slack = 1e-6 * math::max(1, norm(rise));
    check.that(norm(segment.start) <= max_reach, "start", "must be finite, and no farther out than 1e15")
        .that(segment.length >= 0 && segment.length <= max_reach, "length", "must be from 0 to 1e15");
    if (!(segment.length > 0)) continue;
    check.that(is_unit(segment.tangent), "tangent", "must have length 1")
        .that(segment.curvature >= 0 && segment.curvature * segment.length <= 1000 && segment.curvature < 1e150,
              "curvature", "must be zero or more, and turn its segment by at most 1,000 radians")
        .that(segment.curvature > 0 ? is_unit(segment.normal) && math::abs(dot(segment.normal, segment.tangent)) < 1e-6
                                    : norm(segment.normal) < 2,
              "normal", "must have length 1 and be square to the tangent")
        .that(norm(rise) <= segment.length * (1 + 1e-9) && math::abs(dot(rise, segment.tangent)) < slack &&
                  math::abs(dot(rise, segment.normal)) < slack,
              "rise", "must be square to the tangent and the normal, and no longer than the segment");
    if (!check.passed()) break;
    check.that(!end || norm(*end - segment.start) <= 1e-5 * (1 + norm(*end) + segment.length), "start",
               "must be where the segment before it ends");
    end = curve_at(curve_of(segment), segment.length).position;
  }
  return check;
}

Result<Path> Path::from_segments(std::span<const Segment> segments) {
  if (segments.empty()) return refusal("segments", "must not be empty");
  if (Status ok = check_segments(segments); !ok) return ok.error();
  Path path;
  PathData& data = PathData::rebuild(path, segments.size());
  for (const Segment& segment : segments) data.add(segment);
  if (data.segments.empty()) {
    data.finish(segments.front().start);
  } else {
    data.finish(point_on(data.segments.back(), data.segments.back().length, 0).position);
  }
  return path;
}

double Path::length() const { return PathData::of(*this).length; }
bool Path::loops() const { return PathData::of(*this).loops(); }
Vec3 Path::start() const { return segments().empty() ? end() : segments().front().start; }
Vec3 Path::end() const { return PathData::of(*this).end; }
std::span<const Segment> Path::segments() const { return PathData::of(*this).segments; }
std::span<const Waypoint> Path::waypoints() const { return PathData::of(*this).waypoints; }

PathPoint Path::at(double distance) const {
  const PathData& data = PathData::of(*this);
  if (data.segments.empty()) return {.position = data.end};
  distance = data.fold(distance);
  const std::uint32_t index = data.segment_at(distance);
  const Segment& segment = data.segments[index];
  PathPoint point = point_on(segment, math::min(distance - data.joints[index].distance, segment.length), distance);
  if (distance == data.length) point.position = data.end;
  return point;
}

PathPoint Path::nearest(Vec3 point) const { return nearest(point, 0, length()); }

PathPoint Path::nearest(Vec3 point, double first, double last) const {
  const PathData& data = PathData::of(*this);
  first = first > 0 ? math::min(first, data.length) : 0;
  last = last < data.length ? math::max(last, first) : data.length;
  if (data.segments.empty() || !std::isfinite(dot(point, point))) return at(first);

  double best_distance = first;
  double best_gap = unlimited;
  for (std::size_t i = data.segment_at(first); i < data.segments.size() && data.joints[i].distance <= last; ++i) {
    const Segment& segment = data.segments[i];
    if (norm(point - segment.start) - segment.length > best_gap) continue;
    const double begins = data.joints[i].distance;
    const double along = nearest_along(segment, point, math::clamp(first - begins, 0, segment.length),
                                       math::min(last - begins, segment.length));
    const double gap = norm(point - point_on(segment, along, 0).position);
    if (gap < best_gap - 1e-12 * (1 + gap)) {
      best_gap = gap;
      best_distance = begins + along;
    }
  }
  return at(best_distance);
}

double Path::tightest_radius() const {
  const PathData& data = PathData::of(*this);
  double tightest = data.sharp_seam ? 0 : unlimited;
  for (std::size_t i = 0; i < data.segments.size(); ++i) {
    const bool corner = data.joints[i].sharp && !data.joints[i].gear_change;
    tightest = math::min(tightest, corner ? 0 : data.segments[i].radius());
  }
  return tightest;
}

std::vector<Vec3> Path::polyline(double tolerance) const {
  std::vector<Vec3> points;
  for (const Segment& segment : segments()) {
    // A chord of length c strays c^2 curvature / 8 from its arc.
    const double needed =
        segment.length * math::sqrt(segment.curvature / (8 * (tolerance > 1e-12 ? tolerance : 1e-12)));
    const int chords = static_cast<int>(math::clamp(std::ceil(needed), 1, 1024));
    for (int i = 0; i < chords; ++i) points.push_back(point_on(segment, segment.length * i / chords, 0).position);
  }
  points.push_back(end());
  return points;
}

}  // namespace arcstep
