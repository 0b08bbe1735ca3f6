#include "games/slot/file/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/slot/exact/hits.hpp"

namespace longrun::slot {
namespace {

using ColumnCounts = std::array<std::uint64_t, max_symbols>;

// How many of each symbol the reel can show at once.
ColumnCounts max_in_a_column(const Strip& strip, std::size_t rows) {
  ColumnCounts showing{};
  ColumnCounts most{};
  for (std::size_t stop = 0; stop < strip.size() + rows; ++stop) {
    if (stop >= rows) {
      --showing[strip.at(stop - rows)];
    }
    const Symbol symbol = strip.at(stop);
    most[symbol] = std::max(most[symbol], ++showing[symbol]);
  }
  return most;
}

Integer bound_on_ways(const Machine& machine, const Mode& mode) {
  std::vector<ColumnCounts> columns;
  columns.reserve(mode.reels.size());
  for (const Strip& strip : mode.reels) {
    columns.push_back(max_in_a_column(strip, machine.rows));
  }
  const Wild wild = mode.wild.value_or(Wild());
  Integer total = 0;
  for (const RunPay& run : mode.pays) {
    Integer win = Integer(std::ranges::max(run.by_length)) * (wild.compound ? 1 : wild.multiplier);
    for (const ColumnCounts& most : columns) {
      const std::uint64_t wilds = wild.stands_for[run.symbol] ? most[wild.symbol] : 0;
      win *= std::clamp<std::uint64_t>(most[run.symbol] + wilds, 1, machine.rows) +
             (wild.compound ? wilds * (wild.multiplier - 1) : 0);
    }
    total += win;
  }
  return total;
}

Integer bound_on_lines(const Machine& machine, const Mode& mode) {
  const Wild wild = mode.wild.value_or(Wild());
  Integer factor = wild.multiplier;
  for (std::size_t stand_ins = 2; wild.compound && stand_ins < machine.reel_count(); ++stand_ins) {
    factor *= wild.multiplier;
  }
  Integer best = 0;
  for (const RunPay& run : mode.pays) {
    best = std::max<Integer>(best, std::ranges::max(run.by_length) * (wild.stands_for[run.symbol] ? factor : 1));
  }
  for (const Pattern& pattern : machine.patterns) {
    best = std::max<Integer>(best, pattern.pay * factor);
  }
  return best * machine.lines.size();
}

}  // namespace

void check_largest_win(const Machine& machine, const Mode& mode, const FileValue& source) {
  Integer bound = machine.pays_ways() ? bound_on_ways(machine, mode) : bound_on_lines(machine, mode);
  if (mode.scatter) {
    bound += Integer(std::ranges::max(mode.scatter->pays)) * machine.bet;
  }
  bound *= mode.multiplier;
  if (bound > max_spin_win) {
    source.fail(fmt::format(
        "with every multiplier, one spin might win {:.2g} credits, and the limit is {}; lower the pays or multipliers",
        bound.get_d(), with_commas(max_spin_win)));
  }
}

void check_free_spins_end(const Machine& machine, const Mode& free, const FileValue& source) {
  constexpr std::string_view fix = "award fewer spins, put fewer scatters on their reels, or set retrigger = false";
  const Fraction more_per_spin = mean_award(machine, free);
  if (more_per_spin >= 1) {
    source.fail(fmt::format("these free spins would never end on average, since each wins {:.3g} more; {}",
                            more_per_spin.get_d(), fix));
  }
  const std::vector<Integer> windows = scatter_counts(machine, machine.base);
  Integer triggers = 0;
  Integer spins = 0;
  for (std::size_t scatters = 0; scatters < windows.size(); ++scatters) {
    if (const std::uint32_t award = machine.base.award(scatters); award > 0) {
      triggers += windows[scatters];
      spins += windows[scatters] * award;
    }
  }
  if (triggers == 0) {
    return;
  }
  if (const Fraction length = ratio(spins, triggers) / (1 - more_per_spin); length > max_mean_free_spins) {
    source.fail(fmt::format("these free spins would last {:.0f} spins on average, and the limit is {}; {}",
                            length.get_d(), with_commas(max_mean_free_spins), fix));
  }
}

}  // namespace longrun::slot
