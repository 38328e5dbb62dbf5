"""Input past each limit, and input that is large or circular."""

from command import CommandTest, actor, last_pose, move, scene, seek


class Limits(CommandTest):
    def test_a_file_over_256_mb_is_refused(self):
        with open(self.write("big.json", "{"), "r+b") as file:
            file.truncate(300_000_000)
        self.assert_refused(self.arcstep("run", "big.json"), "big.json", "256 MB")

    def test_nesting_is_checked_first_and_may_be_64_deep(self):
        self.assert_refused(self.run_scene("{oops " + "[" * 1_000_000), "nesting")
        self.assert_refused(self.run_scene("[" * 65 + "]" * 65), "nesting")
        self.assert_refused(self.run_scene("[" * 64 + "]" * 64), "must be an object")
        self.assertIn("[" * 40, self.output(scene(actor(name="[" * 100))))

    def test_coordinates_may_reach_1e9(self):
        result = self.play(scene(actor(seek(1e9, -1e9), speed=1e9)), "--at", 5)
        self.assertEqual(last_pose(result)["position"], [1e9, 0, -1e9])

    def test_a_run_with_too_many_steps_is_refused(self):
        self.assert_refused(self.run_scene(scene(), "--hz", 1e300), "--hz", "frames")
        self.assert_refused(self.run_scene(scene(duration=1e9)), '"duration"', "frames")
        self.assert_refused(self.run_scene(scene(duration=1e6, tick_rate=1000), "--hz", 1), '"tick_rate"')
        self.assert_refused(self.run_scene(scene(actor(), duration=1e6), "--format", "gltf"), "poses")


class Large(CommandTest):
    def test_many_actors_that_each_start_at_their_own_time(self):
        actors = [actor(seek(0, 2, at=i / 2**15), name=str(i)) for i in range(20_000)]
        events = self.play(scene(*actors, duration=2), "--at", 2, "--hz", 5)["events"]
        self.assertTrue([(e["actor"], e["time"]) for e in events] == [(str(i), 1 + i / 2**15) for i in range(20_000)])

    def test_many_followers_of_one_actor_that_each_start_at_their_own_time(self):
        hero = actor(seek(0, 1), move("wait"), changes=[{"at": 1, "teleport": [0, 0, 2]}])
        chasers = [actor(move("chase", target="hero", at=1 + i / 2**13), name=str(i)) for i in range(5000)]
        result = self.play(scene(hero, *chasers, duration=3), "--at", 3, "--hz", 2)
        self.assertEqual([event["actor"] for event in result["events"]], ["hero", *map(str, range(5000))])
        for i, event in enumerate(result["events"][1:]):
            self.assertAlmostEqual(event["time"], 2 + i / 2**13)

    def test_a_long_path(self):
        points = [[i, 0, i % 2] for i in range(100_000)]
        content = scene(actor(move("follow", points=points, corner_radius=0.2), speed=1e5))
        self.assertEqual(last_pose(self.play(content, "--at", 5))["position"], points[-1])

    def test_many_moves_of_no_length(self):
        for first in (seek(0, 0), seek(0, 1)):
            events = self.play(scene(actor(first, *[move("wait", seconds=0)] * 30_000)), "--at", 5)["events"]
            self.assertEqual(sum(event["event"] == "arrived" for event in events), 30_001)

    def test_a_long_chain_of_groups(self):
        groups = [{"name": str(i), "parent": str(i + 1), "position": [1, 0, 0]} for i in range(30_000)]
        content = scene(actor(parent="0"), groups=[*groups, {"name": "30000"}])
        self.assertEqual(last_pose(self.play(content, "--at", 0, "--space", "local"))["position"], [-30_000, 0, 0])

    def test_loops_of_no_length_and_huge_frames_end(self):
        still = actor(move("follow", points=[[0, 0, 0]] * 3, loop=True), name="still")
        lapping = actor(move("follow", points=[[0, 0, 0], [1, 0, 0], [1, 0, 1], [0, 0, 1]], loop=True))
        result = self.play(scene(still, lapping, duration=1e9), "--hz", 1e-9)
        self.assertEqual(last_pose(result, "still")["position"], [0, 0, 0])
        self.assert_near(last_pose(result)["position"], [0, 0, 0], 1e-5)

    def test_a_picture_of_a_crowd_stays_small(self):
        crowd = scene(*(actor(seek(i % 50, i % 7), name=str(i)) for i in range(5000)))
        picture = self.output(crowd, "--format", "svg", "--hz", 10)
        self.assertIn("first 500 of 5000", picture)
        self.assertLess(len(picture), 2_000_000)
