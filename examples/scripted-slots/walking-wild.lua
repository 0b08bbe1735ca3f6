-- The wilds that triggered the feature walk one reel to the left on each respin, and new ones join them.
return {
  format = 1,
  description = "Every wild walks one reel to the left on each respin, until none is left.",
  play = function(game, state)
    local window = game:land()
    for _, wild in ipairs(state.wilds or game.cells) do
      if wild.reel > 1 then
        window:set(wild.reel - 1, wild.row, "WILD")
      end
    end
    game:pay(window:pay())

    state.wilds = {}
    for _, wild in ipairs(window:find("WILD")) do
      if wild.reel > 1 then
        table.insert(state.wilds, { reel = wild.reel, row = wild.row })
      end
    end
    if #state.wilds == 0 then return 0 end
  end,
}
