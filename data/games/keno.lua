-- Twenty balls of eighty. It matters only how many are the player's, so each call draws one ball and counts.

-- By the spots marked: what each catch pays for 1. This is a common video keno paytable.
local pays = {
  ["pick:1"] = { spots = 1, [1] = 3 },
  ["pick:2"] = { spots = 2, [2] = 15 },
  ["pick:3"] = { spots = 3, [2] = 2, [3] = 46 },
  ["pick:4"] = { spots = 4, [2] = 2, [3] = 5, [4] = 91 },
  ["pick:5"] = { spots = 5, [3] = 3, [4] = 12, [5] = 810 },
  ["pick:6"] = { spots = 6, [3] = 3, [4] = 4, [5] = 70, [6] = 1600 },
  ["pick:7"] = { spots = 7, [3] = 1, [4] = 2, [5] = 21, [6] = 400, [7] = 7000 },
  ["pick:8"] = { spots = 8, [4] = 2, [5] = 12, [6] = 98, [7] = 1652, [8] = 10000 },
  ["pick:9"] = { spots = 9, [4] = 1, [5] = 6, [6] = 44, [7] = 335, [8] = 4700, [9] = 10000 },
  ["pick:10"] = { spots = 10, [5] = 5, [6] = 24, [7] = 142, [8] = 1000, [9] = 4500, [10] = 10000 },
}
local balls = { "catch", "miss" }

return {
  format = 1,
  name = "Keno",
  description = "Mark 1 to 10 of 80 numbers. Twenty are drawn, and the pay goes by how many of the marked ones they catch.",
  bets = { "pick:4", "pick:1", "pick:2", "pick:3", "pick:5", "pick:6", "pick:7", "pick:8", "pick:9", "pick:10" },
  claims = {
    ["pick:1"] = { rtp = "75.00%" },
    ["pick:2"] = { rtp = "90.19%" },
    ["pick:3"] = { rtp = "91.58%" },
    ["pick:4"] = { rtp = "92.03%" },
    ["pick:5"] = { rtp = "91.93%" },
    ["pick:6"] = { rtp = "92.67%" },
    ["pick:7"] = { rtp = "92.44%" },
    ["pick:8"] = { rtp = "92.31%" },
    ["pick:9"] = { rtp = "92.00%" },
    ["pick:10"] = { rtp = "92.55%" },
  },
  state = { drawn = 0, caught = 0 },
  play = function(game, state)
    local ticket = pays[game.bet]
    local marked = ticket.spots - state.caught
    if game:draw({ marked, 80 - state.drawn - marked }, balls) == 1 then
      state.caught = state.caught + 1
    end
    state.drawn = state.drawn + 1
    if state.drawn == 20 then
      return ticket[state.caught] or 0, "Catch " .. state.caught
    end
  end,
}
