#include "games/slot/report/slot_audit.hpp"

#include <algorithm>

#include "games/audit/stake_audit.hpp"
#include "games/slot/exact/payable_wins.hpp"
#include "games/slot/report/amount_sample.hpp"
#include "games/slot/report/slot_model.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot {
namespace {

class StakedMachine final : public StakedGame {
 public:
  StakedMachine(const std::shared_ptr<const SlotGame>& slot, const Model& model, const std::vector<Exact>& buckets,
                std::optional<PayableWins> payable)
      : cost_(slot->bet().cost),
        max_win_(slot->machine().max_win),
        win_buckets_(slot->machine().bet),
        payable_(std::move(payable)) {
    game = slot;
    if (!slot->is_classic()) {
      win_sizes = slot->layout().win.sizes;
    }
    rtp = model.measures.front();
    if (const std::optional<double> credits = useful_cap(slot->machine())) {
      cap = *credits / static_cast<double>(cost_);
    }
    hit_frequency = *std::ranges::find(model.measures, "hit_frequency", &Measure::name);
    for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
      outcomes.push_back({.name = bucket_name(bucket),
                          .probability = buckets.empty() ? std::nullopt : std::optional(buckets[bucket])});
    }
    outcome_noun = "size of win";
    can_lose = !payable_ || payable_->contains(0);
    knows_pays = payable_.has_value();
  }

  [[nodiscard]] Paid read(const StakeRow& row) const override {
    const std::uint64_t nearest = nearest_credits(row.win, row.stake);
    const std::optional<std::uint64_t> credits = credits_of(row, nearest);
    return {.outcome = win_buckets_.of(credits.value_or(nearest)), .is_payable = credits.has_value()};
  }

 private:
  [[nodiscard]] std::uint64_t nearest_credits(LoggedAmount win, LoggedAmount stake) const {
    return static_cast<std::uint64_t>(
        std::clamp<LoggedAmount>(((2 * win * cost_) + stake) / (2 * stake), 0, max_round_win + 1));
  }

  // This is the payable win that a row shows. Where a credit is not worth whole cents, the log may have rounded to a
  // cent.
  [[nodiscard]] std::optional<std::uint64_t> credits_of(const StakeRow& row, std::uint64_t nearest) const {
    constexpr std::uint64_t max_candidates = 1000;
    if (!payable_) {
      // A win at the cap may have been rounded up to a cent.
      const bool is_over_cap = nearest > max_win_ && (row.win - logged_cent) * cost_ >= max_win_ * row.stake;
      return is_over_cap ? std::nullopt : std::optional(std::min(nearest, max_win_));
    }
    if (nearest * row.stake == row.win * cost_ && payable_->contains(nearest)) {
      return nearest;
    }
    const LoggedAmount slack = row.stake % (logged_cent * cost_) == 0 ? 0 : logged_cent - 1;
    for (std::uint64_t distance = 0; distance < max_candidates; ++distance) {
      bool is_within_slack = false;
      for (const std::uint64_t credits : {nearest - std::min(distance, nearest), nearest + distance}) {
        const LoggedAmount error = (credits * row.stake) - (row.win * cost_);
        if (std::max(error, -error) <= slack * cost_) {
          is_within_slack = true;
          if (payable_->contains(credits)) {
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

  // A row's stake buys one round, which costs this many credits.
  Credits cost_;
  Credits max_win_;
  WinBuckets win_buckets_;
  std::optional<PayableWins> payable_;
};

std::shared_ptr<const StakedGame> staked_classic(const SlotGame& game) {
  const Solution solution(game);
  return std::make_shared<StakedMachine>(std::make_shared<SlotGame>(game), make_slot_model(solution),
                                         solution.round ? solution.round->buckets : std::vector<Exact>(),
                                         solution.round ? std::make_optional<PayableWins>(solution) : std::nullopt);
}

std::shared_ptr<const StakedGame> staked_bet(const Experiment& experiment) {
  std::vector<Exact> buckets;
  for (const Outcome& bucket : experiment.model.outcomes) {
    if (bucket.probability) {
      buckets.push_back(*bucket.probability);
    }
  }
  return std::make_shared<StakedMachine>(std::dynamic_pointer_cast<const SlotGame>(experiment.game), experiment.model,
                                         buckets, std::nullopt);
}

class MachineAuditor final : public Auditor {
 public:
  using FactsOf = std::function<std::shared_ptr<const StakedGame>(const std::string& bet)>;

  explicit MachineAuditor(FactsOf facts_of) : facts_of_(std::move(facts_of)) {}

  [[nodiscard]] ReadLog read(const AuditRequest& request) const override {
    const std::shared_ptr<const StakedGame> game = facts_of_(request.bet);
    LogRows rows(request.log, true);
    return read_stakes_of(game, rows, request);
  }

 private:
  FactsOf facts_of_;
};

}  // namespace

std::shared_ptr<const Auditor> make_auditor(const SlotGame& game) {
  return std::make_shared<MachineAuditor>([facts = staked_classic(game)](const std::string& bet) {
    if (!bet.empty()) {
      throw InputError("this slot has no choice of bets; leave out " + option_words("bet"));
    }
    return facts;
  });
}

std::shared_ptr<const Auditor> make_auditor(std::function<Experiment(const std::string& bet)> solve) {
  return std::make_shared<MachineAuditor>(
      [solve = std::move(solve)](const std::string& bet) { return staked_bet(solve(bet)); });
}

}  // namespace longrun::slot
