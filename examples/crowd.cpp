// 100,000 walkers on oneTBB's threads, started in bulk and written to an instance buffer.

#include <tbb/parallel_for.h>

#include <arcstep/arcstep.hpp>
#include <cstdio>

using namespace arcstep;

int main() {
  constexpr int count = 100'000;
  World world;
  world.set_parallel_for([](std::size_t jobs, const auto& job) { tbb::parallel_for(std::size_t{0}, jobs, job); });
  world.reserve(count);

  std::vector<Actor> actors;
  std::vector<Move> moves;
  for (int i = 0; i < count; ++i) {
    const Vec3 outward = heading_direction(2 * pi * i / count);
    actors.push_back(*world.add({.position = outward * 100, .speed = 1.0 + i % 4}));
    moves.emplace_back(Seek{.to = outward * 96.1});
  }
  world.start(actors, moves);

  std::vector<float> instances(std::size_t{16} * count);
  std::size_t arrived = 0;
  for (int frame = 1; frame <= 120; ++frame) {
    world.advance(1.0 / 60);
    arrived += world.events().size();
    world.write_matrices(instances);
  }
  std::printf("%zu arrived; the first is drawn at z %.2f\n", arrived, instances[14]);
}
