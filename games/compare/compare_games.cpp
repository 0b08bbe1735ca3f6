#include "longrun/games/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <span>

#include "engine/support/lists.hpp"
#include "engine/support/text.hpp"
#include "games/compare/differences.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

// A row has one label, so it may not have words that fit one game alone.
void use_shared_labels(std::vector<Metric>& metrics) {
  for (Metric& metric : metrics) {
    if (metric.name == "top_advertised_award") {
      metric.label = "Top advertised award, in bets";
    }
  }
}

// A pay table of video poker is short enough to stand among the figures.
void add_pay_table(Report& found) {
  for (const OutcomeRow& hand : found.outcomes) {
    if (found.game.kind == "video-poker" && hand.pay > 0) {
      found.metrics.push_back({.name = "pay:" + hand.name, .label = hand.name + " pays", .exact = hand.pay});
    }
  }
}

// Claims are each game's own business, so a comparison has no checks and no verdict.
Part figures_of(const std::string& name, const Ruleset& rules, const CompareRequest& request, Report& report) {
  const std::vector<std::string> bets = rules.bets();
  const std::string bet = request.bet.empty() && !bets.empty() ? bets.front() : request.bet;
  Report found = rules.exact({.bet = bet, .threads = request.threads, .stop = request.stop});
  if (find_metric(found, "rtp") == nullptr) {
    found =
        simulate(rules.experiment(bet, request.stop),
                 {.rounds = request.rounds, .seed = request.seed, .threads = request.threads, .stop = request.stop});
    report.run = {{"seed", std::to_string(request.seed)}};
    report.notes.push_back(fmt::format("{} has no exact return, so it played {}. ± gives a standard error.",
                                       in_quotes(name), counted(request.rounds, "round")));
  }
  for (const std::string& warning : found.warnings) {
    report.warnings.push_back(fmt::format("{}: {}", name, warning));
  }
  add_pay_table(found);
  // A sheet leaves out a figure that has no limit, which beside other games would pass for one that is not known.
  if (found.game.kind == "slot" && find_metric(found, "largest_round") == nullptr) {
    std::ranges::copy_if(rules.experiment(bet, request.stop).model.figures, std::back_inserter(found.metrics),
                         [](const Metric& figure) { return figure.exact && std::isinf(figure.exact->value); });
  }
  use_shared_labels(found.metrics);
  return {{.metrics = std::move(found.metrics)}, name};
}

void check_request(const CompareRequest& request) {
  if (request.games.size() < 2 || request.games.size() > CompareRequest::games_limit) {
    throw InputError(fmt::format("give from 2 to {} games to compare", CompareRequest::games_limit));
  }
  for (const auto& [name, game] : request.games) {
    if (std::ranges::count(request.games, name, &std::pair<std::string, GameDefinition>::first) > 1) {
      throw InputError(in_quotes(name) + " is given twice; give each game once");
    }
    try {
      static_cast<void>(game.rules()->game_for(request.bet));
    } catch (const InputError& error) {
      throw InputError(name + ": " + error.what());
    }
  }
}

}  // namespace

Report compare_games(const CompareRequest& request) {
  check_request(request);
  Report report;
  report.title =
      "Comparison of " + in_series(mapped(request.games, [](const auto& game) { return game.first; }), "and");
  report.parts_heading = "Game";
  report.parts_are_columns = true;
  const auto& [first_name, first_game] = request.games.front();
  const GameInfo first = first_game.rules()->source.info;
  RuleDifferences differences(first_game);
  Table games{.key = "games",
              .title = "The games",
              .columns = {{"name", "Game"}, {"title", "Name"}, {"kind", "Kind"}, {"digest", "Digest of the rules"}}};
  for (const auto& [name, game] : request.games) {
    const std::shared_ptr<const Ruleset> rules = game.rules();
    const GameInfo& info = rules->source.info;
    games.rows.push_back({name, info.name, info.kind, info.digest});
    report.parts.push_back(figures_of(name, *rules, request, report));
    if (name == first_name) {
      continue;
    }
    if (info.digest == first.digest) {
      report.notes.push_back(in_quotes(name) + " has the same rules as the first game.");
    } else if (info.kind != first.kind) {
      report.notes.push_back(in_quotes(name) + " is another kind of game, so its rules are not compared.");
    } else if (!differences.add(name, game)) {
      report.notes.push_back(in_quotes(name) + " has the first game's keys in another order, which can settle ties.");
    }
  }
  if (!request.bet.empty()) {
    report.run.emplace_back("bet", request.bet);
  }
  report.tables = differences.tables();
  report.tables.insert(report.tables.begin(), std::move(games));
  report.execution = {{"version", version()}};
  return report;
}

}  // namespace longrun
