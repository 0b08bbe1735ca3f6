#include "games/audit/auditor.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/audit/sequence/sequence_checks.hpp"
#include "analysis/audit/sequence/table_fits.hpp"
#include "analysis/report/glossary.hpp"
#include "analysis/report/table_cells.hpp"
#include "analysis/stats/run_fields.hpp"
#include "analysis/stats/verdicts.hpp"
#include "engine/support/lists.hpp"
#include "engine/support/text.hpp"
#include "engine/support/worker_pool.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/runner.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr std::size_t max_groups_in_full = 2;
constexpr std::size_t max_groups_on_fine_grid = 20;

std::optional<LoggedAmount> logged_option(const std::optional<Fraction>& value, const char* name, long most,
                                          const char* examples) {
  if (!value) {
    return std::nullopt;
  }
  const Fraction amount = *value * static_cast<long>(logged_unit);
  if (amount <= 0 || amount.get_den() != 1 || *value > most) {
    throw InputError(option_words(name) + " must be above 0 and at most " +
                     with_commas(static_cast<std::uint64_t>(most)) +
                     ", with at most six decimals; give an amount such as " + examples);
  }
  return amount.get_num().get_si();
}

AuditRequest request_of(const std::string& path, const AuditOptions& options) {
  const std::string& mark = options.decimal_mark;
  if (!mark.empty() && mark != "." && mark != ",") {
    throw InputError(option_words("decimal_mark") + " cannot be " + in_quotes(mark) + "; give . or ,");
  }
  if (options.each_column && !options.by.empty()) {
    throw InputError(option_words("each_column") + " and " + option_words("by") + " both split the log; keep one");
  }
  return {.log = {.path = path,
                  .columns = options.columns,
                  .by = options.by,
                  .skip_invalid = options.skip_invalid,
                  .each_column = options.each_column,
                  .read_as = options.read_as,
                  .stake_column = options.stake_column,
                  .win_column = options.win_column,
                  .rounds_column = options.rounds_column,
                  .running_totals = options.running_totals,
                  .win_unit = logged_option(options.win_unit, "win_unit", 1'000'000, "0.01"),
                  .decimal_mark = mark.empty() ? '\0' : mark.front(),
                  .encoding = options.encoding,
                  .text = options.text,
                  .stop = options.stop},
          .bet = options.bet,
          .max_stake = logged_option(options.max_stake, "max_stake", 9'000'000'000'000, "5 or 2.50"),
          .alpha = options.alpha,
          .confidence = options.confidence};
}

// A fault that the groups share can be too slight to show in any one, so all their outcomes get the same checks
// together, which are summed up as one. One group can also be a copy of another.
class WholeLog final : public LoggedGroup {
 public:
  explicit WholeLog(const ReadLog& log) : outcomes_(log.groups.front().second) {
    for (const auto& [name, group] : std::span(log.groups).subspan(1)) {
      names_.push_back(name);
      groups_.push_back(group);
    }
  }

  // The groups count the rounds.
  [[nodiscard]] std::uint64_t rounds() const override { return 0; }
  [[nodiscard]] std::size_t check_count() const override { return 2; }

  [[nodiscard]] Findings assess(const CheckTerms& terms) const override {
    const auto copies_of = [&](std::size_t group) { return groups_[group]->sequence()->copies(); };
    return {.checks = {asking("whole_log", "Taken as one sequence, do the rows of all groups pass the same checks?",
                              check_together(terms)),
                       asking("shared_stretches", "Is each group free of long stretches that another has too?",
                              Copies::check_between(names_, copies_of, terms.level))}};
  }

 private:
  [[nodiscard]] Check check_together(const CheckTerms& terms) const {
    const std::size_t looks = outcomes_->check_count();
    CheckTerms each = terms;
    each.level /= static_cast<double>(looks);
    std::vector<Check> checks = outcomes_->assess(each).checks;
    std::erase_if(checks, [](const Check& check) { return !check.p_value; });
    const std::size_t made = checks.size();
    checks.resize(looks);
    const Check worst =
        most_extreme(looks, terms.level, [&](std::size_t look, double /*share*/) { return checks[look]; });
    Check whole{.method = worst.method, .statistic = worst.statistic, .p_value = worst.p_value, .detail = worst.detail};
    if (worst.p_value > terms.level) {
      whole.detail = fmt::format("none of {} fails", counted(made, "check"));
    } else if (worst.p_value) {
      whole.detail = fmt::format("{}: {}", label_of(worst), worst.detail);
    }
    return whole;
  }

  std::shared_ptr<const LoggedGroup> outcomes_;
  std::vector<std::string> names_;
  std::vector<std::shared_ptr<const LoggedGroup>> groups_;
};

// It returns how many groups there are, besides the whole log.
std::size_t set_whole_log_apart(ReadLog& log) {
  auto& groups = log.groups;
  if (groups.size() < 2 || !groups.front().first.empty()) {
    return groups.size();
  }
  if (groups.size() == 2) {
    groups.erase(groups.begin());
    return 1;
  }
  groups.front().second = std::make_shared<WholeLog>(log);
  return groups.size() - 1;
}

// Holm's method judges a check at a laxer level than `terms` has once others have failed or were skipped. One that
// fails only at that level is worded again, so that no check fails inside its own tolerance.
void reword_failures(const ReadLog& log, CheckTerms terms, double alpha, std::vector<Findings>& groups) {
  const double first_level = terms.level;
  double checks_left = 1;
  for (const Findings& findings : groups) {
    checks_left += static_cast<double>(std::ranges::count_if(
        findings.checks, [](const Check& check) { return check.p_value && check.verdict == Verdict::pass; }));
  }
  terms.level = alpha / checks_left;
  const auto needs_words = [&](const Check& check) {
    return check.verdict == Verdict::fail && check.p_value > first_level;
  };
  for (std::size_t group = 0; group < groups.size(); ++group) {
    std::vector<Check>& checks = groups[group].checks;
    if (std::ranges::none_of(checks, needs_words)) {
      continue;
    }
    Findings again = log.groups[group].second->assess(terms);
    for (std::size_t i = 0; i < checks.size(); ++i) {
      if (again.checks[i].p_value && checks[i].p_value) {
        checks[i].detail = again.checks[i].detail;
        checks[i].detectable_error = again.checks[i].detectable_error;
      }
    }
    groups[group].tables = std::move(again.tables);
  }
}

std::vector<Findings> judge_groups(const ReadLog& log, const AuditRequest& request, bool has_many) {
  const std::size_t checks = summed(log.groups, [](const auto& group) { return group.second->check_count(); });
  const CheckTerms terms{.level = request.alpha / static_cast<double>(checks),
                         .confidence = request.confidence,
                         .is_one_of_many = has_many};
  std::vector<Findings> groups(log.groups.size());
  for_each_task(terms.is_one_of_many ? 0 : 1, groups.size(),
                [&](std::size_t group) { groups[group] = log.groups[group].second->assess(terms); });
  std::vector<Findings*> family = mapped(groups, [](Findings& findings) { return &findings; });
  judge(family, request.alpha);
  reword_failures(log, terms, request.alpha, groups);
  return groups;
}

// The report gives these once, and the rows of its summary then leave them out.
std::vector<std::string> shared_notes(std::span<const Findings> groups) {
  std::vector<std::string> shared = groups.front().notes;
  for (const Findings& findings : groups) {
    std::erase_if(shared, [&](const std::string& note) { return std::ranges::count(findings.notes, note) == 0; });
  }
  return shared;
}

}  // namespace

Report audit_with(const Auditor& auditor, const std::string& path, const AuditOptions& options) {
  const AuditRequest request = request_of(path, options);
  check_levels(request.alpha, request.confidence);
  ReadLog log = auditor.read(request);
  const std::size_t groups = set_whole_log_apart(log);
  std::vector<Findings> judged = judge_groups(log, request, groups > max_groups_on_fine_grid);
  Report report;
  report.title = "Audit";
  const std::vector<std::string> notes =
      groups > max_groups_in_full ? shared_notes(std::span(judged).last(groups)) : std::vector<std::string>();
  report.parts.reserve(judged.size());
  std::string counted_label = field_as<std::string>(log.summary.fields, "counted").value_or("round") + "s";
  counted_label.front() = static_cast<char>(std::toupper(counted_label.front()));
  std::uint64_t rounds = 0;
  for (std::size_t place = 0; place < judged.size(); ++place) {
    const auto& [name, group] = log.groups[place];
    Findings& findings = judged[place];
    rounds += group->rounds();
    if (name.empty()) {
      static_cast<Findings&>(report) = std::move(findings);
      continue;
    }
    // A row of the summary has room for the rounds and one more metric.
    for (std::size_t i = 1; i < findings.metrics.size() && groups > max_groups_in_full; ++i) {
      findings.metrics[i].label.clear();
    }
    findings.metrics.insert(findings.metrics.begin(), {.name = "rounds",
                                                       .label = counted_label,
                                                       .style = Style::count,
                                                       .observed = static_cast<double>(group->rounds())});
    report.parts.push_back({std::move(findings), name});
  }
  if (rounds == 0) {
    throw InputError(request.log.path + ": there are no outcomes in this log; check the file and " +
                     option_words("game"));
  }
  report.parts_heading = groups > max_groups_in_full ? "Group" : "";
  report.run = {{"rounds", static_cast<std::int64_t>(rounds)},
                {"alpha", request.alpha},
                {"confidence", request.confidence},
                {"complete", true}};
  if (!request.bet.empty()) {
    report.run.emplace_back("bet", request.bet);
  }
  report.run.insert(report.run.end(), log.summary.fields.begin(), log.summary.fields.end());
  report.notes.insert(report.notes.end(), notes.begin(), notes.end());
  report.notes.insert(report.notes.end(), log.summary.notes.begin(), log.summary.notes.end());
  report.tables.insert(report.tables.end(), log.summary.tables.begin(), log.summary.tables.end());
  report.execution = {{"version", version()}};
  judge(report, request.alpha);
  return report;
}

Report audit_log(const Ruleset& rules, const std::string& path, const AuditOptions& options) {
  AuditOptions with_bet = options;
  if (const std::vector<std::string> bets = rules.bets(); !bets.empty() && options.bet.empty()) {
    with_bet.bet = bets.front();
  }
  Report report = audit_with(*rules.auditor(), path, with_bet);
  report.game = rules.source.info;
  report.warnings = rules.source.warnings;
  return report;
}

void refuse_if_carrying(const Game& game) {
  if (game.carries()) {
    throw InputError(
        "this game carries a state from round to round, so its log cannot be audited: the tests need rounds that are "
        "independent of each other");
  }
}

bool has_stake_options(const AuditRequest& request) {
  const LogRequest& log = request.log;
  return request.max_stake || log.running_totals || log.win_unit ||
         !(log.stake_column + log.win_column + log.rounds_column).empty();
}

void refuse_stake_options(const AuditRequest& request) {
  if (has_stake_options(request)) {
    throw InputError("a log of outcomes has no stakes, wins or counts of rounds; choose its column with " +
                     option_words("column"));
  }
}

}  // namespace longrun
