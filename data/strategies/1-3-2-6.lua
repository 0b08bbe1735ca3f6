local units = { 1, 3, 2, 6 }

return {
  format = 1,
  description = "1, 3, 2 and 6 units while it wins; start again after a loss",
  state = { step = 1 },

  decide = function(game, state)
    local bet = game.main_bet
    local result = game:result(bet)
    if result == "win" then
      state.step = state.step % #units + 1
      game:take(bet) -- A winning place bet would stay up.
    elseif result == "loss" then
      state.step = 1
    end
    if game:amount(bet) == 0 and game:room(bet) > 0 then
      game:bet(bet, units[state.step] * game.unit)
    end
  end,
}
