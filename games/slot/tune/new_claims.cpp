#include "games/slot/tune/new_claims.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/stats/claims.hpp"
#include "engine/support/text.hpp"
#include "games/file/key_walk.hpp"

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

void add_claims_of_bet(GameDefinition& game, const Variant& variant, std::size_t bet, const BetReview& review,
                       std::vector<std::string>& notes) {
  // The default bet's claims name no bet, as a game with only that one may not.
  const std::string name = bet == 0 ? "" : review.bet;
  const auto is_tuned = [&](const std::string& figure) {
    return std::ranges::any_of(variant.targets,
                               [&](const Target& target) { return target.bet == bet && target.figure.name == figure; });
  };
  for (const Metric& metric : review.metrics) {
    if (metric.exact &&
        (is_tuned(metric.name) || metric.name == "rtp" || metric.name == "hit_frequency" || metric.name == "std_dev")) {
      add_claim(game, name, metric.name,
                metric.style == Style::percent ? fmt::format("{:.4f}%", 100 * metric.exact->value)
                                               : fmt::format("{:.2f}", metric.exact->value));
    }
  }
  if (const Metric& rtp = review.rtp; is_tuned("rtp") && !rtp.exact && rtp.observed) {
    if (const std::optional<std::string> digits = sure_digits(*rtp.observed, rtp.standard_error.value_or(0))) {
      add_claim(game, name, "rtp", *digits);
    } else {
      notes.push_back(fmt::format("The return{} is not known well enough to be a claim; narrow its tolerance for that.",
                                  name.empty() ? "" : " of " + in_quotes(name)));
    }
  }
}

}  // namespace

GameDefinition with_old_bounds(const DesignSpace& space, const Design& design) {
  GameDefinition game = space.game_with(design);
  for (const auto& [bet, claim] : space.source().claims) {
    if (is_bound(claim)) {
      add_claim(game, bet, claim.metric, claim.value);
    }
  }
  return game;
}

void add_new_claims(GameDefinition& game, const Variant& variant, const std::vector<BetReview>& reviews,
                    std::vector<std::string>& notes) {
  for (std::size_t bet = 0; bet < reviews.size(); ++bet) {
    if (std::ranges::count(variant.targets, bet, &Target::bet) > 0) {
      add_claims_of_bet(game, variant, bet, reviews[bet], notes);
    }
  }
}

}  // namespace longrun::slot::tune
