-- One coup from a fresh shoe. Only a card's points matter, so the shoe is a count of the cards worth 1 to 10.

-- By the banker's total: the least and the most points of the player's third card at which the banker draws.
local banker_draws_on = { [4] = { 2, 7 }, [5] = { 4, 7 }, [6] = { 6, 7 } }
local faces = { "A", "2", "3", "4", "5", "6", "7", "8", "9", "10 or a face" }

local function banker_draws(total, third)
  if not third then return total <= 5 end
  if total <= 3 then return total < 3 or third ~= 8 end
  local range = banker_draws_on[total]
  return range and third >= range[1] and third <= range[2]
end

return {
  format = 1,
  name = "Baccarat",
  description = "The hand nearer to 9 wins. Banker pays 19 to 20 and player 1 to 1, and a tie, at 8 to 1, returns both.",
  rules = {
    "Each hand gets two cards, the player's first. An ace counts 1, a ten or a face 0, and only a total's last digit counts.",
    "Unless either hand has 8 or 9, the player draws a third card on 5 or less, and the banker then draws by fixed rules.",
  },
  bets = { "banker", "player", "tie" },
  params = { decks = 8, commission = 0.05, tie_odds = 8 },
  claims = {
    banker = { house_edge = "1.0579%" },
    player = { house_edge = "1.2351%" },
    tie = { house_edge = "14.3596%" },
  },
  play = function(game)
    local each = 4 * game.params.decks
    local shoe = { each, each, each, each, each, each, each, each, each, 4 * each }
    local function deal()
      local points = game:draw(shoe, faces)
      shoe[points] = shoe[points] - 1
      return points % 10
    end

    local player, banker = (deal() + deal()) % 10, (deal() + deal()) % 10
    if player < 8 and banker < 8 then
      local third = player <= 5 and deal()
      player = (player + (third or 0)) % 10
      if banker_draws(banker, third) then banker = (banker + deal()) % 10 end
    end
    print("The player has", player, "and the banker has", banker)

    if player == banker then
      return game.bet == "tie" and game.params.tie_odds + 1 or 1, "Tie"
    elseif player > banker then
      return game.bet == "player" and 2 or 0, "Player wins"
    end
    return game.bet == "banker" and 2 - game.params.commission or 0, "Banker wins"
  end,
}
