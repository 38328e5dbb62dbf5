// A small game loop: a hero walks to two places, and a camera follows on a spring.

#include <arcstep/arcstep.hpp>
#include <cstdio>
#include <glm/gtc/quaternion.hpp>

namespace {

/// The game's own scene node.
struct Node {
  glm::vec3 position{0};
  glm::quat rotation{1, 0, 0, 0};
};

Node node_of(const arcstep::Pose& pose) { return {pose.position, pose.rotation}; }

/// Stands in for the renderer.
void draw(double time, const Node& hero, const Node& camera) {
  const glm::vec3 view = camera.rotation * glm::vec3(0, 0, -1);
  std::printf("%5.2f s  hero %5.2f %5.2f %5.2f  camera %5.2f %5.2f %5.2f  looking along %5.2f %5.2f %5.2f\n", time,
              hero.position.x, hero.position.y, hero.position.z, camera.position.x, camera.position.y,
              camera.position.z, view.x, view.y, view.z);
}

/// A call that is refused says which field was wrong, and changes nothing.
template <class Outcome>
bool accepted(const Outcome& outcome) {
  if (!outcome) std::fprintf(stderr, "%s\n", outcome.error().message().c_str());
  return static_cast<bool>(outcome);
}

}  // namespace

int main() {
  const glm::vec3 well(4, 0, 3);
  const glm::vec3 gate(4, 0, 9);
  const glm::vec3 boom(0, 3, -6);

  arcstep::World world;
  const auto hero = world.add({.speed = 2, .turn_rate = arcstep::degrees(270), .acceleration = 4});
  const auto camera = world.add({.position = boom, .forward = arcstep::Forward::minus_z});
  if (!accepted(hero) || !accepted(camera)) return 1;

  const arcstep::Spring trail{.target = *hero, .offset = boom, .frequency = 0.8};
  if (!accepted(world.start(*camera, trail, {.facing = arcstep::LookAt{.target = *hero}})) ||
      !accepted(world.start(*hero, arcstep::Seek{.to = well})) ||
      !accepted(world.enqueue(*hero, arcstep::Seek{.to = gate}))) {
    return 1;
  }

  for (int frame = 1; frame <= 8 * 60; ++frame) {
    world.advance(1.0 / 60);  // Pass the real frame time: the walk is the same whatever it is.

    for (const arcstep::Event& event : world.events()) {
      if (event.kind == arcstep::EventKind::arrived) std::printf("The hero arrived at %.3f s\n", event.time);
    }
    if (frame % 60 == 0) draw(world.time(), node_of(*world.pose(*hero)), node_of(*world.pose(*camera)));
  }
}
