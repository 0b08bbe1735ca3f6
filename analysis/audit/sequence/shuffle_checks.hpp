#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "analysis/audit/outcome_order.hpp"
#include "analysis/audit/sequence/duplicates.hpp"
#include "analysis/audit/sequence/sorted_lines.hpp"
#include "analysis/audit/sequence/table_fits.hpp"

namespace longrun {

/// Whether the order of the cards within a draw is tested. Unless it is given, lines that were sorted are looked for.
enum class DrawOrder : std::uint8_t { unknown, test, ignore };

/// Tests that each line is a fair shuffle of a deck, or the first cards of one, whatever the line before it was.
class ShuffleChecks {
 public:
  static constexpr std::size_t check_count = 10;

  /// Each line has `drawn` cards of the deck, at least two. A shoe has several copies of each face.
  ShuffleChecks(std::size_t deck, std::size_t drawn, std::size_t copies = 1, DrawOrder order = DrawOrder::unknown);

  /// The faces are numbered from 0.
  void add(std::span<const std::uint16_t> faces);
  /// It is called after the last line.
  void finish();

  /// Sorted lines among the others may be the publisher's doing or the generator's. If they may be all that fails the
  /// order at `alpha`, this says so in words.
  [[nodiscard]] std::optional<std::string> doubt_about_order(double alpha) const;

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
  void add_draw(std::span<const std::uint16_t> cards);
  void add_order(std::span<const std::uint16_t> cards);

  [[nodiscard]] bool is_sorted() const;
  /// Nobody sorts more of a deck than this, so such lines that are in order were not shuffled.
  [[nodiscard]] bool is_short_draw() const { return 4 * drawn_ <= 3 * deck_; }
  [[nodiscard]] bool may_be_sorted(const std::vector<double>& positions) const;
  [[nodiscard]] std::vector<double> overlap_chances() const;
  [[nodiscard]] Pattern neighbour_pattern() const;
  [[nodiscard]] static Check check_table(CountTable table, const Pattern& pattern, std::uint64_t lines, double level);
  [[nodiscard]] Check check_cards(const std::vector<std::string>& names, double level) const;
  [[nodiscard]] Check check_positions(std::vector<double> counts, std::uint64_t lines,
                                      const std::vector<std::string>& names, double level) const;
  [[nodiscard]] Check check_neighbours(const std::vector<std::string>& names, double level) const;
  [[nodiscard]] Check check_ties(double level) const;
  [[nodiscard]] Check check_kept_neighbours(double level) const;
  [[nodiscard]] Check check_together(const std::vector<std::string>& names, double level) const;
  [[nodiscard]] Check check_even_counts(double level) const;
  [[nodiscard]] Check check_duplicates(bool has_order, bool has_sorted_lines, double level) const;
  [[nodiscard]] std::vector<Check> checks_of_sets(const std::vector<std::string>& names, double level) const;
  [[nodiscard]] std::vector<Check> checks_of_order(const std::vector<std::string>& names, double level) const;

  /// The line that last had a card, from 1, with the card's position there and the card after it.
  struct Sighting {
    std::uint64_t line = UINT64_MAX;
    std::size_t position = 0;
    std::size_t next = 0;
  };

  std::size_t deck_;
  std::size_t drawn_;
  std::size_t copies_;
  DrawOrder order_;
  std::uint64_t lines_ = 0;

  /// These are for a draw. By card: how often it was drawn, and on which line from 1 it last was.
  std::vector<std::uint64_t> card_counts_;
  std::vector<std::uint64_t> last_lines_;
  /// In a short draw, this is by card and any later card.
  std::vector<std::uint64_t> together_;
  /// This counts the lines by the cards that they share with the line before.
  std::vector<std::uint64_t> overlaps_;

  /// The order is tested in so many lines, which leave out any stretch of sorted ones.
  std::optional<SortedLines> sorted_lines_;
  std::uint64_t ordered_lines_ = 0;
  /// In every one of them, the first so many faces rise, and fall.
  std::ptrdiff_t rising_ = PTRDIFF_MAX;
  std::ptrdiff_t falling_ = PTRDIFF_MAX;
  /// These are by position and card, and by card and next card.
  std::vector<std::uint64_t> positions_;
  std::vector<std::uint64_t> neighbours_;
  std::vector<Sighting> sightings_;
  /// This counts the lines by the positions that they share with the line before.
  std::vector<std::uint64_t> ties_;
  std::uint64_t kept_neighbours_ = 0;
  /// Lines in the order drawn have far more kinds, so their duplicates say more.
  std::optional<Duplicates> kept_duplicates_;

  /// Sorting changes a draw's first card, but not its lowest.
  OutcomeOrder first_cards_;
  OutcomeOrder lowest_cards_;
  Duplicates duplicates_;

  /// For a shoe: the cards of each face, how many of them this line has had, and the line.
  std::vector<std::uint16_t> shoe_;
  std::vector<std::size_t> dealt_;
  std::vector<std::uint16_t> cards_;
  /// Its seed is fixed, so that a log always gets the same report.
  std::mt19937 copy_picker_{0x5ca1ab1e};
};

}  // namespace longrun
