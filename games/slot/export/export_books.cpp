#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/support/atomic_file.hpp"
#include "engine/support/option_range.hpp"
#include "games/slot/export/book_writer.hpp"
#include "games/slot/export/upload_checks.hpp"
#include "games/slot/slot_rules.hpp"
#include "longrun/games/export.hpp"

namespace longrun::slot {
namespace {

constexpr double steps_simulated_for_return = 2e8;
constexpr double steps_simulated_for_chances = 2e7;
/// A thousandth of a point.
constexpr double largest_miss_of_return = 1e-5;

/// A figure of the game, which the table should have too.
struct Goal {
  /// It has the name that reports use.
  Metric metric;
  Figure figure;

  [[nodiscard]] std::optional<double> value() const { return metric.exact ? metric.exact->value : metric.observed; }
};

// The return is last, so that it is met even if another cannot be.
std::vector<Goal> goals_of(const SlotGame& game) {
  std::vector<Goal> goals;
  for (const std::size_t place : game.machine().reachable_features(game.bet())) {
    const std::string& name = game.machine().features[place].name;
    if (!game.bet().bought || game.bet().bought->feature != place) {
      goals.push_back({.metric = {.name = "feature_frequency:" + name, .label = "Feature " + in_quotes(name)},
                       .figure = {.kind = Figure::Kind::features, .features = std::uint64_t{1} << place}});
    }
  }
  if (goals.size() > 1 && !game.bet().bought) {
    goals.push_back({.metric = {.name = "feature_frequency", .label = "Any feature"},
                     .figure = {.kind = Figure::Kind::features, .features = UINT64_MAX}});
  }
  goals.push_back(
      {.metric = {.name = "hit_frequency", .label = "Hit frequency"}, .figure = {.kind = Figure::Kind::hit}});
  goals.push_back({.metric = {.name = "rtp", .label = "Return"}});
  return goals;
}

class Exporter {
 public:
  Exporter(const Ruleset& rules, const ExportRequest& request, Report& report)
      : rules_(rules), request_(request), report_(report) {}

  void write(const std::filesystem::path& folder) {
    std::vector<std::string> modes;
    for (const Bet& bet : game_of(rules_)->machine().bets) {
      const SlotGame& game = *game_of(rules_, bet.name);
      const double cost = static_cast<double>(bet.cost) / static_cast<double>(game.machine().bet);
      BookWriter writer(game, request_, folder);
      writer.write_books();
      std::vector<Goal> goals = goals_of(game);
      const std::uint64_t simulated = find_figures(goals, bet, writer);
      std::vector<Figure> figures;
      for (const Goal& goal : goals) {
        figures.push_back(goal.figure);
        if (const std::optional<double> value = goal.value()) {
          figures.back().target = *value * (goal.figure.kind == Figure::Kind::payout ? 100 * cost : 1);
        }
      }
      TableFigures table = writer.write_table(figures);
      table.values.back() /= 100 * cost;
      compare(bet, goals, table);
      modes_.rows.push_back({bet.name, cost, static_cast<std::int64_t>(request_.books),
                             static_cast<std::int64_t>(writer.rounds_searched()), static_cast<std::int64_t>(simulated),
                             static_cast<double>(table.largest_payout) / 100, writer.books_name(),
                             writer.table_name()});
      // The format wants a decimal point in every cost.
      modes.push_back(fmt::format(R"(    {{"name": "{}", "cost": {}, "events": "{}", "weights": "{}"}})", bet.name,
                                  cost == std::floor(cost) ? fmt::format("{:.1f}", cost) : fmt::format("{}", cost),
                                  writer.books_name(), writer.table_name()));
    }
    replace_file(folder / "index.json", fmt::format("{{\n  \"modes\": [\n{}\n  ]\n}}\n", fmt::join(modes, ",\n")));
    report_.tables = {modes_, figures_};
  }

 private:
  // It tries the cheapest way first, and returns how many rounds it had to simulate.
  std::uint64_t find_figures(std::vector<Goal>& goals, const Bet& bet, const BookWriter& writer) const {
    const auto completes = [&](const Report& known) {
      if (request_.stop.stop_requested()) {
        throw ExportStopped();
      }
      for (Goal& goal : goals) {
        if (const Metric* found = find_metric(known, goal.metric.name); found != nullptr && !goal.metric.exact) {
          goal.metric.exact = found->exact;
          goal.metric.observed = found->observed;
          goal.metric.interval = found->interval;
        }
      }
      return std::ranges::all_of(goals, [](const Goal& goal) { return goal.value().has_value(); });
    };
    Experiment experiment = rules_.experiment(bet.name, request_.stop);
    experiment.claims.clear();
    if (completes(exact_report(experiment)) || completes(rules_.exact({.bet = bet.name,
                                                                       .threads = request_.threads,
                                                                       .stop = request_.stop,
                                                                       .on_progress = request_.on_progress}))) {
      return 0;
    }
    // Chances settle far sooner than the return does.
    const double steps = goals.back().value() ? steps_simulated_for_chances : steps_simulated_for_return;
    const auto usual = std::max(writer.rounds_searched(), static_cast<std::uint64_t>(steps / writer.mean_steps()));
    RunPlan plan{.rounds = request_.rounds.value_or(usual),
                 .seed = request_.seed,
                 .threads = request_.threads,
                 .stop = request_.stop};
    if (request_.on_progress) {
      plan.on_progress = [&](std::uint64_t done) { request_.on_progress(done, plan.rounds); };
    }
    completes(simulate(experiment, plan));
    return plan.rounds;
  }

  void compare(const Bet& bet, const std::vector<Goal>& goals, const TableFigures& table) {
    for (std::size_t place = goals.size(); place-- > 0;) {
      const Metric& metric = goals[place].metric;
      const double value = table.values[place];
      const double wanted = goals[place].value().value_or(value);
      if (place + 1 == goals.size() && std::abs(value - wanted) > largest_miss_of_return) {
        throw InputError(fmt::format("the books of the bet {} lack the rare wins that its return needs; give more {}",
                                     in_quotes(bet.name), option_words("books")));
      }
      // An estimate gives way to an exact figure that counts the same rounds, and more books would not change that.
      const bool has_interval = !metric.exact && metric.interval;
      const double leeway = has_interval ? metric.interval->high - metric.interval->low : 0;
      if (std::abs(value - wanted) > std::max(1e-3 * wanted, leeway)) {
        report_.warnings.push_back(
            fmt::format("in the bet {}, the table misses the game's {}, as too few of the rounds searched tell it "
                        "apart; give more {}",
                        in_quotes(bet.name), metric.name, option_words("books")));
      }
      const bool has_odds = goals[place].figure.kind == Figure::Kind::features && value > 0;
      figures_.rows.push_back({bet.name, metric.name, metric.label, value, goals[place].value() ? Cell(wanted) : Cell(),
                               metric.exact ? "exact" : "simulated", has_interval ? Cell(metric.interval->low) : Cell(),
                               has_interval ? Cell(metric.interval->high) : Cell(), has_odds ? Cell(1 / value) : Cell(),
                               static_cast<std::int64_t>(table.books[place])});
    }
    if (!goals.back().metric.exact) {
      report_.notes.push_back(
          fmt::format("The bet {} has no exact return, so its table has a simulated one. More {} narrow the 95% "
                      "interval around it.",
                      in_quotes(bet.name), option_words("rounds")));
    }
  }

  const Ruleset& rules_;
  const ExportRequest& request_;
  Report& report_;
  Table modes_{.key = "modes",
               .title = "Bets",
               .columns = {{"bet", "Bet"},
                           {"cost", "Cost", Style::number},
                           {"books", "Books", Style::count},
                           {"rounds_searched", "Rounds searched", Style::count},
                           {"rounds_simulated", "Rounds simulated", Style::count},
                           {"largest_win", "Largest win, in base bets", Style::number},
                           {"events"},
                           {"weights"}}};
  Table figures_{.key = "table_figures",
                 .title = "The tables beside the game",
                 .columns = {{"bet", "Bet"},
                             {"metric"},
                             {"figure", "Figure"},
                             {"table", "Table", Style::percent},
                             {"game", "Game", Style::percent},
                             {"source", "Source"},
                             {"low", "From", Style::percent},
                             {"high", "To", Style::percent},
                             {"table_odds", "Table's odds", Style::odds},
                             {"books", "Books with it", Style::count}}};
};

}  // namespace
}  // namespace longrun::slot

longrun::Report longrun::export_books(const Ruleset& rules, const ExportRequest& request) {
  if (rules.source.info.kind != "slot") {
    throw InputError("only a slot can be exported; for another game's rounds, use rounds with " +
                     option_words("events"));
  }
  check_range("books", request.books, ExportRequest::least_books, ExportRequest::most_books);
  check_range("rounds", request.rounds, 1, max_rounds);
  check_range("threads", request.threads, 0, max_threads);
  for (const slot::Bet& bet : slot::game_of(rules)->machine().bets) {
    slot::check_uploadable(*slot::game_of(rules, bet.name));
  }
  Report report;
  report.title = "Export";
  report.game = rules.source.info;
  report.warnings = rules.source.warnings;
  bool is_complete = true;
  try {
    slot::Exporter exporter(rules, request, report);
    create_folder(request.to, [&](const std::filesystem::path& draft) { exporter.write(draft); });
  } catch (const slot::ExportStopped&) {
    is_complete = false;
    report.notes = {"Nothing was written, as the export was stopped."};
  }
  report.run = {{"seed", std::to_string(request.seed)},
                {"streams", std::int64_t{stream_format}},
                {"folder", request.to.string()},
                {"complete", is_complete}};
  return report;
}
