"""Generated scripts for slots, played by their traces and by Lua alone."""

import random
import re

import pytest

# "$n" stands for a number, "$i" for a small whole one, "$b" for a truth, "$s" for a symbol, "$c" for cells, "$v" for
# any value, "$x" for a statement and "$f" for one that a modifier may not make. The first three of each end soonest.
GRAMMAR = {
    "k": ["0", "1", "2", "3", "-1", "-7", "0.5", "-2.5", "2.0", "0.0", "-0.0", "63", "64", "1e308", "math.huge",
          "(0/0)", "math.maxinteger", "math.mininteger", "(1 << 53)", "2^53", "2^63", "'2'"],
    "o": ["+", "-", "*", "/", "//", "%", "^", "+", "-", "*", "//", "%"],
    "p": ["&", "|", "~", "<<", ">>"],
    "r": ["==", "~=", "<", "<=", ">", ">="],
    "i": ["game:draw(2)", "i", "1", "game:draw{ 1, 0, 2 }", "game:draw{ i, 1 }", "(i + 0.0)", "game:draw(i)", "2",
          "math.max(1, w:count($s) % 3)", "w:rows($i)", "(game:draw(20) // 20 * $k + 1)"],
    "n": ["a", "$k", "odd[game:draw(#odd)]", "$i", "state.x", "(a $o $k)", "($k $o a)", "($n $o $n)", "($n $o $n)",
          "(($i - 2) $p $i)", "($i $p $n)", "(- $n)", "(~ $i)", "math.min($n, $n)", "math.max($n, $n)",
          "math.max($n, $n, $n)", "math.floor($n)", "math.abs($n)", "($b and $n or $n)", "(fixed[$n] or 9)",
          "(t[$i] or 8)", "#t", "w:pay()", "w:count($s)", "w:count('low')", "w:reels()", "game.award",
          "game:count(w:mask($s))", "select(2, w:get($i, $i))", "(w:win($i) or 0)", "(worth[w:get($i, $i)] or 0)",
          "(pick()[w:get($i, $i)] or 0)", "bump()", "game.params.size", "#$s"],
    "b": ["i == 1", "a $r $k", "$k $r a", "$n $r $n", "$s $r $s", "$v == $v", "$v ~= $v", "not ($b)", "$b and $b",
          "i == 1 | $i", "$n < $n == ($b)"],
    "s": ["'A'", "s", "'W'", "'C'", "'7'", "(w:get($i, $i))", "(select(3, w:win(1)) or 'B')"],
    "c": ["w:mask($s)", "w:find($s)", "game.cells", "{ { reel = $i, row = $i } }", "w:mask($c) >> 21", "w:cells($c)",
          "$i", "(select(2, w:win($i)) or 0)"],
    "v": ["$n", "$s", "nil", "$n", "$n", "($b)", "$n .. $s", "type($v)", "math.type($n)", "math.tointeger($n)",
          "tonumber($s)", "s:lower()", "s + $i", "('%s'):format($n)", "select($i, $v, $v, $v)", "(next(t))",
          "table.concat(t)", "table.unpack(t)", "w:mask($c)", "assert($v)"],
    "x": ["see($v)", "a = $n", "see(a $o $n)", "see($n)", "see($b)", "i = $i", "s = $s", "state.x = $n", "state.y = $v",
          "state[$i] = $v", "t[$n] = $v", "t = { [$n] = $v, $v }", "t[i], i = $n, $i", "table.insert(t, $n)",
          "table.insert(t, 1, $n) see(table.remove(t))", "table.sort(t) see(t[1])",
          "table.sort(t, function(x, y) return x > y end) see(t[1])", "for k, v in pairs(t) do see(k) see(v) end",
          "for k, v in pairs(state) do see(k) see(v) end", "if $b then $x else $x end", "if $b then $x end",
          "for n = $i, $i do see(n) $x end", "for n = 1, two() do $x end", "while i < 3 do i = i + 1 $x end",
          "w:set($i, $i, $s)", "w:set($i, $i, $s, $i)", "w:set($i, $i, $s, $n)", "w:fill($c, $s, $i)",
          "for _, c in ipairs(w:cells($c)) do see(c.reel * 3 + c.row) see(c.symbol) see(c.value) end",
          "for _, win in ipairs(w:wins()) do for k, v in pairs(win) do see(k == 'cells' and w:mask(v) or v) end end",
          "do local u, k = { 5 }, 1 local function f() u, k = { 6 }, 2 return $n end u[k] = f() see(u[1]) end",
          "do local k = 1 local function f() k = 2 return $n end see(({ [k] = f() })[1]) end",
          "if $b then outer = $i - 1 end", "print($v) game:emit('e', $v)", "$f", "$f", "$f", "$f", "$f"],
    "f": ["game:pay($i)", "game:pay(w:pay())", "w = game:land()", "w = game:land('base')", "w = game.window or w",
          "game:pay($n)", "see(w:tumble())", "see(w:tumble($c))", "game:start('g', $i)", "game:start('g', $i, $c)",
          "if game:draw(4) == 1 then game:start('f', 1) end", "if $b then return $i, $s end"],
}

# `see` makes the pay, or a modifier's window, depend on just how a value is written. The wide draw keeps the script
# from being recorded.
SCRIPT = """local fixed, worth, outer = { 3, 0.5, [0] = 2, [4] = "x" }, { A = 2, W = 5, 4 }, 0
local odd = { 0, -3, 2.5, -0.0, 1.0, 7, (1 << 53) + 1, 2^53, math.mininteger, math.huge }
local function pick() return worth end
local function two() return 2, 3 end
return { format = 1, params = { size = 2 }, state = { x = 1, n = 0 }, %s play = function(game, state)
  local w, a = %s, odd[game:draw(#odd)], game:draw(1e9)
  local i, s, seen = game:draw(2), w:get(2, 1), 0
  local t = { i, 2 }
  local function bump() a = a + 1 return a end
  local function see(v) for _, c in ipairs({ tostring(v):byte(1, -1) }) do seen = (seen * 31 + c) %% 997 end end
  %s
  %s
end }"""
ENDING = "game:pay(seen) state.n = state.n + 1 if state.n >= game.award then return w:pay() end"
PAYS_BY_CELLS = """return { format = 1, play = function(game)
  for _, cell in ipairs(game.cells) do game:pay(cell.reel * 3 + cell.row) end return game.award end }"""

GAME = """format = 1
game = "slot"
bet = 2
reels = [["A", "A", "B", "7", "C"], ["A", "W", "C", "B", "S"], ["B", "A", "W", "S"]]
groups.low = ["B", "7"]
pays = { A = { 3 = 5 }, B = { 3 = 1 } }
wild = { symbol = "W", multiplier = 2 }
scatter = { symbol = "S", pays = { 2 = 1 } }
cash = { symbol = "C", values = { "0.5" = 1, 3 = 1 }, collector = "7" }
triggers = [{ symbol = "A", feature = "f", awards = { 1 = 1, 3 = 2 } }]
modifiers = [{ kind = "script", script = "m.lua", chance = "1/4" }]
features.g = { kind = "script", script = "g.lua" }
features.f = { kind = "script", script = "f.lua", triggers = [{ symbol = "W", feature = "f", awards = { 2 = 1 } }] }
"""
LAYOUTS = ('rows = 2\nlines = [[1, 1, 1], [2, 2, 2]]\npatterns = [{ match = ["7", "A", "*"], pay = 3 }]',
           "rows = [2, 3, 2]\nways = true\ntumble = true", "rows = 3\nclusters = true")


def expanded(form, chance, depth=0):
    def one(found):
        forms = GRAMMAR[found[1]]
        count = 3 if depth > 2 and found[1] not in "kopr" else len(forms)
        return expanded(forms[int(chance.random() * count)], chance, depth + 1)
    return re.sub(r"\$(.)", one, form)


@pytest.fixture
def rounds_in_both_ways(simulate, tmp_path):
    def play(start, body, modifier, layout):
        (tmp_path / "game.toml").write_text(GAME + layout)
        (tmp_path / "g.lua").write_text(PAYS_BY_CELLS)
        (tmp_path / "f.lua").write_text(start + SCRIPT % ('starts = { "f", "g" },', "game:land()", body, ENDING))
        (tmp_path / "m.lua").write_text(start + SCRIPT % ("", "game.window", modifier, "w:set(1, 1, 'W', seen + 1)"))
        done = simulate("rounds", "--game", "game.toml", "--rounds", 600, "--seed", 1, "--threads", 1, status=None)
        return done.stdout, done.stderr if done.returncode else ""

    def compare(body, modifier="", layout=LAYOUTS[0]):
        # A script with such a name has neither quick code nor traces.
        rounds, fault = play("local quick__ ", body, modifier, layout)
        assert play("", body, modifier, layout) == (rounds, fault), f"{body}\n{modifier}"
        assert not fault or "in round" in fault
        return fault
    return compare


def test_traces_play_generated_scripts_as_lua_does(rounds_in_both_ways):
    sound = 0
    for seed in range(60):
        chance = random.Random(seed)
        body, modifier = expanded("$x\n$x\n$x", chance), expanded("" if seed % 4 else "$x", chance)
        sound += not rounds_in_both_ways(body, modifier, LAYOUTS[seed % 3])
    assert sound > 20


@pytest.mark.parametrize("body", [
    "see(a - 0)", "see(pick()[w:get(1, 1)])", "for n = i, two() do see(n) end", "see(a == 2^53) see(a > 2^53)",
    "see(a // i) see(a % (i + 1))", "see(state.x) state.x = i / 2 i = 1", "see(s == 'A') see(s == 7)",
    "t = { [i / 1] = a } for k, v in pairs(t) do see(k) see(v) end",
    "local function f() t = {} return 5 end t[1] = f() see(t[1])",
    "local function f() i = 3 return 5 end see(({ [i] = f() })[3])",
    "function t:m() local function f() self = { 7 } return i end self[1] = f() see(self[1]) end t:m()",
    "local function f(u) return u[1] end local function g() local v, u = 1, { i } return f(u) + v end see(g())",
])
def test_a_script_cannot_tell_that_it_is_traced(rounds_in_both_ways, body):
    assert not rounds_in_both_ways(body)


@pytest.mark.parametrize("body", [
    "outer = rare", "game:pay(-rare)", "game:pay(rare / 3)", "local _ = 1 // (1 - rare)", "local _ = rare / 2 | 0",
    "state.x = (1 - rare) / (1 - rare)", "w:get(1 + 3 * rare, 1)", "w:set(1, 1, 'W', -rare)", "game:draw(1 - rare)",
    "game:start('g', 1 - rare)", "w:win(1 - rare)", "game:count(math.max(0, rare - 0.0))",
    "local _ = s:sub(9):rep(990000) for n = 1, 150 do w:fill(1 - 2 * rare, 'A') end",
])
def test_a_trace_leaves_a_rare_fault_to_lua(rounds_in_both_ways, body):
    assert "f.lua:" in rounds_in_both_ways("local rare = game:draw(100) // 100 " + body)
