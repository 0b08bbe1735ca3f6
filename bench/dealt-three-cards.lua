-- Three card poker with the dealer's hand dealt in full, which takes 17 million paths to solve.
local function hand(a, b, c) return { { rank = a, suit = 1 }, { rank = b, suit = 2 }, { rank = c, suit = 3 } } end
local least_played, least_qualified = poker.rank(hand(12, 6, 4)), poker.rank(hand(12, 3, 2))
local ante_bonus = { straight = 1, three_of_a_kind = 4, straight_flush = 5 }

return {
  format = 1,
  suits_alike = true,
  play = function(game)
    local deck = game:deck(1)
    local player, kind = poker.rank(deck:deal(3))
    if game:choose{ "play", "fold", rule = player >= least_played and "play" or "fold" } == "fold" then return 0 end
    game:stake(1)
    local dealer = poker.rank(deck:deal(3))
    local back = dealer < least_qualified and 3 or player > dealer and 4 or player == dealer and 2 or 0
    return back + (ante_bonus[kind] or 0)
  end,
}
