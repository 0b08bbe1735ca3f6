// The coverage of every interval of a session, with the exact solver and without it.

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "games/run/session_setup.hpp"
#include "games/session/session_findings.hpp"
#include "games/session/session_tally.hpp"
#include "tests/support/catch.hpp"

namespace longrun {
namespace {

struct SessionCoverage {
  unsigned given = 0;
  unsigned covering = 0;

  void add(double low, double high, double truth) {
    const double rounding = 1e-9 * std::max(1.0, std::abs(truth));
    ++given;
    covering += low - rounding <= truth && truth <= high + rounding ? 1 : 0;
  }
};

std::optional<double> number_of_cell(const std::vector<Cell>& row, std::size_t column) {
  if (column < row.size() && std::holds_alternative<std::int64_t>(row[column])) {
    return static_cast<double>(std::get<std::int64_t>(row[column]));
  }
  return column < row.size() && std::holds_alternative<double>(row[column])
             ? std::optional(std::get<double>(row[column]))
             : std::nullopt;
}

// It measures the last strategy of a request.
class CoverageMeter {
 public:
  explicit CoverageMeter(const SessionRequest& request)
      : job_(session_of(checked_sessions(request))), kernel_(job_.make_kernel(best_isa())) {
    for (const Strategy& strategy : job_.strategies()) {
      solved_.push_back(solve_session(job_.table(), strategy, job_.terms(), default_max_states, {}));
      REQUIRE(solved_.back().is_solved());
    }
  }

  /// The drawdown has no exact value, so one must be given.
  std::map<std::string, SessionCoverage> measure(std::uint64_t sessions, unsigned runs, double drawdown) {
    std::map<std::string, SessionCoverage> coverage;
    for (unsigned seed = 1; seed <= runs; ++seed) {
      const Tally tally = play(seed, sessions);
      const Findings solved = findings_of(tally, true);
      const Findings simulated = findings_of(tally, false);
      for (std::size_t i = 0; i < solved.metrics.size(); ++i) {
        const std::optional<Exact> truth =
            solved.metrics[i].name == "drawdown" ? Exact::numeric(drawdown) : solved.metrics[i].exact;
        for (const auto& [metric, how] :
             {std::pair{solved.metrics[i], "solved"}, {simulated.metrics[i], "simulated"}}) {
          if (truth && metric.interval) {
            coverage[metric.name + ", " + how].add(metric.interval->low, metric.interval->high, truth->value);
          }
        }
      }
      add_rows(coverage["percentiles"], solved.tables.at(0), 4);
      add_rows(coverage["still_playing"], solved.tables.at(1), 2);
    }
    return coverage;
  }

  double observed_drawdown(std::uint64_t sessions) {
    return find_metric(findings_of(play(0, sessions), false), "drawdown")->observed.value_or(-1);
  }

 private:
  static void add_rows(SessionCoverage& coverage, const Table& table, std::size_t low_column) {
    for (const std::vector<Cell>& row : table.rows) {
      const auto low = number_of_cell(row, low_column);
      const auto high = number_of_cell(row, low_column + 1);
      if (const auto exact = number_of_cell(row, low_column + 2); low && high && exact) {
        coverage.add(*low, *high, *exact);
      }
    }
  }

  Tally play(std::uint64_t seed, std::uint64_t sessions) {
    Tally tally = job_.empty_tally();
    kernel_->play({.seed = seed}, sessions, tally);
    tally.rounds = sessions;
    return tally;
  }

  Findings findings_of(const Tally& tally, bool is_solved) const {
    Report report;
    for (std::size_t i = 0; i < solved_.size(); ++i) {
      report.parts.push_back(
          {session_findings(session_tally::slice(tally, i), is_solved ? solved_[i] : SessionDistribution(),
                            job_.table(), job_.terms(), {}),
           ""});
    }
    compare_strategies(report, job_, tally, CheckOptions().confidence);
    return report.parts.back();
  }

  SessionJob job_;
  std::unique_ptr<Kernel> kernel_;
  std::vector<SessionDistribution> solved_;
};

SessionRequest coverage_request(const std::string& game, const std::vector<std::string>& strategies,
                                SessionRequest terms) {
  terms.game = GameDefinition::load(game);
  for (const std::string& name : strategies) {
    terms.strategies.push_back(StrategyScript::load(name));
  }
  return terms;
}

// The martingale's drawdown is 2^k - 1 after k losses in a row.
double martingale_drawdown(int steps) {
  double drawdown = 0;
  for (int losses = 1; losses <= steps; ++losses) {
    drawdown += std::pow(20.0 / 38, losses) * std::pow(2, losses - 1);
  }
  return drawdown;
}

// A share of 95% is more than three deviations above this.
void check_session_coverage(const std::map<std::string, SessionCoverage>& coverage) {
  for (const auto& [name, counts] : coverage) {
    CAPTURE(name, counts.given);
    CHECK(counts.covering >= (0.95 * counts.given) - (3.5 * std::sqrt(0.95 * 0.05 * counts.given)));
  }
}

TEST_CASE("a martingale's intervals cover although its ruin is never seen", "[session]") {
  CoverageMeter meter(coverage_request("roulette", {"martingale"}, {.bankroll = 1'048'575, .goal = 1'048'576}));
  const auto coverage = meter.measure(1000, 20, martingale_drawdown(20));
  CHECK(coverage.at("final_bankroll, simulated").given == 20);
  CHECK(coverage.at("total_wagered, solved").given == 20);
  check_session_coverage(coverage);
}

TEST_CASE("the coverage of the intervals of many kinds of session", "[.session-coverage]") {
  const auto [game, strategies, terms] = GENERATE(table<std::string, std::vector<std::string>, SessionRequest>({
      {"roulette", {"martingale"}, {.bankroll = 1'048'575, .goal = 1'048'576}},
      {"roulette", {"flat", "martingale"}, {.bankroll = 1023, .goal = 1024, .max_rounds = 12}},
      {"roulette", {"flat", "paroli"}, {.bet = "dozen:1", .bankroll = 20, .max_rounds = 10}},
      {"roulette", {"flat"}, {.bet = "straight:17", .bankroll = 3, .goal = 100}},
      {"craps", {"flat", "pass-odds"}, {.unit = 10, .bankroll = 100, .goal = 150, .max_shooters = 2}},
      {"slot", {"flat", "martingale"}, {.bankroll = 20, .max_rounds = 8}},
      {"slot", {"flat"}, {.bankroll = 2}},
  }));
  CoverageMeter meter(coverage_request(game, strategies, terms));
  const double drawdown = terms.bankroll == 1'048'575 ? martingale_drawdown(20) : meter.observed_drawdown(1'000'000);
  for (const std::uint64_t sessions : {100U, 3000U}) {
    const auto coverage = meter.measure(sessions, 200, drawdown);
    for (const auto& [name, counts] : coverage) {
      fmt::print("{} {} {}, {} sessions, {}: {} of {}\n", game, terms.bankroll.value_or(0), strategies.back(), sessions,
                 name, counts.covering, counts.given);
    }
    check_session_coverage(coverage);
  }
}

}  // namespace
}  // namespace longrun
