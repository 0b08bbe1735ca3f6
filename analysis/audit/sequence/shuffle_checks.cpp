#include "analysis/audit/sequence/shuffle_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/audit/count_checks.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/stats/count_test.hpp"
#include "analysis/stats/distributions.hpp"
#include "analysis/stats/verdicts.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr double min_shuffles = 100;
// So many pairs of lines must be expected to share a cell, and so many neighbours to be kept.
constexpr double min_shared_cells = 200;
constexpr double min_kept_neighbours = 50;
// The largest games of keno draw this many. The work on a line's pairs grows with the square of its length.
constexpr std::size_t max_balls = 22;
constexpr unsigned sampled_line_bits = 16;
// Sorted lines stand out if chance gives so many this seldom. A few cannot be what fails a check.
constexpr std::uint64_t min_strays = 10;
constexpr double max_chance_of_strays = 0.001;

// These are the ways to put `taken` of `count` things in order.
double arrangements(double count, int taken) { return taken == 0 ? 1 : count * arrangements(count - 1, taken - 1); }

void add_line(Duplicates& lines, std::span<const std::uint16_t> cards, const auto& face_of) {
  std::uint64_t key = 0;
  for (const std::uint16_t card : cards) {
    key = (key * 0x9e3779b97f4a7c15) + face_of(card);
  }
  lines.add({&key, 1});
}

}  // namespace

ShuffleChecks::ShuffleChecks(std::size_t deck, std::size_t drawn, std::size_t copies, DrawOrder order)
    : deck_(deck),
      drawn_(drawn),
      copies_(copies),
      order_(drawn < deck ? order : DrawOrder::test),
      card_counts_(deck),
      last_lines_(deck, UINT64_MAX),
      together_(drawn <= max_balls && drawn + 2 <= deck ? deck * deck : 0),
      overlaps_(drawn + 1),
      positions_(drawn * deck),
      neighbours_(deck * deck),
      sightings_(deck),
      ties_(drawn + 1),
      duplicates_(sampled_line_bits),
      shoe_(deck) {
  std::iota(shoe_.begin(), shoe_.end(), std::uint16_t{0});
  // In longer draws than a lottery's, a sorted stretch is of decks that were not shuffled.
  if (order_ == DrawOrder::unknown && drawn <= max_balls && is_short_draw()) {
    sorted_lines_.emplace(deck, drawn);
    kept_duplicates_.emplace(sampled_line_bits);
  }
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
  if (drawn_ < deck_) {
    add_draw(cards);
    lowest_cards_.add(static_cast<std::uint8_t>(std::ranges::min(faces) % OutcomeOrder::gap));
  }
  if (sorted_lines_) {
    sorted_lines_->add(cards, [this](auto kept) { add_order(kept); });
  } else if (order_ != DrawOrder::ignore) {
    add_order(cards);
  }
  first_cards_.add(static_cast<std::uint8_t>(faces.front() % OutcomeOrder::gap));
  add_line(duplicates_, faces, std::identity());
  ++lines_;
}

void ShuffleChecks::finish() {
  if (sorted_lines_) {
    sorted_lines_->release([this](auto kept) { add_order(kept); });
  }
}

void ShuffleChecks::add_draw(std::span<const std::uint16_t> cards) {
  std::size_t overlap = 0;
  for (const std::uint16_t card : cards) {
    ++card_counts_[card];
    overlap += last_lines_[card] == lines_ ? 1U : 0U;
    last_lines_[card] = lines_ + 1;
  }
  overlaps_[overlap] += lines_ > 0 ? 1 : 0;
  for (std::size_t position = 0; !together_.empty() && position < drawn_; ++position) {
    for (const std::uint16_t later : cards.subspan(position + 1)) {
      ++together_[(cards[position] * deck_) + later];
    }
  }
}

void ShuffleChecks::add_order(std::span<const std::uint16_t> cards) {
  std::size_t ties = 0;
  for (std::size_t position = 0; position < drawn_; ++position) {
    const std::size_t card = cards[position];
    const bool has_next = position + 1 < drawn_;
    const std::size_t next = has_next ? cards[position + 1] : card;
    ++positions_[(position * deck_) + card];
    neighbours_[(card * deck_) + next] += has_next ? 1 : 0;
    if (const Sighting& before = sightings_[card]; before.line == ordered_lines_) {
      ties += before.position == position ? 1 : 0;
      kept_neighbours_ += has_next && before.next == next ? 1 : 0;
    }
    sightings_[card] = {.line = ordered_lines_ + 1, .position = position, .next = next};
  }
  ties_[ties] += ordered_lines_++ > 0 ? 1 : 0;
  const auto face_of = [this](std::size_t card) { return card / copies_; };
  rising_ = std::min(rising_, std::ranges::is_sorted_until(cards, {}, face_of) - cards.begin());
  falling_ = std::min(falling_, std::ranges::is_sorted_until(cards, std::greater(), face_of) - cards.begin());
  if (kept_duplicates_) {
    add_line(*kept_duplicates_, cards, face_of);
  }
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
  return left.empty() && ordered_lines_ * (drawn_ - 1) >= neighbours_to_a_sure_cycle * deck_;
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
Check ShuffleChecks::check_table(CountTable table, const Pattern& pattern, std::uint64_t lines, double level) {
  const auto n = static_cast<double>(lines);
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
  ThreeMoments moments{.mean = pattern.mean, .variance = 2 * (1 - (1 / n)) * pattern.variance / (chance * chance)};
  moments.third = 2 * moments.variance * ((moments.variance / pattern.mean) + (pattern.step / (n * chance)));
  return most_extreme(2, level, [&](std::size_t look, double share) {
    return look == 0 ? check_counts(table, moments, pattern.untested, share)
                     : check_most_deviant("", extremes, lines, share, "", static_cast<std::size_t>(pattern.cells));
  });
}

Check ShuffleChecks::check_cards(const std::vector<std::string>& names, double level) const {
  const auto deck = static_cast<double>(deck_);
  const auto drawn = static_cast<double>(drawn_);
  return check_table(
      {.counts = {card_counts_.begin(), card_counts_.end()},
       .expected = std::vector<double>(deck_, 1),
       .name_of = [&](std::size_t card) { return names[card]; },
       .noun = "cards"},
      {.cells = deck, .filled = drawn, .variance = std::pow(drawn * (deck - drawn) / deck, 2) / (deck - 1)}, lines_,
      level);
}

Check ShuffleChecks::check_positions(std::vector<double> counts, std::uint64_t lines,
                                     const std::vector<std::string>& names, double level) const {
  const auto deck = static_cast<double>(deck_);
  const auto drawn = static_cast<double>(drawn_);
  const double mean = drawn / deck;
  const auto name_of = [&](std::size_t cell) {
    return fmt::format("{} in position {}", names[cell % deck_], (cell / deck_) + 1);
  };
  return check_table({.counts = std::move(counts),
                      .expected = std::vector<double>(positions_.size(), 1),
                      .name_of = name_of,
                      .noun = "placings of a card"},
                     {.cells = deck * drawn,
                      .filled = drawn,
                      .variance = mean + (arrangements(drawn, 2) / arrangements(deck, 2)) - (mean * mean)},
                     lines, level);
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
  return check_table(std::move(table), neighbour_pattern(), ordered_lines_, level);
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
  for (const std::uint64_t count : card_counts_) {
    pattern.untested += slope * std::pow(static_cast<double>(count) - (n * drawn / deck), 2) / (n * chance);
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
  return check_table(std::move(table), pattern, lines_, level);
}

// A full shuffle has every card once, so its first cards are counted.
Check ShuffleChecks::check_even_counts(double level) const {
  const bool is_draw = drawn_ < deck_;
  const auto deck = static_cast<double>(deck_);
  std::vector<FitCell> cells(deck_, {.probability = 1 / deck});
  for (std::size_t card = 0; card < deck_; ++card) {
    cells[card].count = is_draw ? card_counts_[card] : positions_[card];
  }
  return check_evenness("", cells, level, is_draw ? static_cast<double>(deck_ - drawn_) / (deck - 1) : 1);
}

// No line of faces is likelier than one that could have had any copy of each.
Check ShuffleChecks::check_duplicates(bool has_order, bool has_sorted_lines, double level) const {
  const auto check = [&](const Duplicates& lines, bool are_sorted, const char* noun, double share) {
    double log_kinds = log_choices(static_cast<double>(deck_), static_cast<double>(drawn_));
    for (std::size_t place = 1; place <= drawn_; ++place) {
      log_kinds += std::log((are_sorted ? 1 : static_cast<double>(place)) / static_cast<double>(copies_));
    }
    return lines.check_items(std::exp(log_kinds), noun, share);
  };
  return most_extreme(has_order && has_sorted_lines ? 2 : 1, level, [&](std::size_t look, double share) {
    return look == 0 ? check(duplicates_, has_sorted_lines, drawn_ < deck_ ? "draw" : "shuffle", share)
                     : check(kept_duplicates_.value(), false, "unsorted draw", share);
  });
}

Check ShuffleChecks::check_kept_neighbours(double level) const {
  const Pattern pattern = neighbour_pattern();
  const auto n = static_cast<double>(ordered_lines_) - 1;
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

std::vector<Check> ShuffleChecks::checks_of_order(const std::vector<std::string>& names, double level) const {
  return {
      asking("positions", "Does each card land in each position equally often?",
             check_positions({positions_.begin(), positions_.end()}, ordered_lines_, names, level)),
      asking("neighbours", "Does each card follow each other card equally often?", check_neighbours(names, level)),
      asking("ties", "Do as many cards keep their position from one line to the next as should?", check_ties(level)),
      asking("kept_neighbours", "Do as many neighbours stay together from one line to the next as should?",
             check_kept_neighbours(level))};
}

std::vector<Check> ShuffleChecks::checks_of_sets(const std::vector<std::string>& names, double level) const {
  std::vector<Check> checks;
  if (drawn_ < deck_) {
    checks = {
        asking("cards", "Is each card drawn equally often?", check_cards(names, level)),
        asking("overlap", "Does a draw repeat as many cards of the one before as it should?",
               check_lengths(overlaps_, overlap_chances(), "lines whose count of repeated cards is", "line", level))};
    checks.front().is_required = true;
  }
  if (!together_.empty()) {
    checks.push_back(
        asking("together", "Is each pair of cards in the same draw equally often?", check_together(names, level)));
  }
  return checks;
}

// Sorting by any rule, such as by suit or as text, moves the cards' mean positions apart, and does so in the middle of
// a line as well as at its ends.
bool ShuffleChecks::may_be_sorted(const std::vector<double>& positions) const {
  // It gives the chi-square of the mean positions less its mean, and the sum of squares of the positions that it
  // covers.
  const auto spread_within = [&](std::size_t margin) {
    const auto length = static_cast<double>(drawn_ - (2 * margin));
    const double variance = ((length * length) - 1) / 12;
    double excess = 0;
    for (std::size_t card = 0; card < deck_; ++card) {
      double count = 0;
      double shift = 0;
      for (std::size_t position = margin; position + margin < drawn_; ++position) {
        count += positions[(position * deck_) + card];
        shift += positions[(position * deck_) + card] * (static_cast<double>(position - margin) - ((length - 1) / 2));
      }
      excess += count > 0 ? (shift * shift / (count * variance)) - 1 : 0;
    }
    return std::pair(excess, length * variance);
  };
  const double noise = std::sqrt(2 * static_cast<double>(deck_));
  const auto [whole, whole_squares] = spread_within(0);
  const auto [middle, middle_squares] = spread_within(drawn_ > 3 ? 1 : 0);
  return whole > 2 * noise && middle + (3 * noise) > whole * middle_squares / whole_squares / 2;
}

std::optional<std::string> ShuffleChecks::doubt_about_order(double alpha) const {
  if (order_ != DrawOrder::unknown || !is_short_draw() || is_sorted()) {
    return std::nullopt;
  }
  const std::vector<std::string> names(deck_);
  const auto any_fails = [](const std::vector<Check>& checks, double level) {
    return std::ranges::any_of(checks, [&](const Check& check) { return check.p_value.value_or(1) <= level; });
  };
  const double adjusted = alpha / check_count;
  std::vector<Check> of_order = checks_of_order(names, alpha);
  if (ordered_lines_ == lines_) {
    of_order.push_back(first_cards_.check(alpha));
  }
  if (!any_fails(of_order, alpha)) {
    return std::nullopt;
  }
  std::vector<double> positions(positions_.begin(), positions_.end());
  if (sorted_lines_ && sorted_lines_->strays() >= min_strays) {
    const std::uint64_t strays = sorted_lines_->strays();
    const double chance = sorted_lines_->stray_chance();
    if (count_tails(strays, ordered_lines_, Exact::numeric(chance)).at_least <= max_chance_of_strays) {
      const std::uint64_t lines = sorted_lines_->even_out(positions, ordered_lines_);
      if (!any_fails({check_positions(positions, lines, names, adjusted)}, adjusted)) {
        return fmt::format(
            "{} of the {} draws look sorted, where chance gives about {}, and they are scattered among the rest",
            with_commas(strays + lines_ - ordered_lines_), with_commas(lines_),
            show_fixed(chance * static_cast<double>(lines_), 0));
      }
    }
  }
  std::vector<Check> of_sets = checks_of_sets(names, alpha);
  of_sets.push_back(check_duplicates(false, true, alpha));
  if (any_fails(of_order, adjusted) && !any_fails(of_sets, adjusted) && may_be_sorted(positions)) {
    return "some cards come early in their draws too often, which either a faulty shuffle or some sorted draws could "
           "cause";
  }
  return std::nullopt;
}

Findings ShuffleChecks::findings(const std::vector<std::string>& face_names, double level) const {
  std::vector<std::string> names(deck_);
  for (std::size_t card = 0; card < deck_; ++card) {
    names[card] = (copies_ > 1 ? "one copy of " : "") + face_names[card / copies_];
  }
  Findings findings{.checks = checks_of_sets(names, level)};
  const auto add = [&](const char* name, const char* question, const Check& check) {
    findings.checks.push_back(asking(name, question, check));
  };
  const bool is_draw = drawn_ < deck_;
  const bool has_no_order = order_ != DrawOrder::test && is_sorted();
  const bool has_sorted_lines = has_no_order || ordered_lines_ < lines_;
  if (has_no_order) {
    findings.notes.push_back(fmt::format(
        "{}, so no check looks at the order within a line.",
        order_ == DrawOrder::ignore ? "The lines may have been sorted" : "The cards of every line are sorted"));
  } else {
    std::vector<Check> checks = checks_of_order(names, level);
    checks.front().is_required = !has_sorted_lines;
    if (order_ == DrawOrder::unknown && checks[0].p_value.value_or(1) <= level &&
        checks[1].p_value.value_or(1) <= level) {
      findings.notes.push_back(fmt::format("If any lines were sorted after they were drawn, give {}.",
                                           option_words("draw_order", "ignore")));
    }
    std::ranges::move(checks, std::back_inserter(findings.checks));
  }
  if (has_sorted_lines && !has_no_order) {
    findings.notes.push_back(fmt::format(
        "{} lines are sorted, in long stretches, which leaves {} for the checks of the order within a line.",
        with_commas(lines_ - ordered_lines_), counted(ordered_lines_, "line")));
  }
  add("evenness",
      is_draw ? "Do the cards' counts vary as much as chance makes them?"
              : "Do the counts of the first card vary as much as chance makes them?",
      check_even_counts(level));
  findings.checks.push_back(asking("order",
                                   fmt::format("Are the lines' {} cards free of streaks, cycles and copied stretches?",
                                               has_sorted_lines ? "lowest" : "first"),
                                   (has_sorted_lines ? lowest_cards_ : first_cards_).check(level)));
  add("duplicates", "Does the same line come up again no more often than it should?",
      check_duplicates(!has_no_order, has_sorted_lines, level));
  return findings;
}

}  // namespace longrun
