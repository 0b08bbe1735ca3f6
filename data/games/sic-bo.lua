-- Three dice, at the pays that are usual in Atlantic City.
local total_odds = { [4] = 60, [5] = 30, [6] = 17, [7] = 12, [8] = 8, [9] = 6, [10] = 6 }

local function showing(dice, face)
  local count = 0
  for _, die in ipairs(dice) do
    if die == face then count = count + 1 end
  end
  return count
end

-- Each bet gives the odds that it wins at, or false.
local bets, odds_of = {}, {}
local function offer(name, odds)
  bets[#bets + 1] = name
  odds_of[name] = odds
end

offer("small", function(_, total, is_triple) return total <= 10 and not is_triple and 1 end)
offer("big", function(_, total, is_triple) return total >= 11 and not is_triple and 1 end)
offer("any-triple", function(_, _, is_triple) return is_triple and 30 end)
for wanted = 4, 17 do
  offer("total:" .. wanted, function(_, total) return total == wanted and total_odds[math.min(total, 21 - total)] end)
end
for face = 1, 6 do
  offer("single:" .. face, function(dice) return showing(dice, face) > 0 and showing(dice, face) end)
  offer("double:" .. face, function(dice) return showing(dice, face) >= 2 and 10 end)
  offer("triple:" .. face, function(dice) return showing(dice, face) == 3 and 180 end)
  for other = face + 1, 6 do
    offer("pair:" .. face .. "-" .. other, function(dice)
      return showing(dice, face) > 0 and showing(dice, other) > 0 and 5
    end)
  end
end

return {
  format = 1,
  name = "Sic bo",
  description = "Three dice are thrown once. Small is a total of 4 to 10 and big is 11 to 17, and both lose to a triple.",
  rules = {
    "A total wins if the dice add up to it, and any-triple if all three are alike.",
    "A single wins 1 to 1 for each die that shows its face. A double needs two such dice, and a triple all three.",
    "A pair, such as pair:1-2, wins if both of its faces show.",
  },
  bets = bets,
  claims = {
    small = { house_edge = "2.78%" },
    ["any-triple"] = { house_edge = "13.89%" },
    ["total:4"] = { house_edge = "15.28%" },
    ["total:7"] = { house_edge = "9.72%" },
    ["total:9"] = { house_edge = "18.98%" },
    ["single:1"] = { house_edge = "7.87%" },
    ["double:1"] = { house_edge = "18.52%" },
    ["triple:1"] = { house_edge = "16.20%" },
    ["pair:1-2"] = { house_edge = "16.67%" },
  },
  play = function(game)
    local dice = { game:draw(6, "die"), game:draw(6, "die"), game:draw(6, "die") }
    local odds = odds_of[game.bet](dice, dice[1] + dice[2] + dice[3], showing(dice, dice[1]) == 3)
    return odds and odds + 1 or 0
  end,
}
