-- Free spins for slot-lines. Each shell holds a prize, each wild collects them all, and every fifth wild adds three spins.
local prizes = { 1, 2, 3, 5, 20, 100 }
local chances = { 40, 30, 15, 10, 4, 1 }

return {
  format = 1,
  state = { spins = 0, wilds = 0 },
  play = function(game, state)
    local window = game:land()
    local haul = 0
    for _, shell in ipairs(window:find("SHELL")) do
      local prize = prizes[game:draw(chances)]
      window:set(shell.reel, shell.row, "SHELL", prize)
      haul = haul + prize
    end
    local wilds = window:count("WILD")
    game:pay(window:pay() + wilds * haul)
    state.wilds = math.min(state.wilds + wilds, 15)
    state.spins = state.spins + 1
    if state.spins == game.award + 3 * (state.wilds // 5) then return 0 end
  end,
}
