// The audit of a slot of which only the return and the standard deviation are known.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/audit/logs/log_readers.hpp"
#include "analysis/audit/staked_return.hpp"
#include "analysis/report/figures.hpp"
#include "games/audit/auditor.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

// A return has no useful upper tolerance without a ceiling on wins. Few games pay this many deviations.
constexpr double assumed_max_deviations = 1000;
constexpr long max_published_figure = 1'000'000'000;

class PublishedMachine final : public LoggedGroup, public StakeSink {
 public:
  PublishedMachine(const PublishedSlot& slot, std::optional<LoggedAmount> max_stake)
      : slot_(slot),
        return_(max_stake),
        max_win_(slot.max_win ? to_double(*slot.max_win)
                              : std::ceil(to_double(slot.rtp) + (assumed_max_deviations * to_double(slot.std_dev)))) {}

  void add(const StakeRow& row) override {
    return_.add(row);
    // A win at the cap may have been rounded up to a cent.
    const double multiple = static_cast<double>(row.win - logged_cent) / static_cast<double>(row.stake);
    if (multiple > max_win_ && slot_.max_win) {
      first_line_over_ = first_line_over_.value_or(row.line);
    } else if (multiple > max_win_) {
      max_win_ = std::ceil(multiple);
    }
  }

  [[nodiscard]] std::uint64_t rounds() const override { return return_.rounds(); }
  [[nodiscard]] std::size_t check_count() const override { return 1; }

  [[nodiscard]] Findings assess(const CheckTerms& terms) const override {
    const Measure rtp{.name = "rtp",
                      .label = "Return",
                      .style = Style::percent,
                      .mean = slot_.rtp,
                      .variance = Fraction(slot_.std_dev * slot_.std_dev)};
    Findings findings;
    return_.assess(rtp, /*rules_out_half=*/false, terms, findings, max_win_);
    // A published figure was not worked out from the rules.
    findings.metrics.front().exact.reset();
    if (!findings.checks.front().p_value) {
      findings.notes.push_back("Nothing is checked: " + findings.checks.front().detail + ".");
    } else if (!slot_.max_win) {
      findings.notes.push_back(fmt::format("The tolerance assumes that no round wins over {} times its stake; give {}.",
                                           show_number(max_win_), option_words("max_win")));
    }
    if (first_line_over_) {
      findings.checks.push_back(
          {.name = "pays",
           .method = "exact comparison",
           .verdict = Verdict::fail,
           .detail = fmt::format("the win on line {} is above {}", *first_line_over_, option_words("max_win"))});
    }
    return findings;
  }

 private:
  const PublishedSlot& slot_;
  StakedReturn return_;
  double max_win_;
  std::optional<std::uint64_t> first_line_over_;
};

class PublishedAuditor final : public Auditor {
 public:
  explicit PublishedAuditor(const PublishedSlot& slot) : slot_(slot) {}

  [[nodiscard]] ReadLog read(const AuditRequest& request) const override {
    LogRequest reading = request.log;
    reading.expected_return = to_double(slot_.rtp);
    reading.expected_std_dev = to_double(slot_.std_dev);
    ReadLog log;
    log.summary = read_stake_log(reading, log.sinks<StakeSink, PublishedMachine>(slot_, request.max_stake));
    log.summary.notes.push_back(fmt::format("The log is held to a published return of {} and standard deviation of {}.",
                                            show_percent(reading.expected_return),
                                            show_number(reading.expected_std_dev)));
    return log;
  }

 private:
  const PublishedSlot& slot_;
};

void check_published(const PublishedSlot& slot) {
  const Fraction least(1, 1000);
  if (slot.rtp < least || slot.rtp > 2) {
    throw InputError(option_words("rtp") + " must be from 0.1% to 200%; write it as 96% or 0.96");
  }
  if (slot.std_dev < least || slot.std_dev > max_published_figure) {
    throw InputError(option_words("std_dev") + " must be from 0.001 to 1e9; give that of one round, in stakes");
  }
  // Of all games with a given return and ceiling, the one that pays all or nothing varies most.
  const Fraction least_max_win = slot.rtp + (slot.std_dev * slot.std_dev / slot.rtp);
  if (slot.max_win && (*slot.max_win < least_max_win || *slot.max_win > max_published_figure)) {
    throw InputError(fmt::format("with this return and deviation, {} must be from {} to 1e9; give it in stakes",
                                 option_words("max_win"), show_number(to_double(least_max_win))));
  }
}

}  // namespace

Report audit_published_slot(const PublishedSlot& slot, const std::string& path, const AuditOptions& options) {
  check_published(slot);
  if (!options.bet.empty()) {
    throw InputError("published figures are those of one bet; leave out " + option_words("bet"));
  }
  Report report = audit_with(PublishedAuditor(slot), path, options);
  report.game = {.name = "Published slot", .kind = "slot"};
  report.run.emplace_back("published_rtp", to_double(slot.rtp));
  report.run.emplace_back("published_std_dev", to_double(slot.std_dev));
  if (slot.max_win) {
    report.run.emplace_back("published_max_win", to_double(*slot.max_win));
  }
  return report;
}

}  // namespace longrun
