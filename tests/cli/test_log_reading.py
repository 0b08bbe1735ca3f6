"""A log as people keep it gives the same findings as a clean one, and a doubt gets a message."""

import random
import subprocess
from collections import Counter

import pytest

RED = {1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36}
BINS = ["0", "00", *map(str, range(1, 37))]
DRAWS = random.Random(5)
# More rows than the sample from which the layout is found.
SPINS = DRAWS.choices(BINS, k=1500)
DICE = [(DRAWS.randint(1, 6), DRAWS.randint(1, 6)) for _ in range(1200)]
ROUNDS = [(stake, stake * DRAWS.choice([0, 0, 0, 1, 5])) for stake in DRAWS.choices([0.5, 2, 1250], k=300)]
COUNTS = Counter(SPINS)


def colour(spin):
    return "Green" if int(spin) == 0 else "Red" if int(spin) in RED else "Black"


def lines(rows):
    return "".join(f"{row}\n" for row in rows)


def grid(values, width, between):
    return lines(between.join(values[at:at + width]) for at in range(0, len(values), width))


def ragged(values, between):
    cuts = [0, *sorted(random.Random(1).sample(range(1, len(values)), len(values) // 12)), len(values)]
    return [between.join(values[start:end]) for start, end in zip(cuts, cuts[1:])]


def spin_rows(form):
    return lines(form.format(i=i, s=s, c=colour(s), t=f"{18 + i // 600}:{i // 10 % 60:02}", p=i * i % 5 + 1)
                 for i, s in enumerate(SPINS, 1))


def count_rows(form):
    return lines(form.format(s=s, n=COUNTS[s], share=COUNTS[s] / 15) for s in BINS)


def dice_rows(form):
    return lines(form.format(i=i, a=a, b=b, t=a + b) for i, (a, b) in enumerate(DICE, 1))


def round_rows(form):
    return lines(form.format(i=i, s=s, w=w) for i, (s, w) in enumerate(ROUNDS, 1))


def continental(text):
    return text.translate(str.maketrans(".,", ",."))


class Audits:
    def __init__(self, simulate):
        self.simulate = simulate

    def arguments(self, text, game, flags):
        (self.simulate.folder / "log").write_bytes(text if isinstance(text, bytes) else text.encode())
        return "audit", "log", "--game", game, *flags

    def __call__(self, text, game, *flags):
        return self.simulate.json(*self.arguments(text, game, flags), status=None)

    def findings(self, text, game, *flags):
        report = self(text, game, *flags)
        return report["run"]["rounds"], report["metrics"], report["checks"], report.get("outcomes")

    def error(self, text, game, *flags):
        return self.simulate.error(*self.arguments(text, game, flags))


@pytest.fixture
def audit(simulate):
    return Audits(simulate)


def cases(**texts):
    return pytest.mark.parametrize("text", texts.values(), ids=texts.keys())


@cases(
    heading="Winning number\n" + lines(SPINS),
    utf16=("\ufeff" + "\r\n".join(SPINS)).encode("utf-16-le"),
    formulas=spin_rows('="{s}"'),
    padded=lines(s.zfill(2) if s != "0" else s for s in SPINS),
    reals=lines(s if s == "00" else f"{int(s):.18e}" if i % 2 else f"{s}.0" for i, s in enumerate(SPINS)),
    fenced="```\n" + lines(SPINS) + "```\n",
    letters="# Friday\n" + grid([s + colour(s)[0] for s in SPINS], 20, "  "),
    colour_words=spin_rows("{s} {c}"),
    colour_first=grid([f"{colour(s)} {s}" for s in SPINS], 7, ", "),
    grid="Table 4 - double zero\n\n" + grid(SPINS, 10, "\t"),
    one_line=" ".join(SPINS),
    printed_list="[" + ", ".join(SPINS) + "]",
    ragged=lines(ragged(SPINS, ",")),
    labelled=lines(f"2024-03-{i % 28 + 1:02};{row}" for i, row in enumerate(ragged(SPINS, ";"))),
    remarks=lines(SPINS[:700]) + "Dealer changed\n-----\n" + lines(SPINS[700:-1]) + SPINS[-1] + " # last\n",
    table="Table 4\r\n\r\nSpin #,Time,Winning Number,Color\r\n" + spin_rows('{i},{t},"{s}",{c}\r') + ",,,\r\n",
    preamble="Casino,Riverside\nTable,4\n\n#,Time,Number\n" + spin_rows("{i},{t},{s}"),
    unknown_headings="lfd;tisch;kugel;gäste\n" + spin_rows("{i};4;{s};{p}"),
    no_headings=spin_rows("{i},{s}"),
    narrow_column=spin_rows("{p},{s}"),
    spaces="Spin Time Winning number Colour\n" + spin_rows("{i}  {t}  {s}  {c}"),
    bars="| Spin | Result |\n|---|---|\n" + spin_rows("| {i} | {s} |"),
    repeated_headings="Spin,Result\n" + spin_rows("{i},{s}").replace("\n1200,", "\nSpin,Result\n1200,"),
    data_frame=",0\n" + lines(f"{i},{s}" for i, s in enumerate(SPINS)),
    colour_columns="Black;Zero;Red\n" + lines(
        {"B": "{};;", "G": ";{};", "R": ";;{}"}[colour(s)[0]].format(s) for s in SPINS),
    only_colour_headings="Red,Black,Green\n" + lines(
        {"R": "{},,", "B": ",{},", "G": ",,{}"}[colour(s)[0]].format(s) for s in SPINS),
    dashes_for_nothing="Black;Zero;Red\n" + lines(
        {"B": "{};-;-", "G": "-;{};-", "R": "-;-;{}"}[colour(s)[0]].format(s) for s in SPINS),
    timed_colour_columns="Time,Red,Black,Green\n" + lines(
        "18:00," + {"R": "{},,", "B": ",{},", "G": ",,{}"}[colour(s)[0]].format(s) for s in SPINS),
    chips_by_colour="Red,Black,Result\n" + lines(f"{'5,' if i % 3 else ',10'},{s}" for i, s in enumerate(SPINS)),
    numbered_with_colons=spin_rows("{i}: {s}"),
    colour_bet="Bet on,Number\n" + lines(f"{'Red' if i % 3 else 'Black'},{s}" for i, s in enumerate(SPINS)),
    running_count="Count,Number\n" + spin_rows("{i},{s}"),
)
def test_spins_read_as_a_clean_list(audit, text):
    assert audit.findings(text, "roulette") == audit.findings(lines(SPINS), "roulette")


@cases(
    clean=lines(SPINS),
    headed="Number\tCount\n" + count_rows("{s}\t{n}"),
    total="Number,Hits,Share %\n" + count_rows("{s},{n},{share:.1f}") + 'Total,"1,500",100\n',
    total_first="Number;Count\nTotal;1.500\n" + count_rows("{s};{n}"),
    unlabelled_total="Zahl;Wie oft\n" + count_rows("{s};{n}") + ";1500\n",
    no_headings=count_rows("{s} {n}"),
    colons=count_rows("{s}: {n}"),
    colons_and_shares=count_rows("{s}: {n} ({share:.1f}%)"),
    tight_colons=count_rows("{s}:{n}"),
    dashes=count_rows("{s} - {n}"),
    equals=count_rows("{s} = {n}"),
    commonest_first=lines(f"{s}: {n}" for s, n in COUNTS.most_common()),
    with_colours="Number,Colour,Count\n" + lines(f"{s},{colour(s)},{COUNTS[s]}" for s in BINS),
    bare_with_colours=lines(f"{s} {colour(s)} {COUNTS[s]}" for s in BINS),
    count_first="".join(f"{COUNTS[s]:7} {s}\n" for s in sorted(BINS)),
)
def test_each_bin_gets_its_count(audit, text):
    assert {row["name"]: row["count"] for row in audit(text, "roulette")["outcomes"]} == COUNTS


@cases(
    spaces=dice_rows("{a} {b}"),
    joined=dice_rows("{a}{b}"),
    many_joined=grid([f"{a}{b}" for a, b in DICE], 10, " "),
    joined_column="Roll,Dice,Total\n" + dice_rows("{i},{a}{b},{t}"),
    commas=dice_rows("{a},{b}"),
    many=grid([f"{a} {b}" for a, b in DICE], 6, ", "),
    many_with_commas=grid([f"{a},{b}" for a, b in DICE], 6, " "),
    columns="Roll,Die 1,Die 2,Total\n" + dice_rows("{i},{a},{b},{t}"),
    no_headings=dice_rows("{a}\t{b}\t{t}"),
    numbered=dice_rows("{i};{a};{b}"),
    one_column="Roll,Dice,Total\n" + dice_rows('{i},"{a},{b}",{t}'),
)
def test_pairs_read_as_a_clean_list(audit, text):
    assert audit.findings(text, "craps") == audit.findings(dice_rows("{a}-{b}"), "craps")


@cases(many=grid([str(a + b) for a, b in DICE], 12, " "), table="Roll,Total\n" + dice_rows("{i},{t}"))
def test_totals_read_as_a_clean_list(audit, text):
    assert audit.findings(text, "craps") == audit.findings(dice_rows("{t}"), "craps")


STAKED, WON = map(sum, zip(*ROUNDS))


@cases(
    dollars="Round,Bet,Payout\n" + round_rows('{i},"${s:,.2f}","${w:,.2f}"'),
    euros="Spiel;Einsatz;Gewinn\n" + continental(round_rows("{i};{s:,.2f} €;{w:,.2f} €")),
    spaces="stake win\n" + continental(round_rows("{s:.2f} {w:.2f}")),
    swiss="Stake\tWin\n" + round_rows("CHF {s:,.2f}\tCHF {w:,.2f}").replace(",", "'"),
    exponents="# stake,win\n" + round_rows("{s:.6e},{w:.6e}"),
    no_headings=round_rows("{s},{w}"),
    numbered_spins="Spins,Bet ID,Bet,Win,Net win\n" + round_rows("{i},{i},{s},{w},-1"),
    total="Round,Stake,Win\n" + round_rows("{i},{s},{w}") + f"Total,{STAKED},{WON}\n",
    total_without_label="Round,Stake,Win\n" + round_rows("{i},{s},{w}") + f",{STAKED},{WON}\n",
    bare_total="Stake,Win\n" + round_rows("{s},{w}") + f"{STAKED},{WON}\n",
    rounded_total="Day,Stake,Win\n" + round_rows("Mon,{s},{w}") + f"Total March,{STAKED + 1},{WON}\n",
    subtotals="Round,Stake,Win\n" + round_rows("R{i},{s},{w}\nR{i} total,{s},{w}"),
    game_name="Game,Stake,Win\n" + round_rows("Total Eclipse,{s},{w}"),
)
def test_stakes_read_as_a_clean_table(audit, text):
    clean = audit.findings("stake,win\n" + round_rows("{s},{w}"), "slot")
    assert clean[0] == len(ROUNDS)
    assert audit.findings(text, "slot") == clean


def test_periods_count_their_rounds_once(audit):
    report = audit('Day,Games played,Coin in,Coin out\nMon,"1,200",600.00,500.50\nTue,0,0,0\nWed,800,400,389.50\n'
                   'Grand total,"2,000","1,000.00",890\n', "slot", "--separate-rows")
    assert report["run"]["rounds"] == 2000
    assert report["metrics"]["rtp"]["observed"] == pytest.approx(0.89)


def test_a_martingale_row_is_no_total(audit):
    assert audit("stake,win\n1,0\n1,0\n2,0\n4,0\n8,0\n16,0\n32,0\n1,5\n", "slot")["run"]["rounds"] == 8


@pytest.mark.parametrize("game, text, parts", [
    ("roulette-european", "5\n00\n7\n", ["log:2:", "double-zero", "--game roulette"]),
    ("roulette", lines(SPINS) + "37\n", ["log:1501:", "--read 37=00"]),
    ("roulette", lines(SPINS) + "#N/A\n", ["log:1501:", "#N/A", "--skip-invalid"]),
    ("roulette", lines(SPINS) + "17,5\n", ["log:1501:", "17,5"]),
    ("roulette", lines(SPINS) + "Table 5\n", ["log:1501:", "Table 5"]),
    ("roulette", "3R 17 Red 4B\n5R 6B\n", ["log:1:", "17 is black"]),
    ("roulette", "Number,Colour\n" + spin_rows("{s},{c}") + "17,Red\n", ["log:1502:", "'Colour'"]),
    ("roulette", "Spin,Result\n" + spin_rows("{i},{s}") + "1501,\n", ["log:1502:", "no spin"]),
    ("roulette", "Spin,Result\n" + spin_rows("{i},{s}") + "1,501,7\n", ["log:1502:", "3 cells"]),
    ("roulette", "North,South\n" + grid(SPINS, 2, ","), ["'North'", "'South'", "--column"]),
    ("roulette", "Number,Count\n" + count_rows("{s},{n}") + "Total,1501\n", ["log:40:", "1,501", "1,500"]),
    ("roulette-european", lines(f"{n},{n * n % 17}" for n in range(37)), ["counts", "--column 1 --column 2"]),
    ("roulette", ",".join(BINS) + "\n" + ",".join(["9"] * 38), ["across"]),
    ("roulette", "red,black,green\n480,490,30\n", ["across"]),
    ("roulette", "T1,T2,T3\n" + lines(f"{s},{s},{s if i < 90 else 'shut'}" for i, s in enumerate(SPINS[:200])),
     ["'shut'", "'T3'"]),
    ("roulette", "NaN\n" + lines(SPINS), ["log:1:", "NaN"]),
    ("roulette", "# nothing\n", ["no spins"]),
    ("roulette", "Result,Ball\n" + lines(f"{int(s) % 2},{s}" for s in SPINS), ["'Result'", "'Ball'", "--column"]),
    ("roulette", "Spin,Result\n" + lines(f"{i},{int(s) % 2}" for i, s in enumerate(SPINS)), ["'Result'", "flag"]),
    ("roulette", lines(f"{s}: {n // 3}" for s, n in COUNTS.most_common(12)), ["counts", "--column 2"]),
    ("roulette", "Number,Table 1,Table 2\n" + lines(f"{s},{COUNTS[s] - 22},{COUNTS[s] - 23}" for s in BINS),
     ["counts"]),
    ("roulette", "Black;Zero;Red\n" + "24;;\n;;3\n;0;\n" * 5 + "5;;\n", ["log:17:", "'Black'"]),
    ("roulette", '[{"spin": 17}, {"spin": 4}]', ["JSON"]),
    ("slot", '{\n  "rounds": [\n', ["JSON"]),
    ("craps", "Outcome,Shown\n" + lines(f"{2 + a % 4},{a + b}" for a, b in DICE), ["'Outcome'", "'Shown'"]),
    ("craps", lines(f"{face}: {30 + face}" for face in range(1, 7)), ["single dice"]),
    ("craps", dice_rows("{a}"), ["single dice"]),
    ("craps", "Ivory,Jade,Ruby\n" + dice_rows("{a},{b},{a}"), ["'Jade'", "single dice"]),
    ("craps", dice_rows("{t}") + "34\n", ["log:1201:", "'34'"]),
    ("craps", dice_rows("{a} {b}") + "3 7\n", ["log:1201:", "'3 7'"]),
    ("craps", dice_rows("{a} {b}") + "7\n", ["log:1201:", "pairs"]),
    ("craps", dice_rows("{a}-{b}") + "04-Mar\n", ["log:1201:", "date"]),
    ("slot", "stake;win\n1;0\n1.250;0\n", ["log:3:", "--decimal-mark"]),
    ("slot", "stake,win\n1,0\n1,-1\n", ["log:3:", "negative"]),
    ("slot", "stake,win\n$1,0\n€1,0\n", ["log:3:", "€1"]),
    ("slot", "stake,win\n1,0\n0,5\n", ["log:3:", "no stake"]),
    ("slot", "Coin in,Coin out,Win\n10,9,1\n", ["--win-column"]),
    ("slot", "Coin in,Win\n10,1\n", ["house", "--win-column"]),
    ("slot", "Coin in,Coin out\n" + lines(f"{i}0,{i}" for i in range(1, 20)), ["meters"]),
    ("slot", "Games,Bet,Win\n" + lines(f"{n}0000,{n}0000,{9000 * n}" for n in range(1, 5)), ["as meters do"]),
    ("slot", "Games,Bet meter,Win meter\n900,900,810\n2000,2000,1790\n", ["headed as meters"]),
    ("slot", "Stake,Win\n" + lines(f"{s},{5 * w}" for s, w in ROUNDS), ["--win-unit 1 "]),
    ("slot", "Stake,Win\n" + lines(f"{5 * s},{w}" for s, w in ROUNDS * 4), ["--win-unit 1 "]),
    ("slot", "Stake,Win,Cash\n" + lines(f"{s},{1 + (w > 0)},{w}" for s, w in ROUNDS), ["'Cash'", "--win-column"]),
    ("slot", "Spins,Bet,Win\n9000,9000,8100\n9500,9500,8520\n9900,9900,8900\n",
     ["--running-totals", "--separate-rows"]),
    ("slot", "Day,Hands,Bet,Win\n1,9,90,80\n2,7,71,60\n3,8,85,90\n4,4,42,30\n", ["totals", "--rounds-column"]),
    ("slot", "Stake,Won\n" + lines(f"{s},{int(w > 0)}" for s, w in ROUNDS), ["'Won'", "flag"]),
    ("slot", "Stake,Prize,Cash\n" + lines(f"{s},{w // s:.0f},{w}" for s, w in ROUNDS), ["'Prize'", "'Cash'"]),
    ("slot", "Stake,Win\n" + lines(f"{s},{100 * w}" for s, w in ROUNDS), ["'Win'", "--win-unit 0.01"]),
    ("slot", "Stake,Win\n" + lines(f"{100 * s},{w}" for s, w in ROUNDS), ["'Win'", "--win-unit 100"]),
    ("slot", "Bet,Cost,Win\n" + lines(f"{1 + (s > 1)},{s},{w}" for s, w in ROUNDS), ["'Cost'", "--stake-column"]),
    ("slot", "Stake,Win\n" + lines(f"1,{i // 4}" for i in range(24)), ["'Win'", "running total"]),
    ("slot", "Stake ($),Win (credits)\n1,0\n1,4\n", ["different units"]),
], ids=lambda value: value[-1] if isinstance(value, list) else "")
def test_a_fault_or_a_doubt_gets_a_message(audit, game, text, parts):
    message = audit.error(text, game)
    assert all(part in message for part in parts), message


@pytest.mark.parametrize(("game", "text"), [
    ("roulette", "Value\n" + lines(s.replace("00", "DZ") for s in SPINS)),
    ("roulette", lines(SPINS[:5]) + "-1\n"),
    ("roulette-european", lines(SPINS)),
    ("roulette", lines(SPINS) + lines(s.replace("00", "DZ") for s in SPINS)),
    ("craps", "Roll,Result\n" + lines(f"{i},{a + b - 2}" for i, (a, b) in enumerate(DICE))),
    ("slot", "stake,win\n1,0\n1,1,250\n1,0\n"),
], ids=["code", "rare code", "wrong wheel", "late code", "offset", "large win"])
def test_skipping_is_not_advised_where_it_would_bias_the_log(audit, game, text):
    assert "--skip-invalid" not in audit.error(text, game)


@pytest.mark.parametrize(("code", "flags"), [("-1", ["--read", "-1=00"]), ("-1.0", ["--read=-1=00"]),
                                             ("37", ["--read", "37=00"]), ("DZ", ["--read", "dz=00"])])
def test_a_code_is_read_as_its_value(audit, code, flags):
    coded = [s.replace("00", code) for s in SPINS]
    clean = audit.findings(lines(SPINS), "roulette")
    assert audit.findings(lines(coded), "roulette", *flags) == clean
    assert audit.findings("Id,Ball\n" + lines(f"{i},{s}" for i, s in enumerate(coded)), "roulette", *flags) == clean
    assert "not a number on this wheel" in audit.error(lines(coded), "roulette", "--read", "00=" + code)


@cases(
    words="Spin\n" + spin_rows("{c}"),
    letters=grid([colour(s)[0] for s in SPINS], 25, " "),
    zeros=spin_rows("{c}").replace("Green", "0"),
    table="No,Table,Colour\n" + spin_rows("{i},{p},{c}"),
    counts=lines(f"{name}: {n}" for name, n in Counter(map(colour, SPINS)).items()),
)
def test_colours_alone_are_counted(audit, text):
    report = audit(text, "roulette")
    assert {row["name"].title(): row["count"] for row in report["outcomes"]} == Counter(map(colour, SPINS))
    assert report["verdict"] == "pass"


@pytest.mark.parametrize("spins", [[s for s in SPINS if int(s) < 9], sorted(SPINS, key=int), ["17", "17", "4", "17"]],
                         ids=["stuck", "sorted", "short"])
@pytest.mark.parametrize("form", ["{s},{c}", "{c},{s}"])
def test_numbers_beside_their_colours_are_read_however_they_vary(audit, spins, form):
    text = lines([form.format(s="number", c="colour"), *(form.format(s=s, c=colour(s)) for s in spins)])
    for flags, expected in (([], spins), (["--column", "colour"], [colour(s).lower() for s in spins])):
        outcomes = audit(text, "roulette", *flags)["outcomes"]
        assert {row["name"]: row["count"] for row in outcomes if row["count"]} == Counter(expected)


def test_codes_in_any_order_leave_a_log_of_colours(audit):
    coded = spin_rows("{c}").replace("Green", "V").replace("Red", "X")
    clean = audit.findings(spin_rows("{c}"), "roulette")
    assert audit.findings(coded, "roulette", "--read", "V=0", "--read", "X=red") == clean


def test_a_zero_that_comes_after_the_sample_is_read(audit):
    spins = sorted(SPINS, key=lambda s: int(s) == 0)
    text = "Black;Zero;Red\n" + lines({"B": "{};;", "G": ";{};", "R": ";;{}"}[colour(s)[0]].format(s) for s in spins)
    assert audit.findings(text, "roulette") == audit.findings(lines(spins), "roulette")


@pytest.mark.parametrize(("heading", "flags"), [("Table 1,Table 2,Table 3", []), ("Table,Table,Table", []),
                                                ("Elm,Oak,Ash", ["--each-column"])])
@pytest.mark.parametrize("third", [["7", "9"] * 750, [""] * 1200 + ["7"] * 300], ids=["stuck", "late"])
def test_a_faulty_table_is_not_left_out(audit, heading, flags, third):
    rows = (f"{a},{b},{c},Ann" for a, b, c in zip(SPINS, SPINS[::-1], third))
    report = audit(f"{heading},Dealer\n" + lines(rows), "roulette", *flags)
    assert [part["verdict"] for part in report["parts"]] == ["pass", "pass", "fail"]
    assert "Did not read column 4 ('Dealer')" in report["notes"][-1]


def test_a_short_table_of_colours_is_not_a_log_of_numbers(audit):
    assert audit("Colour,Count\nRed,18\nBlack,20\nGreen,2\n", "roulette")["run"]["rounds"] == 40


def test_colours_alone_are_checked(audit):
    for text, name in (("red\nblack\n" * 15, "runs"), (spin_rows("{c}").replace("Black", "Red", 200), "colours")):
        assert name in {check["name"] for check in audit(text, "roulette")["checks"] if check["verdict"] == "fail"}


@pytest.mark.parametrize(("heading", "flags"), [("Table 1,Table 2", []), ("North,South", ["--each-column"])])
def test_each_column_is_a_table(audit, heading, flags):
    rows = (f"{i},{s},{SPINS[900 + i] if i < 600 else ''}" for i, s in enumerate(SPINS[:900]))
    parts = audit(f"Spin,{heading}\n" + lines(rows), "roulette", *flags)["parts"]
    assert [part["name"] for part in parts] == heading.split(",")
    for part, spins in zip(parts, (SPINS[:900], SPINS[900:])):
        assert {row["name"]: row["count"] for row in part["outcomes"]} == Counter(spins)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("flags", [[], ["--by", "machine"]])
def test_meters_are_read_as_their_differences(audit, order, flags):
    readings = [f"2024-05-0{day + 1},{name},{start + 700 * day},{start + 700 * day},{start + 600 * day + day * day}"
                for day in range(4) for name, start in (("A", 81_000), ("B", 5))]
    text = "Date,Machine,Handle Pulls,Coin In,Coin Out\n" + lines(readings[::order]).replace(",B,", ",b,", flags == [])
    assert "--running-totals" in audit.error(text, "slot", *flags)
    report = audit(text, "slot", "--running-totals", *flags)
    assert report["run"]["rounds"] == 4200
    for findings in report.get("parts", [report]):
        assert findings["metrics"]["rtp"]["observed"] == pytest.approx(1809 / 2100)
    assert audit(text, "slot", "--separate-rows")["run"]["rounds"] == 4 * 81_005 + 8400


def floor_rows(machines, days, as_readings):
    draws = random.Random(3)
    games = {machine: draws.randint(10**5, 10**6) * as_readings for machine in range(machines)}
    won = {machine: round(0.9 * count) for machine, count in games.items()}
    for day in range(days):
        for machine in games:
            played = draws.randint(5000, 9000)
            games[machine] = games[machine] * as_readings + played
            won[machine] = won[machine] * as_readings + round(draws.gauss(0.9 * played, 2 * played**0.5))
            yield f"Video,2024-03-{day + 1:02},{7 * machine + 100},{games[machine]},{games[machine]},{won[machine]}"


@pytest.mark.parametrize(("machines", "days", "key"), [(4, 10, "Unit"), (4, 10, "Machine ID"), (1100, 2, "Serial"),
                                                       (1100, 2, "Unit")])
@pytest.mark.parametrize("order", [1, -1])
def test_meters_are_told_from_periods_whatever_names_the_machine(audit, machines, days, key, order):
    heading = f"Machine Type,Date,{key},Games,Coin In,Coin Out\n"
    readings = heading + lines([*floor_rows(machines, days, True)][::order])
    assert f"'{key}'" in audit.error(readings, "slot", "--stake-column", "Coin In")
    periods = [*floor_rows(machines, days, False)]
    games = [int(row.split(",")[3]) for row in periods]
    assert audit(readings, "slot", "--running-totals")["run"]["rounds"] == sum(games[machines:])
    assert audit(heading + lines(periods[::order]), "slot")["run"]["rounds"] == sum(games)


@cases(
    few_days="Games,Coin In,Coin Out\n9000,9000,8000\n15000,15000,13400\n12000,12000,10900\n",
    sorted_floor="Type,Date,Slot,Games,Coin In,Coin Out\n" + lines(
        sorted(floor_rows(12, 1, True), key=lambda row: int(row.split(",")[3]))),
    headed_as_meters="Type,Date,Slot,Games,Coin In Meter,Coin Out Meter\n" + lines(floor_rows(3, 9, False)),
    coin_value="Bet,Coin value,Win\n" + lines(f"20,0.05,{20 * w / s}" for s, w in ROUNDS),
    sorted_by_win="Bet,Win\n" + lines(f"1,{w}" for w in [0] * 40 + [1, 2, 5, 10, 20]),
)
def test_rows_that_fit_the_game_need_no_option(audit, text):
    assert audit.findings(text, "slot") == audit.findings(text, "slot", "--separate-rows")


def test_a_faulty_machine_is_not_taken_for_meters(audit):
    draws = random.Random(2)
    for days in (6, 10, 20, 40):
        played = [draws.randint(200_000, 900_000) for _ in range(days)]
        rows = (f"{games},{games},{draws.gauss(0.8 * games, 3 * games**0.5):.0f}" for games in played)
        assert audit("Games,Coin in,Coin out\n" + lines(rows), "slot", "--max-stake", 1)["verdict"] == "fail"


def test_a_reading_needs_its_machine(audit):
    text = "Machine,Games,Coin in,Coin out\nA,100,100,90\nA,200,200,170\n,300,300,260\n"
    assert "log:4: column 1 ('Machine') is empty" in audit.error(text, "slot", "--running-totals")


def test_a_large_failure_mentions_units(audit):
    for won, mentions in ((180_000, True), (99_000, False)):
        report = audit(f"Games,Coin in,Coin out\n100000,100000,{won}\n", "slot", "--max-stake", 1)
        assert (report["verdict"], "--win-unit" in " ".join(report["notes"])) == ("fail", mentions)


def test_a_note_on_every_machine_is_given_once(audit):
    text = "Type,Date,Slot,Games,Coin In,Coin Out\n" + lines(floor_rows(5, 1, False))
    output = audit.simulate(*audit.arguments(text, "slot", ["--by", "slot", "--max-stake", 1])).stdout
    assert output.count("Totals do not show single wins") == 1


def test_a_meter_that_was_reset_is_named(audit):
    text = "Games,Coin in,Coin out\n100,100,90\n200,200,170\n300,300,260\n5,5,2\n55,55,42\n"
    assert "log:5:" in audit.error(text, "slot", "--running-totals")
    assert audit(text, "slot", "--running-totals", "--skip-invalid")["run"]["rounds"] == 250


def test_wins_are_converted_to_the_unit_of_the_stakes(audit):
    cents = "Stake,Win\n" + lines(f"{s},{100 * w}" for s, w in ROUNDS)
    assert audit.findings(cents, "slot", "--win-unit", "0.01") == audit.findings(round_rows("{s},{w}"), "slot")
    assert audit(cents, "slot", "--win-unit", 1)["verdict"] == "fail"


def test_luck_is_no_wrong_unit(audit):
    assert audit("Stake,Win\n" + "1,0\n1,2\n" * 10 + "1000,0\n", "slot")["run"]["rounds"] == 21
    assert audit("Stake,Win\n1,0\n1,2\n1,1\n1,5000\n1,0\n", "slot")["run"]["rounds"] == 5


def test_flags_settle_doubts(audit):
    text = "North,South\n" + grid(SPINS, 2, ",")
    for name in ("south", "2"):
        assert audit.findings(text, "roulette", "--column", name) == audit.findings(lines(SPINS[1::2]), "roulette")
    assert "did you mean 'South'" in audit.error(text, "roulette", "--column", "Souht")
    for mark, rtp in ((".", 1 / 2.25), (",", 1 / 1251)):
        report = audit("stake;win\n1;1\n1.250;0\n", "slot", "--decimal-mark", mark)
        assert report["metrics"]["rtp"]["observed"] == pytest.approx(rtp)


def test_the_report_accounts_for_every_line(audit):
    report = audit("Night shift\n# checked\nSpin,Result\n1,5\n2,41\nSpin,Result\n3,00\n", "roulette", "--skip-invalid")
    assert (report["run"]["rounds"], report["run"]["column"], report["run"]["skipped_invalid"]) == (2, "Result", 1)
    assert {row["line"]: row["reason"] for row in report["passed_over"]} == {
        1: "title", 2: "comment", 5: "invalid value", 6: "repeated heading"}


def test_the_heading_of_a_list_is_accounted_for(audit):
    report = audit("Results\n5\n7\n", "roulette")
    assert report["passed_over"] == [{"line": 1, "reason": "title", "text": "'Results'"}]


def test_the_account_is_bounded(audit):
    report = audit(lines(f"{s}\n99" for s in SPINS), "roulette", "--skip-invalid")
    assert report["run"]["skipped_invalid"] == len(SPINS)
    assert len(report["passed_over"]) == 20


def test_a_skipped_value_breaks_the_sequence(audit):
    def verdicts(text):
        checks = audit(text, "roulette", "--skip-invalid")["checks"]
        return [check["verdict"] for check in checks if check["name"] in ("repeats", "distance", "order")]

    assert verdicts(lines(SPINS) + lines(f"{s}\n{s}" for s in BINS * 3))[0] == "fail"
    assert verdicts(lines(SPINS) + lines(f"{s}\n99\n{s}\n99" for s in BINS * 3)) == ["pass"] * 3


def test_groups_keep_their_own_order(audit):
    text = "Table,Number\n" + lines(f"{'AB'[i % 2]},{s}" for i, s in enumerate(SPINS))
    part = audit(text, "roulette", "--by", "table")["parts"][1]
    alone = audit(lines(SPINS[1::2]), "roulette")
    assert [check.get("statistic") for check in part["checks"]] == [check.get("statistic") for check in alone["checks"]]
    assert "2000" in audit.error(spin_rows("{i}a,{s}") + spin_rows("{i}b,{s}"), "roulette", "--by", "1")


@pytest.mark.heavy
def test_a_long_log_streams(simulate):
    def peak_kilobytes(copies):
        command = simulate.command("audit", "-", "--game", "roulette")
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
            process.stdin.writelines([lines(SPINS)] * copies)
            process.stdin.flush()
            with open(f"/proc/{process.pid}/status") as status:
                peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
            assert f"{copies * len(SPINS):,}" in process.communicate()[0]
        return peak

    assert peak_kilobytes(10_000) < peak_kilobytes(200) + 2000


@pytest.mark.parametrize(("game", "heading", "rows", "flags"), [
    ("roulette", "table,number", ["A,17", "A,00", "B,17", '"B",0', "Table 10,4", "A,99", "Total,4"], ["--by", "table"]),
    ("slot", "machine,stake,win", ["A,1,0", "A,1,5", "B,2.50,0", "B,1,1.37", ",1,0", "A,x,0", "A,0,0"], []),
    ("slot", "machine,stake,win", ["A,1,0", "A,1,5", "B,2.50,0", "B,1,1.37", ",1,0"], ["--by", "machine"]),
])
@pytest.mark.heavy
def test_repeated_rows_read_as_rows_that_all_differ(audit, game, heading, rows, flags):
    chosen = random.Random(7).choices(rows, [100] * 4 + [1] * (len(rows) - 4), k=20_000)
    # Padding makes a row too long to be remembered.
    reports = [audit(lines([heading, *(row + padding for row in chosen)]), game, "--skip-invalid", *flags)
               for padding in ("", " " * 30)]
    for report in reports:
        del report["execution"]
    assert reports[0] == reports[1]
    assert reports[0]["run"]["rounds"] > 19_000
