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
// The work on a line grows with the square of its length. Keno draws this many.
constexpr std::size_t max_drawn_together = 20;
constexpr unsigned sampled_line_bits = 16;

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

ShuffleChecks::ShuffleChecks(std::size_t deck, std::size_t drawn, std::size_t copies)
    : deck_(deck),
      drawn_(drawn),
      copies_(copies),
      positions_(drawn * deck),
      neighbours_(deck * deck),
      together_(drawn <= max_drawn_together && drawn + 2 <= deck ? deck * deck : 0),
      sightings_(deck),
      ties_(drawn + 1),
      overlaps_(drawn + 1),
      duplicates_(sampled_line_bits),
      shoe_(deck) {
  std::iota(shoe_.begin(), shoe_.end(), std::uint16_t{0});
}

// A log does not say which copy of a face was dealt. Picking one at random makes a fair shoe a fair deck of cards.
std::span<const std::uint16_t> ShuffleChecks::cards_of(std::span<const std::uint16_t> faces) {
  if (copies_ == 1) {
    return faces;
  }
  dealt_.assign(deck_ / copies_, 0);
  cards_.clear();
  for (const std::uint16_t face : faces) {
    const std::size_t left = copies_ - dealt_[face]++;
    std::uint16_t* const copies = &shoe_[face * copies_];
    std::swap(copies[left - 1], copies[(std::uint64_t{copy_picker_()} * left) >> 32U]);
    cards_.push_back(copies[left - 1]);
  }
  return cards_;
}

void ShuffleChecks::add(std::span<const std::uint16_t> faces) {
  const std::span<const std::uint16_t> cards = cards_of(faces);
  std::uint64_t key = 0;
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
    key = (key * 0x9e3779b97f4a7c15) + faces[position];
  }
  for (std::size_t position = 0; !together_.empty() && position < drawn_; ++position) {
    for (const std::uint16_t later : cards.subspan(position + 1)) {
      ++together_[(cards[position] * deck_) + later];
    }
  }
  if (lines_++ > 0) {
    ++ties_[ties];
    ++overlaps_[overlap];
  }
  rising_ = std::min(rising_, std::ranges::is_sorted_until(faces) - faces.begin());
  falling_ = std::min(falling_, std::ranges::is_sorted_until(faces, std::greater()) - faces.begin());
  first_cards_.add(static_cast<std::uint8_t>(faces.front() % OutcomeOrder::gap));
  duplicates_.add({&key, 1});
}

// Lotteries publish their draws in order, and any bonus balls last. Named cards may be sorted by any rule, so the faces
// are taken away one by one for as long as there is one that follows none of the others.
bool ShuffleChecks::is_sorted() const {
  constexpr std::size_t neighbours_to_a_sure_cycle = 4;
  if (2 * static_cast<std::size_t>(std::max(rising_, falling_)) > drawn_) {
    return true;
  }
  std::vector<std::size_t> left(deck_);
  std::iota(left.begin(), left.end(), 0);
  const auto leads = [&](std::size_t card) {
    return std::ranges::all_of(left, [&](std::size_t other) {
      return other / copies_ == card / copies_ || neighbours_[(other * deck_) + card] == 0;
    });
  };
  for (auto first = std::ranges::find_if(left, leads); first != left.end(); first = std::ranges::find_if(left, leads)) {
    left.erase(first);
  }
  return left.empty() && lines_ * (drawn_ - 1) >= neighbours_to_a_sure_cycle * deck_;
}

std::vector<double> ShuffleChecks::card_counts() const {
  std::vector<double> counts(deck_);
  for (std::size_t cell = 0; cell < positions_.size(); ++cell) {
    counts[cell % deck_] += static_cast<double>(positions_[cell]);
  }
  return counts;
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
  ThreeMoments moments{.mean = pattern.mean + pattern.untested,
                       .variance = 2 * (1 - (1 / n)) * pattern.variance / (chance * chance)};
  moments.third = 2 * moments.variance * ((moments.variance / pattern.mean) + (pattern.step / (n * chance)));
  return most_extreme(2, level, [&](std::size_t look, double share) {
    return look == 0 ? check_counts(table, moments, share)
                     : check_most_deviant("", extremes, lines_, share, "", static_cast<std::size_t>(pattern.cells));
  });
}

Check ShuffleChecks::check_cards(const std::vector<std::string>& names, double level) const {
  const auto deck = static_cast<double>(deck_);
  const auto drawn = static_cast<double>(drawn_);
  return check_table(
      {.counts = card_counts(),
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
  return check_lengths(ties_, chances, "lines whose count of ties is", "line", level);
}

std::vector<double> ShuffleChecks::overlap_chances() const {
  const auto deck = static_cast<double>(deck_);
  const auto drawn = static_cast<double>(drawn_);
  std::vector<double> chances(drawn_ + 1);
  for (std::size_t shared = drawn_ - std::min(drawn_, deck_ - drawn_); shared <= drawn_; ++shared) {
    const auto again = static_cast<double>(shared);
    chances[shared] =
        std::exp(log_choices(drawn, again) + log_choices(deck - drawn, drawn - again) - log_choices(deck, drawn));
  }
  return chances;
}

// Two lines that share j cards share j (j - 1) / 2 pairs. The part of that which is linear in j only tells of single
// cards, which have their own check, so it is taken out of Pearson's sum. The rest is a plain chi-square.
Check ShuffleChecks::check_together(const std::vector<std::string>& names, double level) const {
  const std::vector<double> chances = overlap_chances();
  const auto mean_of = [&](const auto& figure) {
    double sum = 0;
    for (std::size_t shared = 0; shared <= drawn_; ++shared) {
      sum += chances[shared] * figure(static_cast<double>(shared));
    }
    return sum;
  };
  const auto deck = static_cast<double>(deck_);
  const auto drawn = static_cast<double>(drawn_);
  const double slope = std::pow(drawn - 1, 2) / (deck - 2);
  const auto curve = [&](double shared) { return (arrangements(shared, 2) / 2) - (slope * shared); };
  const auto rest = [&, centre = mean_of(curve)](double shared) { return curve(shared) - centre; };
  Pattern pattern{.cells = arrangements(deck, 2) / 2,
                  .filled = arrangements(drawn, 2) / 2,
                  .variance = mean_of([&](double shared) { return std::pow(rest(shared), 2); })};
  const double chance = pattern.filled / pattern.cells;
  const auto n = static_cast<double>(lines_);
  pattern.step = std::max(1.0, mean_of([&](double shared) { return std::pow(rest(shared), 3); }) / pattern.variance);
  pattern.mean = rest(drawn) / chance;
  for (const double count : card_counts()) {
    pattern.untested += slope * std::pow(count - (n * drawn / deck), 2) / (n * chance);
  }
  CountTable table{
      .counts = std::vector<double>(together_.size()),
      .expected = std::vector<double>(together_.size()),
      .name_of = [&](std::size_t cell) { return fmt::format("{} with {}", names[cell / deck_], names[cell % deck_]); },
      .noun = "pairs of cards"};
  for (std::size_t card = 0; card < deck_; ++card) {
    for (std::size_t other = card + 1; other < deck_; ++other) {
      const std::size_t cell = (card * deck_) + other;
      table.counts[cell] = static_cast<double>(together_[cell] + together_[(other * deck_) + card]);
      table.expected[cell] = 1;
    }
  }
  return check_table(std::move(table), pattern, level);
}

// A full shuffle has every card once, so its first cards are counted.
Check ShuffleChecks::check_even_counts(double level) const {
  const bool is_draw = drawn_ < deck_;
  const auto deck = static_cast<double>(deck_);
  const std::vector<double> counts = card_counts();
  std::vector<FitCell> cells(deck_, {.probability = 1 / deck});
  for (std::size_t card = 0; card < deck_; ++card) {
    cells[card].count = is_draw ? static_cast<std::uint64_t>(counts[card]) : positions_[card];
  }
  return check_evenness("", cells, level, is_draw ? static_cast<double>(deck_ - drawn_) / (deck - 1) : 1);
}

// No line of faces is likelier than one that could have had any copy of each.
Check ShuffleChecks::check_duplicates(bool is_sorted, double level) const {
  const auto drawn = static_cast<double>(drawn_);
  double log_kinds = log_choices(static_cast<double>(deck_), drawn);
  for (std::size_t place = 1; place <= drawn_; ++place) {
    log_kinds += std::log((is_sorted ? 1 : static_cast<double>(place)) / static_cast<double>(copies_));
  }
  return duplicates_.check_items(std::exp(log_kinds), drawn_ < deck_ ? "draw" : "shuffle", level);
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

Findings ShuffleChecks::findings(const std::vector<std::string>& face_names, double level) const {
  std::vector<std::string> names(deck_);
  for (std::size_t card = 0; card < deck_; ++card) {
    names[card] = (copies_ > 1 ? "one copy of " : "") + face_names[card / copies_];
  }
  Findings findings;
  const auto add = [&](const char* name, const char* question, const Check& check, bool is_required = false) {
    findings.checks.emplace_back(asking(name, question, check)).is_required = is_required;
  };
  const bool is_draw = drawn_ < deck_;
  if (is_draw) {
    add("cards", "Is each card drawn equally often?", check_cards(names, level), true);
    add("overlap", "Does a draw repeat as many cards of the one before as it should?",
        check_lengths(overlaps_, overlap_chances(), "lines whose count of repeated cards is", "line", level));
  }
  if (!together_.empty()) {
    add("together", "Is each pair of cards in the same draw equally often?", check_together(names, level));
  }
  const bool has_no_order = is_draw && is_sorted();
  if (has_no_order) {
    findings.notes.emplace_back("The cards of every line are sorted, so no check looks at the order within a line.");
  } else {
    add("positions", "Does each card land in each position equally often?", check_positions(names, level), true);
    add("neighbours", "Does each card follow each other card equally often?", check_neighbours(names, level));
    add("ties", "Do as many cards keep their position from one line to the next as should?", check_ties(level));
    add("kept_neighbours", "Do as many neighbours stay together from one line to the next as should?",
        check_kept_neighbours(level));
  }
  add("evenness",
      is_draw ? "Do the cards' counts vary as much as chance makes them?"
              : "Do the counts of the first card vary as much as chance makes them?",
      check_even_counts(level));
  add("order", "Are the lines' first cards free of streaks, cycles and copied stretches?", first_cards_.check(level));
  add("duplicates", "Does the same line come up again no more often than it should?",
      check_duplicates(has_no_order, level));
  return findings;
}

}  // namespace longrun
