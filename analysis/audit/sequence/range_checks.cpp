#include "analysis/audit/sequence/range_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "analysis/audit/count_checks.hpp"
#include "analysis/audit/sequence/table_fits.hpp"
#include "analysis/stats/verdicts.hpp"

namespace longrun {
namespace {

constexpr unsigned fine_bits = 17;
constexpr std::size_t classes_of_wide_range = 64;
// The bits below the bands are tested in fields of so many.
constexpr unsigned field_bits = 6;
constexpr std::size_t field_values = 1U << field_bits;
constexpr unsigned sampled_value_bits = 16;

unsigned shift_for(const WholeRange& range) {
  return std::max<unsigned>(static_cast<unsigned>(std::bit_width(range.span)), fine_bits) - fine_bits;
}

// The last class also takes the values that are too few for one of their own.
ValueClasses fine_classes(const WholeRange& range, unsigned shift) {
  const auto count = static_cast<std::size_t>((Uint128{range.span} + 1) >> shift);
  const double size = static_cast<double>(range.span) + 1;
  ValueClasses classes{.chances = std::vector(count, std::ldexp(1, static_cast<int>(shift)) / size),
                       .name_of =
                           [=](std::size_t first, std::size_t last) {
                             const std::uint64_t low = std::uint64_t{first} << shift;
                             const std::uint64_t high = last + 1 == count ? range.span : ((last + 1) << shift) - 1;
                             return range.text_of(low) + (low == high ? "" : " to " + range.text_of(high));
                           },
                       .are_bands = shift > 0};
  classes.chances.back() = static_cast<double>(range.span - (std::uint64_t{count - 1} << shift) + 1) / size;
  return classes;
}

ValueClasses classes_of_field(const WholeRange& range, unsigned low_bit) {
  ValueClasses classes{.name_of = [=](std::size_t first, std::size_t last) {
    return (first == last ? std::to_string(first) : fmt::format("{} to {}", first, last)) +
           (low_bit == 0 ? "" : fmt::format(" in bits {} to {}", low_bit, low_bit + field_bits - 1));
  }};
  const Uint128 size = Uint128{range.span} + 1;
  const Uint128 run = Uint128{1} << low_bit;
  const Uint128 period = run * field_values;
  for (Uint128 start = 0; start < period; start += run) {
    const Uint128 values = (size / period * run) + std::clamp(size % period, start, start + run) - start;
    classes.chances.push_back(static_cast<double>(values) / static_cast<double>(size));
  }
  return classes;
}

}  // namespace

RangeChecks::RangeChecks(const WholeRange& range)
    : range_(range),
      shift_(shift_for(range)),
      fine_(fine_classes(range, shift_)),
      frequencies_(fine_.size(), 1),
      coarse_(fine_.size() <= SequenceChecks::max_classes ? fine_ : fine_.joined(classes_of_wide_range)),
      sequence_(coarse_) {
  if (shift_ > 0) {
    duplicates_.emplace(sampled_value_bits);
  }
  for (std::size_t place = 0; place < fine_.size(); ++place) {
    coarse_of_fine_.push_back(static_cast<std::uint8_t>(place * coarse_.size() / fine_.size()));
  }
  if (coarse_.size() < fine_.size()) {
    fields_.emplace_back(field_values, 2);
  }
  for (unsigned bit = field_bits; bit < shift_; bit += field_bits) {
    fields_.emplace_back(field_values, 1);
  }
}

void RangeChecks::add(std::span<const std::uint64_t> offsets) {
  if (offsets.empty()) {
    return;
  }
  repeats_ +=
      std::inner_product(offsets.begin() + 1, offsets.end(), offsets.begin(),
                         std::uint64_t{count_ > 0 && offsets.front() == last_ ? 1U : 0U}, std::plus(), std::equal_to());
  last_ = offsets.back();
  count_ += offsets.size();
  fine_values_.resize(offsets.size());
  coarse_values_.resize(offsets.size());
  std::ranges::transform(offsets, fine_values_.begin(),
                         [shift = shift_, last = fine_.size() - 1](std::uint64_t offset) {
                           return static_cast<std::uint32_t>(std::min<std::uint64_t>(offset >> shift, last));
                         });
  frequencies_.add<std::uint32_t>(fine_values_);
  std::ranges::transform(fine_values_, coarse_values_.begin(),
                         [coarse = coarse_of_fine_.data()](std::uint32_t value) { return coarse[value]; });
  sequence_.add(coarse_values_);
  order_.add(coarse_values_);
  for (unsigned bit = 0; TupleCounts & field : fields_) {
    std::ranges::transform(offsets, coarse_values_.begin(), [bit](std::uint64_t offset) {
      return static_cast<std::uint8_t>((offset >> bit) % field_values);
    });
    field.add<std::uint8_t>(coarse_values_);
    bit += field_bits;
  }
  if (duplicates_) {
    duplicates_->add(offsets);
  }
}

void RangeChecks::add_frequencies(Findings& findings, double level) const {
  const std::vector<double> counts = frequencies_.counts();
  std::vector<FitCell> cells;
  cells.reserve(counts.size());
  for (std::size_t place = 0; place < counts.size(); ++place) {
    cells.push_back({.name = fine_.name_of(place, place),
                     .count = static_cast<std::uint64_t>(counts[place]),
                     .probability = fine_.chances[place]});
  }
  const std::string noun = shift_ == 0 ? "value" : "band of values";
  const bool is_narrow = fields_.empty();
  findings.checks = {asking("frequencies", "Do the values, taken together, come up equally often?",
                            is_narrow ? check_fit("", cells, level, noun) : frequencies_.check(fine_, "value", level)),
                     check_most_deviant("values", cells, count_, level, noun),
                     check_evenness("evenness", cells, level)};
  for (const FitCell& cell : is_narrow ? std::span(cells) : std::span<FitCell>()) {
    findings.outcomes.push_back({.name = cell.name, .count = cell.count, .probability = ratio(1, cells.size())});
  }
}

// Among many values, too few repeats hardly change the table of pairs.
Check RangeChecks::check_repeats(double level) const {
  const PairClasses words = repeats_of("value", true);
  const FitCell repeats{
      .name = words.names.front(), .count = repeats_, .probability = 1 / (static_cast<double>(range_.span) + 1)};
  return asking(words.check_name, words.question,
                check_most_deviant("", {repeats}, std::max<std::uint64_t>(count_, 1) - 1, level, ""));
}

Findings RangeChecks::findings(double level) const {
  Findings findings;
  add_frequencies(findings, level);
  findings.checks.push_back(check_repeats(level));
  std::ranges::move(sequence_.checks(level), std::back_inserter(findings.checks));
  if (!fields_.empty()) {
    findings.checks.push_back(asking("low_bits", "Do the lowest six bits of two values in a row come up evenly?",
                                     fields_.front().check(classes_of_field(range_, 0), "pair", level)));
  }
  if (fields_.size() > 1) {
    const auto check_field = [&](std::size_t look, double share) {
      return fields_[look + 1].check(classes_of_field(range_, static_cast<unsigned>(look + 1) * field_bits), "value",
                                     share);
    };
    findings.checks.push_back(asking("middle_bits", "Do the bits in the middle of a value come up evenly?",
                                     most_extreme(fields_.size() - 1, level, check_field)));
  }
  findings.checks.push_back(order_.check(level));
  if (duplicates_) {
    findings.checks.push_back(asking("duplicates", "Does the same value come up again no more often than it should?",
                                     duplicates_->check_items(static_cast<double>(range_.span) + 1, "value", level)));
  }
  for (Check& check : findings.checks) {
    check.is_required = check.name == "frequencies" || check.name == "pairs" || check.name == "triples";
  }
  return findings;
}

}  // namespace longrun
