-- The rules of cell-multipliers.lua, on masks. `state[n]` holds the cells that have won at least n times.
local worth = { 0, 2, 2, 4, 8, 16 } -- What a cell's n-th win adds to its multiplier.

return {
  format = 1,
  description = "Cells that win build up multipliers, which last through the spins and add within a cluster.",
  state = { spins = 0, 0, 0, 0, 0, 0, 0 },
  play = function(game, state)
    local window = game:land()
    repeat
      local won, number = 0, 1
      local pay, cells = window:win(number)
      while pay do
        local multiplier = 0
        for n = 2, 6 do
          local marked = cells & state[n]
          if marked == 0 then break end
          multiplier = multiplier + worth[n] * game:count(marked)
        end
        game:pay(multiplier > 0 and pay * multiplier or pay)
        won, number = won | cells, number + 1
        pay, cells = window:win(number)
      end
      for n = 1, 6 do
        if won == 0 then break end
        won, state[n] = won & state[n], won | state[n]
      end
    until not window:tumble()

    state.spins = state.spins + 1
    if state.spins == game.award then return 0 end
  end,
}
