// Calls into each dependency: Recast bakes, Detour holds the mesh, and Highway runs the frame.

#include <arcstep/navmesh.hpp>
#include <arcstep/world.hpp>

int main() {
  using namespace arcstep;
  const Vec3 corners[] = {{0, 0, 0}, {0, 0, 10}, {10, 0, 10}, {10, 0, 0}};
  const std::uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
  const Navmesh floor = *Navmesh::bake(corners, triangles);

  World world;
  world.set_router(&floor);
  const Actor walker = *world.add({.position = {2, 0, 2}});
  world.start(walker, Navigate{.to = {8, 0, 8}});
  world.advance(10);
  return distance(world.pose(walker)->position, {8, 0, 8}) < 0.5 ? 0 : 1;
}
