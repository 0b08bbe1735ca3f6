return {
  format = 1,
  description = "One unit on the bet whenever it is down",

  decide = function(game)
    local bet = game.main_bet
    if game:amount(bet) == 0 and game:room(bet) > 0 then
      game:bet(bet, game.unit)
    end
  end,
}
