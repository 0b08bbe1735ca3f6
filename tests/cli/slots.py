"""Small slots that show every mechanic within a few rounds."""

WAYS = """format = 1
game = "slot"
rows = 3
ways = true
bet = 10
max_win = 500
reels = [
  ["A", "B", "C", "S", "D", "E", "B", "F", "D"],
  ["A", "AA", "C", "W", "W", "D", "E", "S", "F", "B", "F"],
  ["D", "B", "C", "S", "E", "A", "F", "C", "E"],
  ["E", "B", "D", "C", "A", "F", "D"],
]
pays = { A = { 3 = 2, 4 = 5 }, B = { 3 = 1, 4 = 3 }, C = { 4 = 2 } }
wild = { symbol = "W" }
split = { AA = { symbol = "A", times = 2 } }
top_row = { strip = ["A", "D", "B", "E", "C", "F", "F"], on_reels = [2, 3] }
tumble = { multipliers = [1, 2, 3] }
triggers = [{ symbol = "S", feature = "free", awards = { 3 = 2 } }]
modifiers = [
  { kind = "nudge", symbol = "W", chance = "1/2" },
  { kind = "place", symbol = "W", count = 1, on_reels = [3, 4], chance = "1/3" },
  { kind = "replace", from = "E", symbol = "D", chance = "1/3" },
  { kind = "block", symbol = "F", size = [2, 2], chance = "1/3" },
  { kind = "sync", on_reels = [1, 4], chance = "1/3" },
]

[features.free]
kind = "spins"
triggers = []
"""

CLUSTERS = """format = 1
game = "slot"
rows = 4
clusters = true
independent = true
bet = 10
max_win = 500
reels = [["A", "B", "C", "D"], ["A", "B", "C", "D"], ["A", "B", "C", "D"], ["A", "B", "C", "D"]]
pays = { A = { 3 = 2 }, B = { 3 = 1 } }
tumble = true
cell_multipliers = { steps = [1, 2, 4] }

[features.free]
kind = "spins"
cell_multipliers = { steps = [2, 4], keep = true }

[bets.buy]
cost = 20
feature = "free"
award = 3
"""

COINS = """format = 1
game = "slot"
rows = 2
ways = true
bet = 10
reels = [
  ["A", "COIN", "COIN", "B", "S", "B", "A"],
  ["A", "COIN", "B", "S", "B", "A", "B"],
  ["COIN", "MAN", "A", "B", "S", "B", "MAN", "COIN"],
]
pays = { A = { 3 = 5 } }
cash = { symbol = "COIN", values = { "0.5" = 3, 2 = 1 }, collector = "MAN" }
triggers = [
  { symbol = "S", feature = "free", awards = { 3 = 3 } },
  { symbol = "COIN", feature = "hold", awards = { 4 = 2 } },
]

[features.free]
kind = "spins"
triggers = []
meter = { symbol = "MAN", levels = [{ at = 1, spins = 2, cash_multiplier = 2 }, { at = 3, cash_multiplier = 3 }] }

[features.hold]
kind = "hold"
chance = "1/2"
max_rows = 3
full_pay = 10
prizes = [{ pay = 1 }, { pay = 1, effect = "double" }, { pay = 1, effect = "collect" }, { pay = 1, effect = "add_row" }]
"""
