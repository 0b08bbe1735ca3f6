#include "games/slot/report/slot_audit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/audit/logs/stake_log.hpp"
#include "analysis/audit/staked_return.hpp"
#include "analysis/stats/goodness_of_fit.hpp"
#include "analysis/stats/measures.hpp"
#include "engine/support/text.hpp"
#include "games/slot/exact/payable_wins.hpp"
#include "games/slot/report/slot_model.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot {
namespace {

constexpr double machine_check_count = 3;
constexpr LoggedAmount cent = logged_unit / 100;
constexpr std::size_t max_lines_named = 5;

struct MachineFacts {
  explicit MachineFacts(const Solution& solution) : bet(solution.machine.bet), model(make_slot_model(solution)) {
    if (solution.round) {
      buckets = solution.round->buckets;
      payable.emplace(solution);
    }
  }

  std::uint64_t bet;
  Model model;
  std::vector<Exact> buckets;
  std::optional<PayableWins> payable;
};

class LoggedMachine final : public LoggedGroup, public StakeSink {
 public:
  LoggedMachine(const MachineFacts& facts, std::optional<LoggedAmount> largest_stake)
      : facts_(facts), return_(largest_stake) {}

  void add(const StakeRow& row) override {
    return_.add(row);
    if (row.rounds > 1) {
      return;
    }
    const std::optional<std::uint64_t> credits = credits_of(row);
    ++bucket_counts_[bucket_of(credits.value_or(nearest_credits(row.win, row.stake)), facts_.bet)];
    if (!credits && ++unpayable_count_ <= max_lines_named) {
      unpayable_lines_.push_back(row.line);
    }
  }

  [[nodiscard]] std::uint64_t rounds() const override { return return_.rounds(); }

  [[nodiscard]] Findings assess(double alpha, double confidence) const override {
    const double level = alpha / machine_check_count;
    Findings findings;
    return_.assess(facts_.model.measures.front(), level, confidence, findings);
    if (return_.has_totals()) {
      findings.notes.emplace_back("Totals do not show single wins, so only the return is checked.");
      return findings;
    }
    const Measure& hits = *std::ranges::find(facts_.model.measures, "hit_frequency", &Measure::name);
    const Sample sample{.rounds = rounds(), .sum = to_integer(rounds() - bucket_counts_[0])};
    findings.metrics.push_back(estimate_mean(hits, sample, confidence));
    findings.checks.push_back(check_mean(hits, sample, level));
    add_distribution(findings, level);
    findings.checks.push_back(check_payable());
    return findings;
  }

 private:
  [[nodiscard]] std::uint64_t nearest_credits(LoggedAmount win, LoggedAmount stake) const {
    return static_cast<std::uint64_t>(
        std::clamp<LoggedAmount>(((2 * win * facts_.bet) + stake) / (2 * stake), 0, max_round_win + 1));
  }

  // The payable win that a row shows. Where a credit is not worth whole cents, the log may have rounded to a cent.
  [[nodiscard]] std::optional<std::uint64_t> credits_of(const StakeRow& row) const {
    constexpr std::uint64_t max_candidates = 1000;
    const LoggedAmount slack = row.stake % (cent * facts_.bet) == 0 ? 0 : cent - 1;
    const std::uint64_t nearest = nearest_credits(row.win, row.stake);
    if (!facts_.payable) {
      return nearest;
    }
    for (std::uint64_t distance = 0; distance < max_candidates; ++distance) {
      bool is_within_slack = false;
      for (const std::uint64_t credits : {nearest - std::min(distance, nearest), nearest + distance}) {
        const LoggedAmount error = (credits * row.stake) - (row.win * facts_.bet);
        if (std::max(error, -error) <= slack * facts_.bet) {
          is_within_slack = true;
          if (facts_.payable->contains(credits)) {
            return credits;
          }
        }
      }
      if (!is_within_slack) {
        return std::nullopt;
      }
    }
    // Credits this small cannot be told apart in cents.
    return nearest;
  }

  void add_distribution(Findings& findings, double level) const {
    std::vector<FitCell> cells;
    for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
      OutcomeRow& row =
          findings.outcomes.emplace_back(OutcomeRow{.name = bucket_name(bucket), .count = bucket_counts_[bucket]});
      if (!facts_.buckets.empty()) {
        const Exact& chance = facts_.buckets[bucket];
        row.probability = chance;
        cells.push_back(
            {.name = row.name, .count = bucket_counts_[bucket], .probability = chance.value + chance.error_bound});
      }
    }
    findings.checks.push_back(
        cells.empty()
            ? Check{.name = "outcomes", .method = "none", .detail = "the game's exact distribution is not known"}
            : check_fit("outcomes", pool_rare_cells(cells), level, "size of win"));
  }

  [[nodiscard]] Check check_payable() const {
    if (!facts_.payable) {
      return {.name = "pays", .method = "none", .detail = "the game's exact distribution is not known"};
    }
    if (unpayable_count_ == 0) {
      return {.name = "pays",
              .method = "exact comparison",
              .verdict = Verdict::pass,
              .detail = "no win is one that the game cannot pay"};
    }
    return {.name = "pays",
            .method = "exact comparison",
            .statistic = static_cast<double>(unpayable_count_),
            .verdict = Verdict::fail,
            .detail = fmt::format("{} that the game cannot pay, on line {}{}", counted(unpayable_count_, "win"),
                                  fmt::join(unpayable_lines_, ", "), unpayable_count_ > max_lines_named ? "..." : "")};
  }

  const MachineFacts& facts_;
  StakedReturn return_;
  std::array<std::uint64_t, bucket_count> bucket_counts_{};
  std::uint64_t unpayable_count_ = 0;
  std::vector<std::uint64_t> unpayable_lines_;
};

class MachineAuditor final : public Auditor {
 public:
  explicit MachineAuditor(const SlotGame& game) : facts_(Solution(game)) {}

  [[nodiscard]] ReadLog read(const AuditRequest& request) const override {
    if (!request.bet.empty()) {
      throw InputError("this slot has no choice of bets; leave out " + option_words("bet"));
    }
    ReadLog log;
    log.summary = read_stake_log(request.log, log.sinks<StakeSink, LoggedMachine>(facts_, request.largest_stake));
    return log;
  }

 private:
  MachineFacts facts_;
};

}  // namespace

std::shared_ptr<const Auditor> make_auditor(const SlotGame& game) { return std::make_shared<MachineAuditor>(game); }

}  // namespace longrun::slot
