#include "games/slot/choices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "engine/support/text.hpp"
#include "games/script/script_file.hpp"
#include "games/slot/exact/bet_figures.hpp"
#include "games/slot/exact/features/endless_features.hpp"
#include "games/slot/fast/fast_game.hpp"
#include "games/slot/mechanics/script_cache.hpp"
#include "games/slot/play/script/recorded_play.hpp"
#include "games/slot/report/run/bet_model.hpp"
#include "longrun/engine/runner.hpp"

namespace longrun::slot {
namespace {

// These are in bets.
struct PrizeValue {
  double mean = 0;
  double standard_error = 0;
  bool leads_to_choice = false;
};

// What a prize starts is worth as much as if it were bought.
PrizeValue value_of_prize(const Machine& machine, const Prize& prize) {
  const auto bet = static_cast<double>(machine.bet);
  PrizeValue value{.mean = static_cast<double>(prize.pay) / bet};
  if (!prize.award) {
    return value;
  }
  auto bought = std::make_shared<Machine>(machine);
  bought->bets = {{.name = "prize", .cost = machine.bet, .paid_spin = machine.base(), .bought = prize.award}};
  // A growing jackpot is paid whatever is chosen.
  std::ranges::for_each(bought->jackpots, [](Jackpot& jackpot) { jackpot.must_hit_by.reset(); });
  value.leads_to_choice = std::ranges::any_of(bought->reachable_features(bought->bets.front()),
                                              [&](std::size_t place) { return machine.features[place].is_choice(); });
  SolveOptions options = SolveOptions::before_a_run();
  options.level = SolveOptions::Level::mean;
  if (const std::optional<Exact> mean = solve_bet(SlotGame(bought), options).uncapped.mean) {
    value.mean += mean->value / bet;
    return value;
  }
  const Tally tally = run(FastSlotGame(bought, 0), {.rounds = has_script(machine) ? 20'000U : 200'000U}).total;
  const auto rounds = static_cast<double>(tally.rounds);
  const double mean = to_integer(tally.sums[win_sum]).get_d() / rounds / bet;
  const double mean_square = to_integer(tally.sums[win_square_sum]).get_d() / rounds / bet / bet;
  value.mean += mean;
  value.standard_error = std::sqrt(std::max(0.0, mean_square - (mean * mean)) / rounds);
  return value;
}

// It gives whether the choice has changed.
bool take_better_prize(PrizeChoice& choice, const std::vector<PrizeValue>& values, bool plays_worst) {
  const std::size_t before = choice.taken();
  choice.values.clear();
  for (const PrizeValue& value : values) {
    const double gain = value.mean - values[choice.taken()].mean;
    if ((plays_worst ? -gain : gain) > 1e-12 * value.mean) {
      choice.take(choice.values.size());
    }
    choice.values.push_back(value.mean);
  }
  return choice.taken() != before;
}

// It goes by the awards that the solver has met, or else by an award of 1.
bool is_played_by_rule(const Machine& machine, const Mode& mode) {
  const auto lacks_best_play = [](const RecordedPlay* play) {
    return play == nullptr || (!play->with_choices.choices.empty() && play->policy.options.empty());
  };
  ScriptCache& cache = *mode.script.cache;
  if (const std::scoped_lock lock(cache.mutex); !cache.recordings.empty()) {
    return std::ranges::any_of(cache.recordings,
                               [&](const auto& entry) { return lacks_best_play(entry.second.get()); });
  }
  return lacks_best_play(recording_for_play(machine, mode, 1));
}

bool has_rule_beside_best(const Mode* mode) {
  if (!has_choosing_script(mode)) {
    return false;
  }
  const std::scoped_lock lock(mode->script.cache->mutex);
  return std::ranges::any_of(mode->script.cache->recordings, [](const auto& entry) {
    return entry.second && !entry.second->policy.options.empty() &&
           std::ranges::any_of(entry.second->with_choices.choices,
                               [](const script::Choice& choice) { return choice.rule.has_value(); });
  });
}

std::optional<Exact> return_of_other_play(const Machine& machine, script::Aim aim, std::size_t bet,
                                          const SolveOptions& options) {
  auto other = std::make_shared<Machine>(machine);
  other->plays_worst = aim == script::Aim::worst;
  // This forgets the best play of its scripts.
  for (const Mode* mode : other->modes_to_change()) {
    if (has_choosing_script(mode)) {
      mode->script.cache->follows_rule = aim == script::Aim::rule;
    }
  }
  settle_choices(*other);
  const SlotGame game(other, bet);
  return find_endless_feature(*other) ? std::nullopt
                                      : make_bet_model(game, solve_bet(game, options)).measures.front().mean;
}

}  // namespace

// A prize may lead to another choice, so this goes round until none changes.
std::vector<std::string> settle_choices(Machine& machine) {
  constexpr int max_passes = 20;
  std::vector<std::string> warnings;
  bool may_change = std::ranges::any_of(machine.features, &Feature::is_choice);
  for (int pass = 0; may_change && pass < max_passes; ++pass) {
    bool has_changed = false;
    bool is_nested = false;
    warnings.clear();
    for (Feature& feature : machine.features) {
      auto* choice = std::get_if<PrizeChoice>(&feature.kind);
      if (choice == nullptr) {
        continue;
      }
      if (const std::optional<EndlessFeature> endless = find_endless_feature(machine);
          endless && !endless->is_ended_by_cap) {
        return {};
      }
      std::vector<PrizeValue> values;
      for (const Prize& prize : choice->prizes.list) {
        is_nested = values.emplace_back(value_of_prize(machine, prize)).leads_to_choice || is_nested;
      }
      has_changed = take_better_prize(*choice, values, machine.plays_worst) || has_changed;
      const PrizeValue& taken = values[choice->taken()];
      if (std::ranges::any_of(values, [&](const PrizeValue& other) {
            return &other != &taken &&
                   std::abs(other.mean - taken.mean) < 3 * std::hypot(other.standard_error, taken.standard_error);
          })) {
        warnings.push_back(
            fmt::format("the prizes of {} are too close for a short simulation to rank; prize {} is taken",
                        in_quotes(feature.name), choice->taken() + 1));
      }
    }
    may_change = has_changed && is_nested;
  }
  return warnings;
}

void add_worst_return(Model& model, const Machine& machine, std::size_t bet, const SolveOptions& options) {
  if (!machine.has_choices()) {
    return;
  }
  bool has_rule = false;
  for (const Mode* mode : machine.modes()) {
    if (has_choosing_script(mode) && is_played_by_rule(machine, *mode)) {
      has_rule = true;
      model.notes.push_back(fmt::format(
          "The best play of {} is not solved, so its choices follow their 'rule'. Better play may return more.",
          printable(mode->script.file->source.file().label)));
    }
  }
  if (const std::optional<Exact> rtp = return_of_other_play(machine, script::Aim::worst, bet, options)) {
    model.figures.push_back(
        {.name = "rtp_worst", .label = "Return with the worst play", .style = Style::percent, .exact = rtp});
  } else if (!has_rule) {
    model.notes.emplace_back("The figures are for the best play. The return with the worst play has no exact value.");
  }
  if (std::ranges::any_of(machine.modes(), has_rule_beside_best)) {
    if (const std::optional<Exact> rtp = return_of_other_play(machine, script::Aim::rule, bet, options)) {
      model.figures.push_back(
          {.name = "rtp_rule", .label = "Return with the script's rule", .style = Style::percent, .exact = rtp});
    }
  }
}

}  // namespace longrun::slot
