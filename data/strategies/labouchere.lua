local function first_line()
  return { 1, 2, 3, 4 }
end

local function units(game, line)
  local ends = #line == 1 and line[1] or line[1] + line[#line]
  return math.min(ends, math.ceil(game.max_bet / game.unit))
end

return {
  format = 1,
  description = "Stake the ends of the line 1 2 3 4; a win strikes them, a loss is added",
  state = { line = first_line() },

  decide = function(game, state)
    local bet = game.main_bet
    local result = game:result(bet)
    if result == "win" then
      table.remove(state.line)
      table.remove(state.line, 1)
      if #state.line == 0 then
        state.line = first_line()
      end
      game:take(bet) -- A winning place bet would stay up.
    elseif result == "loss" then
      table.insert(state.line, units(game, state.line))
    end
    if #state.line == 1000 then -- On a long shot, the line can grow for ever.
      return game:quit()
    end
    if game:amount(bet) == 0 and game:room(bet) > 0 then
      game:bet(bet, units(game, state.line) * game.unit)
    end
  end,
}
