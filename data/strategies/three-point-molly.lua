return {
  format = 1,
  description = "The pass line and up to two come bets, all with full odds",
  game = "craps",

  decide = function(game)
    local come_points = game:points("come")
    if game.point then
      game:bet("pass-odds", game:room("pass-odds"))
      if #come_points < 2 then
        game:bet("come", game.unit)
      end
    else
      game:bet("pass", game.unit)
    end
    for _, number in ipairs(come_points) do
      local odds = "come-odds:" .. number
      game:bet(odds, game:room(odds))
    end
  end,
}
