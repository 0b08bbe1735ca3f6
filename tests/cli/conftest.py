"""End-to-end tests run the program that $SIMULATE names, or else build/simulate."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Program:
    """Runs the program in a folder of the test's own."""

    def __init__(self, path, folder):
        self.path = path
        self.folder = folder

    def command(self, *arguments):
        return [str(self.path), *map(str, arguments)]

    def __call__(self, *arguments, status=0, **options):
        """The finished process, which must have exited with `status` unless that is None."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "timeout": 120, **options}
        if "input" not in options:
            options.setdefault("stdin", subprocess.DEVNULL)
        result = subprocess.run(self.command(*arguments), cwd=self.folder, **options)
        assert status in (None, result.returncode), f"exit status {result.returncode}: {result.stderr}"
        return result

    def json(self, *arguments, status=0, **options):
        """The report."""
        return json.loads(self(*arguments, "--format", "json", status=status, **options).stdout)

    def error(self, *arguments, status=2, **options):
        """The message of a refusal, which must be one line with nothing on standard output."""
        result = self(*arguments, status=status, **options)
        assert not result.stdout
        assert len(result.stderr.splitlines()) == 1, result.stderr
        return result.stderr


@pytest.fixture
def simulate(tmp_path):
    return Program(Path(os.environ.get("SIMULATE", ROOT / "build" / "simulate")).resolve(), tmp_path)


@pytest.fixture
def root():
    """The top of the source tree."""
    return ROOT


@pytest.fixture
def write(tmp_path):
    """Writes a slot with these keys, and gives the name of its file."""
    def write(text):
        (tmp_path / "game.toml").write_text('format = 1\ngame = "slot"\n' + text)
        return "game.toml"
    return write


@pytest.fixture
def spin(simulate, write):
    """What comes back, in credits, when every reel stops at its first stop."""
    def spin(text, *options):
        count = len(json.loads(text.split("reels = ")[1].splitlines()[0]))
        report = simulate.json("play", "--game", write(text), "--script", "-", "--seed", 1, *options,
                               input="spin" + " 1" * count + "\n")
        assert not report.get("refused")
        return report["ledger"][0]["returned"]
    return spin
