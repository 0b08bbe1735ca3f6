#include "analysis/audit/sequence/tuple_counts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "analysis/audit/sequence/table_fits.hpp"

namespace longrun {
namespace {

// It gives a value for each tuple of digits, in order, by folding in one digit after another.
template <class Value, class Fold>
std::vector<Value> for_all_tuples(std::size_t base, std::size_t length, Value start, const Fold& fold) {
  std::vector<Value> values{start};
  for (std::size_t place = 0; place < length; ++place) {
    std::vector<Value> longer(values.size() * base);
    for (std::size_t at = 0; at < values.size(); ++at) {
      for (std::size_t digit = 0; digit < base; ++digit) {
        longer[(at * base) + digit] = fold(values[at], digit);
      }
    }
    values = std::move(longer);
  }
  return values;
}

}  // namespace

ValueClasses ValueClasses::joined(std::size_t count) const {
  const auto start_of = [count, all = size()](std::size_t place) { return ((place * all) + count - 1) / count; };
  ValueClasses wider{
      .chances = std::vector<double>(count),
      .name_of = [start_of, name = name_of](std::size_t first,
                                            std::size_t last) { return name(start_of(first), start_of(last + 1) - 1); },
      .are_bands = are_bands || count < size()};
  for (std::size_t place = 0; place < size(); ++place) {
    wider.chances[place * count / size()] += chances[place];
  }
  return wider;
}

TupleCounts::TupleCounts(std::size_t classes, std::size_t length)
    : classes_(static_cast<std::uint32_t>(classes)), length_(length) {
  for (std::size_t place = 0; place < length; ++place) {
    cells_ *= classes;
  }
}

void TupleCounts::count_pending() {
  const bool had_no_table = counts_.empty();
  if (had_no_table && 2 * pending_.size() < cells_) {
    return;
  }
  counts_.resize(cells_);
  for (const std::uint32_t cell : pending_) {
    if (++counts_[cell] == 0) {
      overflows_[cell] += UINT16_MAX + 1;
    }
  }
  counted_ += pending_.size();
  pending_.clear();
  if (had_no_table) {
    pending_.shrink_to_fit();
  }
}

std::vector<double> TupleCounts::counts() const { return counts_in(classes_); }

std::vector<double> TupleCounts::counts_in(std::size_t joined_classes) const {
  std::vector<std::size_t> joined(classes_);
  for (std::size_t digit = 0; digit < classes_; ++digit) {
    joined[digit] = digit * joined_classes / classes_;
  }
  const auto places = for_all_tuples(classes_, length_, std::uint32_t{0}, [&](std::uint32_t place, std::size_t digit) {
    return static_cast<std::uint32_t>((place * joined_classes) + joined[digit]);
  });
  std::vector<double> counts(places.back() + 1);
  for (std::size_t cell = 0; cell < counts_.size(); ++cell) {
    counts[places[cell]] += static_cast<double>(counts_[cell]);
  }
  for (const auto& [cell, count] : overflows_) {
    counts[places[cell]] += static_cast<double>(count);
  }
  for (const std::uint32_t cell : pending_) {
    ++counts[places[cell]];
  }
  return counts;
}

Check TupleCounts::check(const ValueClasses& classes, const std::string& noun, double level) const {
  const auto tuples = static_cast<double>(counted_ + pending_.size());
  std::vector<std::size_t> sizes{classes_};
  while (sizes.back() > 2) {
    sizes.push_back(std::max<std::size_t>(2, (sizes.back() + 3) / 4));
  }
  // So few tuples could hardly meet in a cell, and the table is not worth making.
  std::erase_if(sizes, [&](std::size_t size) { return std::pow(size, length_) > tuples * tuples / 100; });
  return most_extreme(sizes.size(), level, [&](std::size_t look, double share) {
    const ValueClasses wider = classes.joined(sizes[look]);
    const auto name_of = [&](std::size_t cell) {
      std::vector<std::string> names(length_);
      for (auto name = names.rbegin(); name != names.rend(); ++name, cell /= wider.size()) {
        *name = wider.name_of(cell % wider.size(), cell % wider.size());
      }
      return length_ == 1 ? names.front() : fmt::format("({})", fmt::join(names, ", "));
    };
    const auto times_chance = [&](double expected, std::size_t digit) { return expected * wider.chances[digit]; };
    std::string cells = wider.are_bands ? "bands of values" : "values";
    if (length_ > 1) {
      cells = "kinds of " + noun + (wider.are_bands ? fmt::format(", with the values in {} bands", wider.size()) : "");
    }
    return check_counts({.counts = counts_in(wider.size()),
                         .expected = for_all_tuples(wider.size(), length_, tuples, times_chance),
                         .name_of = name_of,
                         .noun = cells},
                        share);
  });
}

}  // namespace longrun
