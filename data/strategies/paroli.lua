return {
  format = 1,
  description = "Double after a win; back to one unit after a loss or three wins",
  state = { wins = 0 },

  decide = function(game, state)
    local bet = game.main_bet
    local result = game:result(bet)
    if result == "win" then
      state.wins = (state.wins + 1) % 3
      game:take(bet) -- A winning place bet would stay up.
    elseif result == "loss" then
      state.wins = 0
    end
    if game:amount(bet) == 0 and game:room(bet) > 0 then
      game:bet(bet, 2 ^ state.wins * game.unit)
    end
  end,
}
