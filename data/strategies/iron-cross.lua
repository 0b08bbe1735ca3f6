local units = { field = 5, ["place:5"] = 5, ["place:6"] = 6, ["place:8"] = 6 }

return {
  format = 1,
  description = "With a point, 5 units on the field and the 5, and 6 on the 6 and the 8",
  game = "craps",

  decide = function(game)
    if game.point then
      for bet, size in pairs(units) do
        if game:amount(bet) == 0 and game:room(bet) > 0 then
          game:bet(bet, size * game.unit)
        end
      end
    end
  end,
}
