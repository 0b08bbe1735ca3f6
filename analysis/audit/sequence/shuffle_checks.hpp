#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "analysis/audit/outcome_order.hpp"
#include "analysis/audit/sequence/duplicates.hpp"
#include "analysis/audit/sequence/table_fits.hpp"

namespace longrun {

/// Tests that each line is a fair shuffle of a deck, or the first cards of one, whatever the line before it was.
class ShuffleChecks {
 public:
  static constexpr std::size_t check_count = 10;

  /// Each line has `drawn` cards of the deck, at least two. A shoe has several copies of each face.
  ShuffleChecks(std::size_t deck, std::size_t drawn, std::size_t copies = 1);

  /// The faces are numbered from 0.
  void add(std::span<const std::uint16_t> faces);

  [[nodiscard]] std::uint64_t count() const { return lines_; }
  [[nodiscard]] Findings findings(const std::vector<std::string>& face_names, double level) const;

 private:
  /// A line fills `filled` of a table's `cells`, and the number that two fair lines have in common has this variance.
  struct Pattern {
    double cells = 0;
    double filled = 0;
    double variance = 0;
    /// That number moves in steps of about this size.
    double step = 1;
    /// This is the part of Pearson's sum that is tested, on average, and the rest of it in this log.
    double mean = cells - filled;
    double untested = 0;
  };

  std::span<const std::uint16_t> cards_of(std::span<const std::uint16_t> faces);

  [[nodiscard]] bool is_sorted() const;
  [[nodiscard]] std::vector<double> card_counts() const;
  [[nodiscard]] std::vector<double> overlap_chances() const;
  [[nodiscard]] Pattern neighbour_pattern() const;
  [[nodiscard]] Check check_table(CountTable table, const Pattern& pattern, double level) const;
  [[nodiscard]] Check check_cards(const std::vector<std::string>& names, double level) const;
  [[nodiscard]] Check check_positions(const std::vector<std::string>& names, double level) const;
  [[nodiscard]] Check check_neighbours(const std::vector<std::string>& names, double level) const;
  [[nodiscard]] Check check_ties(double level) const;
  [[nodiscard]] Check check_kept_neighbours(double level) const;
  [[nodiscard]] Check check_together(const std::vector<std::string>& names, double level) const;
  [[nodiscard]] Check check_even_counts(double level) const;
  [[nodiscard]] Check check_duplicates(bool is_sorted, double level) const;

  /// The line that last had a card, from 1, with the card's position there and the card after it.
  struct Sighting {
    std::uint64_t line = UINT64_MAX;
    std::size_t position = 0;
    std::size_t next = 0;
  };

  std::size_t deck_;
  std::size_t drawn_;
  std::size_t copies_;
  std::uint64_t lines_ = 0;
  /// In every line, the first so many cards rise, and fall.
  std::ptrdiff_t rising_ = PTRDIFF_MAX;
  std::ptrdiff_t falling_ = PTRDIFF_MAX;
  /// These are by position and card, and by card and next card.
  std::vector<std::uint64_t> positions_;
  std::vector<std::uint64_t> neighbours_;
  /// In a short draw, this is by card and any later card.
  std::vector<std::uint64_t> together_;
  std::vector<Sighting> sightings_;
  /// These count the lines by the positions, and by the cards, that they share with the line before.
  std::vector<std::uint64_t> ties_;
  std::vector<std::uint64_t> overlaps_;
  std::uint64_t kept_neighbours_ = 0;
  OutcomeOrder first_cards_;
  Duplicates duplicates_;

  /// For a shoe: the cards of each face, how many of them this line has had, and the line.
  std::vector<std::uint16_t> shoe_;
  std::vector<std::size_t> dealt_;
  std::vector<std::uint16_t> cards_;
  /// Its seed is fixed, so that a log always gets the same report.
  std::mt19937 copy_picker_{0x5ca1ab1e};
};

}  // namespace longrun
