#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/slot/features/prize.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

/// Free spins, with rules of their own, which the levels of a meter may change.
struct Spins {
  static constexpr std::string_view kind_name = "spins";
  static constexpr std::string_view award_noun = "free spin";

  struct Level {
    /// The meter's count that starts it, and the spins that it adds.
    std::uint32_t at = 0;
    std::uint32_t spins = 0;
    Mode mode;
  };

  /// How far a play has come. Level 0 is the feature as it starts, and level n is `levels[n - 1]`.
  struct Progress {
    std::uint64_t awarded = 0;
    std::uint64_t count = 0;
    std::size_t level = 0;

    auto operator<=>(const Progress&) const = default;
  };

  Mode mode;
  /// The feature ends after this many spins in all.
  std::uint64_t max_spins = UINT64_MAX;
  std::vector<Level> levels;
  /// A level waits until no spins are left.
  bool is_queued = false;

  /// Brings in the symbols of the levels, once `mode` has its own.
  void declare_levels(const ModeKeys& keys);
  void read(const ModeKeys& keys);
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording) const;
  /// A line for each thing that this level changes.
  [[nodiscard]] std::vector<std::string> level_words(std::size_t level, const MachineWords& wording) const;
  static std::span<const Prize> prize_list() { return {}; }

  [[nodiscard]] const Mode& mode_at(std::size_t level) const { return level == 0 ? mode : levels[level - 1].mode; }
  /// The first level with the same tables of pays as this one. Reports list the wins of both under that.
  [[nodiscard]] std::size_t first_paying_as(std::size_t level) const;

  void add_spins(Progress& progress, std::uint64_t spins) const {
    progress.awarded = std::min(progress.awarded + spins, max_spins);
  }

  /// Moves on one level, if that is due once `played` spins have been played.
  bool start_level(Progress& progress, std::uint64_t played) const {
    if (progress.level == levels.size() || progress.count < levels[progress.level].at || played == max_spins ||
        (is_queued && played < progress.awarded)) {
      return false;
    }
    add_spins(progress, levels[progress.level++].spins);
    return true;
  }

  template <class Round>
  void play(Round& round, const Award& award) const {
    FeatureMemory memory = round.start_spins(mode);
    Progress progress;
    add_spins(progress, award.count);
    for (std::uint64_t spin = 1; spin <= progress.awarded && !round.is_over(); ++spin) {
      round.begin_step(spin, progress.awarded);
      const auto [spins, metered] = round.spin(mode_at(progress.level), memory, award.feature);
      add_spins(progress, spins);
      if (!levels.empty() && !round.is_over()) [[unlikely]] {
        progress.count += metered;
        round.observer().on_meter(*this, progress, metered);
        while (start_level(progress, spin)) {
          enter_level(round, progress, memory);
        }
      }
    }
  }

  /// Forgets what the level does not keep, and the stuck wilds that it has no place for.
  void carry_into(std::size_t level, FeatureMemory& memory) const;

 private:
  template <class Round>
  void enter_level(Round& round, const Progress& progress, FeatureMemory& memory) const {
    carry_into(progress.level, memory);
    if (const Mode& next = mode_at(progress.level);
        next.expanding_symbol != mode_at(progress.level - 1).expanding_symbol) {
      memory.expanding_symbol = round.start_spins(next).expanding_symbol;
    }
    round.observer().on_level(*this, progress);
  }
};

}  // namespace longrun::slot
