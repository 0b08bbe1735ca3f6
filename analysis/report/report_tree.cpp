#include "analysis/report/report_tree.hpp"

#include <fmt/format.h>

#include <cmath>

#include "analysis/report/table_cells.hpp"
#include "analysis/tables/json_writer.hpp"
#include "longrun/analysis/writers.hpp"

namespace longrun {
namespace {

// Maths libraries differ in their last digits, so what passes through them is rounded for every machine to agree.
constexpr int p_value_digits = 4;
constexpr int estimate_digits = 10;

void put(Json& object, const char* key, const std::optional<double>& value, int digits) {
  if (value) {
    object[key] = rounded(*value, digits);
  }
}

void put(Json& object, const std::string& key, const Cell& cell) {
  std::visit(
      [&]<class Value>(const Value& value) {
        if constexpr (!std::is_same_v<Value, std::monostate>) {
          object[key] = value;
        }
      },
      cell);
}

void put_exact(Json& object, const char* key, const std::optional<Exact>& exact) {
  if (!exact) {
    return;
  }
  const Exact reported = as_reported(*exact);
  object[key] = reported.value;
  if (exact->fraction) {
    object["fraction"] = exact->fraction->get_str();
  } else if (exact->error_bound > 0) {
    object["error_bound"] = reported.error_bound;
  }
}

Json metric_tree(const Metric& metric) {
  Json tree = Json::object();
  if (metric.observed) {
    tree["observed"] = *metric.observed;
  }
  put(tree, "standard_error", metric.standard_error, estimate_digits);
  if (metric.interval) {
    // An end that sits on the observed value must not be rounded past it.
    const auto [low, high] = *metric.interval;
    tree["interval"] = {std::min(rounded(low, estimate_digits), metric.observed.value_or(high)),
                        std::max(rounded(high, estimate_digits), metric.observed.value_or(low))};
  }
  put_exact(tree, "exact", metric.exact);
  return tree;
}

Json outcome_tree(const OutcomeRow& outcome) {
  Json tree = {{"name", outcome.name}};
  for (const auto& [key, amount] : {std::pair("pay", outcome.pay), std::pair("stake", outcome.stake)}) {
    if (amount) {
      const bool whole = amount->get_den() == 1 && amount->get_num().fits_slong_p();
      tree[key] = whole ? Json(amount->get_num().get_si()) : Json(to_double(*amount));
    }
  }
  if (outcome.count) {
    tree["count"] = *outcome.count;
  }
  put_exact(tree, "probability", outcome.probability);
  return tree;
}

Json check_tree(const Check& check) {
  Json tree = {{"name", check.name}, {"method", check.method}};
  put(tree, "statistic", check.statistic, estimate_digits);
  put(tree, "p_value", check.p_value, p_value_digits);
  put(tree, "adjusted_p_value", check.adjusted_p_value, p_value_digits);
  tree["verdict"] = verdict_name(check.verdict);
  if (check.is_required && check.verdict == Verdict::skipped) {
    tree["unanswered"] = true;
  }
  put(tree, "detectable_error", check.detectable_error, p_value_digits);
  if (!check.detail.empty()) {
    tree["detail"] = check.detail;
  }
  return tree;
}

Json table_tree(const Table& table) {
  Json rows = Json::array();
  for (const std::vector<Cell>& cells : table.rows) {
    Json row = Json::object();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      put(row, table.columns.at(i).key, cells[i]);
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

bool holds_json(const Table& table) { return table.columns.size() == 1 && table.columns.front().key == json_row_key; }

void put_fields(Json& tree, const char* key, const Fields& fields) {
  for (const auto& [name, cell] : fields) {
    put(tree[key], name, cell);
  }
}

void put_findings(Json& tree, const Findings& findings) {
  for (const Metric& metric : findings.metrics) {
    // JSON has no number for a figure without a limit.
    if (!metric.exact || !std::isinf(metric.exact->value)) {
      tree["metrics"][metric.name] = metric_tree(metric);
    }
  }
  for (const OutcomeRow& outcome : findings.outcomes) {
    tree["outcomes"].push_back(outcome_tree(outcome));
  }
  for (const Table& table : findings.tables) {
    if (!holds_json(table)) {
      tree[table.key] = table_tree(table);
    }
  }
  for (const Check& check : findings.checks) {
    tree["checks"].push_back(check_tree(check));
  }
  if (findings.verdict) {
    tree["verdict"] = verdict_name(*findings.verdict);
  }
  if (!findings.notes.empty()) {
    tree["notes"] = findings.notes;
  }
}

}  // namespace

Json report_tree(const Report& report) {
  Json tree = {{"schema", "longrun.report/1"}};
  if (!report.game.kind.empty() || !report.game.name.empty()) {
    tree["game"] = {{"name", report.game.name}, {"kind", report.game.kind}, {"digest", report.game.digest}};
  }
  put_fields(tree, "run", report.run);
  put_findings(tree, report);
  for (const Part& part : report.parts) {
    Json branch = {{"name", part.name}};
    put_findings(branch, part);
    tree["parts"].push_back(std::move(branch));
  }
  if (!report.warnings.empty()) {
    tree["warnings"] = report.warnings;
  }
  put_fields(tree, "execution", report.execution);
  return tree;
}

std::string to_json(const Report& report) {
  // Escaping all but ASCII keeps a user's text from driving a terminal.
  std::string text = report_tree(report).dump(2, ' ', true, Json::error_handler_t::replace);
  // Rows that are JSON already go in as they are, since a tree of them would take ten times the memory.
  text.resize(text.rfind('\n'));
  for (const Table& table : report.tables) {
    if (holds_json(table)) {
      text += fmt::format(",\n  \"{}\": [", table.key);
      for (const std::vector<Cell>& row : table.rows) {
        text += (text.back() == '[' ? "\n    " : ",\n    ") + std::get<std::string>(row.front());
      }
      text += "\n  ]";
    }
  }
  text += "\n}\n";
  return text;
}

}  // namespace longrun
