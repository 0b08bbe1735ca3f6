#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/stats/run_fields.hpp"
#include "analysis/stats/verdicts.hpp"
#include "engine/support/text.hpp"
#include "games/session/machine_table.hpp"
#include "games/session/session_findings.hpp"
#include "games/session/session_job.hpp"
#include "games/session/session_tally.hpp"
#include "games/table/money.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

// Ways in which the sessions may not be what was meant.
void warn_of_surprises(Report& report, const SessionJob& job, const Strategy& strategy, const Findings& findings) {
  const BettingTable& table = job.table();
  const SessionTerms& terms = job.terms();
  const std::string name = printable(strategy.name);
  if (terms.bet != 0 && !strategy.uses_main_bet) {
    report.warnings.push_back(fmt::format("{} chooses its own bets, so {} does not apply to it", name,
                                          option_words("bet", table.bet_names()[terms.bet])));
  }
  if (find_metric(findings, "total_wagered")->observed == 0.0 &&
      find_metric(findings, "ruin_probability")->observed == 0.0) {
    report.warnings.push_back(fmt::format("{} had no bet settled in any session{}", name,
                                          strategy.uses_main_bet && !table.room(Layout(), terms.bet)
                                              ? "; odds need a strategy that also makes the bet under them"
                                              : ""));
  }
  if (const auto bet = as_machine(table) != nullptr ? std::nullopt : find_rounded_pay(table, strategy, terms)) {
    report.warnings.push_back(
        fmt::format("at the stakes of {}, the table rounds what {} pays down to a chip, which adds to the house edge; "
                    "choose a {} that is paid in full",
                    name, table.bet_names()[*bet], option_words("unit")));
  }
}

void describe_machine(Report& report, const MachineTable& machine, const SessionTerms& terms) {
  const std::vector<std::string>& warnings = machine.experiment().warnings;
  report.warnings.insert(report.warnings.begin(), warnings.begin(), warnings.end());
  if (const Money parts = machine.money_parts(); machine.reserve() > 0) {
    report.notes.push_back(
        fmt::format("A round is played only if the bankroll covers {} times its bet, which it may have to stake. A "
                    "player who has less counts as ruined.",
                    show_money(machine.stake_cost(), parts)));
    const auto qualify_ruin = [&](Findings& findings) {
      for (Metric& metric : findings.metrics) {
        if (metric.name == "ruin_probability") {
          metric.label =
              fmt::format("Ruin (cannot cover {} times the next bet)", show_money(machine.stake_cost(), parts));
        } else if (metric.label.starts_with("Broke")) {
          metric.label = fmt::format("Broke (cannot cover {} times any bet)", show_money(machine.stake_cost(), parts));
        }
      }
    };
    qualify_ruin(report);
    std::ranges::for_each(report.parts, qualify_ruin);
  } else if (machine.stake_cost() != parts) {
    report.notes.push_back(fmt::format("This bet costs {} times the stake, so a round at one unit costs {}.",
                                       show_money(machine.stake_cost(), parts), show_money(terms.unit, parts)));
  }
  if (machine.has_short_plays()) {
    report.notes.emplace_back(
        "A player who cannot cover an extra stake makes the best choice that the bankroll allows.");
  }
}

}  // namespace

Fields session_fields(const SessionJob& job) {
  const SessionTerms& terms = job.terms();
  const BettingTable& table = job.table();
  std::vector<std::string> names;
  std::vector<std::string> digests;
  for (const Strategy& strategy : job.strategies()) {
    names.push_back(strategy.name);
    digests.push_back(strategy.digest);
  }
  const MachineTable* machine = as_machine(table);
  const bool names_bet = machine != nullptr ? !machine->experiment().bet.empty()
                                            : std::ranges::any_of(job.strategies(), &Strategy::uses_main_bet);
  const auto count = [](std::optional<std::uint64_t> limit) {
    return limit ? Cell(static_cast<std::int64_t>(*limit)) : Cell();
  };
  const Money parts = table.money_parts();
  return {{"strategy", fmt::format("{}", fmt::join(names, ", "))},
          {"strategy_digest", fmt::format("{}", fmt::join(digests, ", "))},
          {"bet", names_bet ? Cell(table.bet_names()[terms.bet]) : Cell()},
          {"unit", terms.unit / table.stake_cost()},
          {"round_cost", table.stake_cost() != parts ? money_cell(terms.unit, parts) : Cell()},
          {"bankroll", money_cell(terms.bankroll, parts)},
          {"goal", terms.goal ? money_cell(*terms.goal, parts) : Cell()},
          {"max_rounds", count(terms.max_rounds)},
          {"max_shooters", count(terms.max_shooters)}};
}

Report analyse(const SessionJob& job, const RunPlan& plan, const RunResult& result, const CheckOptions& options,
               std::uint64_t max_states) {
  check_levels(options.alpha, options.confidence);
  Report report;
  report.title = "Sessions";
  const std::vector<Strategy>& strategies = job.strategies();
  for (std::size_t i = 0; i < strategies.size(); ++i) {
    const Tally tally = session_tally::slice(result.total, i);
    const SessionDistribution distribution =
        solve_session(job.table(), strategies[i], job.terms(), max_states, plan.stop);
    Findings findings = session_findings(
        tally, distribution, job.table(), job.terms(),
        {.alpha = options.alpha / static_cast<double>(strategies.size()), .confidence = options.confidence});
    if (strategies.size() == 1) {
      static_cast<Findings&>(report) = std::move(findings);
    } else {
      report.parts.push_back({std::move(findings), strategies[i].name});
    }
  }
  for (std::size_t i = 0; i < strategies.size(); ++i) {
    warn_of_surprises(report, job, strategies[i],
                      strategies.size() == 1 ? static_cast<const Findings&>(report) : report.parts[i]);
  }
  if (strategies.size() > 1) {
    compare_strategies(report, job, result.total, options.confidence);
  }
  if (const MachineTable* machine = as_machine(job.table())) {
    describe_machine(report, *machine, job.terms());
  }
  report.game = job.game();
  report.run = session_fields(job);
  record_run(report, "sessions", plan, result, options);
  judge(report, options.alpha);
  return report;
}

}  // namespace longrun
