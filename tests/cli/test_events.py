"""Typed events, against the schema, the rows of the same rounds and the game's own file."""

import csv
import json
import tomllib

import jsonschema
import pytest

from slots import CLUSTERS, COINS, WAYS

OWN = {"ways.toml": WAYS, "clusters.toml": CLUSTERS, "coins.toml": COINS}
GAMES = [*OWN, "slot", "slot-lines", "slot-hold", "slot-anywhere", "slot-expanding", "craps", "roulette", "keno"]


@pytest.fixture(autouse=True)
def own_games(simulate):
    for name, text in OWN.items():
        (simulate.folder / name).write_text(text)


def events_of(simulate, game, *options):
    lines = simulate("rounds", "--game", game, "--seed", 3, "--threads", 1, "--events", *options).stdout.splitlines()
    return [json.loads(line) for line in lines]


def rows_of(simulate, game, *options):
    return list(csv.DictReader(simulate("rounds", "--game", game, "--seed", 3, *options).stdout.splitlines()))


def of_type(told, name):
    return [event for event in told["events"] if event["type"] == name]


def cells_of(cells):
    return {(cell["reel"], cell["row"]) for cell in cells}


@pytest.mark.parametrize("game", GAMES)
def test_examples_fit_the_schema_and_pay_what_their_rows_do(simulate, root, game):
    schema = json.loads((root / "data" / "events.schema.json").read_text())
    options = "--rounds", 20 if game == "keno" else 1500, "--examples", 1
    rounds = events_of(simulate, game, *options, "--draws")
    rows = rows_of(simulate, game, *options)
    assert [(told["round"], told["pay"]) for told in rounds] == [(int(row["round"]), float(row["pay"])) for row in rows]
    for told, row in zip(rounds, rows):
        assert [event["index"] for event in told["events"]] == list(range(len(told["events"])))
        assert told["draws"] and all(0 <= draw["value"] < draw["range"] for draw in told["draws"])
        if "win" in row and game != "keno":
            assert sum(pay["amount"] for pay in of_type(told, "pay")) == pytest.approx(float(row["win"]))
    # One event of each shape will do, since validation is slow.
    shapes = {tuple(event): event for told in rounds for event in told["events"]}
    jsonschema.validate({**rounds[0], "events": list(shapes.values())}, schema)
    for event in shapes.values():
        assert set(event) - {"index", "type"} <= set(schema["$defs"][event["type"]]["properties"])


@pytest.mark.parametrize("game", ["slot-lines", "coins.toml", "craps"])
def test_play_gives_the_same_events(simulate, game):
    report = simulate.json("play", "--game", game, "--seed", 3, "--rounds", 30)
    assert report["round_events"] == events_of(simulate, game, "--rounds", 30)


def test_the_manuals_example_is_true(simulate, root):
    shown = (root / "docs" / "events.md").read_text().split("```json")[1].split("```")[0]
    lines = simulate("rounds", "--game", "slot", "--rounds", 2, "--seed", 42, "--events").stdout.splitlines()
    assert json.loads(lines[1]) == json.loads(shown)


def test_a_front_end_can_follow_stops_modifiers_and_tumbles(simulate):
    strips = tomllib.loads(WAYS)["reels"]
    kinds = set()
    for told in events_of(simulate, "ways.toml", "--rounds", 150):
        window, won = None, 0
        for before, event in zip(told["events"], told["events"][1:]):
            if event["type"] == "win":
                shown = {window[reel][row] for reel, row in cells_of(event["cells"])}
                assert shown <= {event["symbol"], "W", "AA"}
                won += event["amount"]
            elif event["type"] == "spin_end":
                assert event["amount"] == won
                won = 0
            if event["type"] != "window":
                continue
            reels = [column[-3:] for column in event["symbols"]]
            if event["cause"] == "spin" or before.get("kind") == "nudge":
                assert reels == [(2 * strip)[stop - 1:stop + 2] for strip, stop in zip(strips, event["stops"])]
            if event["cause"] == "modifier":
                kinds.add(before["kind"])
                assert cells_of(before["cells"]) >= {(reel, row) for reel, column in enumerate(window)
                                                     for row, symbol in enumerate(column)
                                                     if symbol != event["symbols"][reel][row]}
            elif event["cause"] == "tumble":
                gone = cells_of(before["cells"]) | cells_of(event["top_row"])
                for reel, column in enumerate(window):
                    kept = [symbol for row, symbol in enumerate(column) if (reel, row) not in gone]
                    assert reels[reel][3 - len(kept):] == kept
            window = event["symbols"]
    assert kinds == {"nudge", "place", "replace", "block", "sync"}


def test_a_cluster_is_multiplied_by_the_cells_of_its_window(simulate):
    multiplied = 0
    for told in events_of(simulate, "clusters.toml", "--rounds", 20, "--bet", "buy"):
        for event in told["events"]:
            if event["type"] == "window":
                values = {(cell["reel"], cell["row"]): cell["value"] for cell in event.get("cell_multipliers", [])}
            elif event["type"] == "win":
                assert event.get("cell_multiplier", 0) == sum(values.get(cell, 0) for cell in cells_of(event["cells"]))
                multiplied += "cell_multiplier" in event
    assert multiplied > 0


def test_collectors_meters_and_special_coins_add_up(simulate):
    effects, levels = set(), set()
    for told in events_of(simulate, "coins.toml", "--rounds", 1500, "--examples", 20):
        for event in told["events"]:
            if event["type"] == "window":
                cash = sum(cell["amount"] for cell in event.get("cash", []))
            elif event.get("kind") == "cash":
                assert event["amount"] == cash * event.get("cash_multiplier", 1)
        meters = of_type(told, "meter")
        assert not meters or meters[-1]["count"] == sum(meter["added"] for meter in meters)
        if holds := of_type(told, "hold"):
            assert all("amount" in coin for hold in holds for coin in hold["held"])
            assert [coin["amount"] for coin in holds[-1]["held"]] == [won["amount"] for won in of_type(told, "prize")]
        effects |= {event["effect"] for event in of_type(told, "effect")}
        levels |= {event["level"] for event in of_type(told, "level")}
    assert (effects, levels) == ({"double", "collect", "add_row"}, {1, 2})


@pytest.mark.parametrize("game", ["slot", "slot-lines"])
def test_draws_give_the_stops_of_every_spin(simulate, game):
    for told in events_of(simulate, game, "--rounds", 1000, "--largest", 3, "--draws"):
        stops = [stop for window in of_type(told, "window") for stop in window["stops"]]
        assert [draw["value"] + 1 for draw in told["draws"]] == stops


@pytest.mark.parametrize("game", ["slot-lines", "coins.toml", "craps"])
def test_a_filtered_round_is_the_same_as_by_itself(simulate, game):
    first = 2**18 - 200
    rounds = events_of(simulate, game, "--round", first, "--rounds", 400, "--min-pay", 2)
    assert rounds == [told for told in events_of(simulate, game, "--round", first, "--rounds", 400) if told["pay"] >= 2]
    assert rounds[0]["round"] < 2**18 < rounds[-1]["round"]


def test_examples_are_the_first_of_their_kind_and_the_largest(simulate):
    every = rows_of(simulate, "coins.toml", "--rounds", 5000)
    kinds = [[row for row in every if row["outcome"] == outcome] for outcome in {row["outcome"] for row in every}]
    kinds += [[row for row in every if row[f"feature_plays:{name}"] != "0"] for name in ("free", "hold")]
    wanted = [row for rows in kinds for row in rows[:2]] + sorted(every, key=lambda row: -float(row["pay"]))[:3]
    assert rows_of(simulate, "coins.toml", "--rounds", 5000, "--examples", 2, "--largest", 3) == [
        row for row in every if row in wanted]


EMITTER = """return { format = 1, %s play = function(game)
  game:emit("é \\"trail\\"", { at = 2, share = 0.5, passed = { "gate", true }, [7] = {} })
  game:emit("bare")
  return game:draw(2)
end }"""
SCRIPTED = 'format = 1\ngame = "slot"\nreels = [["A", "B"]]\npays = { A = { 1 = 1 } }\nscript = "spin.lua"\n'


@pytest.mark.parametrize("game", ["own.lua", "scripted.toml"])
def test_a_script_emits_its_own_events(simulate, game):
    (simulate.folder / "own.lua").write_text(EMITTER % 'name = "Own",')
    (simulate.folder / "spin.lua").write_text(EMITTER % "")
    (simulate.folder / "scripted.toml").write_text(SCRIPTED)
    [told] = events_of(simulate, game, "--rounds", 1)
    assert [(event["name"], event["data"]) for event in of_type(told, "custom")] == [
        ('é "trail"', {"7": [], "at": 2, "passed": ["gate", True], "share": 0.5}), ("bare", None)]
    assert simulate.json("exact", "--game", game)["metrics"]["rtp"]["exact"] == 1.5


@pytest.mark.parametrize("call, fix", [
    ("game:emit(5)", "takes a name and one value"),
    ('game:emit("x", { f = print })', "cannot hold"),
    ('game:emit("x", 0 / 0)', "cannot hold"),
    ('local t = {} t.t = t game:emit("x", t)', "no table holds itself"),
])
def test_what_json_cannot_hold_is_refused_with_its_line(simulate, call, fix):
    (simulate.folder / "own.lua").write_text(f"return {{ format = 1, play = function(game)\n{call}\nreturn 1 end }}")
    message = simulate.error("rounds", "--game", "own.lua", "--seed", 1, "--events")
    assert "own.lua:2" in message and fix in message


def test_the_terminal_shows_the_new_mechanics(simulate):
    def told(game):
        return simulate("play", "--game", game, "--seed", 3, "--rounds", 300).stdout

    for text, parts in [
        (told("ways.toml"), ["] top row", "2 of A |", "W is added to 1 cell, on reel", "Every E turns into D",
                             "A block of F, 2 wide and 2 high, lands on reels", "Reel 1 is copied to reel 4",
                             "A nudge brings more of W into view on reel 2"]),
        (told("clusters.toml"), ["(x2)", "with x4 from its cells"]),
        (told("coins.toml"), ["COIN 5", "MAN collects 5 + 5 and pays 10 credits", "Level 1 starts. It adds 2 spins",
                              "The meter rises by 1 to 2; level 2 is at 3", "HELD 5"]),
    ]:
        assert [part for part in parts if part not in text] == []
