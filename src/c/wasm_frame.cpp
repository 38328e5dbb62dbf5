// A frame of the npm package in one call. In a small world, three would spend more on crossing from JavaScript and on
// finding the world than on the frame.

#include "c/world.hpp"

using namespace arcstep;
using namespace arcstep::c;

/// `arcstep_world_advance`, or with `until` set `arcstep_world_advance_to`, and then `arcstep_world_poses`.
/// Returns the number of events, or else minus the status.
extern "C" std::int32_t arcstep_frame(arcstep_world world, double time, bool until, const arcstep_actor* actors,
                                      std::size_t count, arcstep_pose* poses) {
  Object* found = find_object(Kind::world, world.id);
  if (found == nullptr) return -arcstep_world_advance_late(world);  // Which says why.
  World& own = static_cast<Boxed<OwnedWorld>*>(found)->value.world;
  if (const Status ok = until ? own.advance_to(time) : own.advance(time); !ok) return -fail(ok.error());
  if (const arcstep_status status = read_poses(own, {actors, count}, poses)) return -status;
  return static_cast<std::int32_t>(own.events().size());
}
