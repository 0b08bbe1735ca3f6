-- The 54 segments that are usual in Las Vegas. Each bet wins at the odds of its own segments.
local names = { "1", "2", "5", "10", "20", "joker", "logo" }
local segments = { 24, 15, 7, 4, 2, 1, 1 }
local odds = { 1, 2, 5, 10, 20, 40, 40 }

return {
  format = 1,
  name = "Money wheel",
  description = "A bet on a number wins that many to 1 if the wheel stops on it. The joker and the logo win 40 to 1.",
  bets = names,
  claims = {
    ["1"] = { house_edge = "11.11%" },
    ["2"] = { house_edge = "16.67%" },
    ["5"] = { house_edge = "22.22%" },
    ["10"] = { house_edge = "18.52%" },
    ["20"] = { house_edge = "22.22%" },
    joker = { house_edge = "24.07%" },
    logo = { house_edge = "24.07%" },
  },
  play = function(game)
    local stop = game:draw(segments)
    return names[stop] == game.bet and odds[stop] + 1 or 0, "Stops on " .. names[stop]
  end,
}
