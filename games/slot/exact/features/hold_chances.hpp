#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "games/slot/exact/common/spin_outcome.hpp"
#include "games/slot/machine/machine.hpp"
#include "longrun/analysis/exact.hpp"

namespace longrun::slot {

struct HoldChances {
  /// The chance that the respins take each number of cells in all, from none to all that are free.
  std::vector<Exact> taken;
  Exact mean_respins;
};

/// Solves the respins of the holds of one bet. The respins go back to the award whenever a cell is taken, so the free
/// cells are a chain that only falls. Its state is how many have each chance.
class HoldSolver {
 public:
  /// The machine must outlive it.
  HoldSolver(const Machine& machine, const Bet& bet) : machine_(machine), window_(bet.paid_spin.heights.cells()) {}

  [[nodiscard]] std::size_t window_cells() const { return window_.count(); }
  /// Says why this hold cannot be solved, as in "its prizes add rows". It is empty if it can be.
  std::string_view obstacle(std::size_t feature);
  /// The hold must have no obstacle.
  const HoldChances& chances(const AwardSize& award);

 private:
  /// The cells that have each chance.
  using Counts = std::map<Hold::Chance, std::size_t>;

  /// One award of one hold, in fractions or in numbers.
  struct Chain {
    std::uint32_t respins = 0;
    /// For each chance and each number of free cells, the chance that a respin takes each number of them.
    std::vector<std::vector<std::vector<Exact>>> takes;
    /// A state has the free cells of each chance as its digits, with the first as the lowest.
    std::vector<std::optional<HoldChances>> by_state;

    const HoldChances& from(std::size_t state);
  };

  [[nodiscard]] Counts cells_by_chance(const Hold& hold) const;
  [[nodiscard]] std::string_view find_obstacle(std::size_t feature) const;

  const Machine& machine_;
  Cells window_;
  std::map<std::size_t, std::string_view> obstacles_;
  std::map<std::tuple<std::size_t, std::uint32_t, bool>, Chain> chains_;
};

}  // namespace longrun::slot
