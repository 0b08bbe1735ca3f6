#include "games/slot/kernel/spin_source.hpp"

#include "games/slot/kernel/line_payer.hpp"
#include "games/slot/kernel/ways_payer.hpp"
#include "games/slot/rules/spin.hpp"

namespace longrun::slot {

SpinTables::SpinTables(const SlotGame& game, const Mode& mode) {
  const Machine& machine = game.machine();
  std::vector<Symbol> column(machine.rows);
  for (const Strip& strip : mode.reels) {
    reels.emplace_back(strip, [&](std::size_t stop) {
      for (std::size_t row = 0; row < column.size(); ++row) {
        column[row] = strip.at(stop, row);
      }
      return static_cast<std::uint8_t>(count_scatters(mode, column));
    });
  }
  for (std::size_t scatters = 0; scatters <= machine.reel_count() * machine.rows; ++scatters) {
    by_scatters.push_back(
        {.credits = scatter_win(machine, mode, scatters).pay * mode.multiplier, .award = mode.award(scatters)});
  }
  payer = machine.pays_ways() ? make_ways_payer(machine, mode) : make_line_payer(machine, mode, game.automaton(mode));
}

const SpinBatch& SpinSource::next_batch() {
  const BatchStops& stops = stops_.next();
  // This pass stands alone so that the compiler can vectorise it.
  PerSpin<std::uint32_t> scatters;
  with_reel_count(tables_.reels.size(), [&](auto reel_count) {
    for (std::size_t spin = 0; spin < batch_spins; ++spin) {
      std::uint32_t count = 0;
      for (std::size_t reel = 0; reel < reel_count; ++reel) {
        count += stops[reel][spin].tag();
      }
      scatters[spin] = count;
    }
  });
  const SpinResult* const by_scatters = tables_.by_scatters.data();
#pragma GCC unroll 4
  for (std::size_t spin = 0; spin < batch_spins; ++spin) {
    const SpinResult result = by_scatters[scatters[spin]];
    batch_.credits[spin] = result.credits;
    batch_.awards[spin] = result.award;
  }
  tables_.payer->pay(isa_, stops, batch_.credits);
  return batch_;
}

}  // namespace longrun::slot
