#include "games/slot/tune/new_claims.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/stats/claims.hpp"

namespace longrun::slot::tune {
namespace {

void add_claim(GameDefinition& game, const std::string& bet, const std::string& metric, const std::string& value) {
  const std::string key = "claims." + (bet.empty() ? "" : quoted_key(bet) + ".") + quoted_key(metric);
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

GameDefinition with_old_bounds(const ReelLayout& layout, const ReelList& reels) {
  GameDefinition game = layout.game_with(reels);
  for (const auto& [bet, claim] : layout.source().claims) {
    if (is_bound(claim)) {
      add_claim(game, bet, claim.metric, claim.value);
    }
  }
  return game;
}

void add_new_claims(GameDefinition& game, const ReelLayout& layout, const Variant& variant,
                    const std::vector<Metric>& solved, std::vector<std::string>& notes) {
  // The default bet's claims name no bet, as a game with only that one may not.
  const std::string bet = layout.bet() == 0 ? "" : layout.machine().bets[layout.bet()].name;
  for (const Metric& metric : solved) {
    const bool is_tuned = std::ranges::count(variant.after, metric.name, &Metric::name) > 0;
    if (metric.exact &&
        (is_tuned || metric.name == "rtp" || metric.name == "hit_frequency" || metric.name == "std_dev")) {
      add_claim(game, bet, metric.name,
                metric.style == Style::percent ? fmt::format("{:.4f}%", 100 * metric.exact->value)
                                               : fmt::format("{:.2f}", metric.exact->value));
    }
  }
  if (const auto rtp = std::ranges::find(variant.after, "rtp", &Metric::name);
      rtp != variant.after.end() && rtp->observed) {
    if (const std::optional<std::string> digits = sure_digits(*rtp->observed, rtp->standard_error.value_or(0))) {
      add_claim(game, bet, "rtp", *digits);
    } else {
      notes.emplace_back("The return is not known well enough to be a claim; narrow its tolerance for that.");
    }
  }
}

}  // namespace longrun::slot::tune
