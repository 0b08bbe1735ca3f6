-- A die moves a token along a trail of prizes, in bets, until it lands on a 0 or passes the end.
local trail = { 2, 3, 5, 2, 8, 3, 0, 5, 10, 0, 4, 15, 0, 6, 20, 0, 8, 30 }

return {
  format = 1,
  description = "A die moves along a trail of prizes, until a blank stops it or it wins 50 bets at the end.",
  state = { place = 0 },
  play = function(game, state)
    state.place = state.place + game:draw(6)
    print("The token is on", state.place)
    local prize = trail[state.place]
    if not prize then return 50 end
    if prize == 0 then return 0 end
    game:pay(prize)
  end,
}
