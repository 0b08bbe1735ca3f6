#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "games/slot/fast/lanes/batch_draws.hpp"

namespace longrun::slot::lanes {

/// Plays one of a batch's spins by the rules, from the stops that it was given. The mode must draw nothing else.
/// `last_win` is set unless it is null or nothing wins.
SpinResult play_given_stops(const Mode& mode, const BatchSpins& spins, std::size_t spin, Awards& awards,
                            Combination* last_win = nullptr);

/// The rules' answer for each window of a mode that has few, such as a stepper. It asks them when a window first shows.
/// Patterns are common in such games, and a table spares their spins from being handed over one by one.
class SpinTable {
 public:
  struct Result {
    Credits credits = 0;
    bool has_award = false;
    /// The last of its wins.
    Combination won;

    auto operator<=>(const Result&) const = default;
  };

  /// There is none unless the mode has patterns or one line, and its stops decide the spin.
  static std::optional<SpinTable> of(const Layout& layout, const Passes& passes);

  void draw_stops(BatchDraws& draws, BatchSpins& spins) const;
  /// Gives records to spins that have their stops. One that wins an award is handed over.
  void play(BatchSpins& spins);

  /// The different results so far, and the place among them of each record's.
  [[nodiscard]] const std::vector<Result>& results() const { return results_; }
  [[nodiscard]] std::uint32_t result_of(std::size_t record) const { return found_[record]; }

 private:
  SpinTable(const Mode& mode, const Passes& passes) : mode_(&mode), passes_(&passes) {}

  std::uint32_t learn(const BatchSpins& spins, std::size_t spin);

  const Mode* mode_;
  const Passes* passes_;
  std::vector<Choice> stops_;
  /// By reel and then by stop, its part of a window's number. Stops that show the same symbols share one.
  std::vector<std::vector<std::uint32_t>> parts_;
  /// By window, a place in `results_`. The first result is nothing, and the second stands for a window not yet seen.
  std::vector<std::uint32_t> windows_;
  std::vector<Result> results_{2};
  std::map<Result, std::uint32_t> places_{{Result(), 0}};
  std::vector<std::uint32_t> found_ = std::vector<std::uint32_t>(batch_lanes);
};

}  // namespace longrun::slot::lanes
