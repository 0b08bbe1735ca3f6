"""Progress and interruption, on a pseudo-terminal and off one."""

import contextlib
import json
import os
import pty
import re
import select
import signal
import subprocess
import time
from pathlib import Path

import pytest

ENDLESS = ("--game", "slot", "--rounds", "1e18", "--seed", 1, "--threads", 2, "--format", "json")
TERMINAL = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
PATIENCE = 60


@pytest.fixture
def terminal():
    """The screen's end and the program's end."""
    ends = pty.openpty()
    yield ends
    for end in ends:
        os.close(end)


@contextlib.contextmanager
def started(simulate, *arguments, stderr):
    with subprocess.Popen(simulate.command(*arguments), cwd=simulate.folder, env=TERMINAL, text=True,
                          stdout=subprocess.PIPE, stderr=stderr) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(screen, pattern):
    shown = b""
    while not re.search(pattern, shown):
        assert select.select([screen], [], [], PATIENCE)[0], shown
        shown += os.read(screen, 4096)
    return shown


def wait_for_workers(process):
    deadline = time.monotonic() + PATIENCE
    while len(list(Path(f"/proc/{process.pid}/task").iterdir())) < 3:
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_terminal_shows_progress_and_ctrl_c_reports_what_was_finished(simulate, terminal, tmp_path):
    screen, line = terminal
    with started(simulate, *ENDLESS, "--output", "r.json", stderr=line) as process:
        read_until(screen, rb"0% .* a second .* left")
        process.send_signal(signal.SIGINT)
        report = json.loads(process.communicate(timeout=PATIENCE)[0])
    assert process.returncode == 130
    read_until(screen, rb"\r\x1b\[K$")
    assert report["run"]["complete"] is False
    assert 0 < report["run"]["rounds"] == sum(outcome["count"] for outcome in report["outcomes"])
    assert json.loads((tmp_path / "r.json").read_text()) == report


@pytest.mark.parametrize("command", ["play", "rounds"])
def test_a_slow_solution_of_choices_is_shown_before_the_first_round(simulate, terminal, tmp_path, command):
    screen, line = terminal
    (tmp_path / "g.lua").write_text("return { format = 1, play = function(game)\n"
                                    "for i = 1, 900 do end\n"
                                    "if game:choose{ 'play', 'fold' } == 'fold' then return 0 end\n"
                                    "return (game:draw(1900) + game:draw(2000)) % 2 end }")
    with started(simulate, command, "--game", "g.lua", "--rounds", 1, "--seed", 1, stderr=line) as process:
        read_until(screen, rb"Solving the best play")
        assert process.poll() is None


def test_a_slow_solution_is_shown_while_it_lasts_and_counted_afterwards(simulate, terminal, tmp_path):
    screen, line = terminal
    (tmp_path / "g.lua").write_text("return { format = 1, params = { n = 1 }, play = function(game)\n"
                                    "for i = 1, 900 do end\n"
                                    "return (game:draw(1900) + game:draw(game.params.n)) % 2 end }")
    with started(simulate, "--game", "g.lua", "--set", "params.n=2000", "--rounds", 10, stderr=line):
        read_until(screen, rb"Working out the exact figures")
    execution = simulate.json("--game", "g.lua", "--rounds", 10, "--seed", 1)["execution"]
    assert execution["total_seconds"] > execution["seconds"]


def test_a_pipe_gets_no_progress_and_a_terminated_run_says_that_it_is_incomplete(simulate):
    with started(simulate, *ENDLESS[:-2], stderr=subprocess.PIPE) as process:
        wait_for_workers(process)
        time.sleep(0.8)  # A bar would have been drawn by now.
        process.terminate()
        text, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, errors) == (143, "")
    assert "incomplete" in text.lower()


@pytest.mark.parametrize("setting, coloured", [({}, True), ({"NO_COLOR": "1"}, False),
                                               ({"OMPI_COMM_WORLD_SIZE": "2"}, False)])
def test_the_verdict_is_coloured_on_a_terminal(simulate, terminal, setting, coloured):
    screen, line = terminal
    simulate("--game", "slot", "--rounds", 100, "--seed", 1, stdout=line, env={**TERMINAL, **setting})
    assert (b"\x1b[" in read_until(screen, rb"PASS")) == coloured


def test_raw_bytes_are_kept_off_a_terminal(simulate, terminal):
    assert "pipe" in simulate.error("rng", "--bytes", 16, stdout=terminal[1])
