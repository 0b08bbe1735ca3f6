#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "games/slot/file/machine_words.hpp"
#include "games/slot/file/mode_keys.hpp"
#include "games/slot/model/win.hpp"

namespace longrun::slot {

/// What a wheel, a pick or a held cell gives.
struct Prize {
  /// What it does when it lands in a hold.
  enum class Effect : std::uint8_t { none, doubles, collects, adds_row };

  /// These are the places of what a hold pays that is not in its list.
  static constexpr std::size_t landed_cash = max_prizes;
  static constexpr std::size_t full_window = max_prizes + 1;

  /// With the jackpot's seed, if it has one.
  Credits pay = 0;
  /// A place in `Machine::jackpots`.
  std::optional<std::size_t> jackpot;
  std::optional<Award> award;
  /// The part of `pay` that is the jackpot's.
  Credits seed = 0;
  Effect effect = Effect::none;
  /// Its place in its feature's list.
  std::size_t place = 0;

  [[nodiscard]] std::string digest() const;
  [[nodiscard]] std::string words(const MachineWords& wording) const;

  bool operator==(const Prize&) const = default;
};

/// The tables of a feature's `prizes`.
const std::vector<FileValue>& prize_tables(const FileValue& feature);
/// The table may also have `other_keys`, which are the caller's to read.
Prize read_prize(const FileValue& table, SlotFile& file, std::vector<std::string> other_keys);
/// Reads `feature` and `award`, which come together or not at all.
std::optional<Award> read_award(const FileValue& table, const SlotFile& file);

/// Prizes that are drawn by weight, and put back.
struct WeightedPrizes {
  std::vector<Prize> list;
  /// Its values are places in `list`.
  Drawn choice;

  static WeightedPrizes read(const FileValue& feature, SlotFile& file, bool may_have_effects = false);
  [[nodiscard]] std::string digest() const;
  [[nodiscard]] std::string words(const MachineWords& wording) const;

  template <class AnyDraws>
  const Prize& draw(AnyDraws& draws) const {
    return list[choice.draw(draws)];
  }
};

}  // namespace longrun::slot
