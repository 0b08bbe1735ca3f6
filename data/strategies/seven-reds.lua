-- With --bet black, this waits for seven spins in a row that are red or zero.
local wait = 7

return {
  format = 1,
  description = "Sit out until the bet has lost seven times running, then double until it wins",
  state = { losses = 0, units = 1 },

  decide = function(game, state)
    local bet = game.main_bet
    local result = game:result(bet)
    if result == "win" then
      state.losses, state.units = 0, 1
      game:take(bet) -- A winning place bet would stay up.
    elseif result == "loss" and state.units * game.unit < game.max_bet then
      state.units = state.units * 2
    end
    if state.losses < wait then
      local seen = game:watch(bet)
      if seen == "win" then
        state.losses = 0
      elseif seen == "loss" then
        state.losses = state.losses + 1
      end
    end
    if state.losses == wait and game:amount(bet) == 0 and game:room(bet) > 0 then
      game:bet(bet, state.units * game.unit)
    end
  end,
}
