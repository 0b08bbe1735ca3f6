#include "analysis/audit/sequence/shuffle_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/audit/count_checks.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/stats/distributions.hpp"
#include "analysis/stats/verdicts.hpp"
#include "engine/support/text.hpp"

namespace longrun {
namespace {

constexpr double min_shuffles = 100;
// So many pairs of lines must be expected to share a cell, and so many neighbours to be kept.
constexpr double min_shared_cells = 200;
constexpr double min_kept_neighbours = 50;

// These are the ways to put `taken` of `count` things in order.
double arrangements(double count, int taken) { return taken == 0 ? 1 : count * arrangements(count - 1, taken - 1); }

double log_choices(double count, double taken) {
  double sum = 0;
  for (int place = 0; place < taken; ++place) {
    sum += std::log((count - place) / (taken - place));
  }
  return sum;
}

}  // namespace

ShuffleChecks::ShuffleChecks(std::size_t deck, std::size_t drawn)
    : deck_(deck),
      drawn_(drawn),
      positions_(drawn * deck),
      neighbours_(deck * deck),
      sightings_(deck),
      ties_(drawn + 1),
      overlaps_(drawn + 1) {}

void ShuffleChecks::add(std::span<const std::uint16_t> cards) {
  std::size_t ties = 0;
  std::size_t overlap = 0;
  for (std::size_t position = 0; position < drawn_; ++position) {
    const std::size_t card = cards[position];
    const bool has_next = position + 1 < drawn_;
    const std::size_t next = has_next ? cards[position + 1] : card;
    ++positions_[(position * deck_) + card];
    neighbours_[(card * deck_) + next] += has_next ? 1 : 0;
    if (const Sighting& before = sightings_[card]; before.line == lines_) {
      ++overlap;
      ties += before.position == position ? 1 : 0;
      kept_neighbours_ += has_next && before.next == next ? 1 : 0;
    }
    sightings_[card] = {.line = lines_ + 1, .position = position, .next = next};
  }
  if (lines_++ > 0) {
    ++ties_[ties];
    ++overlaps_[overlap];
  }
  all_rise_ = all_rise_ && std::ranges::is_sorted(cards);
  all_fall_ = all_fall_ && std::ranges::is_sorted(cards, std::greater());
  first_cards_.add(static_cast<std::uint8_t>(cards.front() % OutcomeOrder::gap));
}

// Two of a line's pairs of neighbours share a card, or else have four cards.
ShuffleChecks::Pattern ShuffleChecks::neighbour_pattern() const {
  const auto deck = static_cast<double>(deck_);
  const auto pairs = static_cast<double>(drawn_ - 1);
  const double mean = pairs * pairs / arrangements(deck, 2);
  const double chained = drawn_ > 2 ? 2 * std::pow(pairs - 1, 2) / arrangements(deck, 3) : 0;
  const double apart = drawn_ > 3 ? std::pow(arrangements(pairs - 1, 2), 2) / arrangements(deck, 4) : 0;
  return {.cells = arrangements(deck, 2), .filled = pairs, .variance = mean + chained + apart - (mean * mean)};
}

// A line's cells are not independent. But Pearson's sum only counts the cells that each two lines have in common, which
// gives its mean and variance exactly. Its skew is a chi-square's, plus that of rare meetings. One cell far from the
// rest is looked for too, since it hardly moves the sum.
Check ShuffleChecks::check_table(CountTable table, const Pattern& pattern, double level) const {
  const auto n = static_cast<double>(lines_);
  const double chance = pattern.filled / pattern.cells;
  std::vector<FitCell> extremes{{.count = UINT64_MAX, .probability = chance}, {.probability = chance}};
  std::array<std::size_t, 2> places{};
  for (std::size_t cell = 0; cell < table.counts.size(); ++cell) {
    if (const auto count = static_cast<std::uint64_t>(table.counts[cell]); table.expected[cell] > 0) {
      table.expected[cell] = n * chance;
      places = {count <= extremes[0].count ? cell : places[0], count >= extremes[1].count ? cell : places[1]};
      extremes[0].count = std::min(extremes[0].count, count);
      extremes[1].count = std::max(extremes[1].count, count);
    }
  }
  extremes[0].name = table.name_of(places[0]);
  extremes[1].name = table.name_of(places[1]);
  if (n < min_shuffles || n * n * pattern.variance < 2 * min_shared_cells) {
    return too_little_data();
  }
  ThreeMoments moments{.mean = pattern.cells - pattern.filled,
                       .variance = 2 * (1 - (1 / n)) * pattern.variance / (chance * chance)};
  moments.third = (2 * moments.variance * moments.variance / moments.mean) + (2 * moments.variance / (n * chance));
  return most_extreme(2, level, [&](std::size_t look, double share) {
    return look == 0 ? check_counts(table, moments, share)
                     : check_most_deviant("", extremes, lines_, share, "", static_cast<std::size_t>(pattern.cells));
  });
}

Check ShuffleChecks::check_cards(const std::vector<std::string>& names, double level) const {
  std::vector<double> counts(deck_);
  for (std::size_t cell = 0; cell < positions_.size(); ++cell) {
    counts[cell % deck_] += static_cast<double>(positions_[cell]);
  }
  const auto deck = static_cast<double>(deck_);
  const auto drawn = static_cast<double>(drawn_);
  return check_table(
      {.counts = counts,
       .expected = std::vector<double>(deck_, 1),
       .name_of = [&](std::size_t card) { return names[card]; },
       .noun = "cards"},
      {.cells = deck, .filled = drawn, .variance = std::pow(drawn * (deck - drawn) / deck, 2) / (deck - 1)}, level);
}

Check ShuffleChecks::check_positions(const std::vector<std::string>& names, double level) const {
  const auto deck = static_cast<double>(deck_);
  const auto drawn = static_cast<double>(drawn_);
  const double mean = drawn / deck;
  const auto name_of = [&](std::size_t cell) {
    return fmt::format("{} in position {}", names[cell % deck_], (cell / deck_) + 1);
  };
  return check_table({.counts = {positions_.begin(), positions_.end()},
                      .expected = std::vector<double>(positions_.size(), 1),
                      .name_of = name_of,
                      .noun = "placings of a card"},
                     {.cells = deck * drawn,
                      .filled = drawn,
                      .variance = mean + (arrangements(drawn, 2) / arrangements(deck, 2)) - (mean * mean)},
                     level);
}

Check ShuffleChecks::check_neighbours(const std::vector<std::string>& names, double level) const {
  CountTable table{
      .counts = {neighbours_.begin(), neighbours_.end()},
      .expected = std::vector<double>(neighbours_.size(), 1),
      .name_of = [&](std::size_t cell) { return fmt::format("{} then {}", names[cell / deck_], names[cell % deck_]); },
      .noun = "pairs of cards"};
  for (std::size_t card = 0; card < deck_; ++card) {
    table.expected[card * (deck_ + 1)] = 0;
  }
  return check_table(std::move(table), neighbour_pattern(), level);
}

// Whatever a line is, the next has the same chances of ties with it, so the counts are independent. The chances are by
// inclusion and exclusion, from the mean number of sets of j positions that all tie.
Check ShuffleChecks::check_ties(double level) const {
  std::vector<double> chances(drawn_ + 1);
  double sets = 1;
  for (std::size_t j = 0; j <= drawn_ && sets > 1e-30; ++j) {
    double term = j % 2 == 0 ? sets : -sets;
    for (std::size_t ties = 0; ties <= j; ++ties) {
      chances[ties] += term;
      term *= -static_cast<double>(j - ties) / static_cast<double>(ties + 1);
    }
    sets *= j < drawn_ ? static_cast<double>(drawn_ - j) / static_cast<double>((j + 1) * (deck_ - j)) : 0;
  }
  return check_lengths(ties_, chances, "lines whose ties number", level);
}

Check ShuffleChecks::check_overlap(double level) const {
  const auto deck = static_cast<double>(deck_);
  const auto drawn = static_cast<double>(drawn_);
  std::vector<double> chances(drawn_ + 1);
  for (std::size_t shared = drawn_ - std::min(drawn_, deck_ - drawn_); shared <= drawn_; ++shared) {
    const auto again = static_cast<double>(shared);
    chances[shared] =
        std::exp(log_choices(drawn, again) + log_choices(deck - drawn, drawn - again) - log_choices(deck, drawn));
  }
  return check_lengths(overlaps_, chances, "lines whose repeated cards number", level);
}

Check ShuffleChecks::check_kept_neighbours(double level) const {
  const Pattern pattern = neighbour_pattern();
  const auto n = static_cast<double>(lines_ - 1);
  ThreeMoments moments{.mean = n * pattern.filled * pattern.filled / pattern.cells, .variance = n * pattern.variance};
  if (moments.mean < min_kept_neighbours || n < min_shuffles) {
    return too_little_data();
  }
  // This is the skew of a binomial or a negative binomial, which is at least that of a small deck's count.
  moments.third = moments.variance * std::max(0.1, (2 * moments.variance / moments.mean) - 1);
  const auto kept = static_cast<double>(kept_neighbours_);
  const double p_value = std::min({1.0, 2 * moments.upper_tail(kept - 0.5), 2 * (1 - moments.upper_tail(kept + 0.5))});
  const double detectable = (normal_upper_quantile(level / 2) + normal_upper_quantile(1 - detection_power)) *
                            std::sqrt(moments.variance) / moments.mean;
  return {.method = "three moments",
          .statistic = (kept - moments.mean) / std::sqrt(moments.variance),
          .p_value = p_value,
          .detectable_error = detectable,
          .detail = p_value <= level ? fmt::format("{} stayed together, against {} expected",
                                                   counted(kept_neighbours_, "pair"), show_fixed(moments.mean, 1))
                                     : fmt::format("could have detected a bias of {}% in their number",
                                                   show_rough(100 * detectable))};
}

Findings ShuffleChecks::findings(const std::vector<std::string>& names, double level) const {
  Findings findings;
  const auto add = [&](const char* name, const char* question, const Check& check, bool is_required = false) {
    findings.checks.emplace_back(asking(name, question, check)).is_required = is_required;
  };
  const bool is_draw = drawn_ < deck_;
  if (is_draw) {
    add("cards", "Is each card drawn equally often?", check_cards(names, level), true);
    add("overlap", "Does a draw repeat as many cards of the last as chance makes it?", check_overlap(level));
  }
  // Lotteries publish their draws in rising order, which hides the order in which they came.
  if (is_draw && (all_rise_ || all_fall_)) {
    findings.notes.emplace_back(drawn_ > 1 ? "Every line is sorted, so no check looks at the order within one."
                                           : "Each line has one card; to check more, give a range of values instead.");
  } else {
    add("positions", "Does each card land in each position equally often?", check_positions(names, level), true);
    std::vector<FitCell> first(deck_, {.probability = 1 / static_cast<double>(deck_)});
    for (std::size_t card = 0; card < deck_; ++card) {
      first[card].count = positions_[card];
    }
    add("evenness", "Do the first card's counts vary as much as chance makes them?", check_evenness("", first, level));
    add("neighbours", "Does each card follow each other card equally often?", check_neighbours(names, level));
    add("ties", "Do as many cards keep their position from one line to the next as chance makes them?",
        check_ties(level));
    add("kept_neighbours", "Do as many neighbours stay together from one line to the next as chance makes them?",
        check_kept_neighbours(level));
  }
  add("order", "Do the first cards of earlier lines fail to foretell later ones?", first_cards_.check(level));
  return findings;
}

}  // namespace longrun
