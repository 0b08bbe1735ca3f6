#include "games/slot/tune/tuner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>

#include "analysis/report/figures.hpp"
#include "engine/support/option_range.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot::tune {
namespace {

// The searches of a variant, each of which a long run may send back.
constexpr int max_attempts = 5;
// These are standard errors, in tolerances: that of a confirmation's first look, one that is small enough for the
// search to steer by, and the least that is played for.
constexpr double first_error = 2;
constexpr double steering_error = 0.25;
constexpr double last_error = 0.125;
// A confirmation looks several times, so each look must be surer. This is Pocock's bound for five, over 1.96.
constexpr double look_stretch = 1.23;

std::vector<std::vector<Target>> families_of(const TuneRequest& request, const GameDefinition& game) {
  check_range("budget", request.budget, 1, TuneRequest::budget_limit);
  check_range("threads", request.threads, 0, max_threads);
  return read_targets(request.targets, *game.rules(), request.bet);
}

std::vector<std::size_t> bets_of(const std::vector<Target>& targets) {
  std::set<std::size_t> bets;
  std::ranges::transform(targets, std::inserter(bets, bets.end()), &Target::bet);
  return {bets.begin(), bets.end()};
}

double total_miss(const std::vector<Target>& targets, const Values& values) {
  double total = 0;
  for (std::size_t place = 0; place < targets.size(); ++place) {
    total += targets[place].miss(values[place]);
  }
  return total;
}

// It is small enough for the interval to clear the nearer end of the range, but no look is far longer than the last.
double next_error(double error, const Target& target, const Metric& figure) {
  const double value = figure.observed.value_or(0);
  const double room = std::min(std::abs(value - target.low), std::abs(target.high - value));
  const double reach = figure.interval ? figure.interval->high - value : HUGE_VAL;
  const bool is_missed = verdict_on(target, figure, look_stretch) == Verdict::fail;
  const double factor = is_missed ? 0.5 : std::clamp(0.9 * room / (look_stretch * reach), 0.5, 0.85);
  return std::max(error > steering_error ? steering_error : last_error, error * factor);
}

}  // namespace

Verdict verdict_on(const Target& target, const Metric& figure, double stretch) {
  if (figure.exact || !figure.observed) {
    return target.miss(figure_of(figure).value_or(NAN)) == 0 ? Verdict::pass : Verdict::fail;
  }
  if (!figure.interval) {
    return Verdict::skipped;
  }
  const double low = std::lerp(*figure.observed, figure.interval->low, stretch);
  const double high = std::lerp(*figure.observed, figure.interval->high, stretch);
  if (low > target.high || high < target.low) {
    return Verdict::fail;
  }
  return low >= target.low && high <= target.high ? Verdict::pass : Verdict::skipped;
}

void show_progress(const TuneRequest& request, const std::string& line) {
  if (request.on_progress) {
    request.on_progress(line);
  }
}

Tuner::Tuner(const TuneRequest& request) : Tuner(request, game_to_tune(request).checked()) {}

Tuner::Tuner(const TuneRequest& request, const GameDefinition& game)
    : request_(request),
      families_(families_of(request, game)),
      space_(game, request, bets_of(families_.front())),
      first_(space_.first()),
      start_(first_),
      fresh_(std::make_unique<PartSampler>(request.seed + 1, request.stop, true)) {
  lay_out_strips();
}

void Tuner::lay_out_strips() {
  MoveSource source(space_.limits(), request_.seed);
  for (std::size_t number = 0; number < start_.reels.size(); ++number) {
    const ReelLayout::Place& place = space_.layout()->places()[number];
    Reel& reel = start_.reels[number];
    if (request_.counts && place.table.empty()) {
      source.shuffle(reel);
      source.repair(reel, number, true);
      first_.reels[number] = reel;
    }
    if (space_.varies_strips() && !space_.limits()[number].is_left_alone && !source.repair(reel, number, false)) {
      throw InputError(
          fmt::format("no strip was found for reel {} of {}reels that keeps to the constraints; loosen them",
                      place.reel + 1, place.table));
    }
  }
}

bool Tuner::has_fixed_lengths() const {
  return std::ranges::all_of(space_.limits(),
                             [](const ReelLimits& reel) { return reel.length.least == reel.length.most; });
}

// A script may refuse a parameter with many decimals, as it does such a pay, or may count with it and so ignore them.
// A growing jackpot's share of such a cost may need too fine a unit.
void Tuner::find_decimals(std::size_t knob) {
  const double first = space_.knobs()[knob].first.front();
  const auto figures_at = [&](double value) {
    Design design = start_;
    design.settings[knob].turns.front() = std::log(value / first);
    return evaluator_->evaluate_roughly({&design, 1}).front();
  };
  const auto is_sound = [](const Values& values) { return !std::isnan(values.front()); };
  const bool is_whole = space_.knobs()[knob].keys.front().given.kind() == GameValue::Kind::whole;
  int decimals = space_.knobs()[knob].decimals;
  if (is_whole) {
    const Values lower = figures_at(first + 0.3);
    decimals = is_sound(lower) && lower != figures_at(first + 0.4) ? decimals : 0;
  }
  while (decimals > 0 && !is_sound(figures_at(first + std::pow(10, -decimals)))) {
    space_.limit_decimals(knob, --decimals);
  }
  space_.limit_decimals(knob, decimals);
  start_.settings[knob] = first_.settings[knob] = space_.knobs()[knob].untouched();
}

void Tuner::prepare() {
  show_progress(request_, "Measuring the game");
  const Evaluator& evaluator = evaluator_.emplace(space_, start_, families_.front(),
                                                  Evaluator::Options{request_.seed, request_.threads, request_.stop});
  for (std::size_t knob = 0; knob < space_.knobs().size(); ++knob) {
    if (const Knob::Kind kind = space_.knobs()[knob].kind;
        kind == Knob::Kind::parameter || (kind == Knob::Kind::cost && space_.has_growing_jackpot())) {
      find_decimals(knob);
    }
  }
  if (request_.on_forecast && !evaluator.is_stopped()) {
    // A variant takes about three passes, or one if dials help, and then ten true evaluations and two long runs.
    const bool is_simulated = evaluator.cost(false) == Evaluator::Cost::simulations;
    const auto measured = static_cast<double>((space_.varies_strips() ? changes_in_pass(evaluator.cost(true)) : 0) +
                                              (4 * space_.knobs().size()));
    const double each = ((space_.knobs().empty() ? 3 : 1) * measured * evaluator.seconds_to_evaluate_roughly()) +
                        (10 * evaluator.seconds_to_evaluate(1)) +
                        (is_simulated ? 1.5 * evaluator.seconds_to_evaluate(steering_error) : 0);
    request_.on_forecast(each * static_cast<double>(families_.size()));
  }
  before_ = evaluator.evaluate({&first_, 1}, first_error).front();
}

SearchPlan Tuner::plan_for(const Evaluator& evaluator, const std::vector<Target>& targets,
                           const SymbolSet& about) const {
  const auto show_pass = [this, targets](std::uint64_t pass, const Values& values) {
    std::string line = fmt::format("Pass {} of at most {}", pass, request_.budget);
    for (std::size_t place = 0; place < targets.size(); ++place) {
      line += fmt::format(", {} {}", targets[place].name, show_cell(values[place], targets[place].figure.style()));
    }
    show_progress(request_, line);
  };
  // How often features come is part of a game's feel, so it is not changed lightly.
  const bool spares_triggers =
      about.none() && space_.varies_strips() && std::ranges::none_of(targets, [](const Target& target) {
        return target.figure.kind == Figure::Kind::feature_rtp;
      });
  return {.space = space_,
          .evaluator = evaluator,
          .targets = targets,
          .first = has_variant_ ? start_.reels : first_.reels,
          .sibling = has_variant_ ? &start_ : nullptr,
          .about = about,
          .spared = spares_triggers ? counted_symbols(space_.layout()->machine()) : SymbolSet(),
          .max_passes = request_.budget,
          .on_progress = show_pass};
}

// Few counts of scatters give the odds, and no small step may lead to them, so the search starts again from others.
SearchResult Tuner::tune_odds(const std::vector<Target>& odds, MoveSource& source) const {
  const Evaluator evaluator(space_, start_, odds, {request_.seed, request_.threads, request_.stop});
  const SearchPlan plan = plan_for(evaluator, odds, counted_symbols(space_.layout()->machine()));
  SearchResult best = search_designs(plan, start_, source);
  const std::uint64_t restarts = evaluator.cost(true) == Evaluator::Cost::means ? request_.budget / 4 : 0;
  for (std::uint64_t restart = 0; restart < restarts && total_miss(odds, best.values) > 0 && !evaluator.is_stopped();
       ++restart) {
    Design shaken = start_;
    for (std::uint64_t step = 0; step < 3 + restart; ++step) {
      const std::vector<Move> moves = source.draw(shaken.reels, first_.reels, 1, {.about = plan.about});
      shaken.reels = with_moves(shaken.reels, moves, space_.limits()).value_or(shaken.reels);
    }
    if (SearchResult found = search_designs(plan, shaken, source);
        total_miss(odds, found.values) < total_miss(odds, best.values)) {
      best = std::move(found);
    }
  }
  return best;
}

Variant Tuner::tune(const std::vector<Target>& targets) {
  if (!evaluator_) {
    prepare();
  }
  Variant variant{.targets = evaluator_->with_tolerances(targets), .design = start_, .before = before_};
  MoveSource source(space_.limits(), request_.seed);
  SearchPlan plan = plan_for(*evaluator_, variant.targets, {});
  std::vector<Target> odds;
  std::ranges::copy_if(variant.targets, std::back_inserter(odds), &Target::is_odds);
  if (!odds.empty() && space_.varies_strips()) {
    // Odds that are out of reach are held as near as they came.
    const SearchResult with_odds = tune_odds(odds, source);
    variant.design = with_odds.design;
    for (std::size_t place = 0; Target & target : plan.targets) {
      if (target.is_odds()) {
        target.low = std::min(target.low, with_odds.values[place] * (1 - 1e-9));
        target.high = std::max(target.high, with_odds.values[place++] * (1 + 1e-9));
      }
    }
  }
  for (int attempt = 1;; ++attempt) {
    plan.anchor = anchor_;
    plan.finest_error = attempt <= 2 ? 1 : 0.5;
    const SearchResult found = search_designs(plan, variant.design, source);
    const bool has_moved = attempt == 1 || found.design != variant.design;
    variant.design = found.design;
    variant.passes += found.passes;
    if (confirm(variant, attempt < max_attempts && has_moved && total_miss(variant.targets, found.values) < 1)) {
      // After a stop, the search's exact figures are all that is known.
      for (std::size_t place = 0; place < targets.size() && evaluator_->is_stopped(); ++place) {
        if (!evaluator_->is_simulated(place) && std::isfinite(found.values[place])) {
          variant.after[place].exact = Exact::numeric(found.values[place]);
        }
      }
      break;
    }
    // This seed now has a say in the design, so it can confirm no other.
    anchor_ = {.design = variant.design};
    std::ranges::transform(variant.after, std::back_inserter(anchor_->values),
                           [](const Metric& figure) { return figure_of(figure).value_or(NAN); });
    fresh_ = std::make_unique<PartSampler>(fresh_->seed() + 1, request_.stop, true);
  }
  if (!std::exchange(has_variant_, true)) {
    start_ = variant.design;
  }
  return variant;
}

// It plays on until every target is decided. It returns false as soon as it is cheaper to correct the design.
bool Tuner::confirm(Variant& variant, bool may_search_again) {
  const auto show_share = [&](double share) {
    show_progress(request_, fmt::format("Confirming on a fresh seed, {:.0f}%", 100 * share));
  };
  for (Values errors(variant.targets.size(), first_error);;) {
    variant.after = evaluator_->measure(variant.design, errors, *fresh_, show_share);
    if (evaluator_->cost(false) != Evaluator::Cost::simulations || evaluator_->is_stopped()) {
      return true;
    }
    variant.confirming_seed = fresh_->seed();
    bool is_decided = true;
    bool is_off_target = false;
    bool can_steer = true;
    for (std::size_t place = 0; place < errors.size(); ++place) {
      const Target& target = variant.targets[place];
      const Metric& figure = variant.after[place];
      const Verdict verdict = verdict_on(target, figure, look_stretch);
      if (figure.exact || verdict == Verdict::pass) {
        continue;
      }
      const double miss = target.miss(figure.observed.value_or(NAN), 0.5);
      const bool is_known = errors[place] <= std::max(steering_error, miss / 8);
      is_off_target = is_off_target || (miss > 0 && is_known);
      can_steer = can_steer && is_known;
      if ((verdict == Verdict::skipped || (may_search_again && !is_known)) && errors[place] > last_error) {
        errors[place] = next_error(errors[place], target, figure);
        is_decided = false;
      }
    }
    if (may_search_again && is_off_target && can_steer) {
      return false;
    }
    if (is_decided) {
      return true;
    }
  }
}

}  // namespace longrun::slot::tune
