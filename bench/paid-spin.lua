-- The least that a scripted paid spin can do.
return {
  format = 1,
  play = function(game)
    local window = game:land()
    return window:pay()
  end,
}
