#include "games/slot/exact/windows/window_outcomes.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <string>
#include <vector>

#include "games/slot/exact/windows/awards_and_cash.hpp"
#include "games/slot/exact/windows/landings.hpp"
#include "games/slot/exact/windows/reel_sweep.hpp"

namespace longrun::slot {
namespace {

std::size_t last_count_that_matters(const ByCount& values) {
  std::size_t count = values.size() - 1;
  while (count > 0 && values[count] == values[count - 1]) {
    --count;
  }
  return count;
}

/// Follows, reel by reel, all that a window counts: its scatters, its triggers, its expanding symbol, its multiplier
/// symbols, its collectors and its meter. Counts that have the same future are made equal. The machine and the mode
/// must outlive it.
class WindowCounter {
 public:
  using Counts = std::u32string;

  /// The mode has at most one expanding symbol to draw.
  WindowCounter(const Machine& machine, const Mode& mode)
      : machine_(machine), mode_(mode), cash_table_(cash_table_of(machine, mode)) {
    // The scatters come first, then the expanding symbol and the multiplier symbol, which may count nothing.
    for (const Scatter& scatter : mode.scatters.list) {
      counts_.push_back({.symbols = scatter.symbols, .most = last_count_that_matters(scatter.pays)});
    }
    counts_.push_back({.most_on_reel = 1, .sees_covered = true});
    if (mode.expanding_symbol.choice) {
      counts_.back().symbols.set(mode.expanding_symbol.choice->largest());
    }
    counts_.emplace_back();
    if (mode.multiplier_symbol.symbol) {
      counts_.back().symbols.set(*mode.multiplier_symbol.symbol);
    }
    for (const Trigger& trigger : mode.triggers.list) {
      add_trigger(trigger);
    }
    collectors_ = add_count({.symbols = mode.cash.collectors});
    cash_cells_ = add_count({.symbols = collectors_ ? mode.cash.symbols : SymbolSet()});
    metered_ = add_count({.symbols = mode.meter.symbols});
  }

  [[nodiscard]] Counts start() const {
    Counts counts(counts_.size(), 0);
    return counts;
  }

  /// What a reel that shows this adds.
  [[nodiscard]] Counts added_by(std::size_t reel, const ReelFace& face) const {
    const std::optional<ReelFace> covered = covered_face(mode_, face);
    Counts added;
    for (const Count& count : counts_) {
      std::size_t shown = count_showing(count.sees_covered && covered ? *covered : face, count.symbols);
      if (count.reel.value_or(reel) != reel ||
          (count.trigger != nullptr && !std::ranges::binary_search(count.trigger->reels, reel))) {
        shown = 0;
      } else if (count.line != nullptr) {
        shown = count.symbols[face[(*count.line)[reel]]] ? 1 : 0;
      }
      added.push_back(static_cast<char32_t>(std::min({shown, count.most_on_reel, count.most})));
    }
    return added;
  }

  [[nodiscard]] Counts after(Counts counts, std::size_t reel, const Counts& added) const {
    for (std::size_t place = 0; place < counts.size(); ++place) {
      const Count& count = counts_[place];
      char32_t& so_far = counts[place];
      if (count.line == nullptr) {
        so_far = std::min<char32_t>(so_far + added[place], static_cast<char32_t>(count.most));
      } else if (const std::vector<std::size_t>& reels = count.trigger->reels;
                 so_far < reels.size() && reels[so_far] == reel) {
        // A run that ends with no award is as good as none.
        so_far = added[place] == 0 && count.trigger->awards[so_far] == 0 ? 0 : so_far + added[place];
      }
    }
    return counts;
  }

  /// What a spin comes to, given its last counts and what its lines, ways or symbols anywhere pay.
  [[nodiscard]] SpinOutcome outcome(const Counts& counts, Credits credits) const {
    SpinOutcome outcome;
    const std::size_t scatters = mode_.scatters.list.size();
    for (std::size_t rule = 0; rule < scatters; ++rule) {
      outcome.result.scatter_credits += mode_.scatters.combination(rule, counts[rule]).pay;
    }
    if (const std::optional<Drawn>& symbol = mode_.expanding_symbol.choice) {
      credits += ExpandingSymbol::combination(mode_, static_cast<Symbol>(symbol->largest()), counts[scatters]).pay;
    }
    outcome.multiplier_symbols = credits > 0 ? counts[scatters + 1] : 0;
    outcome.result.credits = (credits * std::max(outcome.multiplier_symbols, 1U)) + outcome.result.scatter_credits;
    const auto at = [&](Place place) { return static_cast<std::uint8_t>(place ? counts[*place] : 0); };
    outcome.collection = Collection::of(at(collectors_), at(cash_cells_));
    outcome.result.metered = at(metered_);
    for (const AwardPlaces& places : awards_) {
      const Trigger& trigger = *counts_[places.count].trigger;
      AwardSize award{.feature = trigger.feature,
                      .count = static_cast<std::uint32_t>(trigger.awards[counts[places.count]]),
                      .cells = at(places.cells),
                      .cash_cells = at(places.cash_cells)};
      if (award.count > 0) {
        std::ranges::transform(places.by_reel, award.by_reel.begin(), at);
        award = trigger.count == Trigger::Count::lines ? award_for_run(trigger, mode_, counts[places.count]) : award;
        award.cash_table = cash_table_;
        outcome.awards.push_back(sized_for(machine_, award));
      }
    }
    std::ranges::sort(outcome.awards);
    return outcome;
  }

 private:
  struct Count {
    SymbolSet symbols;
    /// Null if all reels count.
    const Trigger* trigger = nullptr;
    /// Set if it is a run on this line.
    const Line* line = nullptr;
    /// Set if only this reel counts.
    std::optional<std::size_t> reel;
    std::size_t most_on_reel = max_rows;
    std::size_t most = max_cells;
    bool sees_covered = false;
  };

  /// A place in `counts_`, or nothing for a count that does not matter.
  using Place = std::optional<std::size_t>;

  struct AwardPlaces {
    std::size_t count = 0;
    Place cells;
    Place cash_cells;
    std::array<Place, max_reels> by_reel;
  };

  Place add_count(const Count& count) {
    if (count.symbols.none()) {
      return std::nullopt;
    }
    counts_.push_back(count);
    return counts_.size() - 1;
  }

  void add_trigger(const Trigger& trigger) {
    if (trigger.count == Trigger::Count::lines) {
      for (const Line& line : mode_.lines.paths) {
        awards_.push_back({.count = counts_.size()});
        counts_.push_back({.symbols = trigger.symbols, .trigger = &trigger, .line = &line});
      }
      return;
    }
    AwardPlaces& places = awards_.emplace_back(AwardPlaces{.count = counts_.size()});
    counts_.push_back({.symbols = trigger.symbols,
                       .trigger = &trigger,
                       .most_on_reel = trigger.count == Trigger::Count::reels ? 1 : max_rows,
                       .most = last_count_that_matters(trigger.awards)});
    if (const Hold* hold = machine_.features[trigger.feature].hold()) {
      places.cells = add_count({.symbols = trigger.symbols, .trigger = &trigger});
      places.cash_cells = add_count({.symbols = trigger.symbols & mode_.cash.symbols, .trigger = &trigger});
      for (std::size_t reel = 0; hold->differs_by_reel() && reel < mode_.reel_count(); ++reel) {
        places.by_reel[reel] = add_count({.symbols = trigger.symbols, .trigger = &trigger, .reel = reel});
      }
    }
  }

  const Machine& machine_;
  const Mode& mode_;
  std::size_t cash_table_;
  std::vector<Count> counts_;
  std::vector<AwardPlaces> awards_;
  Place collectors_;
  Place cash_cells_;
  Place metered_;
};

using Counts = WindowCounter::Counts;

// The counts of a landing have at most this many numbers in all their states.
constexpr std::size_t max_count_numbers = 20'000'000;
constexpr std::size_t max_reel_columns = 200'000;

// Takes out of the mode what cannot change that detail.
Mode reduced_to(Mode mode, WindowDetail detail) {
  mode.tumble = {};
  if (detail == WindowDetail::all) {
    return mode;
  }
  mode.multiplier_symbol = {};
  std::ranges::for_each(mode.wilds.list, [](Wild& wild) { std::ranges::fill(wild.multipliers, Drawn(1)); });
  for (PayRow& row : mode.pays.rows) {
    std::ranges::for_each(row.by_count, [](Credits& pay) { pay = std::min<Credits>(pay, 1); });
  }
  std::ranges::for_each(mode.patterns.list, [](Pattern& pattern) { pattern.pay = std::min<Credits>(pattern.pay, 1); });
  if (detail == WindowDetail::awards) {
    mode.pays = {};
    mode.patterns = {};
    mode.scatters = {};
    mode.expanding_symbol = {};
    mode.cash.collectors = {};
  }
  return mode;
}

std::unique_ptr<ReelStepper> stepper_for(const Mode& mode, const TileLetters& letters, WindowDetail detail,
                                         std::uint64_t max_work) {
  if (mode.ways.in_use() || (!mode.pays.in_use() && !mode.patterns.in_use())) {
    return make_ways_stepper(mode, letters, detail == WindowDetail::all);
  }
  if (mode.anywhere.in_use()) {
    return make_anywhere_stepper(mode, letters);
  }
  const std::optional<TileAutomaton> automaton =
      mode.lines.in_use()
          ? make_tile_automaton(mode, letters, LineReading::all, std::min<std::uint64_t>(max_work, max_automaton_work))
          : std::nullopt;
  if (!automaton) {
    return nullptr;
  }
  std::vector<Credits> pays;
  for (const auto& [left, right] : automaton->endings) {
    pays.push_back(left.pay + right.pay);
  }
  return make_line_stepper(mode, letters, automaton->next, pays);
}

// What wins see of a face, for each value of its wilds' multipliers.
Chances<std::vector<Letter>> letters_of(const Mode& mode, const TileLetters& letters, std::size_t reel,
                                        const ReelFace& face, WorkBudget& budget) {
  const std::optional<ReelFace> covered = covered_face(mode, face);
  const std::size_t cells_a_draw = covered ? face.size() : 1;
  Chances<std::vector<Letter>> columns{.weights = {{{}, 1}}};
  for (std::size_t row = 0; row < face.size() && columns.weights.size() <= max_reel_columns; row += cells_a_draw) {
    const Symbol symbol = covered ? covered->front() : face[row];
    const Drawn values = mode.wilds.is_wild(symbol) ? mode.wilds.of(symbol).multipliers[reel] : Drawn(0);
    columns = joined(columns, chances_of(values), budget, [&](std::vector<Letter> column, std::uint32_t value) {
      // Only lines see the order of the rows.
      column.insert(column.end(), cells_a_draw, letters.of({.symbol = symbol, .value = value}));
      std::sort(column.begin(), mode.lines.in_use() ? column.begin() : column.end());
      return column;
    });
  }
  return columns;
}

// Turns a landing's reels, one after another, into those of a sweep.
class SweptLanding {
 public:
  SweptLanding(const Mode& mode, const TileLetters& letters, const WindowCounter& counter, WorkBudget& budget)
      : mode_(mode), letters_(letters), counter_(counter), budget_(budget), counts_{counter.start()} {}

  bool add_reel(const Chances<ReelFace>& faces) {
    const std::size_t reel = reels_.size();
    const bool pays = mode_.pays.in_use() || mode_.patterns.in_use();
    std::map<Counts, std::uint32_t> classes;
    Chances<std::pair<std::vector<Letter>, std::uint32_t>> columns;
    for (const auto& [face, weight] : faces.weights) {
      const std::uint32_t count_class = number_of(counter_.added_by(reel, face), classes);
      columns.mix_in(letters_of(mode_, letters_, reel, pays ? face : ReelFace(), budget_)
                         .by([&](const std::vector<Letter>& column) { return std::pair(column, count_class); }),
                     Fraction(weight));
      if (columns.weights.size() > max_reel_columns || !budget_.spend(steps_for_weight * counts_.front().size())) {
        return false;
      }
    }
    columns.total *= faces.total;
    total_ *= columns.total;
    SweptReel& swept = reels_.emplace_back(SweptReel{.class_count = classes.size()});
    for (const auto& [column, weight] : columns.weights) {
      swept.columns.push_back({.letters = column.first, .count_class = column.second, .weight = weight.get_ui()});
    }
    return columns.total.fits_ulong_p() && add_counts(reel, classes, swept);
  }

  [[nodiscard]] std::optional<Chances<SpinOutcome>> outcomes(const ReelStepper& stepper, Credits most) const {
    const std::optional<std::vector<SweptWindows>> swept = sweep_reels(reels_, stepper, budget_, most);
    if (!swept || !budget_.spend(4 * steps_for_weight * swept->size())) {
      return std::nullopt;
    }
    Chances<SpinOutcome> outcomes{.total = total_};
    for (const auto& [credits, counts, weight] : *swept) {
      if (const SpinOutcome outcome = counter_.outcome(counts_[counts], credits); outcome.result.credits <= most) {
        outcomes.weights[outcome] += weight;
      }
    }
    return outcomes;
  }

 private:
  static std::uint32_t number_of(const Counts& counts, std::map<Counts, std::uint32_t>& numbers) {
    return numbers.try_emplace(counts, static_cast<std::uint32_t>(numbers.size())).first->second;
  }

  bool add_counts(std::size_t reel, const std::map<Counts, std::uint32_t>& classes, SweptReel& swept) {
    const std::size_t length = counts_.front().size() + steps_for_weight;
    if (!budget_.spend(2 * length * counts_.size() * classes.size()) ||
        counts_.size() * classes.size() > max_count_numbers) {
      return false;
    }
    swept.next_counts.resize(counts_.size() * classes.size());
    std::map<Counts, std::uint32_t> states;
    for (std::size_t state = 0; state < counts_.size(); ++state) {
      for (const auto& [added, count_class] : classes) {
        swept.next_counts[(state * classes.size()) + count_class] =
            number_of(counter_.after(counts_[state], reel, added), states);
      }
      if (states.size() * length > max_count_numbers) {
        return false;
      }
    }
    counts_.resize(states.size());
    for (const auto& [counts, state] : states) {
      counts_[state] = counts;
    }
    return true;
  }

  const Mode& mode_;
  const TileLetters& letters_;
  const WindowCounter& counter_;
  WorkBudget& budget_;
  std::vector<Counts> counts_;
  std::vector<SweptReel> reels_;
  Integer total_ = 1;
};

}  // namespace

std::optional<Chances<SpinOutcome>> window_outcomes(const Machine& machine, const Mode& whole_mode, WindowDetail detail,
                                                    WorkBudget& budget) {
  const Mode mode = reduced_to(whole_mode, detail);
  // Strips have few faces beside the steps of a sweep, but independent cells may have many.
  if (const std::optional<std::uint64_t> work = work_of_landings(mode, LandingUse::outcomes);
      !work || (mode.independent.in_use() && !budget.spend(4 * *work))) {
    return std::nullopt;
  }
  const TileLetters letters(mode, machine.symbols.size());
  const bool fits = detail == WindowDetail::awards || largest_spin_win(mode) <= max_spin_win;
  std::vector<SignedStepper> steppers =
      detail == WindowDetail::losses ? make_anywhere_loss_steppers(mode, letters) : std::vector<SignedStepper>();
  if (steppers.empty()) {
    steppers.push_back(
        {.stepper = fits ? stepper_for(mode, letters, detail, budget.left() / steps_for_weight) : nullptr});
  }
  if (!fits || !steppers.front().stepper) {
    return std::nullopt;
  }
  const WindowCounter counter(machine, mode);
  Chances<SpinOutcome> all;
  for (const Landing& landing : landings_of(mode, LandingUse::outcomes)) {
    SweptLanding swept(mode, letters, counter, budget);
    const bool has_reels =
        std::ranges::all_of(landing.reels, [&](const Chances<ReelFace>& faces) { return swept.add_reel(faces); });
    for (const auto& [stepper, sign] : steppers) {
      const std::optional<Chances<SpinOutcome>> outcomes =
          has_reels ? swept.outcomes(*stepper, detail == WindowDetail::losses ? 0 : max_round_win) : std::nullopt;
      if (!outcomes) {
        return std::nullopt;
      }
      all.mix_in(*outcomes, sign * landing.chance);
    }
  }
  std::erase_if(all.weights, [](const auto& entry) { return entry.second == 0; });
  return all;
}

}  // namespace longrun::slot
