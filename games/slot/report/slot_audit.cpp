#include "games/slot/report/slot_audit.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/audit/logs/stake_log.hpp"
#include "analysis/audit/staked_return.hpp"
#include "analysis/audit/unpayable_wins.hpp"
#include "analysis/stats/goodness_of_fit.hpp"
#include "analysis/stats/measures.hpp"
#include "analysis/stats/tilted_tail.hpp"
#include "games/slot/exact/payable_wins.hpp"
#include "games/slot/report/amount_sample.hpp"
#include "games/slot/report/slot_model.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot {
namespace {

constexpr unsigned logged_size_bits = 3;
constexpr std::size_t max_masses_for_many_groups = 5000;

struct MachineFacts {
  MachineFacts(const SlotGame& game, Model solved)
      : cost(game.bet().cost),
        max_win(game.machine().max_win),
        cap(useful_cap(game.machine())),
        win_buckets(game.machine().bet),
        model(std::move(solved)),
        coarse_rtp(model.measures.front()),
        wins(add_amount(shape, "win", logged_size_bits)) {
    if (std::vector<PointMass>& masses = coarse_rtp.distribution.point_masses;
        masses.size() > max_masses_for_many_groups) {
      std::ranges::sort(masses, {}, &PointMass::value);
      masses = coarsened(masses);
    }
  }

  [[nodiscard]] bool has_distribution() const { return !model.measures.front().distribution.point_masses.empty(); }

  // A row's stake buys one round, which costs this many credits.
  Credits cost;
  Credits max_win;
  std::optional<double> cap;
  WinBuckets win_buckets;
  Model model;
  // Each of many groups gets this distribution, whose few values stand for the many of a game with free spins.
  Measure coarse_rtp;
  std::vector<Exact> buckets;
  std::optional<PayableWins> payable;
  // A group tallies its wins here if the distribution is not known.
  TallyShape shape;
  TalliedAmount wins;
};

std::shared_ptr<const MachineFacts> classic_facts(const Solution& solution) {
  auto facts = std::make_shared<MachineFacts>(solution.game, make_slot_model(solution));
  if (solution.round) {
    facts->buckets = solution.round->buckets;
    facts->payable.emplace(solution);
  }
  return facts;
}

std::shared_ptr<const MachineFacts> bet_facts(const Experiment& experiment) {
  auto facts = std::make_shared<MachineFacts>(dynamic_cast<const SlotGame&>(*experiment.game), experiment.model);
  for (const Outcome& bucket : experiment.model.outcomes) {
    if (bucket.probability) {
      facts->buckets.push_back(*bucket.probability);
    }
  }
  return facts;
}

class LoggedMachine final : public LoggedGroup, public StakeSink {
 public:
  LoggedMachine(const std::shared_ptr<const MachineFacts>& facts, std::optional<LoggedAmount> max_stake)
      : owned_facts_(facts),
        facts_(*facts),
        return_(max_stake),
        can_lose_(!facts_.payable || facts_.payable->contains(0)),
        wins_(facts_.has_distribution() ? Tally() : facts_.shape.empty_tally()) {}

  void add(const StakeRow& row) override {
    return_.add(row);
    if (row.rounds > 1) {
      return;
    }
    // Most rounds win nothing, and need none of the wide divisions.
    if (row.win == 0 && can_lose_) {
      ++bucket_counts_[0];
      return;
    }
    const std::uint64_t nearest = nearest_credits(row.win, row.stake);
    const std::optional<std::uint64_t> credits = credits_of(row, nearest);
    ++bucket_counts_[facts_.win_buckets.of(credits.value_or(nearest))];
    if (!facts_.has_distribution()) {
      facts_.wins.add(wins_, credits.value_or(nearest));
    }
    if (!credits) {
      unpayable_.add(row.line);
    }
  }

  [[nodiscard]] std::uint64_t rounds() const override { return return_.rounds(); }
  [[nodiscard]] std::size_t check_count() const override { return return_.has_totals() ? 1 : 3; }

  [[nodiscard]] Findings assess(const CheckTerms& terms) const override {
    const double level = terms.level;
    const double confidence = terms.confidence;
    Findings findings;
    return_.assess_game(terms.is_one_of_many ? facts_.coarse_rtp : facts_.model.measures.front(), terms, findings);
    if (return_.has_totals()) {
      return findings;
    }
    if (!facts_.has_distribution()) {
      assess_by_round(findings, level, confidence);
    }
    const Measure& hits = *std::ranges::find(facts_.model.measures, "hit_frequency", &Measure::name);
    const Sample sample{.rounds = rounds(), .sum = to_integer(rounds() - bucket_counts_[0])};
    findings.metrics.push_back(estimate_mean(hits, sample, confidence));
    findings.checks.push_back(check_mean(hits, sample, level));
    add_distribution(findings, terms);
    findings.checks.push_back(check_payable());
    return findings;
  }

 private:
  // Without a distribution, the rounds' own returns are the sample. With one stake their mean is the log's return. A
  // log does not show which features have come up, so only a cap can be a ceiling.
  void assess_by_round(Findings& findings, double level, double confidence) const {
    const Measure& rtp = facts_.model.measures.front();
    const Ceiling ceiling{.value = facts_.cap.value_or(HUGE_VAL), .is_assumed = !facts_.cap};
    const Sample sample = AmountTotals(facts_.wins, wins_).sample(rounds(), ratio(1, facts_.cost), ceiling);
    findings.checks.front() = check_mean(rtp, sample, level);
    Metric by_round = estimate_mean(rtp, sample, confidence);
    if (Metric& by_money = findings.metrics.front(); !return_.has_one_stake()) {
      by_round.name = "rtp_by_round";
      by_round.label = "Return, each round alike";
      findings.metrics.insert(findings.metrics.begin() + 1, by_round);
    } else {
      by_money.standard_error = by_round.standard_error;
      by_money.interval = by_round.interval;
    }
    if (!facts_.cap) {
      findings.notes.emplace_back("With no exact distribution and no max_win, the return has no interval.");
    }
  }

  [[nodiscard]] std::uint64_t nearest_credits(LoggedAmount win, LoggedAmount stake) const {
    return static_cast<std::uint64_t>(
        std::clamp<LoggedAmount>(((2 * win * facts_.cost) + stake) / (2 * stake), 0, max_round_win + 1));
  }

  // This is the payable win that a row shows. Where a credit is not worth whole cents, the log may have rounded to a
  // cent.
  [[nodiscard]] std::optional<std::uint64_t> credits_of(const StakeRow& row, std::uint64_t nearest) const {
    constexpr std::uint64_t max_candidates = 1000;
    if (!facts_.payable) {
      // A win at the cap may have been rounded up to a cent.
      const bool is_over_cap =
          nearest > facts_.max_win && (row.win - logged_cent) * facts_.cost >= facts_.max_win * row.stake;
      return is_over_cap ? std::nullopt : std::optional(std::min(nearest, facts_.max_win));
    }
    if (nearest * row.stake == row.win * facts_.cost && facts_.payable->contains(nearest)) {
      return nearest;
    }
    const LoggedAmount slack = row.stake % (logged_cent * facts_.cost) == 0 ? 0 : logged_cent - 1;
    for (std::uint64_t distance = 0; distance < max_candidates; ++distance) {
      bool is_within_slack = false;
      for (const std::uint64_t credits : {nearest - std::min(distance, nearest), nearest + distance}) {
        const LoggedAmount error = (credits * row.stake) - (row.win * facts_.cost);
        if (std::max(error, -error) <= slack * facts_.cost) {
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

  void add_distribution(Findings& findings, const CheckTerms& terms) const {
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
            : check_fit("outcomes", pool_rare_cells(cells), terms.level, "size of win",
                        terms.is_one_of_many ? 20 : 100));
  }

  [[nodiscard]] Check check_payable() const {
    if (!facts_.payable && !unpayable_.any()) {
      return {.name = "pays", .method = "none", .detail = "the game's exact distribution is not known"};
    }
    return unpayable_.check();
  }

  std::shared_ptr<const MachineFacts> owned_facts_;
  const MachineFacts& facts_;
  StakedReturn return_;
  bool can_lose_;
  Tally wins_;
  std::array<std::uint64_t, bucket_count> bucket_counts_{};
  UnpayableWins unpayable_;
};

class MachineAuditor final : public Auditor {
 public:
  using FactsOf = std::function<std::shared_ptr<const MachineFacts>(const std::string& bet)>;

  explicit MachineAuditor(FactsOf facts_of) : facts_of_(std::move(facts_of)) {}

  [[nodiscard]] ReadLog read(const AuditRequest& request) const override {
    const std::shared_ptr<const MachineFacts> facts = facts_of_(request.bet);
    ReadLog log;
    log.summary = read_stake_log(expecting(request.log, facts->model.measures.front()),
                                 log.sinks<StakeSink, LoggedMachine>(facts, request.max_stake));
    return log;
  }

 private:
  FactsOf facts_of_;
};

}  // namespace

std::shared_ptr<const Auditor> make_auditor(const SlotGame& game) {
  return std::make_shared<MachineAuditor>([facts = classic_facts(Solution(game))](const std::string& bet) {
    if (!bet.empty()) {
      throw InputError("this slot has no choice of bets; leave out " + option_words("bet"));
    }
    return facts;
  });
}

std::shared_ptr<const Auditor> make_auditor(std::function<Experiment(const std::string& bet)> solve) {
  return std::make_shared<MachineAuditor>(
      [solve = std::move(solve)](const std::string& bet) { return bet_facts(solve(bet)); });
}

}  // namespace longrun::slot
