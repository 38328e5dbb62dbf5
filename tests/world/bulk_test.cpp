#include <cstring>

#include "support/threads.hpp"
#include "world/playing.hpp"

namespace arcstep::test {
namespace {

testing::AssertionResult bulk_shows(const World& world, Actor actor, Vec3 origin) {
  const Pose pose = *world.pose(actor);
  const Vec3 place = pose.position - origin;
  if (auto same = near(world.positions()[actor.index], place, 2e-7 * (1 + length(place))); !same) return same;
  std::array<float, 16> m{};
  world.write_matrices(m, actor.index);
  const Vec3 turned{m[0] + 2 * m[4] + 3 * m[8], m[1] + 2 * m[5] + 3 * m[9], m[2] + 2 * m[6] + 3 * m[10]};
  if (Vec3(m[12], m[13], m[14]) != Vec3(world.positions()[actor.index])) return testing::AssertionFailure() << "matrix";
  return near(turned, rotate(pose.rotation, {1, 2, 3}), 3e-6) << " in rotation";
}

TEST(Bulk, ShowsEveryPoseAfterEveryFrameAndCall) {
  for (const WorldOptions options : {WorldOptions{}, {.up = Up::z, .tick_rate = 10, .simd = false}}) {
    Crowd crowd(150, 30, options);
    Vec3 origin;
    for (int frame = 0; frame < 300; ++frame) {
      crowd.world.advance(crowd.random.between(0, 0.1));
      crowd.meddle();
      crowd.world.advance_late();
      if (frame % 50 == 49) crowd.world.set_origin(origin = crowd.random.point(20));
      for (const Actor actor : crowd.actors) {
        ASSERT_TRUE(bulk_shows(crowd.world, actor, origin)) << "frame " << frame << ", actor " << actor.index;
      }
    }
  }
}

TEST(Bulk, ShowsEveryPoseAsQueuedTrackersTakeOverFromEachOther) {
  Random random(32);
  World world;
  std::vector<Actor> actors(60);
  for (Actor& actor : actors) {
    actor = *world.add(random_actor(random));
    for (int i = 0; i < 6; ++i) {
      const Move move = random_tracking_move(random, random.point(3));
      world.enqueue(actor, move, random_options(random, move));
    }
  }
  for (int frame = 0; frame < 100; ++frame) {
    world.advance(random.between(0, 0.3));
    for (const Actor actor : actors) ASSERT_TRUE(bulk_shows(world, actor, {})) << frame << ", " << actor.index;
  }
}

TEST(Bulk, KeepsItsRowsWhileTheWorldGrows) {
  Crowd crowd(1, 33);
  while (crowd.actors.size() < 2500) {
    for (int i = 0; i < 100; ++i) {
      crowd.actors.push_back(crowd.add(Up::y));
      for (const Actor actor : {crowd.actors.back(), crowd.any()})
        crowd.world.start(actor, random_planned_move(crowd.random));
    }
    if (crowd.random.one_in(8)) crowd.world.reserve(crowd.actors.size() + 1100);
    crowd.world.advance(0.05);
    for (const Actor actor : crowd.actors) ASSERT_TRUE(bulk_shows(crowd.world, actor, {})) << actor.index;
  }
}

TEST(Bulk, StaysPreciseFarOutAndLateOn) {
  World world;
  world.advance(30 * 86400);
  const Vec3 far{1e5, 0, -1e5};
  const Actor snail = *world.add({.position = far, .speed = 1e-3});
  world.set_origin(far);
  world.start(snail, Seek{.to = far + Vec3{3, 0, 4}});
  world.advance(10);
  EXPECT_TRUE(near(world.positions()[0], {0.006, 0, 0.008}, 1e-9));
}

TEST(Bulk, AnEmptySlotHasAMatrixOfNoSize) {
  World world;
  const Actor gone = *world.add({.position = {1, 2, 3}});
  world.add();
  world.remove(gone);
  std::vector<float> matrices(16 * 3 + 5, 7);
  EXPECT_EQ(world.write_matrices(matrices), 2);
  EXPECT_EQ(std::count(matrices.begin(), matrices.begin() + 15, 0.F), 15);
  EXPECT_EQ(matrices[32], 7);
  EXPECT_EQ(world.write_matrices(matrices, 9), 0);
}

TEST(Threads, DoNotChangeTheResult) {
  Crowd alone(5000, 31);
  World shared = alone.world;
  shared.set_parallel_for(on_threads(3));
  ASSERT_EQ(play_to(alone.world, 2, 10), play_to(shared, 2, 10));
  EXPECT_EQ(alone.world.hash(), shared.hash());
  EXPECT_EQ(std::memcmp(shared.positions().data(), alone.world.positions().data(), shared.positions().size_bytes()), 0);
}

TEST(Bulk, ShowsTheLastTurnOfATrackerThatHandsOverToOneThatDoesNotTurn) {
  World world;
  const Actor actor = *world.add({.turn_rate = 1});
  world.start(actor, Chase{Vec3{1, 0, 0}});
  world.enqueue(actor, Damp{.target = Vec3{5, 0, 0}, .rate = 1});
  for (int frame = 0; frame < 4; ++frame) {
    world.advance(0.3);
    EXPECT_TRUE(bulk_shows(world, actor, {})) << frame;
  }
}

}  // namespace
}  // namespace arcstep::test
