#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "analysis/audit/outcome_order.hpp"
#include "analysis/audit/sequence/table_fits.hpp"

namespace longrun {

/// Tests that each line is a fair shuffle of a deck, or the first cards of one, whatever the line before it was.
class ShuffleChecks {
 public:
  static constexpr std::size_t check_count = 8;

  /// Each line has `drawn` different cards, which are numbered from 0.
  ShuffleChecks(std::size_t deck, std::size_t drawn);

  void add(std::span<const std::uint16_t> cards);

  [[nodiscard]] std::uint64_t count() const { return lines_; }
  /// There is a name for each card.
  [[nodiscard]] Findings findings(const std::vector<std::string>& names, double level) const;

 private:
  /// A line fills `filled` of a table's `cells`, and the number that two fair lines have in common has this variance.
  struct Pattern {
    double cells = 0;
    double filled = 0;
    double variance = 0;
  };

  [[nodiscard]] Pattern neighbour_pattern() const;
  [[nodiscard]] Check check_table(CountTable table, const Pattern& pattern, double level) const;
  [[nodiscard]] Check check_cards(const std::vector<std::string>& names, double level) const;
  [[nodiscard]] Check check_positions(const std::vector<std::string>& names, double level) const;
  [[nodiscard]] Check check_neighbours(const std::vector<std::string>& names, double level) const;
  [[nodiscard]] Check check_ties(double level) const;
  [[nodiscard]] Check check_kept_neighbours(double level) const;
  [[nodiscard]] Check check_overlap(double level) const;

  /// The line that last had a card, from 1, with the card's position there and the card after it.
  struct Sighting {
    std::uint64_t line = UINT64_MAX;
    std::size_t position = 0;
    std::size_t next = 0;
  };

  std::size_t deck_;
  std::size_t drawn_;
  std::uint64_t lines_ = 0;
  bool all_rise_ = true;
  bool all_fall_ = true;
  /// These are by position and card, and by card and next card.
  std::vector<std::uint64_t> positions_;
  std::vector<std::uint64_t> neighbours_;
  std::vector<Sighting> sightings_;
  /// These count the lines by the positions, and by the cards, that they share with the line before.
  std::vector<std::uint64_t> ties_;
  std::vector<std::uint64_t> overlaps_;
  std::uint64_t kept_neighbours_ = 0;
  OutcomeOrder first_cards_;
};

}  // namespace longrun
