"""Audits of a generator's values and shuffles: how its files are read, and what is refused."""

import random
from collections import Counter

import pytest

DRAWS = random.Random(1)
VALUES = [DRAWS.randint(1, 49) for _ in range(3000)]
DECKS = [DRAWS.sample(range(13), 13) for _ in range(1200)]
RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split()


def text_of(rows, separator=" "):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def in_rows(values, width):
    return [values[at:at + width] for at in range(0, len(values), width)]


@pytest.fixture
def command(simulate):
    def write(text, options):
        (simulate.folder / "out.txt").write_bytes(text.encode())
        return "audit", "out.txt", *options.split()
    return write


def names_with(report, verdict):
    return {check["name"] for check in report["checks"] if check["verdict"] == verdict}


@pytest.mark.parametrize(("text", "options"), [
    (text_of(in_rows(VALUES, 2), ","), ""), (text_of(in_rows(VALUES, 7), "\t"), ""), (text_of([VALUES], ", "), ""),
    (text_of(in_rows([f"{value:2}" for value in VALUES], 2)), ""), ("\r\n".join(f"{v:02}" for v in VALUES), ""),
    ("# seed 1\nvalue\n" + "".join(f"{value}.0\n" for value in VALUES), ""), (text_of(enumerate(VALUES), ","), ""),
    ("Time;Result\n" + text_of((("12:00:01", value) for value in VALUES), ";"), ""),
    ("Raw,Scaled\n" + text_of(((value * 977, value) for value in VALUES), ","), "--column scaled"),
    ("a,b\n" + text_of(in_rows(VALUES, 2), ","), "--column a --column b"),
    ("".join(f"{value:.18e}\n" for value in VALUES), ""), ("".join(f"{value:+.2f}\n" for value in VALUES), ""),
    (str(VALUES), ""), (text_of((("Monday", value) for value in VALUES), ","), ""),
], ids=range(14))
def test_values_are_read_alike_in_any_layout(simulate, command, text, options):
    plain = simulate.json(*command(text_of(in_rows(VALUES, 1)), "--range 1..49"))
    assert {int(row["name"]): row["count"] for row in plain["outcomes"]} == Counter(VALUES)
    assert plain["verdict"] == "pass" and all("could have detected" in check["detail"] for check in plain["checks"])
    assert simulate.json(*command(text, f"--range 1..49 {options}"))["checks"] == plain["checks"]


@pytest.mark.parametrize(("least", "most"), [(0, 1), (-5, 5), (-9, -2), (1, 200), (0, 999_999), (0, 2**32 - 1),
                                             (0, 2**64 - 1), (-2**63, 2**63 - 1)])
def test_a_good_generator_passes_in_any_range_and_one_of_half_the_range_fails(simulate, command, least, most):
    draws = random.Random(most)
    for top, verdict in ((most, "pass"), ((least + most) // 2, "fail")):
        text = text_of([draws.randint(least, top)] for _ in range(2000))
        report = simulate.json(*command(text, f"--range={least}..{most}"), status=int(verdict == "fail"))
        assert (report["verdict"], report["run"]["rounds"]) == (verdict, 2000)


@pytest.mark.parametrize(("most", "bit"), [(2**32 - 1, 6), (2**32 - 1, 14), (10**12, 20), (2**64 - 1, 46)])
def test_a_stuck_bit_fails_wherever_it_is(simulate, command, most, bit):
    draws = random.Random(bit)
    values = [draws.randint(0, most) for _ in range(3000)]
    for mask, verdict in ((-1, "pass"), (~(1 << bit), "fail")):
        arguments = command(text_of([value & mask] for value in values), f"--range 0..{most}")
        assert "middle_bits" in names_with(simulate.json(*arguments, status=int(verdict == "fail")), verdict)


def test_a_counter_fails_and_a_few_values_are_inconclusive(simulate, command):
    report = simulate.json(*command(text_of([n % 49 + 1] for n in range(4900)), "--range 1..49"), status=1)
    assert {"evenness", "pairs", "gaps", "order"} <= names_with(report, "fail")
    assert simulate.json(*command(text_of([VALUES[:60]]), "--range 1..49"))["verdict"] == "inconclusive"
    assert simulate.json(*command(text_of(DECKS[:20]), "--shuffles 13"))["verdict"] == "inconclusive"


@pytest.mark.parametrize(("text", "options"), [
    (text_of([card + 1 for card in deck] for deck in DECKS), ""),
    (text_of(([RANKS[card] + "s" for card in deck] for deck in DECKS), ","), ""),
    (text_of([RANKS[card] for card in deck] for deck in DECKS), ""),
    (text_of([["Hand", *(f"Card {n}" for n in range(13))], *([n, *deck] for n, deck in enumerate(DECKS))], ","), ""),
    (text_of([card + 101 for card in deck] for deck in DECKS), "--range 101..113"),
    ("".join(f"{deck}\n" for deck in DECKS), ""),
    ("".join(f"{[RANKS[card] for card in deck]}\n" for deck in DECKS), ""),
    (text_of((["Sat 1 May", *deck] for deck in DECKS), ","), ""),
    (text_of((["2020-01-01", " ".join(map(str, deck))] for deck in DECKS), ","), ""),
    ("Day,Balls,Prize\n" + text_of((["Monday", " ".join(map(str, deck)), 3] for deck in DECKS), ","), "--column balls"),
    (text_of((["2024 07 13", *deck] for deck in DECKS), ","), ""),
    (text_of((["Monday", " ".join(map(str, deck[:12])), deck[12]] for deck in DECKS), ","), ""),
], ids=range(12))
def test_shuffles_are_read_alike_however_the_cards_are_named(simulate, command, text, options):
    def statistics(report):
        return [pytest.approx(check["p_value"]) for check in report["checks"] if check["name"] != "order"]

    plain = simulate.json(*command(text_of(DECKS), "--shuffles 13"))
    assert plain["verdict"] == "pass" and not names_with(plain, "skipped")
    assert statistics(simulate.json(*command(text, f"--shuffles 13 {options}"))) == statistics(plain)


@pytest.mark.parametrize("options", ["--shuffles 13", "--range 0..12 --shuffles 4"])
def test_sorted_draws_are_tested_without_their_order(simulate, command, options):
    drawn = simulate.json(*command(text_of(deck[:4] for deck in DECKS), options))
    assert {"cards", "overlap", "positions", "neighbours", "ties"} <= names_with(drawn, "pass")
    published = simulate.json(*command(text_of(sorted(deck[:4]) for deck in DECKS), options))
    assert published["verdict"] == "pass" and "positions" not in names_with(published, "pass")
    assert published["checks"][:3] == drawn["checks"][:3]


@pytest.mark.parametrize("rows", [
    [[*sorted(deck[:4]), deck[4]] for deck in DECKS], [sorted(deck[:4], reverse=True) for deck in DECKS],
    [[RANKS[card] for card in sorted(deck[:4])] for deck in DECKS], [sorted(map(str, deck[:4])) for deck in DECKS],
], ids=["bonus ball", "falling", "named", "as text"])
def test_a_fair_draw_passes_however_it_was_sorted(simulate, command, rows):
    report = simulate.json(*command(text_of(rows), "--shuffles 13"))
    assert report["verdict"] == "pass" and "sorted" in report["notes"][0]


def archive(is_sorted, drawn=6, bonus=0, lines=3000, falls=False, weight_of_first=1):
    """Draws from 1 to 49. A low first ball may be favoured, by a swap that leaves the draw's balls as they were."""
    draws = random.Random(3)
    for line in range(lines):
        balls = draws.sample(range(1, 50), drawn + bonus)
        if balls[-1] < 10 and draws.random() > 1 / weight_of_first:
            balls[0], balls[-1] = balls[-1], balls[0]
        yield sorted(balls[:drawn], reverse=falls) + balls[drawn:] if is_sorted(line) else balls


@pytest.mark.parametrize("shape", [{}, {"bonus": 1}, {"drawn": 2}, {"drawn": 22}, {"falls": True}], ids=str)
@pytest.mark.parametrize("is_sorted", [lambda line: line < 1000, lambda line: line // 500 % 2], ids=["early", "twice"])
def test_the_order_is_tested_where_an_archive_is_not_sorted(simulate, command, is_sorted, shape):
    report = simulate.json(*command(text_of(archive(is_sorted, lines=2000, **shape)), "--shuffles 49"))
    assert report["verdict"] == "pass" and "positions" in names_with(report, "pass")
    assert 1000 <= int(report["notes"][0].split(" lines are sorted")[0].replace(",", "")) < 1010


def test_sorted_lines_hide_no_fault_in_the_others_and_a_few_others_are_no_bar_to_a_pass(simulate, command):
    for is_sorted in (lambda line: line < 1500, lambda line: line % 3 == 0):
        text = text_of(archive(is_sorted, weight_of_first=10))
        assert "positions" in names_with(simulate.json(*command(text, "--shuffles 49"), status=1), "fail")
    for is_sorted in (lambda line: line < 2970, lambda line: line % 200):
        assert simulate.json(*command(text_of(archive(is_sorted)), "--shuffles 49"))["verdict"] == "pass"


def test_sorted_lines_excuse_neither_few_seeds_nor_decks_that_were_not_shuffled(simulate, command):
    seeds = random.Random(4)
    later = [random.Random(seeds.randrange(2_000_000)).sample(range(1, 50), 6) for _ in range(5000)]
    text = text_of([*archive(lambda line: True, lines=15_000), *later])
    assert names_with(simulate.json(*command(text, "--shuffles 49"), status=1), "fail") == {"duplicates"}
    for drawn in (6, 39, 51):
        decks = [range(1, drawn + 1) if 500 < line < 520 else seeds.sample(range(1, 53), drawn) for line in range(1000)]
        assert simulate.json(*command(text_of(decks), "--shuffles 52"), status=1)["verdict"] == "fail"


def test_long_deals_from_a_deck_that_was_only_cut_are_not_taken_for_sorted_draws(simulate, command):
    draws = random.Random(5)
    deals = [draws.sample(range(1, 53), 26) for _ in range(3000)]
    deals[700:710] = [range(first, first + 26) for first in draws.sample(range(1, 27), 10)]
    assert simulate.json(*command(text_of(deals), "--shuffles 52"), status=1)["verdict"] == "fail"


def test_one_sorted_line_is_no_excuse_for_a_light_shuffle(simulate, command):
    draws = random.Random(6)
    deck, deals = list(range(1, 53)), []
    for _ in range(2000):
        deals.append(deck[:18])
        packets = in_rows(deck, 3)
        deck = [card for packet in draws.sample(packets, len(packets)) for card in packet]
    assert "kept_neighbours" in names_with(simulate.json(*command(text_of(deals), "--shuffles 52"), status=1), "fail")


@pytest.mark.parametrize("shape", [{}, {"bonus": 1, "lines": 20_000}, {"drawn": 3}, {"falls": True}], ids=str)
def test_sorted_lines_that_are_scattered_could_be_read_two_ways(simulate, command, shape):
    text = text_of(archive(lambda line: line % 3 == 0, **shape))
    assert "--draw-order ignore if they were sorted afterwards" in simulate.error(*command(text, "--shuffles 49"))
    assert simulate.json(*command(text, "--shuffles 49 --draw-order ignore"))["verdict"] == "pass"
    tested = simulate.json(*command(text, "--shuffles 49 --draw-order test"), status=1)
    assert "positions" in names_with(tested, "fail") and tested["run"]["draw_order"] == "test"


@pytest.mark.parametrize("is_sorted", [lambda line: line < 1500, lambda line: line % 5 == 0], ids=["early", "some"])
@pytest.mark.parametrize(("drawn", "sort", "name"), [
    (6, lambda balls: sorted(balls, key=str), str), (20, lambda balls: sorted(balls, key=str), str), (26, sorted, str),
    (6, sorted, lambda ball: RANKS[ball % 13] + "cdhs"[ball // 13]),
    (7, lambda balls: balls[:1] + sorted(balls[1:]), str),
], ids=["as text", "keno as text", "long", "named", "bonus ball first"])
def test_lines_that_are_sorted_by_any_rule_could_be_read_two_ways(simulate, command, is_sorted, drawn, sort, name):
    draws = random.Random(7)
    lines = [draws.sample(range(52), drawn) for _ in range(3000)]
    text = text_of(map(name, sort(balls) if is_sorted(line) else balls) for line, balls in enumerate(lines))
    assert "--draw-order ignore if they were sorted afterwards" in simulate.error(*command(text, "--shuffles 52"))
    assert simulate.json(*command(text, "--shuffles 52 --draw-order ignore"))["verdict"] == "pass"


def test_nearly_whole_decks_in_order_were_not_shuffled(simulate, command):
    draws = random.Random(8)
    lines = [draws.sample(range(52), 45) for _ in range(1000)]
    text = text_of(sorted(cards) if line % 2 else cards for line, cards in enumerate(lines))
    assert "positions" in names_with(simulate.json(*command(text, "--shuffles 52"), status=1), "fail")


@pytest.mark.parametrize(("options", "dealt"), [("", 39), ("--range 0..12", 39), ("", 6)])
def test_a_shoe_has_several_of_each_card(simulate, command, options, dealt):
    draws = random.Random(2)
    shoes = [[card % 13 for card in draws.sample(range(39), dealt)] for _ in range(400)]
    report = simulate.json(*command(text_of(shoes), f"--shuffles 39 {options}"))
    assert report["verdict"] == "pass" and f"of {dealt} cards from 3 decks of" in report["notes"][0]
    shoes = [sorted(shoe[:2]) + shoe[2:] for shoe in shoes * 2]
    failed = names_with(simulate.json(*command(text_of(shoes), f"--shuffles 39 {options}"), status=1), "fail")
    assert {"positions", "duplicates"} <= failed


@pytest.mark.parametrize(("text", "options", "message"), [
    (text_of(in_rows([*VALUES, 50, 1], 1)), "--range 1..49", "out.txt:3001: '50' is not a whole number of 1..49"),
    ("0.25\n0.5\n", "--range 0..1", "out.txt:1: '0.25' is not a whole number"),
    ("Table,Value\n1,5\n1,9\n", "--range 1..49", "name each that does with --column"),
    ("", "--range 1..49", "no values could be read"), ("", "--shuffles 52", "no draws could be read"),
    ("1\n", "--range 49", "as in 1..49"), ("1\n", "--range 5..5", "as in 1..49"), ("1\n", "--shuffles 1", "--shuffles"),
    ("1\n", "--range 1..6 --game craps", "--game"), ("1\n", "--range 1..6 --by table", "leave out --by"),
    ("1 2 3\n1 3 3\n", "--shuffles 3", "out.txt:2: '3' is on this line twice"),
    ("1 2 3\n3 2 1\n1 2\n", "--shuffles 3", "out.txt:3: this line has 2 cards, and most have 3"),
    ("1 2 3\n3 2 1\n0 1 2\n", "--shuffles 3", "out.txt:3: '0' is not a card of 1..3"),
    ("1 2 3 4\n", "--shuffles 3", "the lines have 4 cells"), ("1 2 3\n", "--shuffles 52", "neither 0 nor 52"),
    ("1 2 3\n", "--range 1..9 --shuffles 4", "the lines have 3 cards of 9"),
    ("1 1 2 2\n2 1 2 1\n1 1 1 2\n", "--shuffles 4", "out.txt:3: '1' is on this line 3 times"),
    (text_of([card] for deck in DECKS for card in deck), "--shuffles 13", "a whole shuffle or draw on each line"),
    (text_of([*deck[:4], "rollover"] for deck in DECKS), "--shuffles 13", "'rollover' is not a card of 0..12"),
    (text_of(([7, value] for value in VALUES), ","), "--range 1..49", "column 1 never falls"),
    (text_of(([49 - line // 4, VALUES[line]] for line in range(150)), ","), "--range 1..49", "column 1 never rises"),
    ("".join(f"{value},0\n" for value in VALUES), "--range 0..49", "column 2 never falls"),
    (text_of(archive(lambda line: False, lines=200)), "--range 1..49", "add --shuffles 6 if each line is a draw"),
    ("".join(f"{value * 1001:,}\n" for value in VALUES), "--range 0..49999", "mark thousands"),
    ("4.29e+09\n", "--range 0..4294967295", "is not a whole number"), ("1.000\n", "--range 0..9999", "is not a whole"),
    ("-3\n" * 2000 + "-4\n", "--range -3..3", "out.txt:2001: '-4' is not"),
    ("1 2\n", "--shuffles 2 --draw-order ignore", "only its order"), ("1\n", "--draw-order test", "is for draws"),
    ("1 2\n", "--shuffles 3 --draw-order yes", "give test or ignore"),
], ids=range(30))
def test_what_is_not_the_output_asked_for_is_refused(simulate, command, text, options, message):
    assert message in simulate.error(*command(text, options))
