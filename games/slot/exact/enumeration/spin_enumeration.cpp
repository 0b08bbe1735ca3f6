#include "games/slot/exact/enumeration/spin_enumeration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <span>
#include <vector>

#include "engine/support/worker_pool.hpp"
#include "games/slot/exact/enumeration/stop_loop.hpp"

namespace longrun::slot {
namespace {

/// Gives a spin, each time that it is played, the next path through its draws.
class DrawPaths final : public Draws {
 public:
  std::uint32_t below(std::uint32_t range) override { return static_cast<std::uint32_t>(take({.count = range})); }
  /// The sums must last until the last path.
  std::size_t weighted(std::span<const std::uint32_t> sums) override {
    return take({.count = sums.size(), .sums = sums});
  }

  /// The chance of the path that was just played.
  [[nodiscard]] Fraction chance() const {
    Integer weight = 1;
    Integer total = 1;
    for (const auto& [count, sums, place] : path_) {
      weight *= sums.empty() ? 1 : sums[place] - (place > 0 ? sums[place - 1] : 0);
      total *= sums.empty() ? count : sums.back();
    }
    return ratio(weight, total);
  }

  /// After the last path it returns false, and is ready for another spin.
  bool advance() {
    drawn_ = 0;
    while (!path_.empty() && ++path_.back().place == path_.back().count) {
      path_.pop_back();
    }
    return !path_.empty();
  }

 private:
  struct Choice {
    std::size_t count = 0;
    /// It is empty if they are equally likely.
    std::span<const std::uint32_t> sums;
    std::size_t place = 0;
  };

  std::size_t take(const Choice& fresh) {
    if (drawn_ == path_.size()) {
      path_.push_back(fresh);
    }
    return path_[drawn_++].place;
  }

  std::vector<Choice> path_;
  std::size_t drawn_ = 0;
};

Integer paths_of(const PlaceModifier& place, const Mode& mode) {
  const std::size_t cells = (place.reels & mode.heights.cells()).count();
  Integer paths;
  for (const Drawn::Entry& count : place.count.entries()) {
    Integer orders = 1;
    for (std::size_t placed = 0; count.value < cells && placed < count.value; ++placed) {
      orders *= cells - placed;
    }
    paths += orders;
  }
  return paths * place.symbol.entries().size();
}

Integer paths_of(const BlockModifier& block, const Mode& /*mode*/) {
  return block.symbol.entries().size() * block.places.size();
}

Integer paths_of(const ReplaceModifier& replace, const Mode& /*mode*/) { return replace.symbol.entries().size(); }

Integer paths_of(const ModifierKind& /*kind_that_draws_nothing*/, const Mode& /*mode*/) { return 1; }

// A thread takes this many windows at a time.
constexpr std::uint64_t windows_in_batch = 1U << 16U;
// The rules play a window in the time that batches take for this many.
constexpr std::uint64_t windows_in_a_spin = 10;
// Each value of the draws needs loops of its own, so their number is limited apart from the cycle.
constexpr std::uint64_t max_draw_values = 100'000;

// Whether a spin makes draws beside its stops. A window is then played once for each path of those draws.
bool has_draw_paths(const Mode& mode) {
  return draws_wild_multipliers(mode) || mode.top_row.in_use() || mode.refills.in_use() || mode.modifiers.in_use();
}

// What one path of draws counts as in windows. Those of wilds are longer.
std::uint64_t windows_in_a_path(const Mode& mode) { return draws_wild_multipliers(mode) ? 100 : 50; }

template <class Size>
Integer product_over(const std::vector<Strip>& strips, Size size) {
  Integer product = 1;
  for (const Strip& strip : strips) {
    product *= std::invoke(size, strip);
  }
  return product;
}

// The draws that are made once for a spin, apart from the stops.
template <class AnyMode>
auto opening_draws(AnyMode& mode) {
  std::vector draws{&mode.reels.choice, &mode.mystery.reveals};
  for (auto& height : mode.heights.by_reel) {
    draws.push_back(&height);
  }
  return draws;
}

Integer count_of_values(const Mode& mode) {
  Integer count = 1;
  for (const Drawn* drawn : opening_draws(mode)) {
    count *= drawn->entries().size();
  }
  return count;
}

// Fixes the draws at the values that have this number, and returns their chance.
Fraction fix_draws(Mode& mode, std::uint64_t number) {
  Fraction chance = 1;
  for (Drawn* drawn : opening_draws(mode)) {
    const Drawn::Entry entry = drawn->entries()[number % drawn->entries().size()];
    number /= drawn->entries().size();
    chance *= ratio(entry.weight, drawn->total_weight());
    *drawn = Drawn(entry.value);
  }
  mode.reels = {.sets = {mode.reels.sets[mode.reels.choice.largest()]}};
  // An outcome counts the cash symbols, whose values are drawn afterwards.
  mode.cash.amounts = {0};
  mode.cash.choice = Drawn();
  return chance;
}

bool has_sync(const Mode& mode) {
  return std::ranges::any_of(mode.modifiers.list, [](const Modifier& modifier) {
    return std::holds_alternative<SyncModifier>(modifier.kind);
  });
}

class Enumerator {
 public:
  Enumerator(const Machine& machine, const SolveOptions& options, std::uint64_t cycle)
      : machine_(machine), options_(options), cycle_(cycle), budget_(options.max_cycle, options.stop) {}

  void add(const Mode& mode, const Fraction& chance) {
    const std::vector<Strip>& strips = mode.reels.sets.front();
    const std::uint64_t windows = product_over(strips, &Strip::size).get_ui();
    const Fraction share = chance / product_over(strips, &Strip::total_weight);
    if (has_draw_paths(mode)) {
      add_paths(mode, windows, share);
    } else {
      add_windows(mode, windows, share);
    }
  }

  [[nodiscard]] bool is_stopped() const { return budget_.is_spent() || options_.stop.stop_requested(); }
  SpinEnumeration take() { return std::move(enumeration_); }

 private:
  void add_windows(const Mode& mode, std::uint64_t windows, const Fraction& share) {
    WorkerPool pool(options_.threads, ((windows - 1) / windows_in_batch) + 1);
    std::vector<StopSums> parts(pool.size());
    pool.run([&](WorkerPool::Worker& worker) { parts[worker.number()] = play_batches(mode, windows, worker); },
             [&] { show_progress(); });
    for (const StopSums& part : parts) {
      add_sums(part, share);
    }
  }

  StopSums play_batches(const Mode& mode, std::uint64_t windows, WorkerPool::Worker& worker) {
    const std::unique_ptr<StopLoop> loop = make_stop_loop(machine_, mode);
    for (auto batch = worker.take(); batch && !is_stopped(); batch = worker.take()) {
      const std::uint64_t first = batch->first * windows_in_batch;
      const std::uint64_t end = std::min(first + windows_in_batch, windows);
      loop->add(first, end);
      played_ += end - first;
    }
    return loop->take_sums();
  }

  void show_progress() const {
    if (options_.on_progress) {
      options_.on_progress(played_, cycle_);
    }
  }

  // Paths of equal chance are summed in whole numbers first.
  void add_paths(const Mode& mode, std::uint64_t windows, const Fraction& share) {
    constexpr std::uint64_t windows_between_reports = 1U << 14U;
    DrawPaths paths;
    const std::unique_ptr<StopLoop> loop = make_rules_stop_loop(mode, &paths);
    std::map<Fraction, std::pair<Chances<SpinOutcome>, WinsByPay>> by_chance;
    for (std::uint64_t window = 0; window < windows && budget_.spend(windows_in_a_path(mode));) {
      loop->add(window, window + 1);
      const StopSums sums = loop->take_sums();
      auto& [outcomes, wins] = by_chance[paths.chance()];
      for (const auto& [outcome, weight] : sums.outcomes) {
        outcomes.weights[outcome] += weight;
      }
      add_wins(sums, 1, wins);
      if (!paths.advance()) {
        ++window;
        if (++played_ % windows_between_reports == 0) {
          show_progress();
        }
      }
    }
    for (const auto& [chance, sums] : by_chance) {
      enumeration_.outcomes.mix_in(sums.first, share * chance);
      mix_wins(enumeration_.wins, sums.second, share * chance);
    }
  }

  static void add_wins(const StopSums& sums, const Fraction& share, WinsByPay& all) {
    for (const auto& [key, wins] : sums.wins) {
      all[key].count += share * to_integer(wins.count);
      all[key].credits += share * to_integer(wins.credits);
    }
  }

  void add_sums(const StopSums& sums, const Fraction& share) {
    Chances<SpinOutcome> outcomes;
    for (const auto& [outcome, weight] : sums.outcomes) {
      outcomes.weights.emplace_hint(outcomes.weights.end(), outcome, weight);
    }
    enumeration_.outcomes.mix_in(outcomes, share);
    add_wins(sums, share, enumeration_.wins);
  }

  const Machine& machine_;
  const SolveOptions& options_;
  std::uint64_t cycle_;
  WorkBudget budget_;
  std::atomic<std::uint64_t> played_ = 0;
  SpinEnumeration enumeration_;
};

}  // namespace

bool draws_wild_multipliers(const Mode& mode) {
  return !std::ranges::all_of(mode.wilds.list,
                              [](const Wild& wild) { return std::ranges::all_of(wild.multipliers, &Drawn::is_fixed); });
}

bool syncs_drawn_multipliers(const Mode& mode) {
  return mode.multiplier_symbol.in_use() && !mode.multiplier_symbol.values.is_fixed() && has_sync(mode);
}

Integer most_paths(const Mode& mode) {
  Integer paths = mode.top_row.strip ? mode.top_row.strip->size() : 1;
  std::ranges::for_each(mode.refills.strips, [&](const Strip& strip) { paths *= strip.size(); });
  for (const Modifier& modifier : mode.modifiers.list) {
    paths *= std::visit([&](const auto& kind) { return paths_of(kind, mode); }, modifier.kind) +
             (modifier.chance.is_fixed() ? 0 : 1);
  }
  return paths;
}

Integer cost_of_window(const Machine& machine, const Mode& mode) {
  if (has_draw_paths(mode)) {
    return most_paths(mode) * windows_in_a_path(mode);
  }
  return needs_rules_loop(machine, mode) ? windows_in_a_spin : 1;
}

std::string_view enumeration_obstacle(const Mode& mode) {
  if (mode.independent.in_use()) {
    return "its cells are drawn one by one";
  }
  if (mode.cell_multipliers.keeps) {
    return "its cells keep their multipliers from spin to spin";
  }
  if (mode.modifiers.has_script()) {
    return "a script changes its window";
  }
  if (mode.cash.in_use() && !mode.cash.choice.is_fixed() && has_sync(mode)) {
    return "its synced reels share the values of their cash";
  }
  if (!mode.uses_only<Reels, Heights, Paytable, Mystery, Ways, PayAnywhere, Clusters, Lines, Patterns, Scatters,
                      ExpandingSymbol, MultiplierSymbol, Wilds, ExpandingWilds, SpinMultiplier, Tumble, Triggers,
                      RefillStrips, TopRow, Cash, CellMultipliers, Modifiers, SplitSymbols, Meter>()) {
    return "its stops do not decide it";
  }
  if (count_of_values(mode) > max_draw_values) {
    return "it has too many sets of heights, reels and mystery symbols to enumerate";
  }
  const auto fits = [&](const Drawn::Entry& set) {
    return product_over(mode.reels.sets[set.value], &Strip::total_weight).fits_ulong_p();
  };
  return std::ranges::all_of(mode.reels.choice.entries(), fits) ? "" : "its cycle is 2^64 or more";
}

Integer enumerated_cycle(const Mode& mode) {
  Integer windows;
  for (const Drawn::Entry& set : mode.reels.choice.entries()) {
    windows += product_over(mode.reels.sets[set.value], &Strip::size);
  }
  return windows * count_of_values(mode) / mode.reels.choice.entries().size();
}

std::optional<SpinEnumeration> enumerate_spin(const Machine& machine, const Mode& mode, const SolveOptions& options) {
  const Integer cycle = enumerated_cycle(mode);
  if (cycle * cost_of_window(machine, mode) > options.max_cycle) {
    return std::nullopt;
  }
  Enumerator enumerator(machine, options, cycle.get_ui());
  const std::vector<Drawn::Entry>& sets = mode.reels.choice.entries();
  for (std::uint64_t number = 0; number < count_of_values(mode) && !enumerator.is_stopped(); ++number) {
    Mode fixed = mode;
    const Fraction chance = fix_draws(fixed, number);
    try {
      enumerator.add(fixed, chance);
    } catch (const RoundLimitError& error) {
      if (mode.reels.sets.size() == 1) {
        throw;
      }
      throw RoundLimitError(fmt::format("in reel set {}, {}", sets[number % sets.size()].value + 1, error.what()));
    }
  }
  return enumerator.is_stopped() ? std::nullopt : std::optional(enumerator.take());
}

}  // namespace longrun::slot
