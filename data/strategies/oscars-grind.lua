return {
  format = 1,
  description = "One unit more after a win, until the series is one unit ahead",
  state = { units = 1, behind = 0 },

  decide = function(game, state)
    local bet = game.main_bet
    local result = game:result(bet)
    state.behind = state.behind - game:profit(bet)
    if state.behind < 0 then
      state.units, state.behind = 1, 0
    elseif result == "win" then
      local enough = state.behind // game.unit + 1
      state.units = math.min(state.units + 1, enough, math.ceil(game.max_bet / game.unit))
    end
    if result == "win" then
      game:take(bet) -- A winning place bet would stay up.
    end
    if game:amount(bet) == 0 and game:room(bet) > 0 then
      game:bet(bet, state.units * game.unit)
    end
  end,
}
