#include "games/slot/tune/evaluator.hpp"

#include <algorithm>
#include <cmath>

#include "engine/support/worker_pool.hpp"
#include "games/slot/exact/bet_solver.hpp"
#include "games/slot/fast/fast_game.hpp"
#include "longrun/engine/runner.hpp"

namespace longrun::slot::tune {
namespace {

using Level = SolveOptions::Level;

constexpr std::uint64_t pilot_rounds = std::uint64_t{1} << 21U;

bool are_all_exact(const std::vector<bool>& is_exact) { return std::ranges::count(is_exact, false) == 0; }

}  // namespace

Evaluator::Evaluator(const ReelLayout& layout, const ReelList& start, std::vector<Figure> figures,
                     const Options& options)
    : layout_(layout), figures_(std::move(figures)), options_(options), spreads_(figures_.size()) {
  const auto machine = machine_of(start);
  rough_ = cheapest_method(*machine, true);
  true_ = cheapest_method(*machine, false);
  if (!are_all_exact(true_.is_exact)) {
    const FastSlotGame game(machine, layout.bet());
    const RunResult pilot =
        run(game, {.rounds = pilot_rounds, .seed = options.seed, .threads = options.threads, .stop = options.stop});
    for (std::size_t figure = 0; figure < figures_.size() && pilot.complete; ++figure) {
      spreads_[figure] =
          is_simulated(figure) ? figures_[figure].observed(game, pilot.total).second * std::sqrt(pilot_rounds) : 0;
    }
  }
}

// Most of the solver's time goes on pays, which bear on odds only through tumbles and scripts.
std::shared_ptr<const Machine> Evaluator::machine_of(const ReelList& reels) const {
  Machine machine = layout_.machine_with(reels);
  const auto is_odds = [](const Figure& figure) { return figure.kind == Figure::Kind::feature_odds; };
  const auto needs_pays = [](const Mode* mode) { return mode->tumble.in_use() || mode->script.in_use(); };
  if (std::ranges::all_of(figures_, is_odds) && std::ranges::none_of(machine.modes(), needs_pays)) {
    for (Mode* mode : machine.modes_to_change()) {
      Mode bare{.reels = mode->reels,
                .heights = mode->heights,
                .mystery = mode->mystery,
                .lines = mode->lines,
                .wilds = mode->wilds,
                .sticky_wilds = mode->sticky_wilds,
                .triggers = mode->triggers,
                .carried_meter = mode->carried_meter};
      if (std::ranges::count(bare.triggers.list, Trigger::Count::lines, &Trigger::count) == 0) {
        bare.lines = {};
      }
      *mode = std::move(bare);
    }
  }
  return std::make_shared<const Machine>(std::move(machine));
}

Evaluator::Method Evaluator::cheapest_method(const Machine& machine, bool is_rough) const {
  Method best{.is_exact = std::vector<bool>(figures_.size())};
  for (const bool lists : {false, true}) {
    for (const Level level : {Level::mean, Level::variance, Level::distribution}) {
      Method method{.solving = {.level = level, .threads = options_.threads, .stop = options_.stop}};
      if (!lists) {
        method.solving.max_cycle = 0;
      }
      const BetFigures solved = BetSolver(machine, method.solving).solve(machine.bets[layout_.bet()]);
      for (const Figure& figure : figures_) {
        method.is_exact.push_back(figure.exact(solved, machine.bets[layout_.bet()], is_rough).has_value());
      }
      if (std::ranges::count(method.is_exact, true) > std::ranges::count(best.is_exact, true)) {
        best = method;
      }
      if (are_all_exact(best.is_exact) || is_stopped()) {
        return best;
      }
    }
  }
  return best;
}

Evaluator::Cost Evaluator::cost(bool is_rough) const {
  const Method& method = is_rough ? rough_ : true_;
  if (!are_all_exact(method.is_exact)) {
    return Cost::simulations;
  }
  return method.solving.level == Level::mean && method.solving.max_cycle == 0 ? Cost::means : Cost::distributions;
}

std::vector<Values> Evaluator::evaluate(std::span<const ReelList> candidates, bool is_rough,
                                        std::uint64_t rounds) const {
  const unsigned threads = options_.threads > 0 ? options_.threads : usable_cores();
  std::vector<Values> values(candidates.size(), Values(figures_.size(), NAN));
  for_each_task(threads, candidates.size(), [&](std::size_t place) {
    if (place == 0 || !is_stopped()) {
      const auto threads_each = static_cast<unsigned>(std::max<std::size_t>(1, threads / candidates.size()));
      values[place] = evaluate_one(candidates[place], is_rough, rounds, threads_each);
    }
  });
  return values;
}

Values Evaluator::evaluate_one(const ReelList& reels, bool is_rough, std::uint64_t rounds, unsigned threads) const {
  const Method& method = is_rough ? rough_ : true_;
  const auto machine = machine_of(reels);
  const Bet& bet = machine->bets[layout_.bet()];
  Values values(figures_.size(), NAN);
  try {
    if (std::ranges::count(method.is_exact, true) > 0) {
      SolveOptions solving = method.solving;
      solving.threads = threads;
      const BetFigures solved = BetSolver(*machine, solving).solve(bet);
      std::ranges::transform(figures_, values.begin(),
                             [&](const Figure& figure) { return figure.exact(solved, bet, is_rough).value_or(NAN); });
    }
    if (!are_all_exact(method.is_exact)) {
      const FastSlotGame game(machine, layout_.bet());
      const RunResult played =
          run(game, {.rounds = rounds, .seed = options_.seed, .threads = threads, .stop = options_.stop});
      for (std::size_t figure = 0; figure < figures_.size() && played.complete; ++figure) {
        values[figure] = method.is_exact[figure] ? values[figure] : figures_[figure].observed(game, played.total).first;
      }
    }
  } catch (const InputError&) {
    // On these reels a round passes a limit, so the search must not take them.
    std::ranges::fill(values, NAN);
  }
  return values;
}

}  // namespace longrun::slot::tune
