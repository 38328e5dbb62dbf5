#include <deque>
#include <map>

#include "world/playing.hpp"

namespace arcstep::test {
namespace {

/// A world that holds copies of a server's actors, under the game's ids.
struct Client {
  World world = *World::create({.tick_rate = 20});
  std::map<std::uint64_t, Actor> copies;

  void receive(std::uint64_t id, std::span<const std::byte> exported) {
    const auto find = [this](std::uint64_t target) { return copies.contains(target) ? copies[target] : Actor{}; };
    copies[id] = *world.import_actor(exported, find(id), find);
  }
};

struct Message {
  double arrives;
  std::uint64_t id;
  std::vector<std::byte> exported;
};

// The client runs at 144 Hz, joins after 2 s, and gets each message 100 ms late. Its clock is the server's, so
// every move that it hears of has already begun. Each tenth actor follows the one before it.
TEST(Replication, AClientThatHearsOfEachMoveOnceHasTheServersBits) {
  constexpr std::uint64_t population = 20'000, held = 200;
  Random random(50);
  World server = *World::create({.tick_rate = 20, .track_changes = true});
  std::vector<Actor> actors;
  for (std::uint64_t id = 0; id < population; ++id) {
    ActorOptions options = random_actor(random);
    options.user_data = id;
    actors.push_back(*server.add(options));
    const bool follows = id % 10 == 9;
    server.start(actors[id], follows ? Damp{.target = actors[id - 1], .rate = 3} : random_planned_move(random));
  }

  Client client;
  std::deque<Message> wire;
  std::size_t messages = 0;
  int compared = 0;
  const auto send = [&](std::uint64_t id) {
    wire.push_back({server.time() + 0.1, id, *server.export_actor(actors[id])});
  };
  for (int tick = 1; tick <= 160; ++tick) {
    const double now = tick / 20.0;
    server.advance_to(now);
    while (tick > 40 && client.world.time() < now) {
      client.world.advance_to(std::min(now, client.world.time() + 1.0 / 144));
      for (; !wire.empty() && wire.front().arrives <= client.world.time() + 1e-9; wire.pop_front(), ++messages) {
        client.receive(wire.front().id, wire.front().exported);
      }
    }
    if (tick == 40) client.world.advance_to(now);

    // The game gives new moves for one tick in ten, and the wire is empty again before the next time.
    if (tick > 45 && tick % 10 == 9) {
      for (std::uint64_t id = 0; id < held; ++id, ++compared) {
        ASSERT_TRUE(same_pose(*client.world.pose(client.copies[id]), *server.pose(actors[id]))) << id << " at " << now;
        ASSERT_EQ(*client.world.hash(client.copies[id]), *server.hash(actors[id])) << id << " at " << now;
      }
    }
    if (tick % 10 != 0) continue;
    for (int i = 0; i < 2000; ++i) {
      const std::uint64_t id = random.bits() % population;
      if (id % 10 != 9) server.start(actors[id], random_planned_move(random));
    }
    server.advance(0);
    for (std::uint64_t id = 0; tick == 40 && id < held; ++id) send(id);
    for (const PlanChange& change : server.changes()) {
      if (tick <= 40 || change.user_data >= held) continue;
      send(change.user_data);
      if (change.user_data % 10 == 8) send(change.user_data + 1);  // Its follower went after the old plan.
    }
  }
  EXPECT_EQ(compared, 2400);
  EXPECT_LT(messages, 2 * held + 100);
}

TEST(Replication, AnExportFromTheFutureStandsAtItsStartUntilThen) {
  World server;
  server.advance(5);
  const Actor hero = *server.add({.position = {1, 0, 0}});
  const MoveId id = *server.start(hero, Seek{.to = {9, 0, 0}});
  World client;
  const Actor copy = *client.import_actor(*server.export_actor(hero));
  play_to(client, 4);
  EXPECT_EQ(position_of(client, copy), Vec3(1, 0, 0));
  EXPECT_EQ(client.pose(copy)->velocity, Vec3());
  EXPECT_EQ(client.positions()[0].x, 1);
  play_to(client, 6);
  EXPECT_NEAR(client.positions()[0].x, 3, 1e-6);
  EXPECT_EQ(play_to(client, 10).at(0), (Event{9, copy, 0, id, EventKind::arrived}));
}

TEST(Replication, AnUpdateInterruptsOnlyTheMovesThatItDrops) {
  World server;
  const Actor hero = *server.add();
  server.start(hero, Seek{.to = {9, 0, 0}});
  World client;
  const Actor copy = *client.import_actor(*server.export_actor(hero));
  server.correct(hero, {1, 0, 0});
  client.import_actor(*server.export_actor(hero), copy);
  EXPECT_TRUE(play_to(client, 0).empty());
  server.stop(hero);
  client.import_actor(*server.export_actor(hero), copy);
  EXPECT_EQ(play_to(client, 0).at(0).kind, EventKind::interrupted);
  EXPECT_TRUE(refused(World::create({.up = Up::z})->import_actor(*server.export_actor(hero)), "exported"));
}

TEST(Replication, ListsEachChangedActorOnceAndThoseRemoved) {
  World world = *World::create({.track_changes = true});
  const Actor busy = *world.add({.user_data = 1});
  const Actor gone = *world.add({.user_data = 2});
  world.advance(1);
  world.start(busy, Seek{.to = {1, 0, 0}});
  world.enqueue(busy, Wait{1});
  world.correct(gone, {1, 0, 0});
  world.remove(gone);
  world.advance(0);
  ASSERT_EQ(world.changes().size(), 2);
  EXPECT_EQ(world.changes()[0].actor, busy);
  EXPECT_TRUE(world.changes()[1].removed);
  world.advance(9);
  EXPECT_TRUE(world.changes().empty());
}

}  // namespace
}  // namespace arcstep::test
