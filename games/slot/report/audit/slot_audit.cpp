#include "games/slot/report/audit/slot_audit.hpp"

#include <algorithm>

#include "games/audit/stake_audit.hpp"
#include "games/slot/exact/payable_wins.hpp"
#include "games/slot/report/run/amount_sample.hpp"
#include "games/slot/report/run/bet_model.hpp"

namespace longrun::slot {
namespace {

class StakedMachine final : public StakedGame {
 public:
  StakedMachine(const std::shared_ptr<const SlotGame>& slot, const BetFigures& figures)
      : cost_(slot->bet().cost), max_win_(slot->machine().max_win), win_buckets_(slot->machine().bet) {
    // A logged jackpot has grown past its seed.
    if (figures.win_sizes && slot->machine().jackpots.empty()) {
      payable_.emplace(*figures.win_sizes, figures.largest_round, max_win_);
    }
    const Model model = make_bet_model(*slot, figures);
    game = slot;
    if (slot->tallies_parts()) {
      win_sizes = slot->layout().win.sizes;
    }
    rtp = model.measures.front();
    if (const std::optional<double> credits = useful_cap(slot->machine())) {
      cap = *credits / static_cast<double>(cost_);
    }
    hit_frequency = *std::ranges::find(model.measures, "hit_frequency", &Measure::name);
    for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
      outcomes.push_back(
          {.name = bucket_name(bucket),
           .probability = figures.buckets.empty() ? std::nullopt : std::optional(figures.buckets[bucket])});
    }
    outcome_noun = "size of win";
    can_lose = !payable_ || payable_->contains(0);
    // Features that mix can add up to almost any amount, and then a halved win does not stand out.
    knows_pays = payable_ && (slot->counts_hits_in_cycle() || figures.win_sizes.value().starts.empty());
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

class MachineAuditor final : public Auditor {
 public:
  using Solve = std::function<SolvedGame(const std::string& bet)>;

  explicit MachineAuditor(Solve solve) : solve_(std::move(solve)) {}

  [[nodiscard]] ReadLog read(const AuditRequest& request) const override {
    const auto [game, figures] = solve_(request.bet);
    LogRows rows(request.log, true);
    return read_stakes_of(std::make_shared<StakedMachine>(game, figures), rows, request);
  }

 private:
  Solve solve_;
};

}  // namespace

std::shared_ptr<const Auditor> make_auditor(std::function<SolvedGame(const std::string& bet)> solve) {
  return std::make_shared<MachineAuditor>(std::move(solve));
}

}  // namespace longrun::slot
