#pragma once

#include "games/rows/round_lister.hpp"
#include "longrun/analysis/simulation.hpp"

namespace longrun {

/// Lists any game from its model, which says what each outcome or unit of `Round::win` pays.
class ModelLister : public RoundLister {
 public:
  /// It has the columns `stake` and `win` if `lists_money` is set or the game has extra stakes. Throws InputError if
  /// the model does not tell a round's pay.
  explicit ModelLister(Experiment experiment, bool lists_money = false);

  [[nodiscard]] const Game& game() const override { return *experiment_.game; }
  [[nodiscard]] std::vector<std::string> outcome_names() const override;
  [[nodiscard]] std::vector<RowColumn> own_columns() const override;
  void list(const RoundsToList& rounds, RowBatch& batch) const final {
    list_each(rounds, batch, [&](RowCells own) { return play(rounds.draws, own); });
  }
  /// Plays one round, and adds a cell to each of the lister's own columns.
  virtual Listed play(Draws& draws, RowCells own) const;

 protected:
  [[nodiscard]] Listed listed(const Round& round) const;

 private:
  [[nodiscard]] double in_bets(std::uint64_t win) const {
    return static_cast<double>(win) * unit_numerator_ / unit_denominator_;
  }

  Experiment experiment_;
  bool lists_money_;
  /// These are empty if the amounts are read from the `Round`.
  std::vector<double> pay_by_outcome_;
  std::vector<double> stake_by_outcome_;
  double unit_numerator_;
  double unit_denominator_;
};

}  // namespace longrun
