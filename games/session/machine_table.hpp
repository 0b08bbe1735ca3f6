#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <numeric>
#include <span>
#include <stdexcept>

#include "games/session/ending.hpp"
#include "games/table/betting_table.hpp"
#include "longrun/analysis/simulation.hpp"
#include "longrun/games/ruleset.hpp"

namespace longrun {

inline constexpr Money max_machine_win = 2 * session_money_limit;

/// What a round can pay on a stake of 1.
struct PayDistribution {
  struct Pay {
    Money amount = 0;
    double weight = 0;
    /// The part of the amount that was set aside for extra stakes and never staked.
    Money unstaked = 0;
  };

  /// They rise, and there are none if they are not known. A game with short plays has those of each play in turn.
  std::vector<Pay> pays;
  /// If the weights are whole numbers, this is their sum. Otherwise it is 0, and they are chances.
  std::uint64_t total_weight = 0;
  /// It bounds the errors of all the chances added up.
  double error_bound = 0;
  Exact mean;
  double variance = 0;
};

/// A machine is one bet of any game that has no betting table, such as a slot. This makes it a table with one spot, so
/// that strategies can play it. Its results tell only whether a round paid less than it cost, the same or more. A pay
/// has too many sizes to be a result, so `resolve` returns no money, and the player adds what the round paid.
///
/// A player must be able to cover any extra stakes, so a round costs the most that it can stake, and whatever it did
/// not stake comes back with its pay. A game of `OptionalStakes` instead costs one bet, and its extra stakes come off
/// its pay, which can then be negative. So do those of a game with `ShortPlay`s, beyond what the last of them may
/// stake.
class MachineTable final : public BettingTable {
 public:
  /// The best play or a `ShortPlay`, on a stake of 1.
  struct Play {
    std::shared_ptr<const Game> game;
    /// It is null for the best play.
    std::shared_ptr<const Narrator> narrator;
    Money most_staked = 0;
    /// There is one for each outcome, weighted as in `distribution`.
    std::vector<PayDistribution::Pay> pays{};
  };

  /// Throws InputError if its pays cannot be counted in whole parts.
  explicit MachineTable(Experiment experiment, std::vector<ShortPlay> short_plays = {});

  [[nodiscard]] const Experiment& experiment() const { return experiment_; }
  [[nodiscard]] const PayDistribution& distribution() const { return distribution_; }
  [[nodiscard]] bool settles_at_once() const override { return true; }
  [[nodiscard]] std::uint64_t revision() const override { return experiment_.game->revision(); }

  /// It is null for most games.
  [[nodiscard]] const OptionalStakes* optional_stakes() const { return optional_stakes_; }
  /// Keeps such a game's next round within what is on the table and in the bankroll.
  void limit_stakes(Draws& draws, Money on_table, Money bankroll) const;

  [[nodiscard]] bool has_short_plays() const { return !plays_.empty(); }
  /// In such a game, this is the best that the money on the table and in the bankroll covers.
  [[nodiscard]] const Play& play_within(Money on_table, Money bankroll) const;
  /// As `paid_on`, for an amount that may be negative.
  [[nodiscard]] Money net_on(Money on_table, Money amount) const {
    return amount < 0 ? -paid_on(on_table, -amount) : paid_on(on_table, amount);
  }

  /// What the round pays on a stake of 1.
  [[nodiscard]] Money pay_of(const Round& round) const;
  /// The part of that which was never staked.
  [[nodiscard]] Money unstaked_in(const Round& round) const;
  /// The part of `stake_cost` that is set aside for extra stakes.
  [[nodiscard]] Money reserve() const { return reserve_; }
  /// The pay of a round with no extra stakes and this `Round::win`.
  [[nodiscard]] Money pay_of_win(std::uint64_t win) const {
    if (win_divisor_ > 1 && win % win_divisor_ != 0) {
      throw std::logic_error("a win is off the steps of its game's exact distribution");
    }
    return cut_to_max_win(Uint128{win_divisor_ > 1 ? win / win_divisor_ : win} * win_factor_);
  }
  /// Adds the pays of these wins to a list.
  void add_pays_of(std::span<const std::uint64_t> wins, std::vector<Money>& pays) const {
    pays.insert(pays.end(), wins.begin(), wins.end());
    // In most games a win is its own pay.
    if (win_divisor_ > 1 || win_factor_ != 1 ||
        std::accumulate(wins.begin(), wins.end(), std::uint64_t{0}, std::bit_or()) > max_machine_win) {
      std::ranges::transform(wins, std::span(pays).last(wins.size()).begin(),
                             [&](std::uint64_t win) { return pay_of_win(win); });
    }
  }
  [[nodiscard]] std::size_t result_of(Money pay) const {
    return (pay >= stake_cost() ? 1U : 0U) + (pay > stake_cost() ? 1U : 0U);
  }
  /// What that pay comes to on the money that is down. A win past any session's limit is cut to twice that limit.
  [[nodiscard]] Money paid_on(Money on_table, Money pay) const {
    return cut_to_max_win(Uint128{static_cast<std::uint64_t>(on_table / stake_cost())} *
                          static_cast<std::uint64_t>(pay));
  }

  [[nodiscard]] const std::vector<std::string>& bet_names() const override { return names_; }
  [[nodiscard]] BetId find_bet(std::string_view name) const override;
  [[nodiscard]] const TableLimits& limits() const override { return limits_; }
  [[nodiscard]] Money money_parts() const override { return money_parts_; }
  [[nodiscard]] Money stake_cost() const override { return limits_.min_bet; }
  [[nodiscard]] std::string_view kind() const override { return experiment_.info.kind; }
  [[nodiscard]] TurnKind turn_kind() const override { return TurnKind::spin; }
  [[nodiscard]] const std::vector<TableResult>& results() const override { return results_; }
  [[nodiscard]] std::size_t find_result(const std::vector<std::string>& words) const override;
  std::size_t draw_result(Draws& draws) const override { return result_of(pay_of(experiment_.game->play(draws))); }
  [[nodiscard]] std::optional<Money> room(const Layout& layout, BetId bet) const override;
  OrderResult carry_out(Layout& layout, const Order& order, Money bankroll) const override;
  std::vector<Settlement> resolve(Layout& layout, std::size_t result) const override;

 private:
  static Money cut_to_max_win(Uint128 amount) { return static_cast<Money>(std::min<Uint128>(amount, max_machine_win)); }
  void list_plays(const std::vector<ShortPlay>& plays);

  Experiment experiment_;
  const OptionalStakes* optional_stakes_ = experiment_.game->optional_stakes();
  std::vector<std::string> names_;
  std::vector<TableResult> results_;
  Money money_parts_ = 1;
  TableLimits limits_;
  /// A game's pays go by its outcomes, or else by `Round::win`, of which `win_divisor_` make `win_factor_` of money.
  std::vector<Money> pay_of_outcome_;
  std::vector<Money> unstaked_of_outcome_;
  Money reserve_ = 0;
  std::uint64_t win_factor_ = 1;
  std::uint64_t win_divisor_ = 1;
  PayDistribution distribution_;
  std::vector<Play> plays_;
};

/// Null for a betting table of the usual kind.
inline const MachineTable* as_machine(const BettingTable& table) { return dynamic_cast<const MachineTable*>(&table); }

}  // namespace longrun
