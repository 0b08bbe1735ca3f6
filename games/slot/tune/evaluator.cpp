#include "games/slot/tune/evaluator.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "analysis/stats/distributions.hpp"
#include "engine/support/worker_pool.hpp"
#include "games/slot/exact/bet_solver.hpp"
#include "games/slot/fast/fast_game.hpp"
#include "games/slot/report/run/bet_model.hpp"
#include "longrun/engine/runner.hpp"

namespace longrun::slot::tune {
namespace {

using Level = SolveOptions::Level;

// A finer return would take hours to confirm.
constexpr double simulated_return_tolerance = 0.001;
// In tolerances. The effect of one change is known several times better, as both runs take the same draws.
constexpr double rough_error = 4;
// The fewest whole rounds that are played. It takes more to see what one stop does.
constexpr double least_rounds = 1U << 16U;
constexpr double least_rounds_for_strips = 1U << 20U;

std::ptrdiff_t exact_count(const std::vector<bool>& is_exact) { return std::ranges::count(is_exact, true); }
bool are_all_exact(const std::vector<bool>& is_exact) { return exact_count(is_exact) == std::ssize(is_exact); }

// Most of the solver's time goes on pays, which bear on odds only through tumbles and scripts.
void leave_out_pays(Machine& machine) {
  const auto is_plain = [](const Mode* mode) {
    return mode->uses_only<Reels, IndependentCells, Heights, Paytable, Mystery, Ways, PayAnywhere, Clusters, Lines,
                           Patterns, Scatters, ExpandingSymbol, MultiplierSymbol, Wilds, Cash, StickyWilds,
                           ExpandingWilds, SpinMultiplier, CellMultipliers, Triggers>();
  };
  for (Mode* mode : std::ranges::all_of(machine.modes(), is_plain) ? machine.modes_to_change() : std::vector<Mode*>()) {
    Mode bare{.reels = mode->reels,
              .independent = mode->independent,
              .heights = mode->heights,
              .mystery = mode->mystery,
              .lines = mode->lines,
              .wilds = mode->wilds,
              .sticky_wilds = mode->sticky_wilds,
              .triggers = mode->triggers};
    if (std::ranges::count(bare.triggers.list, Trigger::Count::lines, &Trigger::count) == 0) {
      bare.lines = {};
    }
    *mode = std::move(bare);
  }
}

Experiment experiment_of(const Candidate& candidate, std::size_t bet, const std::stop_token& stop) {
  if (candidate.machine) {
    const auto game = std::make_shared<FastSlotGame>(candidate.machine, bet);
    return {.game = game, .model = make_bet_model(*game, {})};
  }
  const std::vector<std::string> bets = candidate.rules->bets();
  return candidate.rules->experiment(bets.empty() ? "" : bets[bet], stop);
}

void rescale(Estimate& estimate, double factor) {
  Metric& metric = estimate.metric;
  for (std::optional<double>* figure : {&metric.observed, &metric.standard_error}) {
    *figure = *figure ? std::optional(**figure * factor) : std::nullopt;
  }
  if (metric.exact) {
    metric.exact = Exact::numeric(metric.exact->value * factor);
  }
  if (metric.interval) {
    metric.interval = {metric.interval->low * factor, metric.interval->high * factor};
  }
  for (ErrorSource& source : estimate.sources) {
    source.spread *= factor;
    source.ceiling *= factor;
  }
}

// What the interval has beyond the normal one is its allowance for a round that was never seen.
ErrorSource source_of_whole_rounds(const Metric& metric, std::size_t bet, const RunResult& played) {
  const auto rounds = static_cast<double>(played.total.rounds);
  const double error = metric.standard_error.value_or(0);
  const double reach = metric.interval ? metric.interval->high - metric.observed.value_or(0) : 0;
  return {.part = {.place = bet},
          .spread = error * std::sqrt(rounds),
          .ceiling = std::max(0.0, reach - (confidence_z(CheckOptions().confidence) * error)) * rounds / 4,
          .seconds_each = played.seconds / rounds};
}

}  // namespace

Evaluator::Evaluator(const DesignSpace& space, const Design& start, std::vector<Target> targets, const Options& options)
    : space_(space),
      targets_(std::move(targets)),
      options_(options),
      sampler_(options.seed, options.stop, false),
      sources_(targets_.size()) {
  const Candidate candidate = candidate_of(start);
  choose_methods(candidate);
  targets_ = with_tolerances(targets_);
  try {
    for (std::size_t place = 0; place < targets_.size(); ++place) {
      const Target& target = targets_[place];
      if (is_simulated(place) && target.figure.kind == Figure::Kind::rtp && candidate.machine &&
          RoundParts::suits(*candidate.machine, target.bet)) {
        parts_.try_emplace(target.bet, *candidate.machine, target.bet, sampler_);
      }
    }
    if (!are_all_exact(true_.is_exact)) {
      const PartRounds rounds(least_rounds_for_strips / (space.varies_strips() ? 1 : 4));
      std::ranges::transform(estimate(candidate, {true_, rounds, sampler_, options.threads, {}}), sources_.begin(),
                             &Estimate::sources);
    }
  } catch (const BlockAbandoned&) {
    // Every later call is stopped at once as well.
    return;
  }
}

std::vector<Target> Evaluator::with_tolerances(std::vector<Target> targets) const {
  for (std::size_t place = 0; place < targets.size(); ++place) {
    if (Target& target = targets[place];
        is_simulated(place) && target.has_default_tolerance && target.figure.kind == Figure::Kind::rtp) {
      target.set_tolerance(simulated_return_tolerance);
    }
  }
  return targets;
}

Candidate Evaluator::candidate_of(const Design& design) const {
  Candidate candidate = space_.candidate(design);
  if (std::ranges::all_of(targets_, &Target::is_odds)) {
    Machine machine = *candidate.machine;
    leave_out_pays(machine);
    candidate.machine = std::make_shared<const Machine>(std::move(machine));
  }
  return candidate;
}

void Evaluator::choose_methods(const Candidate& start) {
  rough_ = true_ = {.is_exact = std::vector<bool>(targets_.size())};
  for (const bool lists : {false, true}) {
    for (const Level level : {Level::mean, Level::variance, Level::distribution}) {
      Method method{.solving = {.level = level, .threads = options_.threads, .stop = options_.stop}};
      method.solving.max_cycle = lists ? method.solving.max_cycle : 0;
      const auto begun = std::chrono::steady_clock::now();
      const auto [exact, rough] = solve(start, method.solving, std::vector(targets_.size(), true));
      method.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - begun).count();
      for (const auto& [best, values] : {std::pair(&true_, exact), std::pair(&rough_, rough)}) {
        method.is_exact.clear();
        std::ranges::transform(values, std::back_inserter(method.is_exact),
                               [](double value) { return !std::isnan(value); });
        *best = exact_count(method.is_exact) > exact_count(best->is_exact) ? method : *best;
      }
      // Only a slot's solver has levels.
      if (are_all_exact(true_.is_exact) || is_stopped() || !start.machine) {
        return;
      }
    }
  }
}

Evaluator::Cost Evaluator::cost(bool is_rough) const {
  const Method& method = is_rough ? rough_ : true_;
  if (!are_all_exact(method.is_exact)) {
    return Cost::simulations;
  }
  return method.solving.level == Level::mean && method.solving.max_cycle == 0 ? Cost::means : Cost::distributions;
}

std::pair<Values, Values> Evaluator::solve(const Candidate& candidate, const SolveOptions& solving,
                                           const std::vector<bool>& is_wanted) const {
  Values exact(targets_.size(), NAN);
  Values rough = exact;
  std::optional<BetSolver> solver;
  std::map<std::size_t, BetFigures> solved;
  for (std::size_t place = 0; place < targets_.size(); ++place) {
    const Target& target = targets_[place];
    if (is_wanted[place] && !candidate.machine) {
      const Model model = experiment_of(candidate, target.bet, options_.stop).model;
      exact[place] = rough[place] = target.figure.exact(model).value_or(NAN);
    } else if (is_wanted[place]) {
      const Bet& bet = candidate.machine->bets[target.bet];
      if (!solved.contains(target.bet)) {
        solved[target.bet] = (solver ? *solver : solver.emplace(*candidate.machine, solving)).solve(bet);
      }
      exact[place] = target.figure.exact(solved[target.bet], bet, false).value_or(NAN);
      rough[place] = target.figure.exact(solved[target.bet], bet, true).value_or(exact[place]);
    }
  }
  return {exact, rough};
}

void Evaluator::play_whole_rounds(const Candidate& candidate, std::size_t bet, const Job& job,
                                  std::vector<Estimate>& estimates) const {
  const PlayedPart part{.place = bet};
  const Experiment experiment = experiment_of(candidate, bet, options_.stop);
  RunPlan plan{
      .rounds = job.rounds.of(part), .seed = job.sampler.seed(), .threads = job.threads, .stop = options_.stop};
  if (job.on_progress) {
    plan.on_progress = std::bind_front(job.on_progress, part);
  }
  const RunResult played = run(*experiment.game, plan);
  if (!played.complete) {
    throw BlockAbandoned();
  }
  for (std::size_t place = 0; place < targets_.size(); ++place) {
    if (Estimate& found = estimates[place]; targets_[place].bet == bet && !figure_of(found.metric)) {
      found.metric = targets_[place].figure.observed(experiment.model, played.total, CheckOptions().confidence);
      found.metric.exact.reset();
      found.sources = {source_of_whole_rounds(found.metric, bet, played)};
    }
  }
}

std::vector<Estimate> Evaluator::estimate(const Candidate& candidate, const Job& job) const {
  const bool is_rough = &job.method == &rough_;
  SolveOptions solving = job.method.solving;
  solving.threads = job.threads;
  const auto [exact, rough] = solve(candidate, solving, job.method.is_exact);
  std::vector<Estimate> estimates(targets_.size());
  for (std::size_t place = 0; place < targets_.size(); ++place) {
    const Target& target = targets_[place];
    if (job.method.is_exact[place]) {
      estimates[place].metric.exact = Exact::numeric(is_rough ? rough[place] : exact[place]);
    } else if (target.figure.kind == Figure::Kind::rtp && parts_.contains(target.bet)) {
      estimates[place] = parts_.at(target.bet)
                             .estimate(*candidate.machine, RoundParts::Figure::rtp,
                                       {.sampler = job.sampler,
                                        .rounds = job.rounds,
                                        .is_rough = is_rough,
                                        .confidence = CheckOptions().confidence,
                                        .threads = job.threads,
                                        .on_progress = job.on_progress});
    }
  }
  for (std::size_t place = 0; place < targets_.size(); ++place) {
    if (!figure_of(estimates[place].metric)) {
      play_whole_rounds(candidate, targets_[place].bet, job, estimates);
    }
  }
  for (std::size_t place = 0; place < targets_.size(); ++place) {
    rescale(estimates[place], targets_[place].figure.is_per_cost() ? candidate.cost_ratios[targets_[place].bet] : 1);
  }
  return estimates;
}

PartRounds Evaluator::plan(const Values& errors, bool is_final) const {
  // A figure that has shown no spread yet gets more rounds only through the least number.
  const double finest = std::min(1.0, std::ranges::min(errors));
  PartRounds rounds(is_final || !space_.varies_strips() ? least_rounds / (finest * finest) : least_rounds_for_strips);
  for (std::size_t place = 0; place < targets_.size(); ++place) {
    rounds.plan(sources_[place], errors[place] * targets_[place].scale, is_final);
  }
  return rounds;
}

std::vector<Values> Evaluator::evaluate_all(std::span<const Design> designs, const Method& method,
                                            const PartRounds& rounds) const {
  const unsigned threads = options_.threads > 0 ? options_.threads : usable_cores();
  std::vector<Values> values(designs.size(), Values(targets_.size(), NAN));
  const auto evaluate_one = [&](std::size_t place, unsigned own_threads) {
    try {
      if (place == 0 || !is_stopped()) {
        std::ranges::transform(estimate(candidate_of(designs[place]), {method, rounds, sampler_, own_threads, {}}),
                               values[place].begin(),
                               [](const Estimate& found) { return figure_of(found.metric).value_or(NAN); });
      }
    } catch (const InputError&) {
      // This design is no sound game, or a round of it passes a limit, so the search must not take it.
      return;
    } catch (const BlockAbandoned&) {
      return;
    }
  };
  // The first goes alone if it is played, so that the others find the parts that they share with it.
  const std::size_t alone = are_all_exact(method.is_exact) || designs.empty() ? 0 : 1;
  if (alone > 0) {
    evaluate_one(0, threads);
  }
  for_each_task(threads, designs.size() - alone, [&](std::size_t place) {
    evaluate_one(place + alone, static_cast<unsigned>(std::max<std::size_t>(1, threads / (designs.size() - alone))));
  });
  return values;
}

std::vector<Values> Evaluator::evaluate(std::span<const Design> designs, double error) const {
  return evaluate_all(designs, true_, plan(Values(targets_.size(), error), false));
}

std::vector<Values> Evaluator::evaluate_roughly(std::span<const Design> designs) const {
  return evaluate_all(designs, rough_, plan(Values(targets_.size(), rough_error), false));
}

std::vector<Metric> Evaluator::measure(const Design& design, const Values& errors, PartSampler& sampler,
                                       const Listener& listen) {
  const PartRounds rounds = plan(errors, true);
  const std::map<PlayedPart, double> seconds = seconds_by_part(rounds);
  std::map<PlayedPart, double> shares;
  const auto show = [&](const PlayedPart& part, std::uint64_t played) {
    shares[part] = std::min(1.0, static_cast<double>(played) / static_cast<double>(rounds.of(part)));
    double done = 0;
    double all = 1e-9;
    for (const auto& [other, length] : seconds) {
      done += shares[other] * length;
      all += length;
    }
    listen(done / all);
  };
  std::vector<Estimate> estimates(targets_.size());
  try {
    estimates = estimate(space_.candidate(design, true), {true_, rounds, sampler, options_.threads, show});
    std::ranges::transform(estimates, sources_.begin(), &Estimate::sources);
  } catch (const BlockAbandoned&) {
    estimates.assign(targets_.size(), {});
  } catch (const InputError&) {
    // The search may have taken hours, so its game is still saved, and fails its targets.
    estimates.assign(targets_.size(), {});
  }
  std::vector<Metric> metrics;
  for (std::size_t place = 0; place < targets_.size(); ++place) {
    Metric& metric = metrics.emplace_back(std::move(estimates[place].metric));
    metric = std::isfinite(figure_of(metric).value_or(NAN)) ? metric : Metric();
    metric.name = targets_[place].name;
    metric.label = targets_[place].label();
    metric.style = targets_[place].figure.style();
  }
  return metrics;
}

std::map<PlayedPart, double> Evaluator::seconds_by_part(const PartRounds& rounds) const {
  std::map<PlayedPart, double> seconds;
  for (const std::vector<ErrorSource>& sources : sources_) {
    for (const ErrorSource& source : sources) {
      seconds[source.part] = source.seconds_each * static_cast<double>(rounds.of(source.part));
    }
  }
  return seconds;
}

double Evaluator::seconds_to_evaluate(double error) const {
  double total = true_.seconds;
  for (const auto& [part, seconds] : seconds_by_part(plan(Values(targets_.size(), error), error < 0.5))) {
    total += seconds;
  }
  return total;
}

double Evaluator::seconds_to_evaluate_roughly() const {
  return rough_.seconds + (are_all_exact(rough_.is_exact) ? 0 : seconds_to_evaluate(rough_error) - true_.seconds);
}

}  // namespace longrun::slot::tune
