// A platformer's run, short hop, swing and landing, with the values that its animation blends by.
//
//     platformer [FRAMES A SECOND, a multiple of 6]

#include <arcstep/arcstep.hpp>
#include <cstdio>
#include <cstdlib>

using namespace arcstep;

const char* clip_for(MoveKind kind) {
  return kind == MoveKind::launch ? "air" : kind == MoveKind::swing ? "swing" : "ground";
}

int main(int argc, char** argv) {
  const int hz = argc > 1 ? std::atoi(argv[1]) : 60;

  const JumpTuning tuning = *tune_jump(3, 0.5);  // 3 units high, after half a second.
  World world;
  const Actor hero = *world.add({.speed = 6, .acceleration = 12, .gravity = tuning.gravity});
  const Launch fall{.to_height = 0, .fall_gravity = 1.5 * tuning.gravity, .air_acceleration = 8};
  const Input stick{.forward = 1};
  world.steer(hero, stick);

  for (int frame = 1; frame <= 5 * hz / 2; ++frame) {
    world.advance_to(static_cast<double>(frame) / hz);
    for (const Event& event : world.events()) {
      if (event.kind == EventKind::arrived) std::printf("%.2f s  landed\n", event.time);
    }
    if (6 * frame % hz != 0) continue;

    const Pose pose = *world.pose(hero);
    const int beat = 6 * frame / hz;  // What the player does, in sixths of a second.
    if (beat == 4) {
      Launch hop = fall;
      hop.velocity = pose.velocity + Vec3{0, tuning.launch_speed, 0};
      world.start(hero, hop);
    }
    if (beat == 5) world.cut_jump(hero);  // The button is let go early.
    if (beat == 7) world.start(hero, Swing{.pivot = pose.position + Vec3{0, 3, 2}}, {.facing = Facing::hang});
    if (beat == 10) world.start(hero, fall);

    const ActorState state = *world.state(hero);
    std::printf("%.2f s  %-6s  forward %5.2f  up %6.2f  swing %5.2f\n", world.time(), clip_for(state.kind),
                state.forward_speed, state.up_speed, state.swing_angle);
  }
}
