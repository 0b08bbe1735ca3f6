-- The tenth loss in a row gives back eight stakes.
return {
  format = 1,
  carry = { losses = 0 },
  play = function(game, state, carry)
    local won = game:draw(8) == 1
    carry.losses = (won or carry.losses == 9) and 0 or carry.losses + 1
    return won and 4 or carry.losses == 0 and 8 or 0
  end,
}
