#pragma once

#include <arcstep/path.hpp>
#include <cstdint>
#include <optional>

namespace arcstep {

enum class Directions : std::uint8_t {
  any,    ///< Pulled taut, at any angle.
  eight,  ///< Steps of 45 degrees between the centres of a grid's cells.
};

struct RouteOptions {
  std::optional<double> corner_radius{};  ///< The widest bend to make; the radius that the route keeps if left out.
  Directions directions = Directions::any;
  bool allow_partial = false;  ///< If the goal is cut off, go to the nearest point that can be reached.
  /// How far a start or a goal in a wall may be moved to free ground. Each router states its default.
  std::optional<double> snap_distance{};
};

/// A way to a goal, and what had to give. `path.length()` and `path.tightest_radius()` measure it.
struct Route {
  Path path{};
  bool partial = false;      ///< It ends short of the goal, which is cut off.
  bool start_moved = false;  ///< The start was in a wall; the path begins at the nearest free point.
  bool goal_moved = false;   ///< The goal was in a wall; the path ends at the nearest free point.
};

/// Finds routes for `Navigate`. `Grid` and `Navmesh` are routers, and so can your own pathfinder be.
class Router {
 public:
  virtual ~Router() = default;

  /// A route that keeps `radius` from the walls, or `ErrorCode::unreachable`.
  [[nodiscard]] virtual Result<Route> route(Vec3 from, Vec3 to, double radius, const RouteOptions& options) const = 0;

 protected:
  Router() = default;
  Router(const Router&) = default;
  Router(Router&&) = default;
  Router& operator=(const Router&) = default;
  Router& operator=(Router&&) = default;
};

}  // namespace arcstep
