#include <arcstep/motion.hpp>

#include "world/playing.hpp"

namespace arcstep::test {
namespace {

TEST(Frames, AnyCutOfTimeGivesTheSameBitsAndEvents) {
  Random random(10);
  World fine;
  std::vector<Actor> actors;
  for (int i = 0; i < 300; ++i) {
    actors.push_back(*fine.add(random_actor(random)));
    fine.set_time_scale(actors.back(), random.one_in(3) ? random.between(0.1, 3) : 1);
    for (int count = 0; count < 4; ++count) {
      const Move move = random_planned_move(random);
      fine.enqueue(actors.back(), move, random_options(random, move));
    }
  }
  World coarse = fine;
  for (const double time : {0.3, 2.0, 11.0, 60.0}) {
    ASSERT_EQ(play_to(fine, time, random.between(20, 200)), play_to(coarse, time, 0.001));
    for (const Actor actor : actors) ASSERT_TRUE(same_pose(*fine.pose(actor), *coarse.pose(actor)));
    ASSERT_EQ(fine.hash(), coarse.hash());
  }
}

TEST(Frames, AMotionGivesTheBitsOfTheSameMoveInAWorld) {
  Random random(11);
  for (int round = 0; round < 600; ++round) {
    const Up up = random.one_in(2) ? Up::y : Up::z;
    const ActorOptions options = random_actor(random, up);
    const Move move = random_planned_move(random);
    const MoveOptions how = random_options(random, move);
    const Motion motion = *Motion::plan(options, move, how, up);
    World world = *World::create({.up = up});
    const Actor actor = *world.add(options);
    world.start(actor, move, how);
    const World at_start = world;
    for (double time = 0; time < 4000; time += random.between(0, 1 + time)) {
      world.advance_to(time);
      ASSERT_TRUE(same_pose(*world.pose(actor), motion.at(time))) << "round " << round << " at " << time;
      ASSERT_TRUE(same_pose(*at_start.pose_at(actor, time), motion.at(time))) << "round " << round << " at " << time;
      if (time < motion.duration()) {
        ASSERT_TRUE(same_pose(*world.pose_at(actor, time / 3), motion.at(time / 3))) << "round " << round;
      }
    }
  }
}

TEST(Frames, OnATickTrackersGiveTheSameBitsToo) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    Crowd slow(100, seed, {.tick_rate = 20});
    World fast = slow.world;
    for (const double time : {0.31, 2.0, 9.77}) {
      const std::vector<Event> events = play_to(slow.world, time, 3);
      ASSERT_TRUE(std::ranges::is_permutation(play_to(fast, time, 144), events));
      for (const Actor actor : slow.actors) ASSERT_TRUE(same_pose(*fast.pose(actor), *slow.world.pose(actor)));
      ASSERT_EQ(fast.hash(), slow.world.hash());
    }
  }
}

TEST(Frames, NoTimeChangesNothing) {
  Crowd crowd(100, 12);
  play_to(crowd.world, 1);
  const std::uint64_t before = crowd.world.hash();
  EXPECT_TRUE(crowd.world.advance(0));
  EXPECT_TRUE(refused(crowd.world.advance(-1), "dt"));
  EXPECT_TRUE(refused(crowd.world.advance(std::nan("")), "dt"));
  EXPECT_TRUE(refused(crowd.world.advance(2e12), "dt"));
  EXPECT_TRUE(refused(crowd.world.advance_to(0.5), "time"));
  EXPECT_EQ(crowd.world.hash(), before);
  EXPECT_TRUE(refused(World::create({.tick_rate = -1}), "tick_rate"));
  EXPECT_TRUE(refused(World::create({.tick_rate = 60})->advance(1e6), "dt"));
}

TEST(Frames, TheClockDoesNotDrift) {
  World world;
  world.advance_to(30 * 86400);
  for (int frame = 0; frame < 600'000; ++frame) world.advance(1.0 / 60);
  EXPECT_EQ(world.time(), 30 * 86400 + 10'000);
}

TEST(Frames, NothingMakesOneHang) {
  World world;
  const Actor on_the_spot = *world.add();
  world.start(on_the_spot, Follow{{{}, {}, {}}, 1, true});
  const Actor busy = *world.add({.speed = 1e6});
  world.start(busy, Follow{{{1e-3, 0, 0}, {0, 0, 1e-3}, {}}, 1, true}, {.waypoint_events = true});
  world.start(*world.add(), Spring{.target = busy, .damping_ratio = 0, .within = 1e-9});
  world.start(*world.add({.acceleration = 1}), Chase{.target = *world.add({.position = {1e9, 0, 0}})});
  world.start(*world.add(), Swing{{1, 1, 0}}, {.facing = Facing::travel});
  const Actor idle = *world.add();
  world.start(idle, Wait{1});
  for (int i = 0; i < 100'000; ++i) world.enqueue(idle, i % 2 == 0 ? Move(Seek{}) : Move(Chase{}));

  ASSERT_TRUE(world.advance(1e11));
  EXPECT_EQ(std::ranges::count(world.events(), idle, &Event::actor), 100'001);
  EXPECT_LT(length(position_of(world, busy)), 2e-3);
  ASSERT_TRUE(world.advance(1.0 / 60));
}

}  // namespace
}  // namespace arcstep::test
