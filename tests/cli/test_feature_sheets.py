"""The PAR sheet of a slot with features, bets or tumbles, and features that would never end."""

import json
import signal
import subprocess
import time
from fractions import Fraction
from pathlib import Path

import pytest

# The wheel comes up 1 round in 4, and its jackpot 1 turn in 5. The base game returns 1/4 + 1/4 * (4/5 + 10/5).
WHEEL = """reels = [["S", "A", "x", "x"]]
pays = { A = { 1 = 1 } }
triggers = { symbol = "S", feature = "wheel", awards = { 1 = 1 } }
features.wheel = { kind = "wheel", prizes = [{ pay = 1, weight = 4 }, { jackpot = "top" }] }
jackpots.top = { seed = 10, contribution = "1%" }
"""

FREE_SPINS = """reels = [["S", "A", "x", "x"]]
multiplier = { 1 = 1, 2 = 1 }
pays = { A = { 1 = 1 } }
triggers = { symbol = "S", feature = "free", awards = { 1 = 1 } }
[features.free]
kind = "spins"
triggers = { symbol = "S", feature = "free", awards = { 1 = 4 } }
"""


def slot(simulate, keys):
    (simulate.folder / "game.toml").write_text('format = 1\ngame = "slot"\n' + keys)
    return "--game", "game.toml"


def tumbling(simulate, reels, stops):
    strips = [["AxBxxABx"[(stop * stop + reel * stop) % 11 % 8] for stop in range(stops)] for reel in range(reels)]
    return slot(
        simulate,
        f"reels = {json.dumps(strips)}\nrows = 2\nways = true\nbet = 1\ntumble = true\n"
        "pays = { A = { 3 = 1 }, B = { 3 = 2 } }\n",
    )


def exact(findings, name):
    return Fraction(findings["metrics"][name]["fraction"])


def test_the_sheet_splits_the_return_and_sizes_the_jackpot(simulate):
    sheet = simulate.json("exact", *slot(simulate, WHEEL))
    assert exact(sheet, "rtp") == Fraction(19, 20)
    assert [row["fraction"] for row in sheet["return_split"]] == ["1/4", "7/10"]
    assert exact(sheet, "rtp_with_contributions") == Fraction(96, 100)
    assert sheet["jackpots"] == [{"name": "top", "odds": 20, "seed": 10, "contribution": 0.01, "mean_size": 10.2}]
    assert sheet["features"] == [{"name": "wheel", "odds": 4, "rounds_a_play": 4, "mean_length": 1, "mean_win": 2.8}]
    assert [(row["name"], row["odds"]) for row in sheet["combinations"]] == [("1 of A", 4)]
    assert sheet["metrics"]["std_dev"]["exact"] == pytest.approx((1 / 4 + (4 / 5 + 100 / 5) / 4 - 0.95**2) ** 0.5)


def test_a_cap_cuts_the_return(simulate):
    metrics = simulate.json("exact", *slot(simulate, "max_win = 4\n" + WHEEL))["metrics"]
    assert metrics["rtp_before_max_win"]["fraction"] == "19/20"
    assert metrics["rtp"]["exact"] == pytest.approx(0.95 - 6 / 20)
    assert metrics["max_win_probability"]["exact"] == pytest.approx(1 / 20)


def test_each_bet_has_a_part_with_its_claims_and_warnings(simulate):
    bets = '[bets.buy]\ncost = {}\nfeature = "wheel"\naward = 1\n[claims.buy]\nrtp = "93.33%"\n'
    sheet = simulate.json("exact", *slot(simulate, WHEEL + bets.format(3)))
    assert [(part["name"], exact(part, "rtp")) for part in sheet["parts"]] == [
        ("base", Fraction(19, 20)),
        ("buy", Fraction(14, 15)),
    ]
    assert sheet["verdict"] == "pass"
    assert not sheet.get("warnings")

    mispriced = simulate.json("exact", *slot(simulate, WHEEL + bets.format(4)), status=1)
    assert mispriced["parts"][1]["verdict"] == "fail"
    assert mispriced["warnings"] == ["the bet 'buy' returns 70.00%, and the base game 95.00%; check its cost"]


def test_a_contribution_to_a_jackpot_that_a_bet_cannot_win_is_noted(simulate):
    other = 'features.other = { kind = "wheel", prizes = [{ pay = 1 }] }\n'
    game = slot(simulate, WHEEL + other + 'bets.buy = { cost = 1.05, feature = "other", award = 1 }')
    assert not simulate.json("exact", *game, "--bet", "base").get("notes")
    assert "'top', which it cannot win" in simulate.json("exact", *game, "--bet", "buy")["notes"][0]


@pytest.mark.parametrize("cap", ["", "max_win = 5\n"])
def test_a_key_that_changes_no_win_changes_no_metric(simulate, cap):
    keys = cap + 'reels = [["A", "S", "x", "x"], ["A", "x", "S"]]\npays = { A = { 2 = 6 } }\n' \
        'scatter = { symbol = "S", pays = { 2 = 1 } }\nfree_spins = { awards = { 2 = 3 }, multiplier = 2 }\n'
    # The only run covers every reel, so it pays once in either direction.
    one_way, both_ways = (simulate.json("exact", *slot(simulate, more + keys)) for more in ("", 'direction = "both"\n'))
    assert one_way["metrics"] == both_ways["metrics"]
    assert one_way["return_split"] == both_ways["return_split"]
    assert exact(one_way, "free_spin_rtp") == Fraction(7, 24)
    assert exact(one_way, "paid_spin_rtp") + exact(one_way, "feature_rtp:free_spins") == exact(one_way, "rtp")


def test_stops_that_tumble_without_end_are_named(simulate):
    keys = 'tumble = true\npays = { A = { 2 = 1 } }\n' \
        'reel_sets = [{ reels = [["A"], ["B"]] }, { reels = [["A"], ["A"]] }]'
    sheet = simulate.json("exact", *slot(simulate, keys))
    assert "in reel set 2, at the stops 1 1, a spin has tumbled" in sheet["warnings"][0]
    assert not any("simulate run" in note for note in sheet["notes"])


def test_a_spin_that_is_not_listed_has_the_one_reason(simulate):
    def reason(keys, *options):
        return simulate.json("exact", *slot(simulate, keys), *options)["notes"][0]
    ways = "ways = true\nbet = 1\ntumble = true\npays = { A = { 2 = 1 } }\n"
    drawn = ways + 'reels = [["A", "x"], ["W", "x"]]\nwild = { symbol = "W", multiplier = { 2 = 1, 3 = 1 } }'
    assert "wilds draw their multipliers" in reason(drawn, "--max-cycle", 400)
    assert "--max-cycle 4000" in reason(drawn, "--max-cycle", 400)
    assert exact(simulate.json("exact", *slot(simulate, drawn), "--max-cycle", 4000), "rtp") == Fraction(5, 8)
    heights = ways + f"reels = {[list('Axxx')] * 9}\nheights = {{ 1 = 1, 2 = 1, 3 = 1, 4 = 1 }}"
    assert "too many sets of heights" in reason(heights)


def test_a_long_cycle_of_large_holds_is_loaded_and_found_endless(simulate):
    def keys(award):
        holds = "".join(
            f'features.f{place} = {{ kind = "hold", chance = "1/200", start_cells = 2, prizes = [{{ pay = 1, weight = '
            f'{award} }}, {{ feature = "f{(place + 1) % 32}", award = 3 }}] }}\n' for place in range(32))
        bets = "".join(f'bets.b{place} = {{ cost = 1, feature = "f{place}", award = 3 }}\n' for place in range(16))
        return f"reels = {[list('Ax')] * 10}\nrows = 12\nways = true\nbet = 1\n" + holds + bets
    assert "b15" in simulate("list", *slot(simulate, keys(99))).stdout
    assert "would never end" in simulate.error("list", *slot(simulate, keys(1)))


def test_a_feature_that_the_reels_cannot_start_gets_a_warning(simulate):
    keys = 'rows = 2\nlines = [[1]]\n' + WHEEL.replace("awards = { 1 = 1 }", "awards = { 2 = 1 }")
    assert any("'wheel' can never start" in text for text in simulate.json("exact", *slot(simulate, keys))["warnings"])


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (FREE_SPINS, "each wins 1 or more"),
        ("tumble = true\n" + FREE_SPINS, "each wins 1 or more"),
        (WHEEL.replace('jackpot = "top"', 'feature = "wheel", award = 5'), "each play of it leads to 1 or more"),
        (
            FREE_SPINS.replace('"free", awards = { 1 = 4 }', '"wheel", awards = { 1 = 2 }')
            + 'max_spins = 5\n[features.wheel]\nkind = "wheel"\nprizes = [{ feature = "free", award = 3 }]\n',
            "would never end on average",
        ),
    ],
)
def test_endless_features_are_refused_unless_a_cap_ends_them(simulate, keys, words):
    message = simulate.error("exact", *slot(simulate, keys))
    assert "game.toml" in message
    assert words in message
    capped = simulate.json("exact", *slot(simulate, "max_win = 50\n" + keys))
    assert any("until max_win" in text for text in capped["warnings"])


def test_max_spins_ends_spins_that_would_not_end(simulate):
    # The second and third spins are played if the first awards more.
    sheet = simulate.json("exact", *slot(simulate, FREE_SPINS + "max_spins = 3\n"))
    assert exact(sheet, "feature_mean_length:free") == Fraction(3, 2)


def test_a_cycle_above_the_limit_is_listed_on_request(simulate):
    game = tumbling(simulate, 3, 11)
    unlisted = simulate.json("exact", *game, "--max-cycle", 1330)
    assert "rtp" not in unlisted["metrics"]
    assert "--max-cycle 1331" in unlisted["notes"][0]
    listed = simulate.json("exact", *game, "--max-cycle", 1331, "--threads", 2)
    assert exact(listed, "rtp") > 0
    assert exact(listed, "hit_frequency") == exact(unlisted, "hit_frequency")
    assert sum(Fraction(row["fraction"]) for row in listed["tumble_distribution"]) == 1


def catches_interrupts(process):
    status = dict(line.split(":", 1) for line in Path(f"/proc/{process.pid}/status").read_text().splitlines())
    return int(status["SigCgt"], 16) >> (signal.SIGINT - 1) & 1


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="it needs /proc to see the enumeration start")
def test_an_interrupted_enumeration_reports_what_is_known_without_it(simulate):
    command = simulate.command("exact", *tumbling(simulate, 7, 55), "--max-cycle", "1e13", "--format", "json")
    with subprocess.Popen(command, cwd=simulate.folder, stdout=subprocess.PIPE) as process:
        try:
            deadline = time.monotonic() + 60
            while not catches_interrupts(process) and time.monotonic() < deadline:
                time.sleep(0.02)
            process.send_signal(signal.SIGINT)
            report = json.loads(process.communicate(timeout=60)[0])
        finally:
            process.kill()
    assert process.returncode == 128 + signal.SIGINT
    assert "rtp" not in report["metrics"]
    assert "interrupted" in report["notes"][0]
