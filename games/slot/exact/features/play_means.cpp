#include "games/slot/exact/features/play_means.hpp"

#include <algorithm>

#include "games/slot/exact/common/exact_means.hpp"
#include "games/slot/exact/features/spin_lengths.hpp"

namespace longrun::slot {
namespace {

class PlaySolver {
 public:
  PlaySolver(const Machine& machine, const AwardSize& award, HoldSolver& holds, SpinSolver& spins)
      : machine_(machine), award_(award), holds_(holds), spins_(spins) {}

  PlayMeans operator()(const Wheel& wheel) {
    play_.steps = Exact(Fraction(award_.count));
    add_prizes(wheel.prizes.list, wheel.prizes.choice, *play_.steps);
    return play_;
  }

  // Copies that end the picks are alike, and so are those that do not.
  PlayMeans operator()(const Pick& pick) {
    std::uint32_t plain_copies = 0;
    for (std::size_t place = 0; place < pick.prizes.size(); ++place) {
      plain_copies += pick.ends[place] ? 0 : pick.copies[place];
    }
    Exact all_plain(1);
    Exact plain_picks(0);
    for (std::uint32_t made = 0; made < std::min(award_.count, pick.total_copies) && !is_zero(all_plain); ++made) {
      all_plain =
          made < plain_copies ? shortened(all_plain * ratio(plain_copies - made, pick.total_copies - made)) : Exact(0);
      add_product(plain_picks, all_plain, Exact(1));
    }
    const Exact ended = Exact(1) - all_plain;
    play_.steps = plain_picks + ended;
    for (std::size_t place = 0; place < pick.prizes.size(); ++place) {
      add_prize(pick.prizes[place], pick.ends[place]
                                        ? ended * ratio(pick.copies[place], pick.total_copies - plain_copies)
                                        : plain_picks * ratio(pick.copies[place], plain_copies));
    }
    return play_;
  }

  PlayMeans operator()(const Hold& hold) {
    if (const std::string_view obstacle = holds_.obstacle(award_.feature); !obstacle.empty()) {
      return unknown_hold(hold, obstacle);
    }
    const auto& [taken, respins] = holds_.chances(award_);
    play_.steps = respins;
    if (award_.cash_cells > 0) {
      const Chances<Credits> values = cash_values(machine_.modes()[award_.cash_table]->cash);
      for (const auto& [value, weight] : values.weights) {
        add_prize({.pay = value, .place = Prize::landed_cash}, ratio(weight * award_.cash_cells, values.total));
      }
    }
    if (hold.starting_prizes) {
      add_prizes(hold.prizes.list, *hold.starting_prizes,
                 Fraction(std::min(award_.cells, holds_.window_cells()) - award_.cash_cells));
    }
    if (hold.has_effects()) {
      add_effects(hold, taken);
    }
    Exact cells(0);
    for (std::size_t count = 0; count < taken.size(); ++count) {
      add_product(cells, taken[count], Fraction(count));
    }
    add_prizes(hold.prizes.list, hold.prizes.choice, cells);
    add_prize({.pay = hold.full_pay, .place = Prize::full_window}, taken.back());
    return play_;
  }

  PlayMeans operator()(const Spins& spins) {
    if (!spins.levels.empty()) {
      add_levels(spins);
      return play_;
    }
    max_spins_ = spins.max_spins;
    for (const auto& [mode, chance] : by_expanding_symbol(spins.mode)) {
      const std::optional<Exact> length = mean_spins(mode);
      add_product(play_.steps, length, Exact(chance));
      if (!length) {
        add_spins(mode, {}, Exact(1));
      } else if (mode.sticky_wilds.in_use()) {
        add_sticky_spins(mode, chance);
      } else if (mode.tumble.keeps || mode.multiplier_symbol.keeps) {
        add_keeping_spins(mode, *length, chance);
      } else {
        add_spins(mode, spins_.means(mode), *length * chance);
      }
      if (!play_.credits && play_.obstacle.empty()) {
        play_.obstacle = spins_.obstacle(mode);
      }
    }
    return play_;
  }

  PlayMeans operator()(const Scripted& feature) {
    const ScriptFigures& figures = spins_.script(feature.mode, award_.count);
    const PrizeWins prizes{{figures.top_prize, figures.top_prize_wins}};
    if (!figures.means) {
      return {.steps = {}, .credits = {}, .starts = {}, .prizes = prizes, .obstacle = figures.obstacle};
    }
    const auto& [calls, credits, awards] = *figures.means;
    return {.steps = shortened(calls),
            .credits = shortened(credits),
            .starts = std::map<AwardSize, Exact>(awards.begin(), awards.end()),
            .prizes = prizes};
  }

 private:
  void add_to_prize(std::size_t place, const Exact& times, const Exact& credits) {
    add_product(play_.credits, times, credits);
    add_product(play_.by_prize[place].credits, times, credits);
  }

  void add_prize(const Prize& prize, const Exact& times) {
    add_to_prize(prize.place, times, Fraction(prize.pay));
    add_product(play_.by_prize[prize.place].wins, times, Exact(1));
    if (prize.jackpot) {
      add_product(play_.jackpots.try_emplace(*prize.jackpot, Exact(0)).first->second, times, Exact(1));
    }
    if (!prize.jackpot || prize.pay > machine_.jackpots[*prize.jackpot].seed) {
      add_product(play_.prizes.try_emplace(prize.pay, Exact(0)).first->second, times, Exact(1));
    }
    if (prize.award && play_.starts && !is_zero(times)) {
      add_product((*play_.starts)[sized_for(machine_, AwardSize::of(*prize.award))], times, Exact(1));
    }
  }

  void add_prizes(std::span<const Prize> prizes, const Drawn& choice, const Exact& draws) {
    for (const auto& [place, weight] : choice.entries()) {
      add_prize(prizes[place], draws * ratio(weight, choice.total_weight()));
    }
  }

  static PlayMeans unknown_hold(const Hold& hold, std::string_view obstacle) {
    PlayMeans play{.steps = {}, .credits = {}, .obstacle = std::string(obstacle)};
    play.prizes = {{hold.full_pay, std::nullopt}, {hold.largest_cash.value_or(0), std::nullopt}};
    for (const Prize& prize : hold.prizes.list) {
      play.prizes[prize.pay].reset();
      if (prize.jackpot) {
        play.jackpots[*prize.jackpot].reset();
      }
      if (prize.award) {
        play.starts.reset();
      }
    }
    return play;
  }

  // Adds what doubling and collecting add to the cells of each prize. A prize's effect is linear in what the cells
  // before it hold, and has no bearing on the respins, so their means can be followed cell by cell.
  void add_effects(const Hold& hold, const std::vector<Exact>& taken) {
    std::map<std::size_t, Exact> held;
    for (const auto& [place, figures] : play_.by_prize) {
      const Credits seed = place < max_prizes ? hold.prizes.list[place].seed : 0;
      held[place] = figures.credits - (figures.wins * Fraction(seed));
    }
    const Chances<std::uint32_t> drawn = chances_of(hold.prizes.choice);
    const Fraction doubles =
        drawn.mean_of([&](std::uint32_t place) { return hold.prizes.list[place].effect == Prize::Effect::doubles; });
    std::vector<Exact> at_least(taken.size() + 1, Exact(0));
    for (std::size_t cells = taken.size(); cells-- > 1;) {
      at_least[cells] = shortened(at_least[cells + 1] + taken[cells]);
    }
    for (std::size_t cell = 1; cell < taken.size(); ++cell) {
      Exact sum(0);
      for (auto& [place, credits] : held) {
        add_product(sum, credits, Exact(1));
        add_to_prize(place, at_least[cell], credits * doubles);
        credits = shortened(credits * Fraction(1 + doubles));
      }
      for (const auto& [place, weight] : drawn.weights) {
        const Prize& prize = hold.prizes.list[place];
        const Exact collected = prize.effect == Prize::Effect::collects ? sum : Exact(0);
        add_to_prize(place, at_least[cell], collected * ratio(weight, drawn.total));
        add_product(held[place], collected + Fraction(prize.pay - prize.seed), ratio(weight, drawn.total));
      }
    }
  }

  std::optional<std::vector<Exact>> mean_spins_by_level(const Spins& rules) {
    std::vector<Chances<Carry>> carries;
    for (const Mode* whole_mode : machine_.features[award_.feature].modes()) {
      const Mode mode = with_own_triggers(by_expanding_symbol(*whole_mode).front().first);
      const Chances<SpinOutcome>* outcomes =
          mode.sticky_wilds.in_use() ? nullptr : spins_.outcomes(mode, WindowDetail::awards);
      if (outcomes == nullptr) {
        play_.obstacle = mode.sticky_wilds.in_use() ? "it has sticky wilds as well as a meter" : spins_.obstacle(mode);
        return std::nullopt;
      }
      carries.push_back(outcomes->by([&](const SpinOutcome& outcome) {
        return Carry{.spins = own_spins(outcome.awards, award_.feature), .count = outcome.result.metered};
      }));
    }
    WorkBudget budget(std::max(spins_.options().max_work / 10, SolveOptions::before_a_run().max_work));
    std::optional<std::vector<Exact>> spins = spins_by_level(rules, award_.count, carries, budget);
    play_.obstacle = spins ? "" : "it can last too many spins";
    return spins;
  }

  void add_levels(const Spins& rules) {
    const std::optional<std::vector<Exact>> spins = mean_spins_by_level(rules);
    for (std::size_t level = 0; level <= rules.levels.size(); ++level) {
      add_product(play_.steps, spins ? Known((*spins)[level]) : std::nullopt, Exact(1));
      if (!spins) {
        add_spins(rules.mode_at(level), {}, Exact(1));
      } else if (!is_zero((*spins)[level])) {
        add_level(rules.mode_at(level), (*spins)[level], rules.first_paying_as(level));
      }
    }
  }

  void add_level(const Mode& whole_mode, const Exact& spins, std::size_t listed_level) {
    for (const auto& [mode, chance] : by_expanding_symbol(whole_mode)) {
      add_spins(mode, spins_.means(mode), spins * chance, listed_level);
      if (mode.remembers()) {
        forget_credits();
      }
      if (!play_.credits && play_.obstacle.empty()) {
        play_.obstacle = mode.remembers() ? "it keeps multipliers as well as a meter" : spins_.obstacle(mode);
      }
    }
  }

  // Without tumbles the other triggers change nothing in a play, and would only add states.
  [[nodiscard]] Mode with_own_triggers(Mode mode) const {
    std::erase_if(mode.triggers.list,
                  [&](const Trigger& trigger) { return !is_own(trigger) && !mode.tumble.in_use(); });
    return mode;
  }

  [[nodiscard]] bool is_own(const Trigger& trigger) const { return trigger.feature == award_.feature; }

  std::optional<Exact> mean_spins(const Mode& mode) {
    if (award_.count >= max_spins_ || std::ranges::count(mode.triggers.list, award_.feature, &Trigger::feature) == 0) {
      return Fraction(std::min<std::uint64_t>(award_.count, max_spins_));
    }
    if (mode.sticky_wilds.in_use()) {
      play_.obstacle = "its wilds stick, and its number of spins is not fixed";
      return std::nullopt;
    }
    return max_spins_ == UINT64_MAX ? mean_unlimited_spins(mode) : mean_spins_to_limit(mode);
  }

  std::optional<Exact> mean_unlimited_spins(const Mode& mode) {
    const std::optional<std::map<AwardSize, Fraction>> awards = spins_.awards(mode);
    Fraction more;
    for (const auto& [award, mean] : awards.value_or(std::map<AwardSize, Fraction>())) {
      more += award.feature == award_.feature ? Fraction(mean * award.count) : 0;
    }
    play_.more_spins = std::max(play_.more_spins, more);
    if (more >= 1) {
      play_.obstacle = "its spins would never end on average";
    }
    return awards && more < 1 ? std::optional<Exact>(Fraction(award_.count / (1 - more))) : std::nullopt;
  }

  std::optional<Exact> mean_spins_to_limit(const Mode& mode) {
    const Chances<SpinOutcome>* outcomes = spins_.outcomes(with_own_triggers(mode), WindowDetail::awards);
    if (outcomes == nullptr) {
      return std::nullopt;
    }
    const auto added = [&](const SpinOutcome& outcome) { return own_spins(outcome.awards, award_.feature); };
    const std::optional<Exact> length = mean_limited_spins(award_.count, max_spins_, outcomes->by(added));
    play_.obstacle = length ? play_.obstacle : "it can last too many spins";
    return length;
  }

  void add_spins(const Mode& mode, const SpinMeans& means, const Exact& times, std::size_t level = 0) {
    add_product(play_.credits, times, std::optional<Exact>(means.credits()));
    if (!means.wins || !play_.wins) {
      play_.wins.reset();
    } else {
      for (const auto& [key, wins] : *means.wins) {
        CombinationFigures& sums =
            (*play_.wins)[{.kind = key.kind, .rule = key.rule, .count = key.count, .level = level}];
        add_product(sums.wins, times, wins.count);
        add_product(sums.credits, times, wins.credits);
      }
    }
    if (std::ranges::all_of(mode.triggers.list, [&](const Trigger& trigger) { return is_own(trigger); })) {
      return;
    }
    if (!means.awards || !play_.starts) {
      play_.starts.reset();
      return;
    }
    for (const auto& [award, mean] : *means.awards) {
      if (award.feature != award_.feature) {
        add_product((*play_.starts)[award], times, mean);
      }
    }
  }

  void add_sticky_spins(const Mode& mode, const Fraction& chance) {
    const std::size_t length = std::min<std::uint64_t>(award_.count, max_spins_);
    std::ranges::for_each(spins_.sticky_means(mode, length),
                          [&](const SpinMeans& means) { add_spins(mode, means, chance); });
    if (!play_.credits) {
      play_.obstacle = mode.clusters.in_use() || mode.multiplier_symbol.in_use()
                           ? "it has sticky wilds as well as clusters or multiplier symbols"
                           : "its wilds stick in too many ways";
      if (mode.modifiers.in_use() || mode.cell_multipliers.in_use()) {
        play_.obstacle = "it has sticky wilds as well as modifiers or cell multipliers";
      }
    }
  }

  // What the spins would give if nothing were kept, and then what the kept multiplier adds to that.
  void add_keeping_spins(const Mode& mode, const Exact& length, const Fraction& chance) {
    add_spins(mode, spins_.means(mode), length * chance);
    const Chances<SpinOutcome>* outcomes = spins_.outcomes(mode);
    if (outcomes == nullptr || (mode.tumble.keeps && mode.multiplier_symbol.keeps)) {
      play_.obstacle = outcomes != nullptr ? "it keeps two multipliers from spin to spin" : "";
      forget_credits();
      return;
    }
    const Chances<Carry> carries = outcomes->by([&](const SpinOutcome& outcome) {
      return Carry{.spins = own_spins(outcome.awards, award_.feature),
                   .count = mode.tumble.keeps ? outcome.result.tumbles : outcome.multiplier_symbols};
    });
    if (mode.tumble.keeps && mode.tumble.step == 0) {
      add_listed_multipliers(mode, carries, length, chance);
      return;
    }
    const std::optional<Exact> carried = mean_carried(award_.count, max_spins_, carries);
    if (!carried) {
      forget_credits();
    } else if (mode.tumble.keeps) {
      add_rise(mode, 1, *carried * chance);
    } else {
      const Fraction multiplied = outcomes->mean_of([](const SpinOutcome& outcome) {
        const Credits credits = outcome.result.credits - outcome.result.scatter_credits;
        return outcome.multiplier_symbols > 0 ? credits / outcome.multiplier_symbols : 0;
      });
      add_product(play_.credits, carried,
                  Exact(Fraction(chance * multiplied * chances_of(mode.multiplier_symbol.values).mean() *
                                 chances_of(mode.multiplier.value).mean())));
    }
  }

  void add_listed_multipliers(const Mode& mode, const Chances<Carry>& carries, Exact later_spins,
                              const Fraction& chance) {
    // Each place in the list takes an enumeration of its own.
    constexpr std::size_t max_enumerations = 16;
    const std::size_t last = mode.tumble.multipliers.size() - 1;
    const std::vector<Exact> spins =
        last < max_enumerations ? spins_by_count(award_.count, max_spins_, carries, last) : std::vector<Exact>();
    if (spins.empty()) {
      play_.obstacle = "it keeps its place in a long list of multipliers";
      forget_credits();
      return;
    }
    for (std::size_t tumbles = 0; tumbles < last; ++tumbles) {
      later_spins = later_spins - spins[tumbles];
      if (tumbles > 0) {
        add_rise(mode, tumbles, spins[tumbles] * chance);
      }
    }
    add_rise(mode, last, later_spins * chance);
  }

  // Adds what a spin gains by starting after this many tumbles.
  void add_rise(const Mode& mode, std::size_t tumbles, const Exact& times) {
    Mode later = mode;
    later.tumble.multipliers.clear();
    for (std::size_t window = tumbles; window < std::max(mode.tumble.multipliers.size(), tumbles + 1); ++window) {
      later.tumble.multipliers.push_back(static_cast<std::uint32_t>(mode.tumble.multiplier_after(window)));
    }
    const SpinMeans& first = spins_.means(mode);
    const SpinMeans& risen = spins_.means(later);
    const std::optional<Fraction> before = first.credits();
    const std::optional<Fraction> after = risen.credits();
    if (!before || !after) {
      forget_credits();
      return;
    }
    add_product(play_.credits, times, Exact(Fraction(*after - *before)));
    if (!first.wins || !risen.wins || !play_.wins) {
      play_.wins.reset();
      return;
    }
    for (const auto& [key, wins] : *risen.wins) {
      add_product((*play_.wins)[key].credits, times, Fraction(wins.credits - first.wins->at(key).credits));
    }
  }

  void forget_credits() {
    play_.credits.reset();
    play_.wins.reset();
  }

  const Machine& machine_;
  AwardSize award_;
  HoldSolver& holds_;
  SpinSolver& spins_;
  std::uint64_t max_spins_ = UINT64_MAX;
  PlayMeans play_;
};

}  // namespace

PlayMeans play_means(const Machine& machine, const AwardSize& award, HoldSolver& holds, SpinSolver& spins) {
  return std::visit(PlaySolver(machine, award, holds, spins), machine.features[award.feature].kind);
}

std::vector<std::pair<Mode, Fraction>> by_expanding_symbol(const Mode& mode) {
  const Drawn choice = mode.expanding_symbol.choice.value_or(Drawn());
  std::vector<std::pair<Mode, Fraction>> modes;
  for (const auto& [symbol, weight] : choice.entries()) {
    Mode& fixed = modes.emplace_back(mode, ratio(weight, choice.total_weight())).first;
    fixed.expanding_symbol.choice = mode.expanding_symbol.in_use() ? std::optional(Drawn(symbol)) : std::nullopt;
  }
  return modes;
}

std::uint64_t own_spins(const std::vector<AwardSize>& awards, std::size_t feature) {
  std::uint64_t spins = 0;
  std::ranges::for_each(awards, [&](const AwardSize& award) { spins += award.feature == feature ? award.count : 0; });
  return spins;
}

}  // namespace longrun::slot
