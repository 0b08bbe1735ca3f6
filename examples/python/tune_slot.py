"""Tunes the 20-line slot to two returns, and writes a PAR sheet for each."""

import longrun

game = longrun.load("slot-lines")
tuning = game.tune({"rtp": ["94%", "92%"]}, save="tuned.toml", seed=1)
print(longrun.compare(game, tuning.variants))

for variant in tuning.variants:
    sheet = variant.exact()
    sheet.save(f"par-sheet-{sheet.metrics['rtp'].exact:.2f}.xlsx")
