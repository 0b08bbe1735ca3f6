#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "games/slot/fast/lanes/face_search.hpp"

namespace longrun::slot::lanes {

/// The scatters and triggers of a batch.
class LaneCounts {
 public:
  LaneCounts(const Faces& faces, Isa isa);

  /// Sets `may_count`. Each scatter and trigger has one of its bits, which they share if there are more than eight.
  void sift(Batch& batch) const;
  /// Records pays and awards, on the windows that the tumble's rule says. The windows' other wins must be in `credits`.
  /// If the cells go like a win, it marks them and has the spin go on.
  void judge(Batch& batch, SpinLog& log) const;

 private:
  struct CountedCell {
    /// No cell, and this one.
    std::array<Cells, 2> if_shown;
    std::size_t plane = 0;
  };

  /// A scatter, or else a trigger.
  struct Rule {
    FaceCount count;
    std::size_t scatter = 0;
    const Trigger* trigger = nullptr;
    std::vector<CountedCell> cells;
  };

  void add_rule(Rule rule);
  [[nodiscard]] static Cells cells_counted(const Rule& rule, const Batch& batch, std::size_t lane);
  /// These return the cells that paid or triggered.
  Cells pay(const Rule& rule, Cells cells, Batch& batch, std::size_t lane) const;
  Cells award(const Trigger& trigger, Cells cells, SpinRecord& record, SpinLog& log) const;

  const Faces& faces_;
  Isa isa_;
  std::vector<Rule> rules_;
  /// Rules that count the same thing share a sieve.
  std::vector<FaceCount> sieves_;
};

}  // namespace longrun::slot::lanes
