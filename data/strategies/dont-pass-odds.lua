return {
  format = 1,
  description = "One unit on don't pass, laying full odds",
  game = "craps",

  decide = function(game)
    if game.point then
      game:bet("dont-pass-odds", game:room("dont-pass-odds"))
    else
      game:bet("dont-pass", game.unit)
    end
  end,
}
