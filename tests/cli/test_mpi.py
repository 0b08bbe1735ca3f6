"""Two real ranks on this machine. Open MPI declines to start as root, so root runs them as `nobody`."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from test_long_runs import JOBS, result, saved_blocks
from test_slot_runs import STICKY

pytestmark = pytest.mark.heavy


class Cluster:
    def __init__(self, folder):
        self.folder = folder

    def start(self, *arguments):
        settings = {"plm_rsh_agent": "false", "pml": "ob1", "btl": "self,tcp", "btl_tcp_if_include": "lo",
                    "oob_tcp_if_include": "lo"}
        flags = [word for setting in settings.items() for word in ("--mca", *setting)]
        command = ["mpirun", "-n", "2", "--oversubscribe", *flags, "./simulate-mpi", *map(str, arguments),
                   "--format", "json"]
        user = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
        environment = {"PATH": os.defpath, "HOME": str(self.folder), "TMPDIR": str(self.folder)}
        return subprocess.Popen(command, cwd=self.folder, env=environment, text=True, stdin=subprocess.DEVNULL,
                                stdout=subprocess.PIPE, stderr=subprocess.PIPE, **user)

    def finish(self, *arguments, status=0):
        process = self.start(*arguments)
        output, errors = process.communicate(timeout=120)
        assert process.returncode == status, errors
        return json.loads(output) if output else errors


@pytest.fixture
def cluster(simulate):
    program = simulate.path.with_name("simulate-mpi")
    if not program.exists():
        assert not os.environ.get("CI"), "CI must build simulate-mpi"
        pytest.skip("MPI was not found")
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        shutil.copy(program, folder)
        yield Cluster(Path(folder))


@pytest.mark.parametrize("job", JOBS)
def test_two_ranks_give_the_report_of_one_machine(simulate, cluster, job):
    report = cluster.finish(*JOBS[job], "--seed", 3, "--threads", 1)
    assert (report["execution"]["ranks"], report["execution"]["threads"]) == (2, 2)
    assert result(report) == result(simulate.json(*JOBS[job], "--seed", 3))


def test_two_ranks_reach_a_precision_at_the_same_round(simulate, cluster):
    for folder in (simulate.folder, cluster.folder):
        (folder / "sticky.toml").write_text(STICKY)
    run = ("--game", "sticky.toml", "--precision", "0.6%", "--seed", 3)
    assert result(cluster.finish(*run)) == result(simulate.json(*run))


def test_bad_usage_ends_every_rank(cluster):
    assert cluster.finish("--game", "slto", status=2).count("did you mean") == 1


def test_a_run_resumes_after_a_rank_is_killed(simulate, cluster):
    state = cluster.folder / "run.state"
    options = ("--game", "craps", "--seed", 5, "--checkpoint", "run.state", "--checkpoint-every", "0.01")
    process = cluster.start(*options, "--rounds", "1e15")
    try:
        deadline = time.monotonic() + 60
        while saved_blocks(state) < 100:
            assert process.poll() is None and time.monotonic() < deadline
            time.sleep(0.01)
        ranks = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        assert len(ranks) == 2
        os.kill(int(ranks[1]), signal.SIGKILL)
        process.communicate(timeout=60)
    finally:
        process.terminate()
    assert process.returncode != 0
    rounds = (saved_blocks(state) + 50) * 2**18 + 9
    resumed = cluster.finish(*options, "--rounds", rounds)
    assert resumed["execution"]["resumed"] >= 100 * 2**18
    assert result(resumed) == result(simulate.json("--game", "craps", "--seed", 5, "--rounds", rounds))


def test_ranks_get_the_settings_parameters_and_limits_of_a_session(simulate, cluster):
    job = ("session", "--game", "craps", "--set", "max_bet=3", "--strategy", "capped-martingale", "--param",
           "steps=2,3", "--max-shooters", 2, "--sessions", 1000, "--seed", 1)
    assert result(cluster.finish(*job)) == result(simulate.json(*job))
