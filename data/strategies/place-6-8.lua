return {
  format = 1,
  description = "6 units on the 6 and the 8; a hit presses to 12, and the next regresses to 6",
  game = "craps",

  decide = function(game)
    local base = 6 * game.unit
    for _, bet in ipairs({ "place:6", "place:8" }) do
      local hit = game:result(bet) == "win"
      if hit and game:amount(bet) > base then
        game:take(bet)
      end
      if (hit or game.point and game:amount(bet) == 0) and game:room(bet) > 0 then
        game:bet(bet, base)
      end
    end
  end,
}
