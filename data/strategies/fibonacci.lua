local units = { 1, 1 }
for step = 3, 60 do -- The 60th is above any table's limit.
  units[step] = units[step - 1] + units[step - 2]
end

return {
  format = 1,
  description = "One step along 1, 1, 2, 3, 5... after a loss, two back after a win",
  state = { step = 1 },

  decide = function(game, state)
    local bet = game.main_bet
    local result = game:result(bet)
    if result == "win" then
      state.step = math.max(state.step - 2, 1)
      game:take(bet) -- A winning place bet would stay up.
    elseif result == "loss" and units[state.step] * game.unit < game.max_bet then
      state.step = state.step + 1
    end
    if game:amount(bet) == 0 and game:room(bet) > 0 then
      game:bet(bet, units[state.step] * game.unit)
    end
  end,
}
