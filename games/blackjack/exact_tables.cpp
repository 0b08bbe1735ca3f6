#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/support/text.hpp"
#include "games/blackjack/blackjack.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::blackjack {
namespace {

// The sums are good to about 1e-14, and their last digits would only show the order of the additions.
Cell value_cell(double value) { return std::round(value * 1e10) / 1e10; }

std::string hand_name(const Hand& hand) {
  std::string name;
  for (const unsigned card : {ace, ten, 9U, 8U, 7U, 6U, 5U, 4U, 3U, 2U}) {
    for (unsigned copy = 0; copy < count_of(hand.cards, card); ++copy) {
      name += (name.empty() ? "" : ",") + card_name(card);
    }
  }
  return name;
}

const char* advised_name(const House& house, const HandAdvice& advice, const Hand& hand) {
  return play_names.at(static_cast<std::size_t>(play_of(advice[hand.index], allowed_plays(house, hand, 1))));
}

Table chart_table(const House& house, const Chart& chart, bool is_users) {
  Table table{
      .key = "chart", .title = is_users ? "Your chart" : "The best chart by totals", .columns = {{"hand", "Hand"}}};
  for (const unsigned up : chart_order) {
    table.columns.push_back({card_name(up), card_name(up)});
  }
  for (std::size_t row = 0; row < chart_rows; ++row) {
    if (row == hard_row(4) || row == soft_row(12)) {
      continue;
    }
    std::vector<Cell>& cells = table.rows.emplace_back(1, row_name(row));
    for (const unsigned up : chart_order) {
      const unsigned card = is_pair_row(row) ? chart_order.at(row - pair_row(2)) : 0;
      cells.emplace_back(
          advice_code(card == 0 ? chart[up][row] : advice_of(house, chart[up], *empty_hand().with[card]->with[card])));
    }
  }
  return table;
}

Table empty_values_table(std::string title) {
  return {.key = "play_values",
          .title = std::move(title),
          .columns = {{"hand", "Hand"},
                      {"dealer", "Dealer"},
                      {"best", "Best"},
                      {"stand", "Stand", Style::percent},
                      {"hit", "Hit", Style::percent},
                      {"double", "Double", Style::percent},
                      {"split", "Split", Style::percent},
                      {"surrender", "Surrender", Style::percent}}};
}

void add_values(Table& table, const House& house, const Solution& solution, const Hand& hand, unsigned up) {
  std::vector<Cell>& cells = table.rows.emplace_back(
      std::vector<Cell>{hand_name(hand), card_name(up), advised_name(house, solution.best[up], hand)});
  for (const std::optional<double>& value : solution.values(hand, up)) {
    cells.push_back(value ? value_cell(*value) : Cell());
  }
}

void add_first_hands(Report& report, const House& house, const Solution& solution, const Chart& chart) {
  Table values = empty_values_table("");
  Table better{.key = "better_plays",
               .title = "First two cards with a better play than the chart's",
               .columns = {{"hand", "Hand"},
                           {"dealer", "Dealer"},
                           {"chart", "Chart"},
                           {"best", "Best"},
                           {"gain", "Gains", Style::percent}}};
  for (const Hand& hand : all_hands()) {
    for (const unsigned up : chart_order) {
      if (hand.size != 2) {
        break;
      }
      add_values(values, house, solution, hand, up);
      const Plays allowed = allowed_plays(house, hand, 1);
      const auto charted = static_cast<std::size_t>(play_of(advice_of(house, chart[up], hand), allowed));
      const auto best = static_cast<std::size_t>(play_of(solution.best[up][hand.index], allowed));
      if (charted != best) {
        const PlayValues worth = solution.values(hand, up);
        better.rows.push_back({hand_name(hand), card_name(up), play_names.at(charted), play_names.at(best),
                               value_cell(worth.at(best).value_or(0) - worth.at(charted).value_or(0))});
      }
    }
  }
  if (!better.rows.empty()) {
    report.tables.push_back(std::move(better));
  }
  report.tables.push_back(std::move(values));
}

}  // namespace

void add_strategy_tables(Report& report, const Rules& rules, const Solution& solution) {
  const bool is_users = rules.player.method == Player::Method::chart;
  const Chart& chart = is_users ? rules.player.chart : solution.basic;
  report.tables.push_back(chart_table(rules.house, chart, is_users));
  report.notes.emplace_back(
      "In the chart, H is hit, S stand, P split, D double and R surrender. A small letter is the play to make where "
      "the first is not allowed.");
  add_first_hands(report, rules.house, solution, chart);
  Table removal{.key = "removal_effects",
                .title = "What removing one card from the shoe adds to the return",
                .columns = {{"card", "Card"}, {"effect", "Effect", Style::percent}}};
  const ByCard<double> effects = solution.removal_effects();
  for (unsigned card = ace; card <= ten; ++card) {
    removal.rows.push_back({card_name(card), value_cell(effects[card])});
  }
  report.tables.push_back(std::move(removal));
}

Table hand_table(const House& house, const Solution& solution, const std::string& typed) {
  const auto refuse = [](const std::string& fault) {
    return InputError(fmt::format("{} {}; write your cards and then any up card, as in '10 6 v 10' or 'A 7'",
                                  option_words("hand"), fault));
  };
  const Hand* hand = &empty_hand();
  std::vector<unsigned> ups;
  bool names_dealer = false;
  for (const std::string& word : pieces_of(lower_case(typed), " ,-")) {
    if (word == "v" || word == "vs" || word == "against") {
      names_dealer = true;
    } else if (card_named(word) == 0) {
      throw refuse("has " + in_quotes(word) + ", which is no card");
    } else if (names_dealer) {
      ups.push_back(card_named(word));
    } else {
      hand = hand->with[card_named(word)];
    }
  }
  if (hand->size < 2) {
    throw refuse(hand->is_bust() ? "is over 21" : "needs two cards or more");
  }
  if (names_dealer && ups.size() != 1) {
    throw refuse("needs one card for the dealer");
  }
  Table table = empty_values_table("The mean net win of each play, as a share of the first bet");
  for (const unsigned up : names_dealer ? ups : std::vector(chart_order.begin(), chart_order.end())) {
    if (std::ranges::all_of(chart_order, [&](unsigned card) {
          return count_of(hand->cards + one_card(up), card) <= house.copies_of(card);
        })) {
      add_values(table, house, solution, *hand, up);
    }
  }
  if (table.rows.empty()) {
    throw refuse("has more of one card than the shoe does");
  }
  return table;
}

}  // namespace longrun::blackjack
