#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "engine/support/text.hpp"
#include "games/script/game/script_solver.hpp"

namespace longrun::script {
namespace {

// People are shown a longer table's closest calls alone.
constexpr std::size_t max_strategy_rows_shown = 120;
constexpr std::size_t closest_choices_shown = 40;

// This is one wrong option of all the choices that are named alike and have one best option.
struct StrategyRow {
  std::string situation;
  std::string best;
  std::string other;
  double least_cost = HUGE_VAL;
  double most_cost = 0;
};

// The order is that of the draws, whatever threads recorded them.
void find_choices(const Plan& plan, const PathGraph& graph, PathGraph::Target target, std::vector<bool>& is_seen,
                  std::vector<PathGraph::Target>& found) {
  if (target >= PathGraph::leaf_bit || is_seen[target] || std::isnan(plan.policy.value_of(target))) {
    return;
  }
  is_seen[target] = true;
  if (graph.nodes[target].choice != PathGraph::none) {
    found.push_back(target);
  }
  for (const PathGraph::Target child : graph.children_of(graph.nodes[target])) {
    find_choices(plan, graph, child, is_seen, found);
  }
}

std::vector<StrategyRow> strategy_rows(const Plan& plan, const PathGraph& graph) {
  std::vector<bool> is_seen(graph.nodes.size());
  std::vector<PathGraph::Target> nodes;
  std::ranges::for_each(graph.roots, [&](PathGraph::Target root) { find_choices(plan, graph, root, is_seen, nodes); });
  const auto choice_at = [&](PathGraph::Target node) -> const Choice& {
    return graph.choices[graph.nodes[node].choice];
  };
  std::map<std::string, std::set<std::string>> best_options;
  for (const PathGraph::Target node : nodes) {
    best_options[choice_at(node).situation].insert(choice_at(node).options[plan.policy.options[node]]);
  }
  std::vector<StrategyRow> rows;
  std::map<std::tuple<std::string, std::string, std::string>, std::size_t> places;
  for (const PathGraph::Target node : nodes) {
    const auto& [options, rule, name, detail] = choice_at(node);
    std::string situation = name.empty() ? "Any" : name;
    situation += best_options[name].size() > 1 && !detail.empty() ? "; " + detail : "";
    const std::string& best = options[plan.policy.options[node]];
    for (std::size_t option = 0; option < options.size(); ++option) {
      if (option == plan.policy.options[node]) {
        continue;
      }
      const auto [place, is_new] = places.try_emplace({situation, best, options[option]}, rows.size());
      StrategyRow& row =
          is_new ? rows.emplace_back(StrategyRow{situation, best, options[option]}) : rows[place->second];
      const double loss =
          plan.policy.value_of(node) - plan.policy.value_of(graph.children_of(graph.nodes[node])[option]);
      const double cost = std::isnan(loss) ? HUGE_VAL : std::abs(std::round(loss * 1e10) / 1e10);
      row.least_cost = std::min(row.least_cost, cost);
      row.most_cost = std::max(row.most_cost, cost);
    }
  }
  return rows;
}

Table strategy_table(std::string key, std::string title, std::span<const StrategyRow> rows) {
  Table table{.key = std::move(key),
              .title = std::move(title),
              .columns = {{"situation", "Situation"},
                          {"best", "Best choice"},
                          {"other", "Other choice"},
                          {"cost", "Costs, in bets", Style::number},
                          {"max_cost", "Up to", Style::number}}};
  for (const auto& [situation, best, other, least, most] : rows) {
    table.rows.push_back({situation, best, std::isinf(least) ? other + ", which may never end" : other,
                          std::isinf(least) ? Cell() : Cell(least),
                          most > least && !std::isinf(most) ? Cell(most) : Cell()});
  }
  return table;
}

}  // namespace

void add_strategy(Report& report, const Plan& plan) {
  std::vector<StrategyRow> rows = plan.graph ? strategy_rows(plan, *plan.graph) : std::vector<StrategyRow>();
  if (rows.empty()) {
    return;
  }
  const bool is_long = rows.size() > max_strategy_rows_shown;
  report.tables.push_back(strategy_table("strategy", is_long ? "" : "Best play", rows));
  if (is_long) {
    report.notes.push_back(
        fmt::format("JSON and CSV have all {} rows of the best play. To shorten it, name each choice's 'situation'.",
                    with_commas(rows.size())));
    std::ranges::stable_sort(rows, {}, &StrategyRow::least_cost);
    report.tables.push_back(
        strategy_table("closest_choices", "The closest choices", std::span(rows).first(closest_choices_shown)));
  }
}

}  // namespace longrun::script
