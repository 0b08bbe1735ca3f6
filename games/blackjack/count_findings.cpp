#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "analysis/report/figures.hpp"
#include "analysis/report/table_cells.hpp"
#include "analysis/stats/dependence.hpp"
#include "games/blackjack/blackjack.hpp"

namespace longrun::blackjack {
namespace {

// The rounds that share one of the player's bets, with their sums for a bet of 1, divided by all the rounds.
struct BetLevel {
  double net = 0;
  double square = 0;
  bool is_sat_out = false;
};

struct Ramp {
  std::vector<double> bets;
  double win = 0;
  double square = 0;
};

// The bets with the most win for their variance are in proportion to each level's edge over its variance, as far as the
// spread allows. The factor is the ramp's own variance over its win, so it is iterated from the steepest ramp.
std::optional<Ramp> best_ramp(const std::vector<BetLevel>& levels, double spread) {
  constexpr int iterations = 200;
  Ramp ramp;
  double factor = 1e12;
  for (int iteration = 0; iteration < iterations; ++iteration) {
    ramp = {};
    for (const BetLevel& level : levels) {
      const double ideal = level.square > 0 ? factor * level.net / level.square : 0;
      const double bet = ramp.bets.emplace_back(level.is_sat_out && ideal < 0.5 ? 0 : std::clamp(ideal, 1.0, spread));
      ramp.win += bet * level.net;
      ramp.square += bet * bet * level.square;
    }
    if (ramp.win <= 0) {
      return std::nullopt;
    }
    factor = ramp.square / ramp.win;
  }
  return ramp;
}

std::string count_name(int count, int least, int most) {
  return fmt::format("{}{}{}{}", count > 0 ? "+" : "", count, count == least ? " or less" : "",
                     count == most ? " or more" : "");
}

class ShoeFindings {
 public:
  ShoeFindings(Report& report, const Blackjack& game, const Tally& tally, double confidence)
      : report_(report),
        game_(game),
        layout_(game.layout()),
        player_(game.rules().player),
        tally_(tally),
        confidence_(confidence) {}

  void add_cut_card_effect() {
    const double fresh = game_.solution().played_worth.net;
    const Metric effect = changed(in_bets(layout_.flat_win), [&](double edge) { return edge - fresh; });
    add("cut_card_effect", effect);
    report_.notes.push_back(fmt::format(
        "The exact return is for a fresh shoe in each round. A cut card{} changes it, so it is not checked: a flat bet "
        "returned {} points {} than that{}.",
        player_.plays_by_count() ? ", with plays by the count," : "",
        show_rough(100 * std::abs(effect.observed.value_or(0))), effect.observed < 0.0 ? "less" : "more",
        effect.interval ? ", give or take " + show_rough(50 * (effect.interval->high - effect.interval->low)) : ""));
  }

  void add_counter_figures() {
    add("counter_edge", in_bets(layout_.edge));
    add("flat_edge", in_bets(layout_.flat_win));
    add("mean_bet", estimate_ratio({}, layout_.bets, tally_, 1, confidence_));
    const Metric win = in_bets(layout_.win);
    add("win_per_100", changed(win, [](double mean) { return 100 * mean; }));
    if (!win.standard_error || *win.standard_error == 0) {
      return;
    }
    // This is the variance that a round adds to a long total. It is known far better than the win, whose interval
    // therefore gives those of the rest.
    const double variance = std::pow(*win.standard_error, 2) * static_cast<double>(tally_.rounds);
    add("std_dev_per_100", {.observed = std::sqrt(100 * variance)});
    const auto add_derived = [&](const char* name, auto figure) {
      Metric metric = changed(win, figure);
      metric.standard_error.reset();
      metric.interval = metric.interval && std::isfinite(metric.interval->high) ? metric.interval : std::nullopt;
      add(name, metric);
    };
    add_derived("score", [&](double mean) { return 1e6 * std::pow(std::max(mean, 0.0), 2) / variance; });
    if (win.observed > 0.0) {
      add_derived("n0", [&](double mean) { return mean > 0 ? variance / (mean * mean) : HUGE_VAL; });
    }
    if (const std::optional<double> bankroll = player_.bankroll) {
      add_derived("risk_of_ruin",
                  [&](double mean) { return rounded(std::exp(-2 * std::max(mean, 0.0) * *bankroll / variance), 8); });
    }
  }

  void add_count_tables() {
    Table table{.key = "true_counts",
                .title = "By true count, with the edge of a bet there",
                .columns = {{"true_count"},
                            {"name", "True count"},
                            {"bet", "Bet", Style::count},
                            {"rounds"},
                            {"frequency", "Frequency", Style::percent},
                            {"frequency_margin", "±", Style::percent},
                            {"edge", "Edge", Style::percent},
                            {"edge_margin", "±", Style::percent}}};
    const auto margin = [](const Metric& metric) {
      return metric.interval ? estimate_cell((metric.interval->high - metric.interval->low) / 2) : Cell();
    };
    const int top = layout_.top_count;
    const auto all_rounds = static_cast<double>(tally_.rounds);
    std::vector<BetLevel> levels(static_cast<std::size_t>(top) + 1);
    for (int count = -top; count <= top; ++count) {
      const TallyLayout::Bin& bin = layout_.bins[layout_.bin_of(count)];
      const Metric frequency = estimate_ratio({}, bin.frequency, tally_, 1, confidence_);
      const Metric edge = in_bets(bin.flat_win);
      BetLevel& level = levels[static_cast<std::size_t>(std::max(count, 0))];
      level.is_sat_out = player_.bet_at(count) == 0;
      if (frequency.observed && edge.observed) {
        table.rows.push_back({std::int64_t{count}, count_name(count, -top, top), std::int64_t{player_.bet_at(count)},
                              count_cell(to_integer(bin.frequency.sum(tally_, CycleSums::tops))), *frequency.observed,
                              edge.interval ? margin(frequency) : Cell(), *edge.observed, margin(edge)});
        level.net += *frequency.observed * *edge.observed;
        level.square += to_integer(tally_.sums[bin.square_sum]).get_d() / std::pow(layout_.parts, 2) / all_rounds;
      }
    }
    report_.tables.push_back(std::move(table));
    add_best_bets(levels);
  }

 private:
  void add_best_bets(const std::vector<BetLevel>& levels) {
    // Bets that are fitted to fewer rounds follow their noise.
    constexpr std::uint64_t least_rounds = 10'000'000;
    if (tally_.rounds < least_rounds) {
      report_.notes.emplace_back("The best bets need a run of 10,000,000 rounds or more.");
      return;
    }
    std::vector<unsigned> bets = player_.bets;
    std::erase(bets, 0U);
    const double spread = player_.spread.value_or(static_cast<double>(std::ranges::max(bets)) / std::ranges::min(bets));
    const std::optional<Ramp> ramp = best_ramp(levels, spread);
    if (!ramp) {
      report_.notes.push_back(
          fmt::format("No bets with a spread of 1 to {} would have won in this run.", show_number(spread)));
      return;
    }
    // A bankroll grows fastest when it equals the bets' variance over their win.
    const double unit = player_.bankroll ? *player_.bankroll * ramp->win / ramp->square : 1;
    Table table{.key = "best_bets",
                .title = fmt::format("The best bets for a spread of 1 to {}{}", show_number(spread),
                                     player_.bankroll ? " and a bankroll of " + show_number(*player_.bankroll) : ""),
                .columns = {{"true_count"}, {"name", "True count"}, {"bet", "Bet", Style::number}}};
    std::size_t last = levels.size() - 1;
    while (last > 1 && ramp->bets[last - 1] == ramp->bets[last]) {
      --last;
    }
    for (int count = 0; count <= static_cast<int>(last); ++count) {
      table.rows.push_back({std::int64_t{count}, count_name(count, 0, static_cast<int>(last)),
                            rounded(unit * ramp->bets[static_cast<std::size_t>(count)], 3)});
    }
    report_.tables.push_back(std::move(table));
    add("best_win_per_100", {.observed = 100 * unit * ramp->win});
    add("best_score", {.observed = 1e6 * ramp->win * ramp->win / ramp->square});
    if (player_.bankroll) {
      report_.notes.emplace_back(
          "The best bets make the bankroll grow fastest. Kept at that size, they have a risk of ruin of 13.5%; at half "
          "of it, 1.8%.");
    }
  }

  [[nodiscard]] Metric in_bets(const CycleSums& sums) const {
    return estimate_ratio({}, sums, tally_, ratio(1, layout_.parts), confidence_);
  }

  // The change must only rise or only fall. The standard error holds if it is linear.
  template <class Change>
  static Metric changed(Metric metric, Change change) {
    if (metric.standard_error) {
      metric.standard_error = change(*metric.standard_error) - change(0);
    }
    if (metric.observed) {
      metric.observed = change(*metric.observed);
    }
    if (metric.interval) {
      const auto [low, high] = std::minmax({change(metric.interval->low), change(metric.interval->high)});
      metric.interval = {low, high};
    }
    return metric;
  }

  void add(const std::string& name, Metric metric) {
    for (const Metric& figure : shoe_figures(game_.rules())) {
      if (figure.name == name && metric.observed) {
        std::tie(metric.name, metric.label, metric.style) = std::tie(figure.name, figure.label, figure.style);
        report_.metrics.push_back(metric);
      }
    }
  }

  Report& report_;
  const Blackjack& game_;
  const TallyLayout& layout_;
  const Player& player_;
  const Tally& tally_;
  double confidence_;
};

}  // namespace

std::vector<Metric> shoe_figures(const Rules& rules) {
  std::vector<Metric> figures{{"cut_card_effect",
                               rules.player.plays_by_count() ? "Cut card and plays by count add" : "The cut card adds",
                               Style::percent}};
  if (rules.player.counts()) {
    figures.insert(figures.end(), {{"counter_edge", "Counter's edge", Style::percent},
                                   {"flat_edge", "Flat bettor's edge", Style::percent},
                                   {"mean_bet", "Mean bet"},
                                   {"win_per_100", "Win in 100 rounds"},
                                   {"std_dev_per_100", "Its standard deviation"},
                                   {"score", "SCORE"},
                                   {"n0", "N0, in rounds"},
                                   {"risk_of_ruin", "Risk of ruin", Style::percent},
                                   {"best_win_per_100", "Win in 100, with the best bets"},
                                   {"best_score", "SCORE, with the best bets"}});
  }
  return figures;
}

void add_shoe_findings(Report& report, const Blackjack& game, const Tally& tally, double confidence) {
  ShoeFindings findings(report, game, tally, confidence);
  findings.add_cut_card_effect();
  if (game.rules().player.counts()) {
    findings.add_counter_figures();
    findings.add_count_tables();
  }
}

}  // namespace longrun::blackjack
