-- Casino war, with no bonus for a second tie.
return {
  format = 1,
  name = "War",
  description = "You and the dealer each get a card. The higher one wins 1 to 1, and aces are high.",
  rules = {
    "On a tie, surrender half of the bet, or go to war by staking as much again.",
    "In a war each gets a second card. If yours is at least as high, the raise wins 1 to 1 and the bet is returned.",
  },
  params = { decks = 6 },
  claims = { house_edge = "2.88%", element_of_risk = "2.68%" },
  play = function(game)
    local shoe = game:deck(game.params.decks)
    local function battle()
      local mine = shoe:deal(1, "Player")[1]
      return mine.rank - shoe:deal(1, "Dealer")[1].rank
    end

    local lead = battle()
    if lead > 0 then return 2, "Higher card" end
    if lead < 0 then return 0, "Lower card" end
    if game:choose{ "go to war", "surrender", situation = "A tie" } == "surrender" then return 0.5, "Surrender" end
    game:stake(1)
    if battle() >= 0 then return 3, "War won" end
    return 0, "War lost"
  end,
}
