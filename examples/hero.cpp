// A click-to-move hero with a camera behind his shoulder. The game's own collision holds him at a gate for 2 s.
//
//     hero [FRAMES A SECOND]

#include <arcstep/arcstep.hpp>
#include <cstdio>
#include <cstdlib>

using namespace arcstep;

int main(int argc, char** argv) {
  const int hz = argc > 1 ? std::atoi(argv[1]) : 60;

  World world;
  const Actor hero = *world.add({.speed = 2});
  const Vec3 shoulder{-0.6, 1.8, -2.5};
  const Actor camera = *world.add({.position = shoulder, .turn_rate = unlimited, .late = true});
  world.start(camera, Damp{.target = hero, .offset = shoulder, .offset_space = OffsetSpace::target, .rate = 6},
              {.facing = LookAt{.target = hero, .offset = {0, 1.5, 0}}});

  world.start(hero, Seek{.to = {0, 0, 7.5}});  // The click.

  for (int frame = 1; frame <= 7 * hz; ++frame) {
    world.advance_to(static_cast<double>(frame) / hz);

    // The game's collision: a gate across z = 3, which opens at 3.5 s.
    const Vec3 wanted = world.pose(hero)->position;
    if (wanted.z > 3 && world.time() <= 3.5) world.correct(hero, {wanted.x, wanted.y, 3});

    world.advance_late();  // The camera sees where he really is.

    for (const Event& event : world.events()) std::printf("%.2f s  arrived\n", event.time);
    if (frame % hz == 0) {
      std::printf("%.2f s  hero at z %.2f, %.2f to go; camera at z %.2f\n", world.time(), world.pose(hero)->position.z,
                  world.state(hero)->distance_left, world.pose(camera)->position.z);
    }
  }
}
