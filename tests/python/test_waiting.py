"""Long work lets other threads run, shows its progress and stops on Ctrl-C."""

import os
import signal
import subprocess
import sys
import threading
import time

import longrun
import pytest
from cli.server import slot_that_is_slow_to_solve


def audit_endless_log():
    with subprocess.Popen(["yes", "17"], stdout=subprocess.PIPE) as spins:
        longrun.load("roulette").audit(f"/dev/fd/{spins.stdout.fileno()}")


ENDLESS_WORK = {
    "run": lambda: longrun.load("slot").run(10**18),
    "session": lambda: longrun.load("craps").session(sessions=10**15),
    "rounds": lambda: longrun.load("slot-hold").rounds(10**15, min_pay=10**6),
    "exact": lambda: longrun.parse(slot_that_is_slow_to_solve()).exact(),
    "tune": lambda: longrun.load("slot-clusters").tune("rtp=90%"),
    "compare": lambda: longrun.compare("slot", "slot-clusters", rounds=10**15),
    "audit": audit_endless_log,
    "play": lambda: longrun.load("slot").play(10**18, quiet=True),
}


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def thread_count():
    return len(os.listdir("/proc/self/task"))


# The signal comes from a Python thread, which can run only if the work has released the GIL.
@pytest.mark.parametrize("kind", ENDLESS_WORK)
def test_ctrl_c_ends_the_work_although_its_traceback_is_kept(kind):
    # A shell starts a background job with the signal ignored, and the work would then never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threads_before = thread_count()
    timer = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            ENDLESS_WORK[kind]()
    finally:
        timer.cancel()
    assert eventually(lambda: thread_count() <= threads_before), caught


def test_a_stopped_run_saves_its_checkpoint():
    def stop_once_started(done, _total):
        if done > 0:
            raise KeyboardInterrupt

    game = longrun.load("slot")
    threads_before = thread_count()
    with pytest.raises(KeyboardInterrupt):
        game.run(10**18, seed=1, checkpoint="run.state", checkpoint_every=3600, progress=stop_once_started)
    assert eventually(lambda: thread_count() <= threads_before)
    assert game.run(2**32, checkpoint="run.state").to_dict()["execution"]["resumed"] > 0


def test_progress_is_shown_only_when_asked(capfd):
    game = longrun.load("slot")
    seen = []
    game.run(10**7)
    game.run(10**7, progress=lambda *counts: seen.append(counts))
    assert seen[-1] == (10**7, 10**7) and capfd.readouterr() == ("", "")
    game.rounds(10**5, progress=True)
    assert capfd.readouterr().err.rstrip().endswith("100%  100,000 of 100,000")


def test_python_exits_cleanly_with_work_under_way():
    script = """if True:
        import sys, threading, time, longrun
        rows = longrun.load("slot-hold").iter_rounds(10**15)
        next(rows)
        threading.Thread(target=longrun.load("slot-hold").run, args=[10**18], daemon=True).start()
        time.sleep(0.5)
        print("done")
        sys.exit(7)"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout, result.stderr) == (7, "done\n", "")
