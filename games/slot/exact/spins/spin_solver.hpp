#pragma once

#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "games/slot/exact/enumeration/spin_enumeration.hpp"
#include "games/slot/exact/spins/meter_chances.hpp"
#include "games/slot/exact/spins/script_figures.hpp"
#include "games/slot/exact/windows/awards_and_cash.hpp"
#include "games/slot/exact/windows/window_outcomes.hpp"

namespace longrun::slot {

/// What one spin gives on average, with all its multipliers. Whatever cannot be worked out is absent.
struct SpinMeans {
  std::optional<WinsByPay> wins;
  /// These are `WindowWins::hits`, without the spin's own multiplier. A spin that tumbles or pays by clusters has none.
  Chances<Combination> hits;
  std::optional<Fraction> symbol_credits;
  /// It includes what collectors win.
  std::optional<Fraction> scatter_credits;
  std::optional<std::map<AwardSize, Fraction>> awards;
  /// An upper bound on the mean square of its win.
  std::optional<double> mean_square_bound;

  [[nodiscard]] std::optional<Fraction> credits() const {
    return symbol_credits && scatter_credits ? std::optional<Fraction>(*symbol_credits + *scatter_credits)
                                             : std::nullopt;
  }
};

/// Chooses the route to each figure of a machine's spins, and remembers the slow ones. A mode must have at most one
/// expanding symbol to draw. Its figures are those of a feature's first spin, when nothing is stuck or kept.
class SpinSolver {
 public:
  /// Both must outlive it.
  SpinSolver(const Machine& machine, const SolveOptions& options) : machine_(machine), options_(options) {}

  const SpinMeans& means(const Mode& mode);
  /// The awards of `means`, without the time that the rest takes.
  std::optional<std::map<AwardSize, Fraction>> awards(const Mode& mode);
  /// The means of each of a feature's first spins, with its wilds sticking.
  std::vector<SpinMeans> sticky_means(const Mode& mode, std::size_t spins);

  /// The mode must have a carried meter. Its other figures are all those of the long run.
  const std::optional<MeterChances>& meter(const Mode& mode);

  /// Null if they cannot be worked out.
  const Chances<SpinOutcome>* outcomes(const Mode& mode, WindowDetail detail = WindowDetail::all);
  /// The same with the multipliers applied.
  std::optional<Chances<SpinWin>> wins(const Mode& mode, WindowDetail detail);

  /// A mode with a script has no outcomes, and its other figures are those of a paid spin's script.
  const ScriptFigures& script(const Mode& mode, std::uint32_t award = 0);

  /// Says why the spin's `outcomes` are not known, as in "it has too many different wins".
  std::string obstacle(const Mode& mode);
  /// The error that some of the spin's stops would end a run with. It is empty unless an enumeration has met one.
  const std::string& limit_error(const Mode& mode);

  [[nodiscard]] const SolveOptions& options() const { return options_; }
  /// Whether it has given up an enumeration that the default `max_cycle` may allow, and anything else for want of work.
  [[nodiscard]] bool lacks_cycle() const { return lacks_cycle_; }
  [[nodiscard]] bool lacks_work() const { return lacks_work_; }

 private:
  struct SolvedSpin {
    Mode mode;
    std::optional<SpinMeans> means;
    std::optional<MeterChances> meter;
    std::vector<SpinMeans> sticky_means;
    std::map<WindowDetail, std::optional<Chances<SpinOutcome>>> outcomes;
    std::optional<WinsByPay> enumerated_wins;
    std::map<std::uint32_t, ScriptFigures> script_by_award;
    std::string obstacle;
    std::string limit_error;
  };

  SolvedSpin& known(const Mode& mode);
  SpinMeans solve_means(const Mode& mode);
  void solve_with_meter(SolvedSpin& spin);
  const Chances<SpinOutcome>* outcomes_with_meter(const Mode& mode, WindowDetail detail);
  std::optional<Fraction> scatter_credits(const Mode& mode);
  std::optional<Chances<SpinOutcome>> solve_outcomes(SolvedSpin& spin, WindowDetail detail);
  [[nodiscard]] std::optional<Chances<SpinOutcome>> known_with_triggers(const Mode& mode) const;
  std::optional<Chances<SpinOutcome>> enumerated_outcomes(SolvedSpin& spin);
  void give_up_enumeration(SolvedSpin& spin, const Integer& cycle);

  const Machine& machine_;
  const SolveOptions& options_;
  std::list<SolvedSpin> known_;
  bool lacks_cycle_ = false;
  bool lacks_work_ = false;
};

AwardSize award_of(const Machine& machine, const CarriedMeter& meter);

}  // namespace longrun::slot
