-- A side bet on how many different points a shooter makes before the seven out.
local odds = { [4] = 24, [5] = 249, [6] = 999 }

return {
  format = 1,
  name = "Craps: points made",
  description = "Four different points made in one hand win 24 to 1, five win 249 to 1, and all six win 999 to 1.",
  claims = { house_edge = "20.76%" },
  state = { point = 0, made = {} },
  play = function(game, state)
    local total = game:draw(6, "die") + game:draw(6, "die")
    if state.point == 0 then
      if total >= 4 and total <= 10 and total ~= 7 then
        state.point = total
        print("The point is", total)
      end
    elseif total == state.point then
      state.made[total] = true
      state.point = 0
      print("The point is made")
    elseif total == 7 then
      local count = 0
      for _ in pairs(state.made) do count = count + 1 end
      return odds[count] and odds[count] + 1 or 0, "Points made: " .. count
    end
  end,
}
