#pragma once

#include <cstddef>
#include <vector>

#include "games/slot/tune/evaluator.hpp"

namespace longrun::slot::tune {

/// One dial of a knob, and what turning it does.
struct Dial {
  std::size_t knob = 0;
  std::size_t place = 0;
  /// The change in the logarithm of each target's figure for one whole turn.
  Values slopes;
  /// It is turned no further than `reach` from `home`, which at 0 is where the file has it.
  double home = 0;
  double reach = 0;
};

/// The middle of its range, or a value just inside its bound.
double aim_of(const Target& target);

/// Measures every dial that moves a figure of the design.
std::vector<Dial> measure_dials(const Design& design, const DesignSpace& space, const Evaluator& evaluator);

/// The least turns of some dials that bring the figures nearest to their targets, as far as their slopes foretell.
class DialTurns {
 public:
  /// `margins` narrow the targets. With `holds_all` it aims every figure that has two ends at its middle, and otherwise
  /// only those that would miss.
  DialTurns(std::vector<Dial> dials, const Design& design, const Values& values, const std::vector<Target>& targets,
            const Values& margins, bool holds_all);

  /// The design with its dials turned this share of the way.
  [[nodiscard]] Design turned(Design design, double share = 1) const;
  [[nodiscard]] double largest_turn() const;

  /// What figures near those that it was given come to, once the same dials are turned for them.
  [[nodiscard]] Values settled(Values values) const;
  /// What is then left of a small change to those figures.
  [[nodiscard]] Values remainder(const Values& values, const Values& change) const;

 private:
  [[nodiscard]] std::vector<double> turns_for(const Values& values) const;
  [[nodiscard]] Values moved(Values values, const std::vector<double>& turns) const;
  void factorise();

  std::vector<Dial> dials_;
  /// By target: the figure that it aims at, or NaN.
  Values aims_;
  /// By dial: its turn, and whether it has met its reach and so gives no more than that.
  std::vector<double> turns_;
  std::vector<bool> is_at_reach_;
  /// The share of each miss that one step of ridge regression leaves in each figure.
  std::vector<Values> leftover_;
};

}  // namespace longrun::slot::tune
