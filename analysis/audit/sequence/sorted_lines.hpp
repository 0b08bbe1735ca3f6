#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace longrun {

/// Finds the draws that were sorted before they were published. Bonus balls come last, so a line counts as sorted if
/// just over half of its cards rise, or fall, from its start. A stretch of such lines that is too long for chance is
/// left out. The other lines are kept, and those of them that look sorted are strays.
class SortedLines {
 public:
  using Keep = std::function<void(std::span<const std::uint16_t> cards)>;

  SortedLines(std::size_t deck, std::size_t drawn);

  /// A line may be held back until later ones show whether it starts a stretch.
  void add(std::span<const std::uint16_t> cards, const Keep& keep);
  /// Gives up the lines that are held back.
  void release(const Keep& keep);

  [[nodiscard]] std::uint64_t strays() const { return strays_.at(commoner_way()).lines; }
  /// The chance that one of a fair generator's lines is such a stray.
  [[nodiscard]] double stray_chance() const { return chance_; }

  /// Changes the kept lines' counts, by position and card, to have just the strays that chance gives with the other
  /// lines. It returns how many lines that leaves.
  std::uint64_t even_out(std::vector<double>& positions, std::uint64_t kept) const;

 private:
  struct Strays {
    std::uint64_t lines = 0;
    std::vector<std::uint64_t> positions;
  };

  [[nodiscard]] std::size_t commoner_way() const { return strays_[1].lines > strays_[0].lines ? 1 : 0; }

  std::size_t deck_;
  std::size_t drawn_;
  /// So many cards are looked at, and rise with this chance.
  std::size_t prefix_;
  double chance_;
  std::uint64_t min_stretch_;
  /// The last `run_` lines are sorted this way: 0 for rising, and 1 for falling.
  std::optional<std::size_t> way_;
  std::uint64_t run_ = 0;
  std::vector<std::uint16_t> held_;
  std::array<Strays, 2> strays_;
};

}  // namespace longrun
