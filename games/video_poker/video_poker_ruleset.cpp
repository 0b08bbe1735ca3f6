#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/report/table_cells.hpp"
#include "engine/support/text.hpp"
#include "games/video_poker/video_poker.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::video_poker {
namespace {

Hand parse_hand(const PayTable& table, const std::string& typed) {
  const auto refuse = [&](const std::string& fault) {
    return InputError(fmt::format("{} {}; write five cards, as in 'As Ks 10s Jd 2c'", option_words("hand"), fault));
  };
  std::vector<std::pair<std::string, cards::Card>> names{{"joker", joker_card}};
  for (std::uint8_t index = 0; index < cards::deck_size; ++index) {
    const cards::Card card{index};
    const char suit = "cdhs"[card.suit() - 1];
    names.emplace_back(lower_case(card_name(card)), card);
    names.emplace_back(lower_case(cards::rank_name(card.rank())) + suit, card);
    names.emplace_back(std::string{"23456789tjqka"[card.rank() - 2], suit}, card);
  }
  CardSet hand = 0;
  const std::string text = lower_case(typed);
  for (std::size_t at = 0; (at = text.find_first_not_of(" ,", at)) != std::string::npos;) {
    const auto found = std::ranges::find_if(
        names, [&](const auto& name) { return text.compare(at, name.first.size(), name.first) == 0; });
    if (found == names.end() || found->second.index >= table.deck_size()) {
      throw refuse("has " + in_quotes(text.substr(at, text.find_first_of(" ,", at) - at)) +
                   ", which is no card of this game");
    }
    if ((hand & set_of(found->second)) != 0) {
      throw refuse("has " + card_name(found->second) + " twice");
    }
    hand |= set_of(found->second);
    at += found->first.size();
  }
  if (std::popcount(hand) != hand_size) {
    throw refuse("has " + counted(static_cast<std::uint64_t>(std::popcount(hand)), "card"));
  }
  return hand_of(hand);
}

Table holds_table(const Solution& solution, const Hand& hand) {
  Table table{.key = "holds",
              .title = "The ways to play " + held_cards(hand, hold_count - 1),
              .columns = {{"hold", "Hold"},
                          {"pay", "Mean pay", Style::number},
                          {"fraction"},
                          {"cost", "Below the best", Style::number}}};
  const auto values = solution.hold_values(hand);
  std::array<unsigned, hold_count> holds{};
  std::iota(holds.rbegin(), holds.rend(), 0U);
  std::ranges::stable_sort(holds, std::greater(), [&](unsigned hold) { return values[hold]; });
  const auto in_coins = [&](std::int64_t value) { return ratio(value, solution.draw_weight() * parts_of_coin); };
  for (const unsigned hold : holds) {
    table.rows.push_back({held_cards(hand, hold), to_double(in_coins(values[hold])), in_coins(values[hold]).get_str(),
                          to_double(in_coins(values[holds.front()] - values[hold]))});
  }
  return table;
}

Table hands_table(const Model& model) {
  Table table{.key = "hands",
              .title = "Final hands, under the best play",
              .columns = {{"name", "Hand"},
                          {"pay", "Pays", Style::number},
                          {"probability", "Chance", Style::percent},
                          {"odds", "Odds", Style::odds},
                          {"rtp", "Return", Style::percent}}};
  for (const Outcome& outcome : model.outcomes) {
    const Exact chance = outcome.probability.value_or(Exact());
    const double pay = to_double(outcome.pay.value_or(0));
    table.rows.push_back({outcome.name, pay, chance.value, odds_cell(chance), pay * chance.value});
  }
  return table;
}

class VideoPokerRules final : public Ruleset {
 public:
  explicit VideoPokerRules(PayTable table) : game_(std::make_shared<const VideoPoker>(std::move(table))) {
    source.info.digest = digest_of(canonical_form(game_->table()));
  }

  [[nodiscard]] std::shared_ptr<const Game> game_for(const std::string& bet) const override {
    refuse_bet(bet);
    return game_;
  }

  [[nodiscard]] std::unique_ptr<Narrator> narrator(const std::string& bet) const override {
    refuse_bet(bet);
    return make_narrator(game_);
  }

  [[nodiscard]] Report exact(const ExactRequest& request) const override {
    const std::optional<Hand> hand =
        request.hand.empty() ? std::nullopt : std::optional(parse_hand(game_->table(), request.hand));
    const Experiment experiment = with_source(solve(request.bet, request.stop), request.claims);
    Report report = exact_report(experiment);
    report.outcomes_repeat_tables = true;
    report.tables.push_back(hand ? holds_table(game_->solution(), *hand) : hands_table(experiment.model));
    return report;
  }

 protected:
  [[nodiscard]] Experiment solve(const std::string& bet, const std::stop_token& /*stop*/) const override {
    Experiment experiment{.game = game_for(bet)};
    const std::vector<std::uint64_t>& weights = game_->solution().prize_weights();
    const std::uint64_t total = std::reduce(weights.begin(), weights.end());
    std::vector<Outcome> outcomes;
    for (const Prize& prize : game_->table().prizes) {
      const std::uint64_t weight = weights[outcomes.size()];
      outcomes.push_back({.name = prize.name,
                          .pay = ratio(prize.pay, parts_of_coin),
                          .probability = ratio(weight, total),
                          .hit = prize.pay > 0});
      if (weight == 0 && prize.pay > 0) {
        experiment.warnings.push_back(in_quotes(prize.name) +
                                      " is never paid, since another line pays such a hand as much or more");
      }
    }
    Model& model = experiment.model = make_model(std::move(outcomes));
    model.outcome_scheme = "video-poker";
    model.figures.push_back({.name = "variance", .label = "Variance", .exact = model.measures.front().variance});
    if (const auto royal = std::ranges::find(game_->table().prizes, HandKind::royal_flush, &Prize::kind);
        royal != game_->table().prizes.end()) {
      if (const std::uint64_t weight = weights[static_cast<std::size_t>(royal - game_->table().prizes.begin())]) {
        model.figures.push_back(
            {.name = "royal_flush_odds", .label = "Royal flush", .style = Style::odds, .exact = ratio(total, weight)});
      }
    }
    return experiment;
  }

 private:
  std::shared_ptr<const VideoPoker> game_;
};

}  // namespace

std::unique_ptr<Ruleset> read(const GameFile& file) { return std::make_unique<VideoPokerRules>(read_pay_table(file)); }

}  // namespace longrun::video_poker
