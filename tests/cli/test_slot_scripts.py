"""Paid spins and features in Lua, held against the keys that say the same thing."""

import re
from fractions import Fraction

import pytest

HEAD = 'format = 1\ngame = "slot"\n'
REELS = 'reels = [["A", "B", "W", "S", "B"], ["A", "S", "B", "B", "M", "A"], ["B", "A", "W", "S"]]\nrows = 2\n'
PAYS = """lines = [[1, 1, 1], [2, 2, 2], [1, 2, 1]]
pays = { A = { 2 = 1, 3 = 5 }, B = { 3 = 2 } }
wild = { symbol = "W", multiplier = 2 }
scatter = { symbol = "S", pays = { 3 = 4 } }
"""
TRIGGER = 'triggers = [{ symbol = "S", feature = "f", awards = { 2 = 2, 3 = 3 } }]\n'
WHEEL = '[features.w]\nkind = "wheel"\nprizes = [{ pay = 1, weight = 3 }, { pay = 7 }]\n'
SCRIPTED = '[features.f]\nkind = "script"\nscript = "s.lua"\n'
BOUGHT = '[bets.buy]\ncost = 1\nfeature = "f"\naward = 1\n'
SPIN = "local window, win = game:land(), 0\nrepeat win = win + window:pay() until not window:tumble()\n"
COMPARED = "rtp", "std_dev", "hit_frequency", "feature_frequency"


@pytest.fixture
def game(tmp_path):
    def write(keys, body="", heading="", name="game.toml"):
        (tmp_path / name).write_text(HEAD + keys)
        if body:
            text = f"return {{ format = 1, {heading}\nplay = function(game, state)\n{body} end }}"
            (tmp_path / "s.lua").write_text(text)
        return name
    return write


def assert_same_exact_figures(simulate, scripted, plain):
    one, other = (simulate.json("exact", "--game", name)["metrics"] for name in (scripted, plain))
    assert one["rtp"]["fraction"] == other["rtp"]["fraction"]
    for name in COMPARED:
        if name in other:
            assert one[name]["exact"] == pytest.approx(other[name]["exact"], rel=1e-8), name
    assert simulate.json("--game", scripted, "--rounds", 20000, "--seed", 1)["verdict"] == "pass"


@pytest.mark.parametrize("keys", [
    "tumble = { multipliers = [1, 2, 5] }\n",
    'tumble = true\nmultiplier_symbol = { symbol = "M", values = { 2 = 1, 5 = 2 } }\nmultiplier = { 1 = 2, 3 = 1 }\n',
    'tumble = true\nmystery = { symbol = "M", reveals = { A = 1, B = 2 } }\n' + TRIGGER + WHEEL.replace(".w", ".f"),
    'tumble.scatters = "each"\n' + TRIGGER + WHEEL.replace(".w", ".f"),
    "tumble = true\nmultiplier = { 1 = 99999, 2 = 1 }\n"
    "weights = [[900, 1, 0, 5, 70], [1, 2, 3, 4, 5, 6000], [1, 1, 1, 500]]\n",
])
def test_a_script_can_play_the_engines_own_spin(simulate, game, keys):
    scripted = game('script = "s.lua"\n' + REELS + PAYS + keys, SPIN + "return win")
    assert_same_exact_figures(simulate, scripted, game(REELS + PAYS + keys, name="plain.toml"))


def test_a_script_can_play_free_spins_that_start_a_wheel(simulate, game):
    inner = 'triggers = [{ symbol = "W", feature = "w", awards = { 2 = 1 } }]\n' + WHEEL
    body = "game:pay(game:land():pay())\nstate.n = (state.n or 0) + 1\nif state.n == game.award then return 0 end"
    scripted = game(REELS + PAYS + TRIGGER + SCRIPTED + inner, body)
    plain = game(REELS + PAYS + TRIGGER + '[features.f]\nkind = "spins"\n' + inner, name="plain.toml")
    assert_same_exact_figures(simulate, scripted, plain)


RETRIGGER = 'triggers = [{ symbol = "W", feature = "f", awards = { 2 = 2 } }]\n'


@pytest.mark.parametrize("body", [
    "game:pay(game:land():pay())\nstate.n = (state.n or 0) + 1\nif state.n == game.award then return 0 end",
    "local n, win = 0, 0\nrepeat n, win = n + 1, win + game:land():pay() until n == game.award\nreturn win",
])
def test_a_retrigger_adds_to_the_award_as_it_does_to_free_spins(simulate, game, body):
    scripted = game(REELS + PAYS + BOUGHT + SCRIPTED + RETRIGGER, body)
    plain = game(REELS + PAYS + BOUGHT + '[features.f]\nkind = "spins"\n' + RETRIGGER, name="plain.toml")
    exact = simulate.json("exact", "--game", plain, "--bet", "buy")["metrics"]["rtp"]["exact"]
    run = simulate.json("--game", scripted, "--bet", "buy", "--rounds", 20000, "--seed", 1)
    assert run["metrics"]["rtp"]["observed"] == pytest.approx(exact, rel=0.06)


def test_a_retrigger_keeps_the_state(simulate, game):
    body = """state.n = (state.n or 0) + 1
        if state.n == 1 and game:draw(2) == 1 then game:start("f", 2) end
        game:pay(state.n)
        if state.n == game.award then return 0 end"""
    options = "--game", game(REELS + PAYS + BOUGHT + SCRIPTED, body, 'starts = { "f" },'), "--bet", "buy"
    assert simulate.json("exact", *options)["metrics"]["rtp"]["fraction"] == "7/2"
    options += "--rounds", 50, "--seed", 1
    run, told = (simulate.json(command, *options)["metrics"]["rtp"]["observed"] for command in ("run", "play"))
    assert run == told


def test_an_added_award_that_is_never_read_is_a_fault_only_if_state_would_be_lost(simulate, game):
    keys, heading = REELS + PAYS + BOUGHT + SCRIPTED, 'starts = { "f" },'
    again = 'if game:draw(4) == 1 then game:start("f", 1) end\n'
    report = simulate.json("exact", "--game", game(keys, again + "return 3", heading), "--bet", "buy")
    assert report["metrics"]["rtp"]["fraction"] == "4"
    name = game(keys, "state.left = (state.left or game.award) - 1\n" + again + "return 3", heading)
    assert "s.lua:5: the feature ends here without reading" in simulate.error("exact", "--game", name, "--bet", "buy")


# So many draws keep a script from being recorded, so that a run plays it in Lua.
UNRECORDED = "for i = 1, 30 do game:draw(2) end\n"


def observed_return(simulate, *options):
    return simulate.json(*options, "--seed", 1)["metrics"]["rtp"]["observed"]


@pytest.mark.parametrize("body", [
    "for _, c in ipairs(w:find()) do game:pay(c.row + c.value) c.row, c.value = 50, 7 end",
    "w:set(1, 1, 'W', game:draw(3)) for _, c in ipairs(w:find()) do game:pay(c.value * c.row + c.symbol:byte()) end",
    "local key = 'row' for _, c in ipairs(w:cells(w:mask('B'))) do game:pay(c.row) c[key] = 50 end",
    "for _, c in ipairs(w:find('A')) do game:pay(c.mark or 1) c.mark = 100 end",
    "local all = w:find('B') game:pay(#all) table.remove(all) game:pay(#w:find('B'))",
    "local all = w:find('B') game:pay(#all) all[#all + 1] = 1",
    "local seen = {} for i = 1, 2 do for _, c in ipairs(w:find()) do game:pay(seen[c] or 1) seen[c] = 9 end end",
    "local now = w:find('A') for _, c in ipairs(state.old or {}) do game:pay(c.reel * c.row) end state.old = now",
    "for _, win in ipairs(w:wins()) do for _ in pairs(win) do game:pay(#win.cells) end win.cells[1].row = nil end",
    "state.x = (state.x or 0) + w:count('A') game:pay(state.x) if game:draw(5) == 1 then game:start('w', 1) end",
])
def test_a_run_gives_what_narration_gives_whatever_a_script_does_with_its_tables(simulate, game, body):
    """Narration loads the script afresh for each call. The wheel can start the script again inside its own play."""
    wheel = '[features.w]\nkind = "wheel"\nprizes = [{ pay = 1 }, { feature = "f", award = 1 }]\n'
    body = f"{UNRECORDED}local w = game:land()\n{body}\nstate.n = (state.n or 0) + 1 if state.n == 4 then return 0 end"
    options = "--game", game(REELS + PAYS + BOUGHT + SCRIPTED + wheel, body, 'starts = { "w" },'), "--bet", "buy"
    run, told = (observed_return(simulate, command, *options, "--rounds", 25) for command in ("run", "play"))
    assert run == told > 0


def test_a_cell_that_has_shown_cash_shows_its_earlier_symbol_again(simulate, game):
    keys = 'script = "s.lua"\nreels = [["A", "M", "A"], ["A", "M", "A"]]\npays = { A = { 2 = 1 } }\n'
    keys += 'cash = { symbol = "M", values = { 1 = 1, 5 = 1 } }\n'
    body = "local sum = 0 for _, c in ipairs(game:land():find()) do sum = sum + c.value end return sum"
    # Each of two cells shows cash one time in three, and that is worth 3 on average.
    assert simulate.json("exact", "--game", game(keys, body))["metrics"]["rtp"]["exact"] == pytest.approx(2)


def test_masks_say_what_lists_say(simulate, game):
    body = """local w, bits = game:land(), 64 // 3
        local all, a, mask = w:mask(), w:mask("A"), 0
        for _, cell in ipairs(w:find("A")) do mask = mask | 1 << (cell.reel - 1) * bits + cell.row - 1 end
        assert(a == mask and a == w:mask(w:find("A")) and game:count(a) == w:count("A"))
        assert(game:count(all) == 6 and #w:cells(-1) == 6 and w:mask(w:cells(a)) == a)
        local wins = w:wins()
        for number, win in ipairs(wins) do
          local pay, cells, symbol = w:win(number)
          assert(pay == win.pay and cells == w:mask(win.cells) and symbol == win.symbol)
        end
        assert(w:win(#wins + 1) == nil and not w:tumble(0))
        w:fill(all >> bits, "W", 3)
        assert(w:count("W") >= 4 and select(2, w:get(2, 2)) == 3 and w:tumble(all))
        return 1"""
    assert observed_return(simulate, "--game", game('script = "s.lua"\n' + REELS + PAYS, body), "--rounds", 500) == 1


def test_a_window_too_large_for_a_mask_and_a_mask_that_is_none_are_refused(simulate, game):
    keys = f'script = "s.lua"\nreels = {[["A", "B"] * 6] * 8}\nways = true\nbet = 1\npays.A.8 = 1\n'
    body = "return game:count(game:land():mask())"
    assert observed_return(simulate, "--game", game(keys + "rows = 8\n", body), "--rounds", 3) == 64
    assert "s.lua:3: a mask has room for 8 rows" in simulate.error("--game", game(keys + "rows = 9\n", body))
    assert "s.lua:3: 'A' is not a mask" in simulate.error("--game", game(keys + "rows = 8\n", "game:count('A')"))


def test_cell_multipliers_on_masks_on_lists_and_as_keys_agree(simulate, root):
    options = "--game", root / "bench/cell-multipliers.toml", "--bet", "buy", "--rounds", 300, \
        "--set", 'bets.buy={ cost = 100, feature = "bonus", award = 30 }'
    on_masks = observed_return(simulate, *options, "--set", f'features.bonus.script="{root}/bench/cell-masks.lua"')
    assert on_masks == observed_return(simulate, *options) > 0
    keys = 'features.bonus={ kind = "spins", cell_multipliers = { steps = [1, 2, 4, 8, 16, 32], keep = true } }'
    assert observed_return(simulate, *options, "--set", keys) == pytest.approx(on_masks, rel=0.15)


def test_a_loop_that_pays_and_starts_features_has_an_exact_return(simulate, game):
    body = 'if game:draw(4) == 1 then return "1/2" end\ngame:pay(2) game:start("w", 2)'
    name = game(REELS + PAYS + SCRIPTED + WHEEL + BOUGHT, body,
                'starts = { "w" },')
    report = simulate.json("--game", name, "--bet", "buy", "--rounds", 20000, "--seed", 1)
    assert Fraction(report["metrics"]["rtp"]["fraction"]) == Fraction(1, 2) + 3 * (2 + 2 * Fraction(10, 4))


def test_a_loop_that_pays_up_to_a_cap_is_solved(simulate, game):
    name = game("max_win = 3\n" + REELS + PAYS + SCRIPTED + BOUGHT,
                "if game:draw(2) == 1 then return 0 end game:pay(1)")
    report = simulate.json("--game", name, "--bet", "buy", "--rounds", 20000, "--seed", 1)
    assert report["metrics"]["rtp"]["exact"] == pytest.approx(1 / 2 + 1 / 4 + 1 / 8)


@pytest.mark.parametrize("source", ["paid spin", "free spins", "script"])
def test_a_script_sees_the_window_that_triggered_it(simulate, game, source):
    bought = '[bets.buy]\ncost = 1\nfeature = "g"\naward = 2\n[features.g]\n' + TRIGGER
    keys = {"paid spin": TRIGGER + SCRIPTED, "free spins": SCRIPTED + bought + 'kind = "spins"\n',
            "script": SCRIPTED + bought + 'kind = "script"\nscript = "s.lua"\n'}[source]
    body = """if not game.window then game:land() return 0 end
        assert(game.window:count("S") == #game.cells and #game.cells == game.award)
        return 100 * game.window:count("A") + game.window:find("S")[1].row"""
    options = "--game", game(REELS + PAYS + keys, body), "--seed", 1, "--rounds", 400
    options += () if source == "paid spin" else ("--bet", "buy")
    run = simulate.json(*options)
    assert run["metrics"]["rtp"]["observed"] > 10
    assert run["metrics"]["rtp"]["observed"] == simulate.json("play", *options)["metrics"]["rtp"]["observed"]
    assert any("reads the window that triggered it" in note for note in run["notes"])


def test_each_award_has_the_window_that_won_it(simulate, game):
    body = """if game.award > 0 then return game.window:count("S") == #game.cells and 0 or 1 end
        game:land() game:land("g")
        state.calls = (state.calls or 0) + 1
        if state.calls == 3 then return 0 end"""
    name = game('script = "s.lua"\n' + REELS + PAYS + TRIGGER + SCRIPTED + '[features.g]\nkind = "spins"\n', body)
    metrics = simulate.json("--game", name, "--seed", 1, "--rounds", 300)["metrics"]
    assert metrics["feature_frequency"]["observed"] > 0.3
    assert metrics["rtp"]["observed"] == 0


def test_a_feature_takes_parameters(simulate, game):
    name = game(REELS + PAYS + SCRIPTED + BOUGHT, "return game.params.win",
                "params = { win = 2 },")
    report = simulate.json("exact", "--game", name, "--bet", "buy", "--set", "features.f.params.win=0.5")
    assert report["metrics"]["rtp"]["fraction"] == "1/2"


def test_wins_carry_their_cells_and_a_set_wild_takes_its_multiplier(simulate, game):
    body = """local window = game:land()
        for _, cell in ipairs(window:find()) do window:set(cell.reel, cell.row, "M") end
        window:set(1, 1, "A") window:set(2, 2, "W") window:set(3, 1, "A")
        local win = window:wins()[1]
        print(#window:wins(), win.symbol, win.count, win.line, win.cells[2].row, window:get(2, 2))
        return win.pay"""
    name = game('script = "s.lua"\n' + REELS + PAYS, body)
    told = simulate("play", "--game", name, "--seed", 1).stdout
    assert "1 A 3 3 2 W 2" in told
    assert "Line 3: 3 of A, wild x2 pays 10 credits" in told
    assert simulate.json("exact", "--game", name)["metrics"]["rtp"]["fraction"] == "10/3"


@pytest.mark.parametrize("body, message", [
    ("return game:land():get(4, 1)", "s.lua:3: the reel is 4; give a whole number from 1 to 3"),
    ("return game:land():count('Z')", "s.lua:3: unknown symbol 'Z'"),
    ("return game:land()[1]", "s.lua:3: a window is not a list"),
    ("state.window = game:land()", "state.window is a window"),
    ("return game:land('fre')", "unknown set of reels 'fre'"),
    ("game:start('f', 1)", "s.lua:3: the script's 'starts' does not list 'f'"),
    ("return #tostring(game:land())", "a window has no text but its address"),
    ("return '1/7'", "this machine cannot pay '1/7' bets"),
    ("game:pay(-1)", "s.lua:3: the pay -1 is negative"),
    ("game:draw(2)", "s.lua:2: 'play' may never end"),
])
def test_faults_name_their_lines(simulate, game, body, message):
    assert message in simulate.error("exact", "--game", game(REELS + PAYS + TRIGGER + SCRIPTED, body))


def test_the_digest_follows_the_script(simulate, game):
    digests = {simulate.json("exact", "--game", game(REELS + PAYS + TRIGGER + SCRIPTED, body))["game"]["digest"]
               for body in ("return 1", "return 2")}
    assert len(digests) == 2


def test_the_manuals_paid_spin_doubles_for_each_wild(simulate, game, root, tmp_path):
    scripts = re.findall(r"```lua\n(.*?)```", (root / "docs" / "slot-scripts.md").read_text(), re.DOTALL)
    (tmp_path / "s.lua").write_text(next(script for script in scripts if 'window:count("WILD")' in script))
    name = game('script = "s.lua"\nreels = [["A", "WILD"], ["A"]]\npays.A.2 = 1\nwild.symbol = "WILD"\n')
    assert simulate.json("exact", "--game", name)["metrics"]["rtp"]["fraction"] == "3/2"


@pytest.mark.parametrize("name", ["trail", "walking-wild"])
def test_the_examples_run_as_they_are_told(simulate, root, name):
    options = "--game", root / "examples" / "scripted-slots" / f"{name}.toml", "--seed", 2, "--rounds", 600
    run = simulate.json(*options)
    assert not run.get("warnings")
    assert run["metrics"]["rtp"]["observed"] == simulate.json("play", *options)["metrics"]["rtp"]["observed"]
