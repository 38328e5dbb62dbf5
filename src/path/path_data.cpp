#include "path/path_data.hpp"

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

/// Allocates `bytes` more than it is asked for, and says where they are.
template <class T>
struct WithRoom {
  using value_type = T;

  WithRoom(std::size_t extra, std::byte** where) : bytes(extra), room(where) {}
  template <class Other>
  WithRoom(const WithRoom<Other>& other) : WithRoom(other.bytes, other.room) {}

  T* allocate(std::size_t count) {
    T* block = static_cast<T*>(::operator new(count * sizeof(T) + bytes));
    *room = reinterpret_cast<std::byte*>(block + count);
    return block;
  }
  void deallocate(T* block, std::size_t /*count*/) { ::operator delete(block); }
  friend bool operator==(const WithRoom& /*a*/, const WithRoom& /*b*/) { return true; }

  std::size_t bytes;
  std::byte** room;
};

}  // namespace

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

void PathData::finish(Vec3 exact_end) {
  end = exact_end;
  if (loop_start >= segments.size() || !(lap_length() > 0)) loop_start = no_loop;
  sharp_seam = loops() && is_sharp(segments.back(), segments[loop_start]);
}

void PathData::clear() {
  segments.truncate(0);
  joints.truncate(0);
  waypoints.truncate(0);
  passes.truncate(0);
  end = {};
  length = 0;
  loop_start = no_loop;
  sharp_seam = has_gear_change = false;
}

PathData& PathData::rebuild(Path& path, std::size_t segment_count, std::size_t point_count) {
  if (path.data_.use_count() == 1) {
    path.data_->clear();
    path.data_->segments.reserve(segment_count);
    path.data_->joints.reserve(segment_count);
    return *path.data_;
  }
  const std::size_t bytes =
      segment_count * (sizeof(Segment) + sizeof(Joint)) + point_count * (sizeof(Waypoint) + sizeof(Pass));
  std::byte* room = nullptr;
  path.data_ = std::allocate_shared<PathData>(WithRoom<PathData>(bytes, &room));
  PathData& data = *path.data_;
  room = data.joints.borrow(room, segment_count);
  room = data.segments.borrow(room, segment_count);
  room = data.waypoints.borrow(room, point_count);
  data.passes.borrow(room, point_count);
  return data;
}

const PathData& PathData::none() {
  static const PathData empty;
  return empty;
}

}  // namespace arcstep
