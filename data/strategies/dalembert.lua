return {
  format = 1,
  description = "One unit more after a loss, one less after a win",
  state = { units = 1 },

  decide = function(game, state)
    local bet = game.main_bet
    local result = game:result(bet)
    if result == "win" then
      state.units = math.max(state.units - 1, 1)
      game:take(bet) -- A winning place bet would stay up.
    elseif result == "loss" and state.units * game.unit < game.max_bet then
      state.units = state.units + 1
    end
    if game:amount(bet) == 0 and game:room(bet) > 0 then
      game:bet(bet, state.units * game.unit)
    end
  end,
}
