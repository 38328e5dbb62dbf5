"""Where the result goes, and what happens when it cannot get there."""

import json
import os
import pty
import resource
import signal
import subprocess
import time

from command import PROGRAM, TOUR, CommandTest, actor, scene, seek

ENDLESS = scene(actor(seek(1e9, 0)), duration=3e6)


class Files(CommandTest):
    def start(self, *flags, **options):
        """A run that lasts until the test ends it."""
        arguments = [PROGRAM, "run", self.write("scene.json", ENDLESS), *flags]
        process = subprocess.Popen(arguments, cwd=self.folder, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def listing(self):
        return sorted(path.name for path in self.folder.iterdir())

    def test_the_ending_picks_the_format(self):
        starts = {"a.csv": b"time,", "a.JSON": b'{"frames"', "a.svg": b"<svg", "a.glb": b"glTF", "a.txt": b"A tour"}
        for name, start in {**starts, "a.gltf": b'{"accessors"'}.items():
            self.assertEqual(self.output(TOUR, "-o", name), "")
            self.assertTrue((self.folder / name).read_bytes().startswith(start), name)

    def test_format_overrules_the_ending(self):
        self.output(TOUR, "-o", "a.dat", "--format", "json")
        self.assertEqual(json.loads((self.folder / "a.dat").read_text()), self.play(TOUR))

    def test_a_replaced_file_keeps_its_links_and_permissions(self):
        old = self.write("old.csv", "old")
        old.chmod(0o640)
        (self.folder / "link.csv").symlink_to("old.csv")
        self.output(TOUR, "-o", "link.csv")
        self.assertEqual((old.read_text()[:5], old.stat().st_mode & 0o777), ("time,", 0o640))
        self.assertEqual(self.listing(), ["link.csv", "old.csv"])

    def test_the_scene_is_never_replaced(self):
        self.assert_refused(self.run_scene(scene(), "-o", "./scene.json"), "would replace")
        self.assertEqual(json.loads((self.folder / "scene.json").read_text()), scene())

    def test_a_missing_folder_is_named(self):
        self.assert_refused(self.run_scene(TOUR, "-o", "lost/a.csv"), "lost/a.csv", "folder")

    def test_a_bad_scene_leaves_the_old_file(self):
        old = self.write("a.csv", "old")
        self.assert_refused(self.run_scene("{", "-o", "a.csv"))
        self.assertEqual(old.read_text(), "old")

    def test_a_write_that_runs_out_of_room_leaves_the_old_file(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        for ending in ("txt", "csv", "json", "svg", "gltf", "glb"):
            old = self.write(f"a.{ending}", "old")
            self.assert_refused(self.run_scene(TOUR, "-o", old, preexec_fn=limit_files), old.name, "cannot write")
            self.assertEqual((old.read_text(), self.listing()), ("old", [old.name]))
            old.unlink()

    def test_a_full_disk_is_an_error(self):
        if not os.path.exists("/dev/full"):
            self.skipTest("there is no /dev/full")
        with open("/dev/full", "wb") as full:
            for form in ("table", "csv", "json", "svg", "gltf"):
                self.assert_refused(self.run_scene(TOUR, "--format", form, stdout=full), "No space left")

    def test_output_streams_and_a_closed_pipe_ends_the_run(self):
        for form in ("csv", "json"):
            process = self.start("--format", form, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
            self.assertIn(b"hero", process.stdout.read(200))
            process.stdout.close()
            self.assertEqual(process.wait(timeout=60), 2)
            self.assertIn(b"standard output: cannot write: Broken pipe", process.stderr.read())

    def test_an_interrupt_leaves_the_old_file_and_nothing_else(self):
        old = self.write("a.csv", "old")
        process = self.start("-o", "a.csv")
        while process.poll() is None and not any(path.stat().st_size for path in self.folder.glob(".*")):
            time.sleep(0.005)
        process.terminate()
        self.assertEqual(process.wait(timeout=60), -signal.SIGTERM)
        self.assertEqual((old.read_text(), self.listing()), ("old", ["a.csv", "scene.json"]))

    def test_a_long_run_shows_progress_on_a_terminal(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.start(stderr=terminal, stdout=subprocess.DEVNULL)
        os.close(terminal)
        self.assertRegex(os.read(screen, 200).decode(), r"running \[#* *\] +\d+%")
