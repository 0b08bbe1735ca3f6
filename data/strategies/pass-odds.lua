return {
  format = 1,
  description = "One unit on the pass line, with full odds",
  game = "craps",

  decide = function(game)
    if game.point then
      game:bet("pass-odds", game:room("pass-odds"))
    else
      game:bet("pass", game.unit)
    end
  end,
}
