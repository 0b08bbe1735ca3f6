#include "games/audit/auditor.hpp"

#include "analysis/stats/run_fields.hpp"
#include "analysis/stats/verdicts.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"
#include "longrun/games/audit.hpp"

namespace longrun {
namespace {

constexpr std::size_t max_groups_in_full = 2;

LoggedAmount logged_stake(const Fraction& stake) {
  const Fraction amount = stake * static_cast<long>(logged_unit);
  if (amount <= 0 || amount.get_den() != 1 || !amount.get_num().fits_slong_p()) {
    throw InputError(option_words("max_stake") +
                     " must be above 0, with at most six decimals; give an amount such as 5 or 2.50");
  }
  return amount.get_num().get_si();
}

AuditRequest request_of(const std::string& path, const AuditOptions& options) {
  const std::string& mark = options.decimal_mark;
  if (!mark.empty() && mark != "." && mark != ",") {
    throw InputError(option_words("decimal_mark") + " cannot be " + in_quotes(mark) + "; give . or ,");
  }
  return {.log = {.path = path,
                  .columns = options.columns,
                  .by = options.by,
                  .skip_invalid = options.skip_invalid,
                  .stake_column = options.stake_column,
                  .win_column = options.win_column,
                  .rounds_column = options.rounds_column,
                  .decimal_mark = mark.empty() ? '\0' : mark.front(),
                  .encoding = options.encoding},
          .bet = options.bet,
          .largest_stake = options.max_stake ? std::optional(logged_stake(*options.max_stake)) : std::nullopt,
          .alpha = options.alpha,
          .confidence = options.confidence};
}

}  // namespace

Report audit_log(const Ruleset& rules, const std::string& path, const AuditOptions& options) {
  const AuditRequest request = request_of(path, options);
  check_levels(request.alpha, request.confidence);
  const std::shared_ptr<const Auditor> auditor = rules.auditor();
  const ReadLog log = auditor->read(request);
  Report report;
  std::uint64_t rounds = 0;
  for (const auto& [name, group] : log.groups) {
    rounds += group->rounds();
    Findings findings = group->assess(request.alpha / static_cast<double>(log.groups.size()), request.confidence);
    if (request.log.by.empty()) {
      static_cast<Findings&>(report) = std::move(findings);
      continue;
    }
    // A row of the summary has room for the rounds and one more metric.
    for (std::size_t i = 1; i < findings.metrics.size() && log.groups.size() > max_groups_in_full; ++i) {
      findings.metrics[i].label.clear();
    }
    findings.metrics.insert(
        findings.metrics.begin(),
        {.name = "rounds", .label = "Rounds", .style = Style::count, .observed = static_cast<double>(group->rounds())});
    report.parts.push_back({std::move(findings), name});
  }
  if (rounds == 0) {
    throw InputError(request.log.path + ": there are no outcomes in this log; check the file and " +
                     option_words("game"));
  }
  report.parts_heading = log.groups.size() > max_groups_in_full ? "Group" : "";
  report.game = rules.source.info;
  report.warnings = rules.source.warnings;
  report.run = {{"rounds", static_cast<std::int64_t>(rounds)},
                {"alpha", request.alpha},
                {"confidence", request.confidence},
                {"complete", true}};
  if (const std::vector<std::string> bets = rules.bets(); !bets.empty()) {
    report.run.emplace_back("bet", request.bet.empty() ? bets.front() : request.bet);
  }
  report.run.insert(report.run.end(), log.summary.fields.begin(), log.summary.fields.end());
  report.notes.insert(report.notes.end(), log.summary.notes.begin(), log.summary.notes.end());
  report.tables.insert(report.tables.end(), log.summary.tables.begin(), log.summary.tables.end());
  report.execution = {{"version", version()}};
  judge(report, request.alpha);
  return report;
}

void refuse_stake_options(const AuditRequest& request) {
  const LogRequest& log = request.log;
  if (request.largest_stake || !(log.stake_column + log.win_column + log.rounds_column).empty()) {
    throw InputError("stakes, wins and counts of rounds are read from a slot's log only; choose the column with " +
                     option_words("column"));
  }
}

}  // namespace longrun
