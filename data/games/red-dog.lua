-- The spread is the number of ranks between the first two cards.
local odds_of_spread = { 5, 4, 2 }

return {
  format = 1,
  name = "Red dog",
  description = "Two cards are dealt, and the bet wins if a third falls between them. Aces are high.",
  rules = {
    "A spread of 1 pays 5 to 1, a spread of 2 pays 4 to 1, a spread of 3 pays 2 to 1, and a wider one 1 to 1.",
    "Before the third card you may raise, which doubles the bet.",
    "Consecutive cards return the bet. So does a pair, unless the third card matches it, which pays 11 to 1.",
  },
  params = { decks = 6 },
  claims = { house_edge = "2.80%" },
  play = function(game)
    local shoe = game:deck(game.params.decks)
    local ends = shoe:deal(2, "First cards")
    local low, high = math.min(ends[1].rank, ends[2].rank), math.max(ends[1].rank, ends[2].rank)
    local spread = high - low - 1
    if spread == 0 then return 1, "Consecutive" end

    local stake = 1
    if spread > 0 and game:choose{ "stand", "raise", situation = "A spread of " .. spread } == "raise" then
      game:stake(1)
      stake = 2
    end
    local third = shoe:deal(1, "Third card")[1].rank
    if low == high then
      if third == low then return 12, "Three of a kind" end
      return 1, "Pair"
    end
    if third <= low or third >= high then return 0, "Outside" end
    return stake * (1 + (odds_of_spread[spread] or 1)), "Between"
  end,
}
