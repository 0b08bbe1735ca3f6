return {
  format = 1,
  name = "Scripted pass line",
  state = {},
  play = function(game, state)
    local total = game:draw(6) + game:draw(6)
    if state.point then
      if total == state.point then return 2 end
      if total == 7 then return 0 end
    elseif total == 7 or total == 11 then
      return 2
    elseif total == 2 or total == 3 or total == 12 then
      return 0
    else
      state.point = total
    end
  end,
}
