#include "games/slot/exact/spin_listing.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <vector>

#include "games/slot/exact/stop_loop.hpp"
#include "longrun/engine/runner.hpp"

namespace longrun::slot {
namespace {

// A thread takes this many windows at a time.
constexpr std::uint64_t windows_in_batch = 1U << 16U;
// Each value of the draws needs loops of its own, so their number is limited apart from the cycle.
constexpr std::uint64_t max_draw_values = 100'000;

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
  mode.multiplier = {};
  mode.tumble.keeps = false;
  mode.multiplier_symbol.keeps = false;
  mode.multiplier_symbol.values = Drawn(1);
  return chance;
}

class Lister {
 public:
  Lister(const Machine& machine, const SolveOptions& options, std::uint64_t cycle)
      : machine_(machine), options_(options), cycle_(cycle) {}

  void add(const Mode& mode, const Fraction& chance) {
    const std::vector<Strip>& strips = mode.reels.sets.front();
    const std::uint64_t windows = product_over(strips, &Strip::size).get_ui();
    const std::uint64_t threads = std::min<std::uint64_t>(options_.threads > 0 ? options_.threads : usable_cores(),
                                                          ((windows - 1) / windows_in_batch) + 1);
    next_window_ = 0;
    std::vector<std::future<StopSums>> parts;
    while (parts.size() < threads) {
      parts.push_back(std::async(std::launch::async, [&] { return list_batches(mode, windows); }));
    }
    const Integer total = product_over(strips, &Strip::total_weight);
    for (std::future<StopSums>& part : parts) {
      constexpr std::chrono::milliseconds interval(100);
      while (part.wait_for(interval) != std::future_status::ready) {
        if (options_.on_progress) {
          options_.on_progress(listed_, cycle_);
        }
      }
      add_sums(part.get(), chance / total);
    }
  }

  [[nodiscard]] bool is_stopped() const { return options_.stop != nullptr && options_.stop->load(); }
  SpinListing take() { return std::move(listing_); }

 private:
  StopSums list_batches(const Mode& mode, std::uint64_t windows) {
    try {
      const std::unique_ptr<StopLoop> loop = make_stop_loop(machine_, mode);
      for (std::uint64_t first = 0; !is_stopped() && (first = next_window_.fetch_add(windows_in_batch)) < windows;) {
        const std::uint64_t end = std::min(first + windows_in_batch, windows);
        loop->add(first, end);
        listed_ += end - first;
      }
      return loop->take_sums();
    } catch (...) {
      next_window_ = windows;
      throw;
    }
  }

  void add_sums(const StopSums& sums, const Fraction& share) {
    Chances<SpinOutcome> outcomes;
    for (const auto& [outcome, weight] : sums.outcomes) {
      outcomes.weights.emplace_hint(outcomes.weights.end(), outcome, weight);
    }
    listing_.outcomes.mix_in(outcomes, share);
    if (!sums.wins || !listing_.wins) {
      listing_.wins.reset();
      return;
    }
    for (const auto& [key, wins] : *sums.wins) {
      (*listing_.wins)[key].count += share * to_integer(wins.count);
      (*listing_.wins)[key].credits += share * to_integer(wins.credits);
    }
  }

  const Machine& machine_;
  const SolveOptions& options_;
  std::uint64_t cycle_;
  std::atomic<std::uint64_t> next_window_ = 0;
  std::atomic<std::uint64_t> listed_ = 0;
  SpinListing listing_{.wins = WinsByPay()};
};

}  // namespace

std::optional<Integer> listed_cycle(const Mode& mode) {
  const auto is_fixed = [](const Wild& wild) { return std::ranges::all_of(wild.multipliers, &Drawn::is_fixed); };
  if (!mode.uses_only<Reels, Heights, Paytable, Mystery, Ways, PayAnywhere, Clusters, Lines, Patterns, Scatters,
                      ExpandingSymbol, MultiplierSymbol, Wilds, ExpandingWilds, SpinMultiplier, Tumble, Triggers>() ||
      !std::ranges::all_of(mode.wilds.list, is_fixed) || count_of_values(mode) > max_draw_values) {
    return std::nullopt;
  }
  Integer windows;
  for (const Drawn::Entry& set : mode.reels.choice.entries()) {
    if (!product_over(mode.reels.sets[set.value], &Strip::total_weight).fits_ulong_p()) {
      return std::nullopt;
    }
    windows += product_over(mode.reels.sets[set.value], &Strip::size);
  }
  return Integer(windows * count_of_values(mode) / mode.reels.choice.entries().size());
}

std::optional<SpinListing> list_spin(const Machine& machine, const Mode& mode, const SolveOptions& options) {
  Lister lister(machine, options, listed_cycle(mode).value_or(0).get_ui());
  for (std::uint64_t number = 0; number < count_of_values(mode) && !lister.is_stopped(); ++number) {
    Mode fixed = mode;
    const Fraction chance = fix_draws(fixed, number);
    lister.add(fixed, chance);
  }
  return lister.is_stopped() ? std::nullopt : std::optional(lister.take());
}

}  // namespace longrun::slot
