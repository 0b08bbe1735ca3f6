"""Checkpoints and shards give the report of one undisturbed run, and a file that is refused is left as it was."""

import hashlib
import json
import random
import resource
import shutil
import signal
import subprocess
import time

import pytest

JOBS = {
    "slot": ("--game", "slot-csv", "--claim", "cycle=36556800", "--alpha", "0.01", "--rounds", 1_400_001),
    "craps": ("--game", "craps", "--bet", "dont-pass", "--against", "craps", "--rounds", 3 * 2**18),
    "session": ("session", "--game", "craps", "--strategy", "pass-odds", "--strategy", "flat", "--max-rounds", 5,
                "--sessions", 700),
}
# Under a sanitizer, solving the slot takes far longer than all that is being tested.
JOB_NAMES = [pytest.param("slot", marks=pytest.mark.heavy), "craps", "session"]
SHORT = ("--game", "roulette", "--rounds", "1e6", "--checkpoint", "run.state")
ENDLESS = ("--game", "craps", "--rounds", "1e15", "--checkpoint", "run.state", "--checkpoint-every", "0.001")


def result(report):
    return {key: value for key, value in report.items() if key != "execution"}


def saved_blocks(path):
    return int(path.read_text().split("\nblocks ")[1].split()[1]) if path.exists() else -1


def start_endless(simulate):
    """Returns once the process has saved some more blocks."""
    state = simulate.folder / "run.state"
    before = max(saved_blocks(state), 0)
    process = subprocess.Popen(simulate.command(*ENDLESS), cwd=simulate.folder, stdout=subprocess.PIPE, text=True)
    deadline = time.monotonic() + 60
    while saved_blocks(state) <= before:
        if process.poll() is not None or time.monotonic() > deadline:
            process.kill()
            pytest.fail("nothing was saved")
        time.sleep(0.002)
    return process


def assert_resumes_as_undisturbed(simulate):
    rounds = (saved_blocks(simulate.folder / "run.state") + 2) * 2**18 + 5
    resumed = simulate.json("--game", "craps", "--rounds", rounds, "--checkpoint", "run.state", "--threads", 3,
                            "--isa", "scalar", status=None)
    assert resumed["execution"]["resumed"] > 0
    fresh = simulate.json("--game", "craps", "--rounds", rounds, "--seed", resumed["run"]["seed"], status=None)
    assert result(resumed) == result(fresh)


def test_kill_9_at_many_moments(simulate):
    chance = random.Random(1)
    for _ in range(15):
        with start_endless(simulate) as process:
            time.sleep(chance.random() / 100)
            process.kill()
    assert_resumes_as_undisturbed(simulate)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_all_that_was_played(simulate, stop):
    with start_endless(simulate) as process:
        refusal = simulate(*ENDLESS, status=None)
        process.send_signal(stop)
        text = process.communicate()[0]
    assert (refusal.returncode, "in use" in refusal.stderr) == (2, True)
    assert process.returncode == 128 + stop
    assert f"{saved_blocks(simulate.folder / 'run.state') * 2**18:,} rounds" in text and "INCOMPLETE" in text
    assert [path.name for path in simulate.folder.iterdir()] == ["run.state"]
    assert_resumes_as_undisturbed(simulate)


@pytest.mark.parametrize("job", JOB_NAMES)
def test_more_rounds_extend_a_finished_run(simulate, job):
    *options, length = JOBS[job]
    simulate(*options, length // 2, "--seed", 3, "--checkpoint", "run.state")
    extended = simulate.json(*options, length, "--checkpoint", "run.state")
    assert extended["execution"]["resumed"] > 0
    assert result(extended) == result(simulate.json(*options, length, "--seed", 3))


@pytest.mark.parametrize("job, count",
                         [pytest.param("slot", 4, marks=pytest.mark.heavy), ("craps", 5), ("session", 3)])
def test_merged_shards_are_the_whole_run(simulate, job, count):
    files = [f"{number}.state" for number in range(count, 0, -1)]
    shares = [simulate.json(*JOBS[job], "--seed", 3, "--shard", f"{name[0]}/{count}", "--checkpoint", name)["run"]
              for name in files]
    assert sum(share.get("rounds", share.get("sessions")) for share in shares) == JOBS[job][-1]
    assert result(simulate.json("merge", *files)) == result(simulate.json(*JOBS[job], "--seed", 3))


def test_merge_refuses_duplicates_and_strangers_and_names_the_missing(simulate):
    def shard(name, part, *changes):
        options = {"--game": "roulette", "--rounds": "2e6", "--seed": 1, **dict(zip(changes[::2], changes[1::2]))}
        simulate(*[word for pair in options.items() for word in pair], "--shard", part, "--checkpoint", name)
        return name

    first = shard("a", "2/6")
    assert "missing: 1, 3-6" in simulate.error("merge", first)
    assert "both shard 2/6" in simulate.error("merge", first, shard("b", "2/6"))
    assert "seed is 2" in simulate.error("merge", first, shard("c", "1/6", "--seed", 2))
    assert "bet is odd" in simulate.error("merge", first, shard("d", "1/6", "--bet", "odd"))
    assert "3,000,000 rounds" in simulate.error("merge", first, shard("e", "1/6", "--rounds", "3e6"))
    assert "--seed" in simulate.error("--game", "slot", "--shard", "1/2", "--checkpoint", "f")
    assert "I/N" in simulate.error("--game", "slot", "--shard", "0/2")


def test_merge_refuses_an_unfinished_shard(simulate):
    with start_endless(simulate) as process:
        process.kill()
    assert "not finished" in simulate.error("merge", "run.state")


def with_checksum(data):
    body = data[:data.rindex(b"sha256 ")]
    return body + b"sha256 " + hashlib.sha256(body).hexdigest().encode() + b"\n"


def test_merge_refuses_a_state_whose_game_now_reads_differently(simulate):
    simulate("--game", "craps", "--set", "odds=2", "--rounds", "1e6", "--checkpoint", "run.state", status=None)
    state = simulate.folder / "run.state"
    assert b"odds = 2" in state.read_bytes()
    state.write_bytes(with_checksum(state.read_bytes().replace(b"odds = 2", b"odds = 3")))
    assert "game digest has changed" in simulate.error("merge", "run.state")


@pytest.mark.parametrize("spoil, message", [
    (lambda data: b"", "cut short"),
    (lambda data: data[:-1], "cut short"),
    (lambda data: data[:len(data) // 2], "cut short"),
    (lambda data: data.replace(b"blocks 1 3", b"blocks 1 2"), "damaged"),
    (lambda data: with_checksum(data.replace(b"blocks 1 3", b"blocks 1 2")), "do not fit"),
    (lambda data: data.replace(b"longrun-state 2", b"longrun-state 3"), "newer"),
    (lambda data: with_checksum(data.replace(b"streams 1 1", b"streams 1 2")), "newer"),
    (lambda data: b"my notes\n", "not a Longrun state file"),
])
def test_a_bad_file_is_refused_and_left(simulate, spoil, message):
    simulate(*SHORT, "--seed", 1)
    state = simulate.folder / "run.state"
    spoilt = spoil(state.read_bytes())
    state.write_bytes(spoilt)
    assert message in simulate.error(*SHORT)
    assert state.read_bytes() == spoilt


@pytest.mark.parametrize("options, message", [
    (("--game", "roulette-european"), "game digest"),
    (("--game", "roulette", "--bet", "odd"), "bet is red"),
    (("--game", "roulette", "--seed", 2), "seed is 1"),
    (("--game", "roulette", "--rounds", 1000), "786,432 or more"),
    (("--game", "roulette", "--seed", 1, "--shard", "1/2"), "shard 1/1"),
    (("session", "--game", "roulette", "--strategy", "flat"), "command is run"),
])
def test_another_run_is_refused_and_left(simulate, options, message):
    simulate(*SHORT, "--seed", 1)
    before = (simulate.folder / "run.state").read_bytes()
    assert message in simulate.error(*options, "--checkpoint", "run.state")
    assert (simulate.folder / "run.state").read_bytes() == before


def test_a_full_disk_keeps_the_last_good_state(simulate):
    simulate(*SHORT, "--seed", 1)
    before = (simulate.folder / "run.state").read_bytes()
    longer = simulate("--game", "roulette", "--rounds", "2e6", "--checkpoint", "run.state", status=3,
                      preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert "2,000,000 rounds" in longer.stdout and "last good state" in longer.stderr
    assert (simulate.folder / "run.state").read_bytes() == before
    assert [path.name for path in simulate.folder.iterdir()] == ["run.state"]


def test_output_may_not_be_the_checkpoint_or_a_strategy(simulate, root):
    assert "overwrite" in simulate.error("--game", "slot", "--checkpoint", "a.json", "--output", "./a.json")
    shutil.copy(root / "data" / "strategies" / "flat.lua", simulate.folder / "mine.txt")
    assert "overwrite" in simulate.error("session", "--game", "craps", "--strategy", "mine.txt", "--output", "mine.txt")


@pytest.mark.parametrize("job", JOB_NAMES)
def test_files_of_format_1_still_open(simulate, root, job):
    """These files stay as they are for good, as users' files will."""
    shutil.copy(root / "tests" / "saved" / f"{job}-format-1.state", simulate.folder / "run.state")
    expected = json.loads((root / "tests" / "saved" / "format-1-returns.json").read_text())[job]
    merged = simulate.json("merge", "run.state")
    metrics = merged["parts"][0]["metrics"]["final_bankroll"] if job == "session" else merged["metrics"]["rtp"]
    assert metrics["observed"] == expected
    *options, length = JOBS[job]
    extended = simulate.json(*options, 2 * length, "--checkpoint", "run.state")
    assert result(extended) == result(simulate.json(*options, 2 * length, "--seed", 3))


HEAVY = pytest.mark.heavy
SHAPES = [
    pytest.param("one-line", "--game slot --rounds 262144", id="one-line"),
    pytest.param("free-spins", "--game slot-lines --rounds 262144", id="free-spins", marks=HEAVY),
    pytest.param("features", "--game slot-hold --rounds 262144", id="features", marks=HEAVY),
    pytest.param("breakdown", "--game slot --breakdown --rounds 262144", id="breakdown", marks=HEAVY),
    pytest.param("features-breakdown", "--game slot-hold --breakdown --rounds 262144", id="both", marks=HEAVY),
    pytest.param("script", "--game money-wheel --rounds 262144", id="script"),
    pytest.param("roulette", "--game roulette-french --rounds 524288", id="roulette"),
    pytest.param("strategies", "session --game roulette --strategy martingale --strategy flat --bankroll 7 "
                 "--max-rounds 30 --sessions 128", id="strategies"),
]


def tallies(state):
    return [line for line in state.read_bytes().splitlines() if line.startswith((b"counts ", b"sums ", b"segment "))]


@pytest.mark.parametrize("name, command", SHAPES)
def test_every_shape_of_tally_migrates_from_format_1(simulate, root, name, command):
    old, new = simulate.folder / "old.state", simulate.folder / "new.state"
    shutil.copy(root / "tests" / "saved" / f"{name}-format-1.state", old)
    resumed = simulate.json(*command.split(), "--checkpoint", old.name)
    assert resumed["execution"]["resumed"] == int(command.split()[-1])
    fresh = simulate.json(*command.split(), "--checkpoint", new.name, "--seed", 3)
    if name == "features-breakdown":
        # The saved rounds did not tally each prize, so that table covers only the rounds that are added to them.
        assert fresh.pop("breakdown_prizes") and tallies(old)[:-1] == tallies(new)[:-1]
        longer = simulate.json(*command.split()[:-1], 262144 + 30000, "--checkpoint", old.name)
        assert 0 < sum(row["rtp"] for row in longer["breakdown_prizes"]) < 1
    elif name == "strategies":
        # The saved run lacks each strategy's count of sessions within the last round: a place and a count for each.
        saved, played = (tallies(state)[-1].split()[2:] for state in (old, new))
        assert tallies(old)[:-1] == tallies(new)[:-1] and saved == played[:-4] and played[-3::2] == [b"128"] * 2
    else:
        assert tallies(old) == tallies(new)
    assert result(resumed) == result(fresh)


@pytest.mark.parametrize("name, command", [("run", "--rounds 262144"), ("session", "session --sessions 128")])
def test_rounds_that_may_be_wrong_are_played_again(simulate, root, name, command):
    state = simulate.folder / "run.state"
    shutil.copy(root / "tests" / "saved" / f"stuck-wilds-{name}-revision-0.state", state)
    assert "run its command again" in simulate.error("merge", state.name)
    command = (*command.split(), "--game", root / "tests" / "saved" / "stuck-wilds.toml")
    assert "played again" in simulate(*command, "--checkpoint", state.name).stderr
    simulate(*command, "--checkpoint", "fresh.state", "--seed", 3)
    assert tallies(state) == tallies(simulate.folder / "fresh.state")
    assert "played again" not in simulate(*command, "--checkpoint", state.name).stderr
    assert result(simulate.json("merge", state.name)) == result(simulate.json("merge", "fresh.state"))

    state.write_bytes(with_checksum(state.read_bytes().replace(b"revision 1 1", b"revision 1 2")))
    assert "upgrade Longrun" in simulate.error(*command, "--checkpoint", state.name)


def test_the_parts_of_a_tally_are_read_by_name(simulate):
    command = ("--game", "slot", "--rounds", 2**18, "--checkpoint", "run.state")
    whole = simulate.json(*command, "--seed", 1)
    state = simulate.folder / "run.state"
    lines = state.read_bytes().split(b"\n")
    hits = lines.index(b"sums 11 1 base_hits")
    # The last two sums change places, and so do their names. Each is three words, after the ten of the rest.
    lines[hits], lines[hits + 1] = lines[hits + 1], lines[hits]
    key, length, *words = lines[hits + 2].split()
    assert words[10:13] != words[13:16]
    lines[hits + 2] = b" ".join([key, length, *words[:10], *words[13:16], *words[10:13], *words[16:]])
    state.write_bytes(with_checksum(b"\n".join(lines)))
    assert result(simulate.json(*command)) == result(whole)

    state.write_bytes(with_checksum(state.read_bytes().replace(b"1 base_hits", b"1 lost_hits")))
    assert "do not fit" in simulate.error(*command)
