#include "games/slot/tune/tuner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "analysis/report/figures.hpp"
#include "analysis/stats/distributions.hpp"
#include "engine/support/option_range.hpp"
#include "games/slot/fast/fast_game.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot::tune {
namespace {

// A finer return would take hours to confirm.
constexpr double simulated_return_tolerance = 0.001;

ReelLayout layout_of(const TuneRequest& request) {
  check_range("budget", request.budget, 1, TuneRequest::budget_limit);
  check_range("threads", request.threads, 0, max_threads);
  return {game_to_tune(request), request.bet};
}

bool is_odds(const Target& target) { return target.figure.kind == Figure::Kind::feature_odds; }

double total_miss(const std::vector<Target>& targets, const Values& values) {
  double total = 0;
  for (std::size_t place = 0; place < targets.size(); ++place) {
    total += targets[place].miss(values[place]);
  }
  return total;
}

}  // namespace

Tuner::Tuner(const TuneRequest& request)
    : request_(request),
      layout_(layout_of(request)),
      families_(read_targets(request.targets, layout_.machine())),
      limits_(read_limits(layout_, request.constraints, request.counts.has_value())),
      first_(layout_.first_reels()),
      start_(first_) {
  MoveSource source(limits_, request.seed);
  for (std::size_t number = 0; number < start_.size(); ++number) {
    const ReelLayout::Place& place = layout_.places()[number];
    const bool is_laid_out = request.counts && place.table.empty();
    if (is_laid_out) {
      source.shuffle(start_[number]);
      source.repair(start_[number], number, true);
      first_[number] = start_[number];
    }
    if (!limits_[number].is_left_alone && !source.repair(start_[number], number, false)) {
      throw InputError(
          fmt::format("no strip was found for reel {} of {}reels that keeps to the constraints; loosen them",
                      place.reel + 1, place.table));
    }
  }
}

bool Tuner::has_fixed_lengths() const {
  return std::ranges::all_of(limits_, [](const ReelLimits& reel) { return reel.length.least == reel.length.most; });
}

Evaluator Tuner::evaluator_of(const std::vector<Target>& targets) const {
  std::vector<Figure> figures;
  std::ranges::transform(targets, std::back_inserter(figures), &Target::figure);
  return {layout_, start_, figures, {.seed = request_.seed, .threads = request_.threads, .stop = request_.stop}};
}

SearchResult Tuner::search(const Evaluator& evaluator, const std::vector<Target>& targets, ReelList start,
                           const SymbolSet& about, MoveSource& source) const {
  const auto show = [&](std::uint64_t pass, const Values& values) {
    std::string line = fmt::format("Pass {} of at most {}", pass, request_.budget);
    for (std::size_t place = 0; place < targets.size(); ++place) {
      line +=
          fmt::format(", {} {}", targets[place].figure.name, show_cell(values[place], targets[place].figure.style()));
    }
    if (request_.on_progress) {
      request_.on_progress(line);
    }
  };
  // How often features come is part of a game's feel, so it is not changed lightly.
  const bool has_feature_return = std::ranges::any_of(
      targets, [](const Target& target) { return target.figure.kind == Figure::Kind::feature_rtp; });
  return search_reels({.evaluator = evaluator,
                       .targets = targets,
                       .limits = limits_,
                       .first = has_variant_ ? start_ : first_,
                       .about = about,
                       .spared = about.any() || has_feature_return ? SymbolSet() : counted_symbols(layout_.machine()),
                       .max_passes = request_.budget,
                       .on_progress = show},
                      std::move(start), source);
}

// Few counts of scatters give the odds, and no small step may lead to them, so the search starts again from others.
SearchResult Tuner::tune_odds(const std::vector<Target>& odds, MoveSource& source) const {
  const Evaluator evaluator = evaluator_of(odds);
  const SymbolSet counted = counted_symbols(layout_.machine());
  SearchResult best = search(evaluator, odds, start_, counted, source);
  const std::uint64_t restarts = evaluator.cost(true) == Evaluator::Cost::means ? request_.budget / 4 : 0;
  for (std::uint64_t restart = 0; restart < restarts && total_miss(odds, best.values) > 0 && !evaluator.is_stopped();
       ++restart) {
    ReelList shaken = start_;
    for (std::uint64_t step = 0; step < 3 + restart; ++step) {
      shaken = with_moves(shaken, source.draw(shaken, first_, 1, {.about = counted}), limits_).value_or(shaken);
    }
    if (SearchResult found = search(evaluator, odds, shaken, counted, source);
        total_miss(odds, found.values) < total_miss(odds, best.values)) {
      best = std::move(found);
    }
  }
  return best;
}

Variant Tuner::tune(std::vector<Target> targets) {
  const Evaluator evaluator = evaluator_of(targets);
  for (std::size_t place = 0; place < targets.size(); ++place) {
    if (Target& target = targets[place];
        evaluator.is_simulated(place) && target.has_default_tolerance && target.figure.kind == Figure::Kind::rtp) {
      target.set_tolerance(simulated_return_tolerance);
    }
  }
  MoveSource source(limits_, request_.seed);
  std::vector<Target> odds;
  std::ranges::copy_if(targets, std::back_inserter(odds), is_odds);
  const SearchResult with_odds = odds.empty() ? SearchResult{.reels = start_} : tune_odds(odds, source);

  // Odds that are out of reach are held as near as they came.
  std::vector<Target> reachable = targets;
  for (std::size_t place = 0; Target & target : reachable) {
    if (is_odds(target)) {
      target.low = std::min(target.low, with_odds.values[place] * (1 - 1e-9));
      target.high = std::max(target.high, with_odds.values[place++] * (1 + 1e-9));
    }
  }
  const SearchResult found = search(evaluator, reachable, with_odds.reels, {}, source);
  Variant variant{.targets = targets,
                  .reels = found.reels,
                  .before = evaluator.evaluate({&first_, 1}, false, default_block_rounds * 16).front(),
                  .passes = found.passes};
  confirm(evaluator, found.values, variant);
  if (!std::exchange(has_variant_, true)) {
    start_ = variant.reels;
  }
  return variant;
}

void Tuner::confirm(const Evaluator& evaluator, const Values& searched, Variant& variant) const {
  const FastSlotGame game(std::make_shared<const Machine>(layout_.machine_with(variant.reels)), layout_.bet());
  Tally tally;
  if (evaluator.cost(false) == Evaluator::Cost::simulations) {
    RunPlan plan{.rounds = std::max(default_block_rounds, rounds_needed(evaluator, variant.targets, searched)),
                 .seed = request_.seed + 1,
                 .threads = request_.threads,
                 .stop = request_.stop};
    plan.on_progress = [&](std::uint64_t done) {
      if (request_.on_progress) {
        request_.on_progress(fmt::format("Confirming on a fresh seed, {}%", 100 * done / plan.rounds));
      }
    };
    if (RunResult played = run(game, plan); played.complete) {
      tally = std::move(played.total);
    }
    variant.confirming_rounds = tally.rounds;
  }
  for (std::size_t place = 0; place < variant.targets.size(); ++place) {
    const Figure& figure = variant.targets[place].figure;
    Metric& metric =
        variant.after.emplace_back(Metric{.name = figure.name, .label = figure.name, .style = figure.style()});
    if (!evaluator.is_simulated(place) && std::isfinite(searched[place])) {
      metric.exact = Exact::numeric(searched[place]);
    } else if (evaluator.is_simulated(place) && tally.rounds > 0) {
      const auto [value, error] = figure.observed(game, tally);
      const double half = confidence_z(CheckOptions().confidence) * error;
      metric.observed = value;
      metric.standard_error = error;
      metric.interval = {.low = value - half, .high = value + half};
    }
  }
}

}  // namespace longrun::slot::tune
