-- Free spins in which a cell's first win marks it, and each later one doubles its multiplier, from 2 up to 32.
local function place_of(cell) return 10 * cell.reel + cell.row end

return {
  format = 1,
  description = "Cells that win build up multipliers, which last through the spins and add within a cluster.",
  state = { spins = 0, marks = {} },
  play = function(game, state)
    local window = game:land()
    repeat
      local won = {}
      for _, win in ipairs(window:wins()) do
        local multiplier = 0
        for _, cell in ipairs(win.cells) do
          local mark = state.marks[place_of(cell)] or 0
          if mark > 1 then multiplier = multiplier + mark end
          won[place_of(cell)] = math.min(math.max(2 * mark, 1), 32)
        end
        if multiplier > 0 then print("The cells multiply by", multiplier) end
        game:pay(win.pay * math.max(multiplier, 1))
      end
      for place, mark in pairs(won) do state.marks[place] = mark end
    until not window:tumble()

    state.spins = state.spins + 1
    if state.spins == game.award then return 0 end
  end,
}
