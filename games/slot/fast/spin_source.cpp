#include "games/slot/fast/spin_source.hpp"

#include <algorithm>
#include <cstring>

#include "games/slot/fast/line_payer.hpp"
#include "games/slot/fast/ways_payer.hpp"
#include "games/slot/machine/classic.hpp"

namespace longrun::slot {
namespace {

// Whether any of eight counts is at least `least`. Each is raised so that it would carry into its byte's top bit.
bool any_reaches(const std::uint8_t* counts, std::size_t least) {
  constexpr std::uint64_t top_bit = 0x80;
  constexpr std::uint64_t each_byte = 0x0101'0101'0101'0101;
  static_assert(max_reels * max_rows < top_bit);
  std::uint64_t word = 0;
  std::memcpy(&word, counts, sizeof(word));
  return ((word + ((top_bit - least) * each_byte)) & (top_bit * each_byte)) != 0;
}

}  // namespace

SpinTables::SpinTables(const ClassicSpin& mode) {
  std::vector<Symbol> column(mode.rows());
  for (const Strip& strip : mode.strips()) {
    reels.emplace_back(strip);
    scatters.emplace_back(strip.size(), [&](std::size_t stop) {
      for (std::size_t row = 0; row < column.size(); ++row) {
        column[row] = strip.at(stop, row);
      }
      return mode.count_scatters(column);
    });
  }
  for (std::size_t count = 0; count <= mode.reel_count() * mode.rows(); ++count) {
    by_scatters.push_back({.credits = mode.scatter_win(count).pay * mode.multiplier(), .award = mode.award(count)});
  }
  const auto wins = [](const ClassicResult& result) { return result.credits > 0 || result.award > 0; };
  fewest_winning = static_cast<std::size_t>(std::ranges::find_if(by_scatters, wins) - by_scatters.begin());
  payer = mode.pays_ways() ? make_ways_payer(mode) : make_line_payer(mode, mode.automaton ? &*mode.automaton : nullptr);
}

const SpinBatch& SpinSource::next_batch() {
  const BatchStops& stops = stops_.next();
  alignas(64) SpinBytes scatters{};
  for (std::size_t reel = 0; reel < tables_.scatters.size(); ++reel) {
    alignas(64) SpinBytes shown;
    tables_.scatters[reel].look_up(isa_, stops[reel], shown);
    for (std::size_t spin = 0; spin < batch_spins; ++spin) {
      scatters[spin] += shown[spin];
    }
  }
  batch_.credits.fill(0);
  batch_.awards.fill(0);
  for (std::size_t start = 0; start < batch_spins; start += sizeof(std::uint64_t)) {
    if (any_reaches(&scatters[start], tables_.fewest_winning)) [[unlikely]] {
      for (std::size_t spin = start; spin < start + sizeof(std::uint64_t); ++spin) {
        batch_.credits[spin] = tables_.by_scatters[scatters[spin]].credits;
        batch_.awards[spin] = tables_.by_scatters[scatters[spin]].award;
      }
    }
  }
  tables_.payer->pay(isa_, stops, batch_.credits);
  return batch_;
}

}  // namespace longrun::slot
