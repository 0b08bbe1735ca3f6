#include "analysis/audit/sequence/sorted_lines.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/audit/sequence/table_fits.hpp"

namespace longrun {
namespace {

// A stretch has so many lines at least, and at most this chance.
constexpr double min_lines_in_stretch = 10;
constexpr double max_chance_of_stretch = 1e-12;
// Rarer strays count as this rare, which keeps the arithmetic in range.
constexpr double min_stray_chance = 1e-15;

double ways_to_choose(std::size_t count, std::size_t taken) {
  return count < taken ? 0 : std::exp(log_choices(static_cast<double>(count), static_cast<double>(taken)));
}

}  // namespace

SortedLines::SortedLines(std::size_t deck, std::size_t drawn)
    : deck_(deck),
      drawn_(drawn),
      prefix_((drawn / 2) + 1),
      chance_(std::max(min_stray_chance, 1 / std::tgamma(static_cast<double>(prefix_) + 1))),
      min_stretch_(static_cast<std::uint64_t>(
          std::max(min_lines_in_stretch, std::ceil(std::log(max_chance_of_stretch) / std::log(chance_))))) {
  strays_.fill({.positions = std::vector<std::uint64_t>(drawn * deck)});
}

void SortedLines::add(std::span<const std::uint16_t> cards, const Keep& keep) {
  const auto prefix = cards.first(prefix_);
  std::optional<std::size_t> way;
  if (std::ranges::is_sorted(prefix) || std::ranges::is_sorted(prefix, std::greater())) {
    way = prefix.front() < prefix.back() ? 0 : 1;
  }
  if (way != way_) {
    release(keep);
    way_ = way;
  }
  if (!way) {
    keep(cards);
  } else if (++run_ < min_stretch_) {
    held_.insert(held_.end(), cards.begin(), cards.end());
  } else {
    held_.clear();
  }
}

void SortedLines::release(const Keep& keep) {
  Strays& strays = strays_.at(way_.value_or(0));
  for (std::size_t start = 0; start < held_.size(); start += drawn_) {
    const auto cards = std::span(held_).subspan(start, drawn_);
    keep(cards);
    ++strays.lines;
    for (std::size_t position = 0; position < drawn_; ++position) {
      ++strays.positions[(position * deck_) + cards[position]];
    }
  }
  held_.clear();
  run_ = 0;
}

// In a line that is sorted by chance, a card of the prefix has a known number of the others below it.
std::uint64_t SortedLines::even_out(std::vector<double>& positions, std::uint64_t kept) const {
  const Strays& strays = strays_.at(commoner_way());
  const auto others = static_cast<double>(kept - strays.lines);
  const double fair_strays = std::round(others * chance_ / (1 - chance_));
  for (std::size_t cell = 0; cell < positions.size(); ++cell) {
    const std::size_t position = cell / deck_;
    const std::size_t card = cell % deck_;
    double share = 1 / static_cast<double>(deck_);
    if (position < prefix_ && fair_strays > 0) {
      const std::size_t below = commoner_way() == 0 ? position : prefix_ - 1 - position;
      share = ways_to_choose(card, below) * ways_to_choose(deck_ - 1 - card, prefix_ - 1 - below) /
              ways_to_choose(deck_, prefix_);
    }
    positions[cell] += (fair_strays * share) - static_cast<double>(strays.positions[cell]);
  }
  return static_cast<std::uint64_t>(others + fair_strays);
}

}  // namespace longrun
