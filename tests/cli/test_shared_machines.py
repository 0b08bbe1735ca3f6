"""Other users' files, killed processes, and pipes that other programs have set up."""

import fcntl
import hashlib
import json
import os
import shutil
import socket
import subprocess
import time

import pytest

SHORT = ("--game", "roulette", "--rounds", 1000, "--seed", 1)


@pytest.fixture
def as_another_user(simulate):
    """Options that run the program as `nobody`, in a sticky folder of root's."""
    if os.geteuid() != 0:
        pytest.skip("only root can act as two users")
    simulate.folder.chmod(0o1777)
    shutil.copy(simulate.path, simulate.folder / "simulate")
    return {"executable": "./simulate", "user": "nobody", "extra_groups": []}


def test_another_users_lock_holds_only_while_it_is_held(simulate, as_another_user):
    lock = simulate.folder / "run.state.lock"
    lock.touch()
    lock.chmod(0o644)
    with open(lock) as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert "in use" in simulate.error(*SHORT, "--checkpoint", "run.state", **as_another_user)
    assert simulate(*SHORT, "--checkpoint", "run.state", **as_another_user).stderr == ""


def test_another_users_file_in_a_sticky_folder_is_refused_before_the_run(simulate, as_another_user):
    (simulate.folder / "r.json").touch()
    (simulate.folder / "r.json").chmod(0o666)
    endless = ("--game", "craps", "--rounds", "1e18", "--output", "r.json")
    assert "another user's" in simulate.error(*endless, **as_another_user)


def test_a_lock_that_cannot_be_had_is_a_warning(simulate):
    (simulate.folder / "run.state.lock").mkdir()
    assert "warning: cannot lock" in simulate(*SHORT, "--checkpoint", "run.state").stderr
    assert "PASS" in simulate("merge", "run.state").stdout


def test_only_the_drafts_of_dead_processes_are_cleared(simulate):
    with subprocess.Popen(["true"]) as dead:
        pass
    here = hashlib.sha256(socket.gethostname().encode()).hexdigest()[:8]
    kept = {f".longrun-{os.getpid()}-{here}-0.tmp", f".longrun-{dead.pid}-elsewhere-0.tmp", ".longrun-notes.tmp"}
    for name in (*kept, f".longrun-{dead.pid}-{here}-0.tmp", ".longrun-1-elsewhere-0.tmp"):
        (simulate.folder / name).touch()
    for name in (".longrun-1-elsewhere-0.tmp", ".longrun-notes.tmp"):
        os.utime(simulate.folder / name, (0, 0))
    simulate(*SHORT, "--output", "r.json")
    assert {path.name for path in simulate.folder.iterdir()} == {*kept, "r.json"}


def test_a_non_blocking_pipe_gets_the_whole_report(simulate):
    reader, writer = os.pipe()
    fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, 4096)
    os.set_blocking(writer, False)
    with subprocess.Popen(simulate.command(*SHORT, "--format", "json"), stdout=writer) as process:
        os.close(writer)
        with open(reader, "rb", buffering=0) as pipe:
            text = pipe.read(1)
            time.sleep(0.1)  # The pipe is full by now.
            text += pipe.readall()
    assert process.returncode == 0 and len(text) > 4096 and json.loads(text)["verdict"] == "pass"
