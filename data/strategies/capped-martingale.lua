return {
  format = 1,
  description = "Double after a loss, but start over after `steps` (4) losses in a row",
  params = { steps = 4 },
  state = { losses = 0 },

  decide = function(game, state)
    assert(game.params.steps >= 1, "steps must be 1 or more")
    local bet = game.main_bet
    local result = game:result(bet)
    if result == "win" then
      state.losses = 0
      game:take(bet) -- A winning place bet would stay up.
    elseif result == "loss" then
      state.losses = state.losses + 1 < game.params.steps and state.losses + 1 or 0
    end
    if game:amount(bet) == 0 and game:room(bet) > 0 then
      game:bet(bet, 2 ^ state.losses * game.unit)
    end
  end,
}
