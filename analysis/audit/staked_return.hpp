#pragma once

#include <array>
#include <map>

#include "analysis/audit/logs/log_reading.hpp"
#include "analysis/audit/pay_sample.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun {

/// How one group of a log is to be assessed.
struct CheckTerms {
  /// Each p-value will be judged at about this level.
  double level = 0;
  double confidence = 0;
  /// With many groups, speed counts for more than the last digits of a tolerance.
  bool is_one_of_many = false;
};

/// The request, set to test its choice of columns against this return.
LogRequest expecting(LogRequest request, const Measure& rtp);

struct ReturnTest;

/// The money won over the money staked in a log, and how far a game's distribution lets that stray.
class StakedReturn {
 public:
  /// `max_stake` is the most that any one round is said to have staked.
  explicit StakedReturn(std::optional<LoggedAmount> max_stake) : max_stake_(max_stake) {}
  StakedReturn(const StakedReturn&) = delete;
  StakedReturn& operator=(const StakedReturn&) = delete;
  ~StakedReturn() = default;

  void add(const StakeRow& row);

  [[nodiscard]] std::uint64_t rounds() const { return rounds_; }
  [[nodiscard]] double won() const { return static_cast<double>(won_) / static_cast<double>(logged_unit); }
  /// It says whether some row is a total over several rounds.
  [[nodiscard]] bool has_totals() const { return has_totals_; }
  /// It says whether all the rounds are known to have had one stake.
  [[nodiscard]] bool has_one_stake() const { return !has_totals_ && staked_ == largest_single_ * rounds_; }

  /// It says whether enough is known of the stakes for the return to be checked.
  [[nodiscard]] bool has_known_stakes() const { return rounds_ > 0 && (!has_totals_ || max_stake_); }

  /// Starts the findings with the metrics `rtp`, `total_staked` and `total_won`, the check `rtp`, and the table
  /// `tolerance`. A measure with a variance and no distribution is checked by a bound, if no round can return over
  /// `max_win`. `rules_out_half` says that some win of the log is not half of any that the game pays.
  void assess(const Measure& rtp, bool rules_out_half, const CheckTerms& terms, Findings& findings,
              std::optional<double> max_win = std::nullopt) const;
  /// The same for a measure with no distribution. `logged` has the log's own rounds, unless they are totals.
  void assess_by_simulation(const Measure& rtp, const SimulatedPays& simulated, const PaySample& logged,
                            const CheckTerms& terms, Findings& findings) const;

 private:
  struct StakeClass {
    std::uint64_t rounds = 0;
    double square_sum = 0;
  };
  struct RecentStake {
    LoggedAmount stake = 0;
    double square = 0;
    StakeClass* stake_class = nullptr;
  };

  static constexpr unsigned recent_bits = 6;

  [[nodiscard]] LoggedAmount top_stake() const { return has_totals_ ? max_stake_.value_or(1) : largest_single_; }
  [[nodiscard]] std::uint64_t fewest_rounds() const;
  [[nodiscard]] double square_sum() const;
  [[nodiscard]] Distribution mixed_distribution(const Distribution& pays, double mean) const;
  /// Gives the findings their metrics, and a check that is skipped.
  void start_findings(const Measure& rtp, Findings& findings) const;
  [[nodiscard]] ReturnTest test_against(const Exact& mean, double variance) const;
  void check_rounds(const Distribution& pays, double mean, ReturnTest test, const CheckTerms& terms,
                    Findings& findings) const;
  /// Tests the log as it would be with each win multiplied by `win_factor`.
  void check_simulated_rounds(const SimulatedPays& simulated, const PaySample& logged, double win_factor,
                              const CheckTerms& terms, Findings& findings) const;
  void check_simulated_totals(const SimulatedPays& simulated, const CheckTerms& terms, Findings& findings) const;

  std::optional<LoggedAmount> max_stake_;
  std::uint64_t rounds_ = 0;
  LoggedAmount staked_ = 0;
  LoggedAmount won_ = 0;
  LoggedAmount largest_single_ = 0;
  bool has_totals_ = false;
  // Stakes within 2% of each other are counted together, which bounds the memory.
  std::map<int, StakeClass> classes_;
  // A log has few stakes, and finding a stake's class takes a logarithm and a search.
  std::array<RecentStake, 1U << recent_bits> recent_{};
};

}  // namespace longrun
