// A guard on a looped patrol is slowed, stunned and teleported, breaks off to chase a thief, and goes back to it.
//
//     guard [FRAMES A SECOND]

#include <arcstep/arcstep.hpp>
#include <cstdio>
#include <cstdlib>

using namespace arcstep;

int main(int argc, char** argv) {
  const int hz = argc > 1 ? std::atoi(argv[1]) : 60;

  World world;
  const Actor guard = *world.add({.speed = 2});
  const Actor thief = *world.add({.position = {9, 0, 9}, .speed = 1});
  world.start(guard, Follow{.points = {{0, 0, 6}, {6, 0, 6}, {6, 0, 0}, {0, 0, 0}}, .corner_radius = 1, .loop = true},
              {.waypoint_events = true});
  MoveId chase = 0;

  for (int frame = 1; frame <= 24 * hz; ++frame) {
    world.advance_to(static_cast<double>(frame) / hz);

    for (const Event& event : world.events()) {
      if (event.kind == EventKind::waypoint) std::printf("%5.2f s  passed post %u\n", event.time, event.waypoint);
      if (event.move == chase) std::printf("%5.2f s  caught the thief\n", event.time);
    }

    switch (frame % hz == 0 ? frame / hz : 0) {  // What the game does, by the second.
      case 1: world.set_limits(guard, {.speed = 1}); break;
      case 3: world.set_limits(guard, {.speed = 2}); break;
      case 5: world.set_time_scale(guard, 0); break;
      case 7: world.set_time_scale(guard, 1); break;
      case 8: world.teleport(guard, {2, 0, 8}); break;
      case 11:
        world.start(thief, Seek{.to = {9, 0, -9}});
        world.suspend(guard);
        chase = *world.start(guard, Chase{.target = thief, .within = 0.5}, {.limits = {.speed = 4}});
        break;
      case 15: world.resume(guard); break;
      default: break;
    }
  }
}
