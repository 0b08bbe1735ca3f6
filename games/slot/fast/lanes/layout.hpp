#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "games/slot/fast/lanes/planes.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot::lanes {

/// A batch follows a spin for this many tumbles.
inline constexpr std::uint32_t followed_tumbles = 64;
static_assert(followed_tumbles < max_tumbles);

/// A byte has a bit for each of this many rows of the paytable, which are a group.
inline constexpr std::size_t group_rules = 8;
inline constexpr std::size_t max_groups = max_symbols / group_rules;

/// A plane has a bit for each of this many lines.
inline constexpr std::size_t plane_lines = 8;
/// A sieve reads this many cells of a line.
inline constexpr std::size_t start_cells = 3;

/// Clusters are flooded with a bit for each cell of a reel, or else of a row, in one byte.
inline constexpr std::size_t max_flooded_side = 8;

/// A cell carries a value in a byte, and 0 stands for none.
inline constexpr std::size_t max_carried = UINT8_MAX;

/// A spin on which another kind is due is handed over.
template <class Kind>
concept KnownModifier =
    std::same_as<Kind, PlaceModifier> || std::same_as<Kind, ReplaceModifier> || std::same_as<Kind, BlockModifier> ||
    std::same_as<Kind, SyncModifier> || std::same_as<Kind, NudgeModifier>;

/// The smallest count that has a value, or the size of the list if none has.
std::size_t least_count(const ByCount& values);

/// What a scatter or a trigger needs in order to pay or to award. A scatter that never pays has none.
std::optional<Sighting> sighting_of(const Scatter& scatter);
Sighting sighting_of(const Trigger& trigger);

/// A cell has a bit for each rule that it does not rule out, and a line may win if some bit is in all of its first few
/// cells.
struct LineSieve {
  /// The reels of those cells. A shorter line's last reel fills the places past it.
  std::array<std::size_t, start_cells> reels{};
  /// The bits by symbol, for one or two bytes and then for each place. Rules beyond the 16th share bits with earlier
  /// ones, which lets more lines through and loses none.
  std::vector<std::array<ByteTable, start_cells>> open_runs;
  /// The rows on which lines start, each once.
  std::vector<std::array<std::uint8_t, start_cells>> starts;
};

/// A mode as batches see it: the shape of its windows, its tables by symbol, and which spins are for the rules.
class Layout {
 public:
  explicit Layout(const Mode& played, bool has_vectors = true);

  const Mode& mode;
  std::size_t reels;
  /// Those of the tallest reel. A window's planes go reel by reel, with this many for each.
  std::size_t rows = 0;
  /// Whether every reel always shows that many.
  bool is_full = true;
  /// The symbols that each reel can show, and one more than the largest of them.
  std::vector<SymbolSet> shown;
  std::size_t symbol_count = 0;

  /// A batch multiplies every win by the first, and a line that has a wild by the second as well.
  std::uint32_t spin_multiplier = 1;
  std::uint32_t wild_multiplier = 1;
  /// Whether wilds multiply in any other way.
  bool has_varied_wilds = false;
  /// Whether vectors pay the runs on lines.
  bool pays_runs = false;
  /// They count in this unit, which divides every pay, so that few windows win more than 16 bits hold.
  std::uint32_t run_unit = 1;
  /// There is one for each side from which lines pay.
  std::vector<LineSieve> line_sieves;
  /// Cells carry the multipliers of these wilds, and may carry the values of multiplier symbols and of cash.
  SymbolSet carried_wilds;
  bool carries_multipliers = false;
  bool carries_cash = false;
  /// Whether a wild that carries `max_carried` may stand for more. Its spin is then handed over.
  bool clips_wilds = false;
  /// Whether a batch plays the modifiers itself, and whether the payer applies cell multipliers.
  bool modifies = false;
  bool multiplies_cells = false;
  /// A spin or a line that meets one of these is handed over. They stand for all that batches do not know.
  std::vector<Cue> cues;

  [[nodiscard]] std::size_t cells() const { return reels * rows; }
  [[nodiscard]] std::size_t line_planes() const { return (mode.lines.paths.size() + plane_lines - 1) / plane_lines; }
  /// Whether a first window is just what the strips show at its stops.
  [[nodiscard]] bool shows_strips() const {
    return is_full && !modifies && !mode.mystery.in_use() && !mode.sticky_wilds.in_use() &&
           !mode.expanding_wilds.in_use() && !mode.independent.in_use();
  }
  /// Whether a batch judges this trigger, or any scatter, by itself.
  [[nodiscard]] bool judges_counts() const { return !mode.tumble.counts_each_window; }
  [[nodiscard]] bool judges(const Trigger& trigger) const {
    return judges_counts() && trigger.count != Trigger::Count::lines;
  }

  [[nodiscard]] ByteTable table(const std::function<unsigned(Symbol)>& byte_of) const;
  /// It has 1 for these symbols, and 0 for others.
  [[nodiscard]] ByteTable showing(const SymbolSet& symbols) const;

  /// The symbols that may be part of a win of this row of the paytable.
  [[nodiscard]] const SymbolSet& counting_for(std::size_t rule) const { return counting_[rule]; }
  [[nodiscard]] std::size_t groups() const { return (mode.pays.rows.size() + group_rules - 1) / group_rules; }
  /// The bits of the group's rules for which `holds` is true.
  [[nodiscard]] std::uint8_t rule_bits(std::size_t group, const std::function<bool(std::size_t rule)>& holds) const;
  /// For each symbol, the bits of the group's rules that it counts for.
  [[nodiscard]] ByteTable members(std::size_t group) const;
  /// What a run of this row needs on the reels, from the left or from the right.
  [[nodiscard]] Sighting shortest_run(std::size_t rule, bool from_right) const;
  /// For each symbol on this reel, what it multiplies by, up to 255. It is 0 if its cell carries that.
  [[nodiscard]] ByteTable fixed_multipliers(std::size_t reel) const;

 private:
  void add_cues_of_other_mechanics();
  void choose_carried_values();
  void take_in_wilds(bool has_vectors);
  void add_line_sieve(bool from_right);
  void add_cues_of_counts();

  std::vector<SymbolSet> counting_;
};

}  // namespace longrun::slot::lanes
