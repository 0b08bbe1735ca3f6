-- The ante with its bonus, and the side bet on a pair or better.
local ante_bonus = { straight = 1, three_of_a_kind = 4, straight_flush = 5 }
local pair_plus = { pair = 1, flush = 4, straight = 6, three_of_a_kind = 30, straight_flush = 40 }
local words = {
  high_card = "High card", pair = "Pair", flush = "Flush", straight = "Straight",
  three_of_a_kind = "Three of a kind", straight_flush = "Straight flush",
}
local faces = { [11] = "J", [12] = "Q", [13] = "K", [14] = "A" }
local queen_high = poker.rank{ { rank = 12, suit = 1 }, { rank = 3, suit = 2 }, { rank = 2, suit = 3 } }

-- Only a queen-high hand needs its lower cards to settle the choice.
local function situation(cards, kind)
  if kind ~= "high_card" then return words[kind] end
  table.sort(cards, function(a, b) return a.rank > b.rank end)
  local top, middle, low = cards[1].rank, cards[2].rank, cards[3].rank
  if top ~= 12 then return top < 12 and "J high or less" or faces[top] .. " high" end
  return "Q-" .. (faces[middle] or middle) .. (middle == 6 and "-" .. low or "")
end

return {
  format = 1,
  name = "Three card poker",
  description = "You and the dealer each get three cards. A straight beats a flush, and loses to three of a kind.",
  rules = {
    "Ante: see your cards, and then fold, or play by staking as much again.",
    "If the dealer has less than queen high, the ante wins 1 to 1 and the raise is returned.",
    "Otherwise the better hand wins, and both bets are paid 1 to 1.",
    "A hand that is played also wins 1 for a straight, 4 for three of a kind or 5 for a straight flush.",
    "Pair plus wins on a pair or better, whatever the dealer has.",
  },
  bets = { "ante", "pair-plus" },
  suits_alike = true,
  claims = {
    ante = { house_edge = "3.37%", element_of_risk = "2.01%" },
    ["pair-plus"] = { house_edge = "2.32%" },
  },
  play = function(game)
    local deck = game:deck(1)
    local cards = deck:deal(3, "Player")
    local mine, kind = poker.rank(cards)
    if game.bet == "pair-plus" then return pair_plus[kind] and pair_plus[kind] + 1 or 0, words[kind] end

    if game:choose{ "play", "fold", situation = situation(cards, kind) } == "fold" then return 0, "Fold" end
    game:stake(1)
    local bonus = ante_bonus[kind] or 0
    local with = bonus > 0 and ", with " .. words[kind]:lower() or ""
    local against_queen, against_mine = deck:showdown(3, queen_high, mine)
    if against_queen < 0 then return 3 + bonus, "Dealer does not qualify" .. with end
    if against_mine < 0 then return 4 + bonus, "Better hand" .. with end
    if against_mine == 0 then return 2 + bonus, "Tie" .. with end
    return bonus, "Worse hand" .. with
  end,
}
