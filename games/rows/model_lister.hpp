#pragma once

#include "games/rows/round_lister.hpp"
#include "longrun/analysis/simulation.hpp"

namespace longrun {

/// Lists any game from its model, which says what each outcome or unit of `Round::win` pays.
class ModelLister : public RoundLister {
 public:
  /// Throws InputError if the model does not tell a round's pay.
  explicit ModelLister(Experiment experiment);

  [[nodiscard]] const Game& game() const override { return *experiment_.game; }
  [[nodiscard]] std::vector<std::string> outcome_names() const override;
  void list(const RoundsToList& rounds, RowBatch& batch) const final {
    list_each(rounds, batch, [&](RowCells own) { return play(rounds.draws, own); });
  }
  /// Plays one round, and adds a cell to each of the lister's own columns.
  virtual Listed play(Draws& draws, RowCells /*own*/) const { return listed(game().play(draws)); }

 protected:
  [[nodiscard]] Listed listed(const Round& round) const;

 private:
  Experiment experiment_;
  /// It is empty if the pay is read from `Round::win`.
  std::vector<double> pay_by_outcome_;
  double unit_numerator_;
  double unit_denominator_;
};

}  // namespace longrun
