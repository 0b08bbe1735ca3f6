"""What a report says of its own checks."""

import json
import re
import subprocess

import pytest

UNLUCKY = ("--game", "slot", "--seed", 1)


def listed_checks(text):
    return [row for table in text.split("\n\n") if table.startswith("Check ") for row in table.splitlines()[1:]
            if not row.startswith(" ")]


def test_a_failure_that_chance_explains_gives_the_command_that_settles_it(simulate, root):
    name = "it's a $(slot).toml"
    (simulate.folder / name).write_text((root / "data/games/slot.toml").read_text())
    run = ("--game", name, "--seed", 1, "--checkpoint", "run.state", "--output", "r.html")
    text = simulate(*run, status=1).stdout
    assert "Chance could explain" in text
    assert text.count("--seed 2") == 1
    assert "--rounds 40000000 --seed 2</pre>" in (simulate.folder / "r.html").read_text()
    command = re.search(r"To settle it, run:\n  simulate (.*)", text).group(1)
    assert "run.state" not in command and "r.html" not in command
    again = subprocess.run(["sh", "-c", f'"$0" {command}', simulate.path], cwd=simulate.folder, text=True,
                           stdout=subprocess.PIPE, check=True).stdout
    assert "40,000,000 rounds, seed 2" in again and "PASS" in again
    assert "--rounds 40000000 --seed 2" in simulate("merge", "run.state", status=1).stdout


@pytest.mark.parametrize("arguments", [
    (*UNLUCKY, "--claim", "rtp=90%"),
    ("--game", "roulette", "--against", "roulette-european", "--rounds", "1e4", "--seed", 1),
])
def test_any_other_failure_is_not_blamed_on_chance(simulate, arguments):
    text = simulate(*arguments, status=1).stdout
    assert "Chance" not in text and "settle" not in text


def test_each_p_value_has_its_adjusted_one_beside_it(simulate):
    text = simulate(*UNLUCKY, status=1).stdout
    for check in simulate.json(*UNLUCKY, status=1)["checks"]:
        if label := {"rtp": "Return", "outcomes": "Counts of outcomes"}.get(check["name"]):
            assert re.search(rf"{label} .* {check['p_value']:.2g} +{check['adjusted_p_value']:.2g} ", text)


def test_true_claims_do_not_make_a_run_pass_but_a_false_one_fails_it(simulate):
    run = ("--game", "slot", "--rounds", 1, "--seed", 1)
    assert simulate.json(*run)["verdict"] == "inconclusive"
    assert "could not tell about Return" in simulate(*run).stdout
    assert simulate.json(*run, "--claim", "rtp=90%", status=1)["verdict"] == "fail"


def verdict_in_every_format(simulate, *arguments):
    result = simulate(*arguments, "--output", "r.json", "--output", "r.html", status=None)
    verdict = json.loads((simulate.folder / "r.json").read_text())["verdict"]
    assert re.findall("^(PASS|FAIL|INCONCLUSIVE):", result.stdout, re.MULTILINE) == [verdict.upper()]
    assert f'class="verdict {verdict}"><strong>{verdict.upper()}<' in (simulate.folder / "r.html").read_text()
    assert result.returncode == (verdict == "fail")
    return verdict


@pytest.mark.parametrize("claim, verdict", [("std_dev=2", "inconclusive"), ("rtp>1%", "pass"), ("rtp=2%", "fail")])
def test_exact_passes_only_if_it_could_check_every_claim(simulate, claim, verdict):
    assert verdict_in_every_format(simulate, "exact", "--game", "slot-hold", "--claim", claim) == verdict
    checks = json.loads((simulate.folder / "r.json").read_text())["checks"]
    assert [check["name"] for check in checks if "unanswered" in check] == ["claim std_dev=2"] * (claim == "std_dev=2")


def test_a_whole_exact_value_is_given_once(simulate):
    (simulate.folder / "coin.lua").write_text("return { format = 1, play = function(g) return 2 * g:draw(2) - 2 end }")
    report = simulate.json("exact", "--game", "coin.lua", "--claim", "std_dev<2", "--claim", "hit_frequency<1")
    assert [check["detail"] for check in report["checks"]] == ["the exact value is 1", "the exact value is 50% (1/2)"]


# It returns about 50% in any short run, and 150% in truth.
RARE_PRIZE = """return { format = 1, play = function(game)
  local sum = 0
  for _ = 1, 4 do sum = sum + game:draw(1000) end
  if game:draw(1000000000) == 1 then return 1000000000 end
  return sum % 2
end }"""


@pytest.mark.parametrize("claim, verdict", [
    ("rtp<100%", "inconclusive"), ("rtp>100%", "inconclusive"), ("rtp=0.5", "inconclusive"),
    ("house_edge>0", "inconclusive"), ("std_dev<5", "inconclusive"), ("rtp>40%", "pass"), ("house_edge<60%", "pass"),
    ("rtp<40%", "fail"), ("hit_frequency<60%", "pass"),
])
def test_no_verdict_rests_on_a_guess_at_what_a_script_can_pay(simulate, claim, verdict):
    (simulate.folder / "rare.lua").write_text(RARE_PRIZE)
    run = ("--game", "rare.lua", "--rounds", 20_000, "--seed", 1, "--threads", 1, "--claim", claim)
    assert verdict_in_every_format(simulate, *run) == verdict


@pytest.mark.parametrize("cap, claim, verdict", [
    (10**9, "rtp<1000%", "inconclusive"), (100, "rtp<1000%", "pass"), (10**9, "rtp>1000%", "fail"),
    (10**9, "mean_tumbles<5", "pass"),
])
def test_only_a_cap_lets_a_run_prove_that_the_return_is_below_a_bound(simulate, cap, claim, verdict):
    run = ("--game", "slot-clusters", "--set", f"max_win={cap}", "--rounds", 30_000, "--seed", 1, "--claim", claim)
    assert verdict_in_every_format(simulate, *run) == verdict


def test_a_run_against_a_game_with_no_exact_return_is_no_pass(simulate):
    run = ("--game", "slot-anywhere", "--rounds", 2000, "--seed", 1)
    assert "skipped (Return)" in simulate(*run).stdout
    assert verdict_in_every_format(simulate, *run, "--against", "slot-anywhere") == "inconclusive"


@pytest.mark.parametrize("arguments", [("exact", "--game", "craps"), ("--game", "slot", "--rounds", 1000, "--seed", 2)])
def test_every_check_that_is_counted_is_listed(simulate, arguments):
    text = simulate(*arguments).stdout
    assert f"PASS: {len(listed_checks(text))} checks made" in text
    report = simulate.json(*arguments)
    assert len(listed_checks(text)) == sum(len(part.get("checks", [])) for part in [report, *report.get("parts", [])])


@pytest.mark.parametrize("arguments", [
    ("--game", "craps", "--rounds", 1000, "--seed", 2), ("--game", "slot", "--rounds", 1000, "--seed", 2),
    ("audit", "spins.csv", "--game", "roulette-european"), ("audit", "throws.txt", "--game", "craps"),
    ("audit", "slot-rounds.csv", "--game", "slot-lines"),
])
def test_each_check_says_what_it_asks_and_the_table_how_to_read_it(simulate, root, arguments):
    arguments = [root / "data/logs" / word if str(word).endswith((".csv", ".txt")) else word for word in arguments]
    text = simulate(*arguments, "--alpha", 0.002, "--output", "r.html", status=None).stdout
    assert all(row.endswith("?") for row in listed_checks(text) if not row.startswith("Claim: "))
    for report in (text, (simulate.folder / "r.html").read_text()):
        assert "fails if its adjusted p-value is 0.002 or less" in report and "percentage points" in report


def test_a_wheel_gives_its_chi_square_and_on_request_every_bin(simulate):
    run = ("--game", "roulette", "--rounds", 3800, "--seed", 1)
    counts = {row["name"]: row["count"] for row in simulate.json(*run)["outcomes"]}
    statistic = sum((count - 100) ** 2 / 100 for count in counts.values())
    text = simulate(*run).stdout
    assert f"chi-square {statistic:.2f} on 37 degrees of freedom" in text
    assert "--all-outcomes" in text and "weights" not in text
    text = simulate(*run, "--all-outcomes", "--output", "r.txt").stdout
    assert {name: int(count) for name, count in re.findall(r"^(\d+) +\d +(\d+) ", text, re.MULTILINE)} == counts
    assert (simulate.folder / "r.txt").read_text() == text


def test_an_audit_lists_every_bin_on_request(simulate):
    (simulate.folder / "spins.txt").write_text("".join(f"{7 * spin % 37}\n" for spin in range(20)))
    text = simulate("audit", "spins.txt", "--game", "roulette-european", "--all-outcomes", status=None).stdout
    assert "Furthest" not in text and len(re.findall(r"^\d+ .* 1/37$", text, re.MULTILINE)) == 37


def test_a_weighted_wheel_says_what_it_was_tested_against(simulate):
    (simulate.folder / "wheel.toml").write_text('format = 1\ngame = "roulette"\nweights = { 17 = 150 }\n')
    run = ("--rounds", "1e5", "--seed", 1)
    assert "the wheel's own weights" in simulate("--game", "wheel.toml", *run).stdout
    against = simulate("--game", "roulette", "--against", "wheel.toml", *run, status=1)
    assert "the other wheel's weights" in against.stdout


def test_a_slot_without_features_shows_no_rows_about_paid_or_free_spins(simulate):
    for command in (("exact",), ("run", "--rounds", 1000, "--seed", 2)):
        assert not re.search("spin hit|free spins", simulate(*command, "--game", "slot").stdout)
        assert "base_hit_frequency" in simulate.json(*command, "--game", "slot")["metrics"]
        assert "Paid-spin hit" in simulate(*command, "--game", "slot-lines").stdout


def test_a_win_that_free_spins_cannot_reach_is_told_from_a_rare_one(simulate):
    # Every win is a multiple of 3 bets, and retriggers leave no largest one.
    (simulate.folder / "threes.toml").write_text("""format = 1
game = "slot"
rows = 1
bet = 1
reels = [["A", "S", "B", "B", "B", "B", "B", "B"], ["A", "S", "B", "B"], ["A", "S", "B", "B"]]
[pays]
A = { 3 = 3 }
[scatter]
symbol = "S"
[free_spins]
awards = { 3 = 2 }
retrigger = true
""")
    text = simulate("exact", "--game", "threes.toml").stdout
    assert re.search(r"^1 to under 2 bets +cannot happen", text, re.MULTILINE)
    assert re.search(r"^500 to under 1,000 bets +under 1 in [\d,]+", text, re.MULTILINE)


@pytest.mark.parametrize("bet", ["base", "buy"])
def test_the_advice_replays_the_largest_win(simulate, bet):
    report = simulate.json("--game", "slot-anywhere", "--bet", bet, "--rounds", 300, "--seed", 3)
    (advice,) = (note.split(" with ")[-1].split() for note in report["notes"] if note.startswith("The largest win"))
    assert advice == ["--bet", bet, "--seed", "3", "--round", str(report["run"]["largest_win_round"])]


def test_the_advice_to_list_more_says_how_long_that_takes(simulate):
    notes = simulate.json("--game", "slot-clusters", "--rounds", 10)["notes"]
    assert notes[0].endswith("--max-cycle 85049907770912, which takes months on one core.")


def test_a_slow_block_is_not_taken_for_a_slow_round(simulate):
    (simulate.folder / "slow.lua").write_text("""return { format = 1, play = function(game)
      local sum = 0
      for _ = 1, 100 do sum = sum + game:draw(1000) end
      return sum % 2
    end }""")
    command = simulate.command("--game", "slow.lua", "--rounds", "1e10", "--threads", 1)
    with subprocess.Popen(command, cwd=simulate.folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          text=True) as process:
        try:
            assert "this will take about" in process.stderr.readline()
        finally:
            process.kill()


@pytest.mark.parametrize("cap", ["", "max_win = 5000\n"])
def test_wins_too_rare_to_be_seen_fail_no_correct_game(simulate, cap):
    """Rounds with two or more of the large multiplier carry most of the return, and most of these runs have none."""
    (simulate.folder / "game.toml").write_text(
        f'format = 1\ngame = "slot"\nreels = {[["A", "B"]] + [["A", "B", "W"]] * 4}\n{cap}'
        f'weights = {[[1, 1]] + [[100, 100, 1]] * 4}\npays.A.5 = 10\nwild_combine = "product"\n'
        'wild = { symbol = "W", multiplier = { 2 = 1, 1000 = 1 } }\n')
    reports = [simulate.json("--game", "game.toml", "--rounds", 20_000, "--seed", seed) for seed in range(10)]
    assert {report["verdict"] for report in reports} <= {"pass", "inconclusive"}


def test_a_mean_that_only_a_rare_win_could_make_up_neither_fails_nor_passes(simulate):
    for name, pay in [("game.toml", 5), ("sheet.toml", 10)]:
        (simulate.folder / name).write_text(
            f'format = 1\ngame = "slot"\nreels = {[["A", "B"]] + [["A", "B", "W"]] * 4}\npays.A.5 = {pay}\n'
            f'weights = {[[1, 1]] + [[100, 100, 1]] * 4}\nwild_combine = "product"\n'
            'wild = { symbol = "W", multiplier = { 2 = 10000, 1000 = 1 } }\n')
    report = simulate.json("--game", "game.toml", "--against", "sheet.toml", "--rounds", "2e6", "--seed", 1, status=1)
    check = next(check for check in report["checks"] if check["name"] == "paid_spin_rtp")
    assert check["verdict"] == "skipped" and "could make that up" in check["detail"]


@pytest.mark.parametrize("keys", [
    "wild_combine = 'product'\nwild = { symbol = 'W', multiplier = { 2 = 1, 1000 = 1 } }",
    "multiplier_symbol = { symbol = 'W', values = { 2 = 1000, 100000 = 1 } }",
], ids=["compounding wilds", "multiplier symbol"])
def test_an_interval_allows_for_one_more_large_multiplier_than_was_seen(simulate, keys):
    (simulate.folder / "game.toml").write_text(
        f'format = 1\ngame = "slot"\nreels = {[["A", "B"]] + [["A", "B", "W"]] * 4}\n'
        f'weights = {[[1, 1]] + [[100, 100, 1]] * 4}\npays.A = {{ 3 = 10, 4 = 10, 5 = 10 }}\n{keys}\n')
    returns = [simulate.json("--game", "game.toml", "--rounds", 20_000, "--seed", seed)["metrics"]["paid_spin_rtp"]
               for seed in range(10)]
    assert sum(rtp["observed"] < 0.7 * rtp["exact"] for rtp in returns) >= 5
    assert all(rtp["interval"][0] < rtp["exact"] < rtp["interval"][1] for rtp in returns)


def test_an_interval_allows_for_a_multiplier_symbol_on_a_win_of_many_ways(simulate):
    """A usual win is hundreds of times the listed pay, and these runs seldom see the large value."""
    reels = [["A"] * 8 + ["B"]] * 4 + [["A", "A", "A", "M"]]
    (simulate.folder / "game.toml").write_text(
        f'format = 1\ngame = "slot"\nrows = 4\nways = true\nbet = 10000\nreels = {reels}\npays.A.5 = 1\n'
        'multiplier_symbol = { symbol = "M", values = { 2 = 20000, 100000 = 1 } }\n')
    returns = [simulate.json("--game", "game.toml", "--rounds", 5000, "--seed", seed)["metrics"]["paid_spin_rtp"]
               for seed in range(10)]
    assert sum(rtp["observed"] < 0.5 * rtp["exact"] for rtp in returns) >= 5
    assert all(rtp["exact"] < rtp["interval"][1] for rtp in returns)


@pytest.mark.parametrize(("keys", "verdict"), [
    ("wild_combine = 'largest'", "fail"), ("wild_combine = 'product'", "skipped"),
    ("wild_combine = 'largest'\nmultiplier_symbol = { symbol = 'B', values = { 2 = 1, 3 = 1 } }", "skipped"),
], ids=["plain", "compounding wilds", "multiplier symbol"])
def test_too_high_a_claim_fails_only_where_no_unseen_win_could_make_it_true(simulate, keys, verdict):
    """Independent cells that tumble have no exact return."""
    reels = [["A", "B", "C", "D"]] + [["A", "B", "W", "C", "D"]] * 4
    (simulate.folder / "game.toml").write_text(
        f'format = 1\ngame = "slot"\nreels = {reels}\npays.A.5 = 10\ntumble = true\nindependent = true\n{keys}\n'
        'wild = { symbol = "W", multiplier = { 2 = 1, 3 = 1 } }\n')
    report = simulate.json("--game", "game.toml", "--rounds", 20_000, "--seed", 1, "--claim", "rtp>=500%",
                           status=int(verdict == "fail"))
    assert [check["verdict"] for check in report["checks"] if check["name"].startswith("claim")] == [verdict]


def test_a_rare_large_wild_does_not_put_a_precision_out_of_reach(simulate):
    (simulate.folder / "game.toml").write_text(
        f'format = 1\ngame = "slot"\nreels = {[["A", "B"]] + [["A", "B", "B", "W"]] * 2}\npays.A.3 = 2\n'
        'wild_combine = "product"\nwild = { symbol = "W", multiplier = { 2 = 1000, 100 = 1 } }\n'
        'tumble = true\nindependent = true\n')
    assert simulate.json("--game", "game.toml", "--precision", "2%", "--seed", 1)["run"]["rounds"] < 2e6


def slot_with(simulate, name, keys):
    reels = [["A", "S"]] * 3
    (simulate.folder / name).write_text(f'format = 1\ngame = "slot"\nreels = {reels}\npays.A.3 = 1\n{keys}')
    return name


def test_a_rare_large_award_fails_no_correct_game(simulate):
    game = slot_with(simulate, "game.toml", "weights = [[50, 1], [50, 1], [50, 1]]\nscatter.symbol = 'S'\n"
                     "triggers = [{ symbol = 'S', feature = 'free', awards = { 1 = 1, 3 = 5000 } }]\n"
                     "features.free = { kind = 'spins', max_spins = 10000 }\n")
    report = simulate.json("--game", game, "--rounds", 20_000, "--seed", 1)
    spins = report["metrics"]["feature_steps:free"]
    assert report["verdict"] != "fail" and spins["observed"] < 0.6 * spins["exact"] < spins["interval"][1]


def test_a_jackpot_that_never_hits_fails_even_if_another_prize_pays_as_much(simulate):
    def game(name, jackpot_weight):
        return slot_with(simulate, name, "triggers = [{ symbol = 'S', feature = 'wheel', awards = { 3 = 1 } }]\n"
                         "jackpots.major.seed = 3\nfeatures.wheel = { kind = 'wheel', prizes = [{ jackpot = 'major', "
                         f"weight = {jackpot_weight} }}, {{ pay = 3, weight = {10**6 - jackpot_weight} }}] }}\n")

    report = simulate.json("--game", game("never.toml", 1), "--against", game("often.toml", 10**5), "--rounds", 20_000,
                           "--seed", 1, status=1)
    assert [check["name"] for check in report["checks"] if check["verdict"] == "fail"] == ["jackpot_wins:major"]
