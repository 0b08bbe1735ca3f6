"""The raw streams, against a second statement of the stream format."""

import collections
import itertools
import struct

import pytest

MASK = 2**64 - 1


def split_mix(value):
    value = (value + 0x9E3779B97F4A7C15) & MASK
    value = ((value ^ value >> 30) * 0xBF58476D1CE4E5B9) & MASK
    value = ((value ^ value >> 27) * 0x94D049BB133111EB) & MASK
    return value ^ value >> 31


def words(seed, block):
    start, sequence = (split_mix(split_mix(split_mix(split_mix(chain) ^ seed) ^ block)) for chain in (1, 2))
    increment = (2 * sequence + 1) & MASK
    state = start + increment
    while True:
        state = (state * 6364136223846793005 + increment) & MASK
        mixed, turn = ((state >> 18 ^ state) >> 27) & 0xFFFFFFFF, state >> 59
        yield (mixed >> turn | mixed << (32 - turn)) & 0xFFFFFFFF


@pytest.mark.parametrize("streams, size", [(1, 0), (1, 5), (1, 300_001), (3, 300_001), (64, 1000)])
def test_rng_writes_the_blocks_streams_in_turn(simulate, streams, size):
    in_turn = itertools.chain.from_iterable(zip(*(words(42, block) for block in range(streams))))
    expected = b"".join(struct.pack("<I", word) for word in itertools.islice(in_turn, size // 4 + 1))[:size]
    assert simulate("rng", "--bytes", size, "--seed", 42, "--interleave", streams, text=False).stdout == expected


def test_a_seed_from_the_system_goes_to_standard_error(simulate):
    first = simulate("rng", "--bytes", 64, text=False)
    assert simulate("rng", "--bytes", 64, "--seed", int(first.stderr.split()[-1]), text=False).stdout == first.stdout


def test_roulette_is_played_from_that_stream(simulate):
    halves = (half for word in words(7, 0) for half in (word & 0xFFFF, word >> 16))
    pairs = (half * 38**2 >> 16 for half in halves if half * 38**2 % 2**16 >= 2**16 % 38**2)
    spins = collections.Counter(itertools.islice((spin for pair in pairs for spin in (pair % 38, pair // 38)), 5001))
    report = simulate.json("--game", "roulette", "--rounds", 5001, "--seed", 7)
    assert [outcome["count"] for outcome in report["outcomes"]] == [spins[place] for place in range(38)]


@pytest.mark.parametrize("typed, low, count", [("1..6", 1, 6), ("37", 0, 37)])
def test_draws_in_a_range_are_the_bytes_scaled_by_rejection(simulate, typed, low, count):
    stream = simulate("rng", "--bytes", 2000, "--seed", 1, text=False).stdout
    expected = [low + byte % count for byte in stream if byte < 256 - 256 % count][:1000]
    assert simulate("rng", "--range", typed, "--draws", 1000, "--seed", 1).stdout == "".join(f"{n}\n" for n in expected)


@pytest.mark.parametrize("typed", ["0", "6..1", "1-6", "1..", "0..4294967295"])
def test_a_bad_range_is_refused(simulate, typed):
    assert "--range cannot be" in simulate.error("rng", "--range", typed, "--draws", 1, "--seed", 1)
