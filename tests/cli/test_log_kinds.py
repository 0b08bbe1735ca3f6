"""Logs that could be taken for another kind, logs of a script's outcomes, and logs in a range of cells."""

import calendar
import random
from collections import Counter

import pytest

from test_log_reading import BINS, COUNTS, ROUNDS, SPINS, Audits, cases, lines, round_rows
from test_workbooks import save_workbook

COUPS = random.Random(3).choices(["Banker", "Player", "Tie"], [46, 45, 9], k=300)
SITES = [(games, round(games * random.Random(games).gauss(0.89, 0.05))) for games in range(9000, 2000, -170)]
random.Random(1).shuffle(SITES)


@pytest.fixture
def audit(simulate):
    return Audits(simulate)


def counts_of(report):
    return {row["name"]: row["count"] for row in report["outcomes"] if row["count"]}


@cases(
    faulty="Games,Coin in,Coin out\n500000,500000,445000\n510000,510000,446000\n520000,520000,462000\n",
    two="Games,Coin in,Coin out\n500000,500000,445000\n510000,510000,453900\n",
    newest_first="Games,Coin in,Coin out\n520000,520000,462000\n510000,510000,446000\n500000,500000,445000\n",
    two_machines="Unit,Games,Coin in,Coin out\nA,90000,90000,80000\nB,700000,700000,622000\n"
                 "A,91000,91000,80500\nB,702000,702000,623000\n",
)
def test_a_few_totals_that_only_rise_are_not_added_up(audit, text):
    assert "--running-totals" in audit.error(text, "slot", "--max-stake", 1)
    assert audit(text, "slot", "--running-totals")["run"]["rounds"] <= 20_000


@pytest.mark.parametrize("date", ["2026-{m:02}-{d:02}", "{d}.{m}.2026", "{m}/{d}/26", "{d}-{name}-26", "x"])
@pytest.mark.parametrize(("machines", "days"), [(1, 3), (1, 14), (5, 4), (600, 3)])
def test_readings_out_of_order_are_not_added_up(audit, date, machines, days):
    draws = random.Random(days)
    readings, periods = [], []
    for machine in range(machines):
        games = draws.randint(10**6, 10**7)
        won = round(0.89 * games)
        for day in range(days):
            when = date.format(d=28 - day, m=1 + day % 12, name=calendar.month_abbr[1 + day % 12])
            played = draws.randint(5000, 90_000)
            paid = round(draws.gauss(0.89 * played, 3 * played**0.5))
            games, won = games + played, won + paid
            readings.append(f"{when},M{machine},{games},{games},{won}")
            periods.append(f"{when},M{machine},{played},{played},{paid}")
    order = [1, 0, 2] if len(readings) == 3 else draws.sample(range(len(readings)), len(readings))
    readings, periods = ("Date,Machine,Games,Coin in,Coin out\n" + lines(rows[at] for at in order)
                         for rows in (readings, periods))
    assert "--separate-rows" in audit.error(readings, "slot", "--max-stake", 1)
    assert "sort the rows by date" in audit.error(readings, "slot", "--running-totals")
    if days > 3:
        assert audit.findings(periods, "slot") == audit.findings(periods, "slot", "--separate-rows")


def test_dates_show_readings_that_their_amounts_would_not(audit):
    text = "Date,Games,Bet,Win\n2/1/26,9000,9000,8300\n1/2/26,30000,30000,26000\n1/1/26,2000,2000,1700\n"
    text += "3/1/26,20000,20000,17000\n"
    assert "--running-totals" in audit.error(text, "slot")


def test_a_few_readings_with_a_reset_are_not_added_up(audit):
    text = ("Games,Coin in,Coin out\n500000,500000,445000\n510000,510000,453900\n520000,520000,462700\n"
            "4000,4000,3500\n14000,14000,12400\n")
    assert "--running-totals" in audit.error(text, "slot", "--max-stake", 1)


@pytest.mark.parametrize("order", [1, -1])
def test_a_few_readings_and_a_reset_are_not_added_up(audit, order):
    rows = ["500000,500000,445000", "510000,510000,446000", "520000,520000,462000", "4000,4000,3500"]
    assert "--running-totals" in audit.error("Games,Coin in,Coin out\n" + lines(rows[::order]), "slot")


@cases(
    few_days="Day,Wagered,Won\nMon,5415,4806\nTue,3751,3322\nWed,20,0\n",
    few_sites="Site,Wagered,Won\nA,5415,1506\nB,2500,0\nC,20,0\n",
    one_idle="Site,Coin in,Coin out\n" + lines(f"S{n},{n},{won}" for n, won in [*SITES, (3, 0)]),
    half_idle="Site,Bet,Win\n" + lines(f"S{n},{n},{won}\nT{n},2,0" for n, won in SITES),
    equal_stakes="Site,Bet,Win\n" + lines(f"S{n},5000,{5000 * won // n}" for n, won in SITES) + "Shut,1,0\n",
)
def test_idle_venues_do_not_make_totals_single_rounds(audit, text):
    assert "--rounds-column" in audit.error(text, "slot")


@pytest.mark.parametrize("heading", ["Games,Amount Played,Amount Won", "Games Played,Played,Won",
                                     "Spins played,Total spent,Total won"])
def test_what_was_played_is_the_stake(audit, heading):
    report = audit(f"{heading}\n900,450,400\n", "slot")
    assert (report["run"]["rounds"], report["metrics"]["total_staked"]["observed"]) == (900, 450)


@pytest.mark.parametrize("meter", [1e5, 3e7, 9e9])
def test_the_noise_of_subtracting_meters_is_dropped(audit, meter):
    def noisy(amount):
        return (meter + 0.1 + amount) - meter - 0.1

    rounds = [(1.1 * stake, 1.1 * win) for stake, win in ROUNDS]
    clean = audit.findings("Bet,Win\n" + lines(f"{s:.2f},{w:.2f}" for s, w in rounds), "slot")
    assert audit.findings("Bet,Win\n" + lines(f"{noisy(s)},{noisy(w)}" for s, w in rounds), "slot") == clean


@pytest.mark.parametrize("amount", ["0.33333333", "0.00000123"])
def test_an_amount_that_is_really_finer_is_refused(audit, amount):
    assert "more than 6 decimals" in audit.error(f"Bet,Win\n1,0\n1,{amount}\n", "slot")


@pytest.mark.parametrize(("rows", "footer"), [(4500, ""), (40, "End of report\n")])
def test_spaces_in_names_do_not_part_a_csv(audit, rows, footer):
    for heading in ("Terminal", "Terminal name", "Terminal code xyz"):
        text = f"{heading},Bet,Win\n" + lines(f"Terminal {n % 7},1,{n % 5 // 4 * 5}" for n in range(rows)) + footer
        assert audit(text, "slot")["run"]["rounds"] == rows


@pytest.mark.parametrize(("game", "text"), [
    ("roulette", lines(COUNTS[s] // 2 for s in BINS)),
    ("roulette", lines(COUNTS[s] for s in BINS)),
    ("roulette-european", "result,time\n" + lines(f"{n},{COUNTS[str(n)]}" for n in range(37))),
    ("craps", "total,time\n" + lines(f"{n},{70 - 10 * abs(n - 7)}" for n in range(2, 13))),
], ids=["small counts", "large counts", "numbers", "totals"])
def test_half_of_a_table_of_counts_is_not_a_log(audit, game, text):
    assert "table of counts" in audit.error(text, game)
    assert audit(lines(SPINS[:38]), "roulette")["run"]["rounds"] == 38


@cases(
    table="Coup,Winner\n" + lines(f"{n},{name}" for n, name in enumerate(COUPS, 1)),
    scores="Coup,Player,Banker,Winner\n" + lines(f"{n},{n % 10},{n % 7},{name}" for n, name in enumerate(COUPS, 1)),
    with_bets="Bet on,Stake,Result\n" + lines(f"Player,5,{name}" for name in COUPS),
    full_names=lines(name if name == "Tie" else f"{name} wins" for name in COUPS),
    headed_list="Result\n" + lines(name.upper() for name in COUPS),
    initials=lines(" ".join(name[0] for name in COUPS[at:at + 20]) for at in range(0, 300, 20)),
    counts="Outcome,Count\n" + lines(f"{name},{count}" for name, count in Counter(COUPS).items()),
)
def test_a_scripts_outcomes_are_read_by_name(audit, simulate, text):
    (simulate.folder / "coup.lua").write_text("""return { format = 1, play = function(game)
      local winner = game:draw { 46, 45, 9 }
      return ({ 1.95, 0, 1 })[winner], ({ "Banker wins", "Player wins", "Tie" })[winner]
    end }""")
    report = audit(text, "coup.lua")
    bankers, ties = COUPS.count("Banker"), COUPS.count("Tie")
    assert counts_of(report) == {"Banker wins": bankers, "Player wins": 300 - bankers - ties, "Tie": ties}
    assert report["metrics"]["rtp"]["observed"] == pytest.approx((1.95 * bankers + ties) / 300)
    assert report["verdict"] == "pass"


def test_numbers_are_outcomes_unless_they_are_stakes_and_wins(audit):
    stops = random.Random(1).choices(["1", "2", "5", "10", "20", "Joker"], [24, 15, 7, 4, 2, 1], k=200)
    assert counts_of(audit(lines(stops), "money-wheel")) == Counter(f"Stops on {s.lower()}" for s in stops)
    for heading in ("Bet,Win\n", ""):
        assert counts_of(audit(heading + "1,0\n1,2\n1,0\n", "money-wheel")) == {"Pays 0": 2, "Pays 2": 1}
    assert "'7' is none of this game's outcomes" in audit.error(lines([*stops, 7]), "money-wheel")
    for flags in ([], ["--column", 1]):
        assert "gives them names" in audit.error("Total\n9\n12\n", "sic-bo", *flags)


def test_a_name_with_several_pays_gives_no_return(audit, simulate):
    (simulate.folder / "coin.lua").write_text(
        "return { format = 1, play = function(g) if g:draw(2) == 1 then return 0, 'Tails' end "
        "return g:draw(2), 'Heads' end }")
    report = audit(lines(random.Random(1).choices(["heads", "tails"], [2, 1], k=600)), "coin.lua")
    assert ("rtp" not in report.get("metrics", {}), report["verdict"]) == (True, "fail")


def saved_sheet(simulate, name, rows):
    if name.endswith(".csv"):
        (simulate.folder / name).write_text(lines(",".join(map(str, row)) for row in rows))
    else:
        save_workbook(simulate.folder / "log.xlsx", Floor=[[cell or None for cell in row] for row in rows])


@pytest.mark.parametrize(("name", "mark"), [("log.csv", "#"), ("log.xlsx#Floor", "!")])
@pytest.mark.parametrize("count", [50, 1500])
def test_a_table_below_the_log_is_refused_with_the_range_that_leaves_it_out(audit, simulate, name, mark, count):
    log = [["", "", str(n), spin] for n, spin in enumerate(SPINS[:count], 1)]
    saved_sheet(simulate, name, [["Night shift"], [], ["", "", "Spin", "Result"], *log, [],
                                 ["", "", "Drop", "5200"], ["", "", "Hold", "830"]])
    message = simulate.error("audit", name, "--game", "roulette")
    path = f"{name}{mark}C3:D{count + 3}"
    assert f"(cell D{count + 5})" in message and message.strip().endswith(f"give {path}")
    report = simulate.json("audit", path, "--game", "roulette")
    assert report["checks"] == audit(lines(SPINS[:count]), "roulette")["checks"]
    assert "would overwrite" in simulate.error("audit", path, "--game", "roulette", "--output", name.split("#")[0])


def test_a_table_beside_the_log_is_left_out_by_a_range(audit, simulate):
    side = [["Bet", "Win"], ["5", "9"], ["6", "8"]] + [["", ""]] * 300
    rows = [row.split(",") for row in ("Bet,Win\n" + round_rows("{s},{w}")).splitlines()]
    saved_sheet(simulate, "log.csv", [[*left, "", *row] for left, row in zip(side, rows)])
    assert "give log.csv#D1:E301" in simulate.error("audit", "log.csv", "--game", "slot")
    clean = audit("Bet,Win\n" + round_rows("{s},{w}"), "slot")
    assert simulate.json("audit", "log.csv#D:E", "--game", "slot", status=None)["checks"] == clean["checks"]
    rows[20][1] = "n/a"
    saved_sheet(simulate, "log.csv", [[*left, "", *row] for left, row in zip(side, rows)])
    message = simulate.error("audit", "log.csv#D1:E301", "--game", "slot")
    assert "(cell E21)" in message and "If the log" not in message
