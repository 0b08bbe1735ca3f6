#include "games/slot/tune/new_claims.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/report/verdict_words.hpp"
#include "analysis/stats/claims.hpp"

namespace longrun::slot::tune {
namespace {

void add_claim(GameDefinition& game, const std::string& bet, const std::string& metric, const std::string& value) {
  const std::string key = fmt::format("claims.{}\"{}\"", bet.empty() ? "" : fmt::format("\"{}\".", bet), metric);
  const std::optional<GameValue> known = game.get(key);
  if (!known) {
    game.set(key, value);
    return;
  }
  GameValue::List values = known->kind() == GameValue::Kind::list ? known->items() : GameValue::List{*known};
  values.emplace_back(value);
  game.set(key, values);
}

// A later run must not fail the claim, so it has only the digits that four standard errors leave alone.
std::optional<std::string> sure_digits(double estimate, double standard_error) {
  for (const int decimals : {2, 1, 0}) {
    const auto shown = [&](double share) { return fmt::format("{:.{}f}%", 100 * share, decimals); };
    if (shown(estimate - (4 * standard_error)) == shown(estimate + (4 * standard_error))) {
      return shown(estimate);
    }
  }
  return std::nullopt;
}

}  // namespace

GameDefinition with_new_claims(const ReelLayout& layout, const Variant& variant, const TuneRequest& request,
                               Findings& findings) {
  GameDefinition game = layout.game_with(variant.reels);
  // A bound is a market's limit and not a figure of the old strips, so it stays.
  for (const auto& [bet, claim] : layout.source().claims) {
    if (is_bound(claim)) {
      add_claim(game, bet, claim.metric, claim.value);
    }
  }
  // The figures are taken from the new game as a user would load it, which also checks it.
  const Report solved = game.rules()->exact({.bet = request.bet, .threads = request.threads, .stop = request.stop});
  findings.checks.insert(findings.checks.end(), solved.checks.begin(), solved.checks.end());
  std::ranges::move(part_checks(solved), std::back_inserter(findings.checks));
  for (const Metric& metric : solved.metrics) {
    const bool is_tuned = std::ranges::count(variant.after, metric.name, &Metric::name) > 0;
    if (metric.exact &&
        (is_tuned || metric.name == "rtp" || metric.name == "hit_frequency" || metric.name == "std_dev")) {
      add_claim(game, request.bet, metric.name,
                metric.style == Style::percent ? fmt::format("{:.4f}%", 100 * metric.exact->value)
                                               : fmt::format("{:.2f}", metric.exact->value));
    }
  }
  if (const auto rtp = std::ranges::find(variant.after, "rtp", &Metric::name);
      rtp != variant.after.end() && rtp->observed) {
    if (const std::optional<std::string> digits = sure_digits(*rtp->observed, rtp->standard_error.value_or(0))) {
      add_claim(game, request.bet, "rtp", *digits);
    } else {
      findings.notes.emplace_back("The return is not known well enough to be a claim; narrow its tolerance for that.");
    }
  }
  return game;
}

}  // namespace longrun::slot::tune
