#pragma once

// What more than one part of the C API converts. `read` goes from C to C++, and `to_c` goes back.

#include <arcstep/input.hpp>
#include <arcstep/router.hpp>

#include "c/call.hpp"

namespace arcstep {
class Grid;
class Navmesh;
}  // namespace arcstep

namespace arcstep::c {

/// A router, which a world may go on holding after its handle is destroyed.
struct SharedRouter {
  std::shared_ptr<Router> router{};
  double radius = 0;
  Grid* grid = nullptr;  ///< This or the next is `router` as its own type.
  const Navmesh* navmesh = nullptr;
};

template <>
inline constexpr Kind kind_of<Path> = Kind::path;
template <>
inline constexpr Kind kind_of<SharedRouter> = Kind::router;

inline Input read(const arcstep_input& input) {
  return {input.right, input.forward, input.view_heading, input.dead_zone};
}
ArcShape read(Call& call, const arcstep_arc_shape* shape);
RouteOptions read(Call& call, const arcstep_route_options* options);

inline arcstep_pose to_c(const Pose& pose) { return {pose.position, pose.rotation, pose.velocity, pose.heading}; }
inline arcstep_path_point to_c(const PathPoint& place) {
  return {place.position, place.tangent, place.distance, place.curvature};
}

/// Gives a path a handle, or reports why there is none.
arcstep_status hand_over(Result<Path>&& made, arcstep_path* path);

}  // namespace arcstep::c
