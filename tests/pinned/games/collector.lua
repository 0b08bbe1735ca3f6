-- The paid spin: each coin shows a value, and each collector wins the values of all the coins.
local values = { 0.5, 1, 2, 5, 25 }
local weights = { 8, 6, 3, 2, 1 }

return {
  format = 1,
  description = "Each COLLECT wins the values of all the coins in the window.",
  play = function(game)
    local window = game:land()
    local win = window:pay()
    local collectors = window:count("COLLECT")
    if collectors > 0 then
      for _, coin in ipairs(window:find("COIN")) do
        local value = values[game:draw(weights)]
        print("The coin on reel", coin.reel, "is worth", value)
        win = win + collectors * value
      end
    end
    return win
  end,
}
