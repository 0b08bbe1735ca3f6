"""Reports are true as labelled, and explain their headings where they stand."""

import html
import re
from pathlib import Path

import pytest

LOGS = Path(__file__).resolve().parents[2] / "data" / "logs"
SESSION = "session --game roulette --strategy flat --strategy paroli --max-rounds 20 --sessions 50 --seed 1"
SLOT = 'format = 1\ngame = "slot"\nreels = [["A", "B", "S"], ["A", "B", "S"], ["A", "B", "S"]]\nlines = [[1, 1, 1]]\n'


@pytest.mark.parametrize("command, phrases", [
    ("exact --game slot", ["Normal margin", "the volatility index divided by the square root of the rounds",
                           "A volatility index is", "The cycle is", "The top advertised award is",
                           "The best whole screen is", "Symbol or pattern"]),
    ("exact --game craps", ["Edge per roll", "The edge for each roll", "A hand is", "once in this many hands"]),
    ("run --game slot --rounds 1000 --seed 1", ["Paid spin's hit frequency", "for a stake of 1"]),
    (SESSION, ["Mean final bankroll", "Mean rounds played", "Mean drawdown", "Mean total wagered", "A drawdown is",
               "can also end ahead", "Percentile 5 is", "minus the first strategy's", "max rounds 20"]),
    (f"audit {LOGS}/spins.csv --game roulette-european",
     ["bins side by side on the wheel", "each distance from the last spin", '"Adjusted" allows for the number',
      "adjusted p-value is 0.001 or less", "Points are percentage points", "would profit only above 1 in 36"]),
    ("compare slot slot-stepper", ["A volatility index is", "The top advertised award is"]),
    ("play --game slot --rounds 10 --quiet --seed 1", ["Hits", "A hit is a bet that is paid anything"]),
])
def test_text_and_html_explain_their_headings(simulate, command, phrases):
    text = simulate(*command.split(), "--output", "report.html").stdout
    page = html.unescape((simulate.folder / "report.html").read_text())
    assert [phrase for phrase in phrases if phrase not in text or phrase not in page] == []


@pytest.mark.parametrize("command, labels", [
    ("run --game slot-hold --rounds 500 --seed 1 --claim rtp>99%",
     ["Mean plays of 'free' in a round", "Claim: Return from 'coins' = 52.6747%", "(Claim: Return >99%)"]),
    (SESSION, ["Mean total wagered", "Ending ahead"]),
    (f"audit {LOGS}/spins.csv --game roulette-european --by table", ["B: Uniformity; B: Single numbers"]),
    (f"audit {LOGS}/throws.txt --game craps", ["Evenness of the faces", "Runs up and down", "Coupon collector"]),
])
def test_people_see_checks_named_in_words(simulate, command, labels):
    report = simulate.json(*command.split(), "--output", "report.html", "--output", "report.txt", status=None)
    keys = {check["name"] for part in [report, *report.get("parts", [])] for check in part.get("checks", [])}
    text = (simulate.folder / "report.txt").read_text()
    page = html.unescape((simulate.folder / "report.html").read_text()).split("To reproduce")[0]
    assert [label for label in labels if label not in text or label not in page] == []
    assert keys and not [key for key in keys if re.search(rf"^{re.escape(key)}  ", text, re.MULTILINE)]
    assert not [key for key in keys if f'"row">{key}<' in page]


def test_text_explains_a_heading_once_however_many_parts_have_it(simulate):
    assert simulate(*SESSION.split()).stdout.count("A drawdown is") == 1


@pytest.mark.parametrize("pattern, words", [
    ('match = ["A", "A", "A"]', "A on all 3 reels"),
    ('match = ["*", "A", "*"]', "A on reel 2"),
    ('match = ["A", "B", "A"]', "A on reels 1 and 3, and B on reel 2"),
    ('match = ["low", "low", "*"]', "any mix of A or B on reels 1 and 2"),
    ('match = ["low", "S", "*"]', "A or B on reel 1, and S on reel 2"),
    ('match = ["*", "*", "*"]', "any symbols"),
    ('match = ["*", "*", "*"], same = [1, 2, 3]', "the same symbol on all 3 reels"),
    ('match = ["low", "S", "low"], same = [1, 3]', "the same symbol (A or B) on reels 1 and 3, and S on reel 2"),
    ('match = ["low", "*", "*"], same = [1, 3]', "the same symbol on reels 1 and 3, and A or B on reel 1"),
    ('match = ["A", "B", "S"], any_order = true', "1 A, 1 B, and 1 S, in any order"),
    ('match = ["A", "*", "A"], any_order = true', "2 A, anywhere on the line"),
    ('match = ["low", "S", "low"], any_order = true', "2 of A or B, and 1 S, in any order"),
])
def test_a_pattern_is_worded_as_in_a_pay_table(simulate, pattern, words):
    (simulate.folder / "g.toml").write_text(
        SLOT + f'groups = {{ low = ["A", "B"] }}\npatterns = [{{ name = "Prize", pay = 1, {pattern} }}]\n')
    rules = simulate.json("exact", "--game", "g.toml")["rules"]
    assert f"Prize pays 1 for {words}" in [row["rule"].strip() for row in rules]


def run_feature(simulate, feature, awards="3 = 2", more=""):
    (simulate.folder / "g.toml").write_text(
        SLOT + f'{more}\npays = {{ A = {{ 3 = 5 }} }}\nfeatures.top = {{ {feature} }}\n'
        f'triggers = [{{ symbol = "S", feature = "top", awards = {{ {awards} }} }}]\n')
    metrics = simulate.json("--game", "g.toml", "--rounds", 3000, "--seed", 1)["metrics"]
    return [metrics[f"feature_mean_{name}:top"].get("interval") for name in ("length", "win")]


def test_what_the_rules_fix_has_no_range(simulate):
    one_prize = 'kind = "wheel", prizes = [{ pay = 10 }]'
    assert run_feature(simulate, one_prize) == [[2, 2], [20, 20]]
    text = simulate("--game", "g.toml", "--rounds", 3000, "--seed", 1).stdout
    assert re.search(r"mean win in bets +20 +0 +never varies", text)
    assert run_feature(simulate, 'kind = "pick", prizes = [{ pay = 3, copies = 4 }]') == [[2, 2], [6, 6]]
    assert run_feature(simulate, 'kind = "spins"')[0] == [2, 2]


def test_a_prize_that_was_merely_not_seen_to_vary_keeps_its_interval(simulate):
    length, win = run_feature(simulate, 'kind = "wheel", prizes = [{ pay = 10, weight = 1000000 }, { pay = 50 }]')
    assert length == [2, 2] and win[0] < 20 < win[1]
    length, _ = run_feature(simulate, 'kind = "spins", weights = [[99, 99, 1], [99, 99, 1], [99, 99, 1]], '
                            'triggers = [{ symbol = "S", feature = "top", awards = { 3 = 2 } }]')
    assert length[0] < 2 < length[1]


def test_a_fixed_prize_has_no_interval_under_a_cap(simulate):
    feature = 'kind = "wheel", prizes = [{ pay = 1 }]'
    length, win = run_feature(simulate, feature, more="max_win = 4")
    assert length[1] == 2 and win is None


@pytest.mark.parametrize("unit, bankroll, goal",
                         [(1, 63, 64), (100, 5000, 10_000), (7, 700, 1000), (3000, 9000, 18_000)])
def test_sessions_name_only_amounts_that_can_occur(simulate, unit, bankroll, goal):
    report = simulate.json("session", "--game", "roulette", "--set", "max_bet=5000", "--unit", unit,
                           "--bankroll", bankroll, "--goal", goal, "--sessions", 200, "--seed", 1, "--max-states", 0)
    ends = {bar[key] for bar in report["final_bankrolls"] if bar["count"] for key in ("least", "most")}
    top = -(-goal // unit) * unit
    assert ends == {0, top}
    on_the_way = [row[key] for row in report["bankroll_over_time"] for key in row if key != "rounds"]
    assert max(on_the_way) <= top
    amounts = [row[key] for row in report["percentiles"] if not row["name"].startswith("rounds")
               for key in ("observed", "interval_low", "interval_high")]
    assert all(amount % unit == 0 for amount in on_the_way + amounts)


def test_no_session_is_said_to_last_past_the_last_round(simulate):
    report = simulate.json("session", "--game", "roulette", "--bankroll", 5000, "--max-rounds", 2048, "--sessions", 10,
                           "--seed", 1, "--max-states", 0)
    assert {row["observed"] for row in report["percentiles"] if row["name"].startswith("rounds")} == {2048}


@pytest.mark.parametrize("solver", [(), ("--max-states", 0)])
def test_a_percentiles_interval_ends_at_the_goal_or_the_last_round(simulate, solver):
    def ends(name, *options):
        report = simulate.json("session", "--game", "roulette", "--set", "max_bet=5000", "--sessions", 200, "--seed", 1,
                               *solver, *options)
        return {row[key] for row in report["percentiles"] if row["name"].startswith(name)
                for key in ("observed", "interval_low", "interval_high")}

    (simulate.folder / "bold.lua").write_text('return {format = 1, decide = function(game) game:bet("red", 5000) end}')
    assert ends("final", "--strategy", "bold.lua", "--bankroll", 5000, "--goal", 10_000) == {0, 10_000}
    assert ends("rounds", "--bankroll", 1030, "--max-rounds", 1026) == {1026}


def test_a_percentiles_interval_holds_sessions_that_pass_the_goal(simulate):
    (simulate.folder / "bold.lua").write_text('return {format = 1, decide = function(game) game:bet("red", 5002) end}')
    report = simulate.json("session", "--game", "roulette", "--set", "max_bet=6000", "--sessions", 200, "--seed", 1,
                           "--strategy", "bold.lua", "--bankroll", 5002, "--goal", 10_003, "--max-states", 0)
    (top,) = (row for row in report["percentiles"] if row["name"] == "final_bankroll_p95")
    assert 10_003 <= top["interval_low"] <= 10_004 <= top["interval_high"]


@pytest.mark.parametrize("game, terms, impossible", [
    ("roulette", "--bankroll 101 --goal 202 --max-rounds 100", {"ruin", "broke", "goal"}),
    ("roulette", "--bankroll 100 --goal 200 --max-rounds 100", set()),
    ("roulette", "--strategy paroli --bankroll 200 --goal 1000 --max-rounds 90", {"ruin", "broke", "goal"}),
    ("craps", "--bankroll 300 --goal 600 --max-rounds 100", {"ruin", "broke", "goal"}),
    ("slot", "--bankroll 2501 --max-rounds 2500", {"ruin", "broke"}),
    ("slot", "--bankroll 2500 --max-rounds 2500", set()),
    ("slot", "--bankroll 5", {"ahead"}),
])
def test_only_an_ending_that_is_out_of_reach_has_a_chance_of_exactly_0(simulate, game, terms, impossible):
    report = simulate.json("session", "--game", game, *terms.split(), "--sessions", 10, "--seed", 1,
                           "--output", "r.txt")
    assert {name.removesuffix("_probability") for name, metric in report["metrics"].items()
            if name.endswith("_probability") and metric.get("fraction") == "0"} == impossible
    text = (simulate.folder / "r.txt").read_text()
    assert ("under 1 in" in text) == (not impossible)
    assert not re.search(r"\de-\d|±|,000 points|\.\d{8}", text)


def test_no_session_is_said_to_outlast_the_longest(simulate):
    report = simulate.json("session", "--game", "roulette", "--strategy", "martingale", "--bankroll", 63, "--goal", 64,
                           "--sessions", 1000, "--seed", 1)
    last = report["still_playing"][-1]
    assert (last["rounds"], last["exact"], last.get("error_bound")) == (10, 0, None)


@pytest.mark.parametrize("feature, wins", [
    ('kind = "wheel", prizes = [{ pay = 10 }, { pay = 11 }, { pay = 300 }]', {20, 200, 500}),
    ('kind = "pick", prizes = [{ pay = 30, copies = 2 }, { pay = 600, ends = true }]', {50, 500}),
    ('kind = "hold", chance = "1/2", full_pay = 1000, prizes = [{ pay = 40 }]', {1000}),
    ('kind = "spins", pays = { A = { 3 = 300 } }, triggers = []', {200, 500}),
])
def test_a_size_of_win_that_the_prizes_cannot_make_cannot_happen(simulate, feature, wins):
    (simulate.folder / "g.toml").write_text(
        SLOT + f'pays = {{ A = {{ 3 = 5 }} }}\nfeatures.top = {{ {feature} }}\n'
        'triggers = [{ symbol = "S", feature = "top", awards = { 3 = 2 } }]\n')
    rows = simulate.json("exact", "--game", "g.toml")["win_distribution"][2:]
    assert {int(row["name"].split()[0].replace(",", "")) for row in rows if row.get("fraction") != "0"} == {5} | wins


def test_an_event_that_one_session_would_disprove_has_a_detectable_error_of_a_few_sessions(simulate):
    report = simulate.json("session", "--game", "roulette", "--bankroll", 40, "--max-rounds", 40, "--sessions", 100,
                           "--seed", 1)
    (check,) = (check for check in report["checks"] if check["name"] == "ruin_probability")
    assert check["detectable_error"] == pytest.approx(1 - 0.1 ** (1 / 100), rel=1e-3)


def test_a_count_just_below_its_expectation_is_no_negative_zero(simulate):
    (simulate.folder / "spins.txt").write_text("".join(f"{spin * 7 % 37}\n" for spin in range(371)))
    simulate("audit", "spins.txt", "--game", "roulette-european", "--output", "r.html", status=None)
    assert set(re.findall(r"expected \((.*?)\)", (simulate.folder / "r.html").read_text())) == {"0.0", "+0.3"}


def test_a_hold_tells_its_plain_prizes_in_one_sum(simulate):
    text = simulate("play", "--game", "slot-hold", "--seed", 1, "--round", 97652).stdout
    assert text.split("15 of 15 cells held\n")[1].splitlines()[:4] == [
        "  The window is full, which pays 10,000 credits",
        "  14 held cells win 10 + 20 + 20 + 40 + 20 + 40 + 100 + 20 + 40 + 10 + 20 + 10 + 40 + 40 = 430 credits",
        "  The cell on reel 4, row 1 wins 3,000 credits as the jackpot 'major'",
        "  The respins won 13,430 credits in all"]


def test_a_flat_bettor_who_is_sure_to_be_ruined_cannot_end_ahead(simulate):
    text = simulate("session", "--game", "slot", "--bankroll", 5, "--sessions", 50, "--seed", 1).stdout
    assert re.search(r"^Ending ahead .* 0.0000%  exactly$", text, re.MULTILINE)
    assert "it never varies, so any difference would have failed" in text and "an error of 0 " not in text


def test_a_bets_chance_of_winning_is_a_percentage(simulate):
    assert re.search(r"^red .* 47.3684% +0.998614", simulate("exact", "--game", "roulette").stdout, re.MULTILINE)


def test_a_generators_audit_is_titled_in_plain_words(simulate):
    text = simulate("audit", "-", "--range", "1..6", input="1\n5\n2\n").stdout
    assert text.startswith("Audit of a generator of 1..6")


def test_an_audits_row_says_what_a_number_would_have_to_beat(simulate):
    text = simulate("audit", LOGS / "spins.csv", "--game", "roulette-european", "--by", "table", status=1).stdout
    assert re.search(r"^A .* pass +No number is shown to beat 1 in 36, which a straight bet needs", text, re.MULTILINE)


def test_a_comparison_is_headed_by_its_games_once(simulate):
    page = simulate("compare", "slot", "slot-stepper", "--format", "html").stdout.split("<body>")[1]
    assert "<h1>Comparison of slot and slot-stepper</h1>" in page and page.count("Comparison of") == 1
    assert ">In the first<" in page and ">Was<" not in page and "A blank is a key that the file does not give" in page


def test_a_comparison_puts_no_figure_under_another_games_label(simulate):
    text = simulate("compare", "roulette", "craps").stdout
    assert re.findall(r"^House edge per (\w+) +(\S+)$", text, re.MULTILINE) == [
        ("spin", "5.2632%"), ("roll", "0.4189%")]
