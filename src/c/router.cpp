#include <arcstep/grid.hpp>

#include "c/values.hpp"

using namespace arcstep;
using namespace arcstep::c;

static_assert(ARCSTEP_DIRECTIONS_EIGHT == static_cast<int>(Directions::eight));

RouteOptions arcstep::c::read(Call& call, const arcstep_route_options* options) {
  if (!call.given("options", options)) return {};
  return {if_set(options->corner_radius), call.named("directions", options->directions, Directions::eight),
          options->allow_partial != 0, if_set(options->snap_distance)};
}

namespace {

Grid* find_grid(Call& call, arcstep_router grid) {
  const SharedRouter* found = call.find<SharedRouter>("grid", grid.id);
  if (found == nullptr) return nullptr;
  call.that(found->grid != nullptr, "grid", "is a navmesh");
  return found->grid;
}

}  // namespace

arcstep_route_options arcstep_default_route_options() {
  auto options = sized<arcstep_route_options>();
  options.corner_radius = options.snap_distance = ARCSTEP_UNSET;
  return options;
}

arcstep_status arcstep_router_route(arcstep_router router, arcstep_vec3 from, arcstep_vec3 to, double radius,
                                    const arcstep_route_options* options, arcstep_route* route) {
  Call call;
  const SharedRouter* found = call.find<SharedRouter>("router", router.id);
  const RouteOptions settings = read(call, options);
  if (!call.present("route", route)) return call.refuse();
  Result<Route> way = found->router->route(from, to, set_or(radius, found->radius), settings);
  if (!way) return fail(way.error());
  *route = {{new_handle(std::move(way->path))}, way->partial, way->start_moved, way->goal_moved, {}};
  return ARCSTEP_OK;
}

arcstep_status arcstep_router_destroy(arcstep_router router) { return destroy(Kind::router, "router", router.id); }

arcstep_grid_options arcstep_default_grid_options() {
  auto options = sized<arcstep_grid_options>();
  options.cell_size = GridOptions{}.cell_size;
  return options;
}

arcstep_status arcstep_grid_create(int32_t columns, int32_t rows, const uint8_t* blocked, size_t count,
                                   const arcstep_grid_options* options, arcstep_router* grid) {
  Call call;
  const auto cells = call.array<std::uint8_t>("blocked", blocked, count);
  GridOptions settings;
  if (call.given("options", options)) {
    settings = {options->radius, options->cell_size, options->origin, call.up(options->up)};
  }
  if (!call.present("grid", grid)) return call.refuse();
  Result<Grid> made = Grid::create(columns, rows, cells, settings);
  if (!made) return fail(made.error());
  const auto shared = std::make_shared<Grid>(std::move(*made));
  grid->id = new_handle(SharedRouter{.router = shared, .radius = settings.radius, .grid = shared.get()});
  return ARCSTEP_OK;
}

arcstep_status arcstep_grid_blocked(arcstep_router grid, int32_t column, int32_t row, arcstep_bool* blocked) {
  Call call;
  const Grid* found = find_grid(call, grid);
  if (!call.present("blocked", blocked)) return call.refuse();
  *blocked = found->blocked(column, row);
  return ARCSTEP_OK;
}

arcstep_status arcstep_grid_set_blocked(arcstep_router grid, int32_t column, int32_t row, arcstep_bool blocked) {
  Call call;
  Grid* found = find_grid(call, grid);
  return call.passed() ? status_of(found->set_blocked(column, row, blocked != 0)) : call.refuse();
}

arcstep_status arcstep_grid_update(arcstep_router grid) {
  Call call;
  Grid* found = find_grid(call, grid);
  if (!call.passed()) return call.refuse();
  found->update();
  return ARCSTEP_OK;
}

arcstep_round_options arcstep_default_round_options() {
  auto options = sized<arcstep_round_options>();
  options.corner_radius = ARCSTEP_UNSET;
  return options;
}

arcstep_status arcstep_round_route(const arcstep_vec3* points, size_t point_count, const arcstep_wall* walls,
                                   size_t wall_count, const arcstep_round_options* options, arcstep_path* path) {
  Call call;
  const auto polyline = call.array<Vec3>("points", points, point_count);
  const auto obstacles = call.array<Wall>("walls", walls, wall_count);
  RoundOptions settings;
  if (call.given("options", options)) {
    settings = {options->radius, if_set(options->corner_radius), call.up(options->up)};
  }
  if (!call.present("path", path)) return call.refuse();
  return hand_over(round_route(polyline, obstacles, settings), path);
}
