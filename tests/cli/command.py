"""What the command's tests share. They drive the built program: $ARCSTEP, or build/arcstep."""

import json
import math
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("ARCSTEP", ROOT / "build/arcstep")).resolve()
EXAMPLES = sorted((ROOT / "examples/scenes").glob("*.json"))
TOUR = ROOT / "examples/scenes/tour.json"


def scene(*actors, duration=5, **keys):
    return {"version": 1, "duration": duration, "actors": list(actors), **keys}


def actor(*moves, name="hero", **keys):
    return {"name": name, "moves": list(moves), **keys}


def move(kind, **keys):
    return {"type": kind, **keys}


def seek(x, z, **keys):
    return move("seek", to=[x, 0, z], **keys)


class CommandTest(unittest.TestCase):
    """Each test has an empty folder, in which the command runs."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        """`content` is bytes, text, or something to write as JSON."""
        if not isinstance(content, (bytes, str)):
            content = json.dumps(content)
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def arcstep(self, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 300, **options}
        done = subprocess.run([PROGRAM, *map(str, arguments)], cwd=self.folder, check=False, **options)
        done.out, done.err = ((stream or b"").decode() for stream in (done.stdout, done.stderr))
        return done

    def run_scene(self, content, *flags, **options):
        path = content if isinstance(content, Path) else self.write("scene.json", content)
        return self.arcstep("run", path, *flags, **options)

    def output(self, content, *flags, status=0):
        done = self.run_scene(content, *flags)
        self.assertEqual(done.returncode, status, done.err)
        self.assertEqual(done.err == "", status == 0, done.err)
        return done.out

    def play(self, content, *flags, status=0):
        return json.loads(self.output(content, "--format", "json", *flags, status=status))

    def assert_refused(self, done, *words):
        self.assertEqual((done.returncode, done.out), (2, ""), done.err)
        for word in words:
            self.assertIn(word, done.err)

    def assert_near(self, got, expected, tolerance=1e-9):
        self.assertLessEqual(math.dist(got, expected), tolerance, f"{got} is not {expected}")

    def assert_events(self, result, *expected):
        """Each is (time, move, event) or (time, move, event, reason)."""
        got = [
            (round(e["time"], 9), e["move"], *(e[key] for key in ("event", "reason") if key in e))
            for e in result["events"]
        ]
        self.assertEqual(got, list(expected))


def last_pose(result, name="hero"):
    return result["frames"][-1]["actors"][name]
