#include "analysis/audit/sequence/duplicates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/audit/count_checks.hpp"
#include "analysis/audit/sequence/table_fits.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/stats/count_test.hpp"
#include "engine/support/text.hpp"

namespace longrun {

void Duplicates::add(std::span<const std::uint64_t> keys) {
  const unsigned shift = 64 - slot_bits_;
  Slot* const slots = slots_.data();
  std::uint64_t count = count_;
  std::uint64_t compared = compared_;
  for (const std::uint64_t key : keys) {
    // No two keys have the same hash.
    const std::uint64_t mixed = key * 0x9e3779b97f4a7c15;
    const std::uint64_t hash = (mixed ^ (mixed >> 32U)) * 0xbf58476d1ce4e5b9;
    Slot& slot = slots[hash >> shift];
    ++count;
    compared += sampled_;
    if (hash < slot.hash) {
      sampled_ += slot.item == 0 ? 1 : 0;
      slot = {.hash = hash, .item = count};
    } else if (hash == slot.hash && duplicates_++ == 0) {
      first_copy_ = count;
      first_original_ = slot.item;
    }
  }
  count_ = count;
  compared_ = compared;
}

// Each item is in the sample with a known chance. Taking those chances as equal only widens the tail (Hoeffding).
Check Duplicates::check_count(double kinds, double level, double& needed) const {
  constexpr std::uint64_t min_items = 10;
  if (count_ < min_items) {
    return too_little_data();
  }
  const double expected = static_cast<double>(compared_) / std::min(kinds, max_kinds);
  const double chance = std::min(1.0, expected / static_cast<double>(count_));
  if (chance > 0.5) {
    return {.method = "none", .detail = "a fair generator would give mostly duplicates too"};
  }
  needed = expected * (1 + detectable_share(chance, count_, level));
  return {.method = "binomial bound",
          .statistic = static_cast<double>(duplicates_),
          .p_value = count_tails(duplicates_, count_, Exact::numeric(chance)).at_least,
          .detail = fmt::format("found {}, against {} expected", counted(duplicates_, "duplicate"),
                                expected < 0.001 ? "none" : show_number(expected))};
}

Check Duplicates::check_items(double kinds, const std::string& noun, double level) const {
  double needed = 0;
  Check check = check_count(kinds, level, needed);
  if (check.p_value > level) {
    // Rounding up could give all the kinds that there are.
    const double fewer = static_cast<double>(compared_) / needed;
    const double unit = std::max(1.0, std::pow(10, std::floor(std::log10(fewer)) - 1));
    check.detail = fmt::format("could have detected a generator with only {} different {}s",
                               show_rough(std::floor(fewer / unit) * unit), noun);
  } else if (check.p_value) {
    check.detail += fmt::format("; {0} number {1} is the same as number {2}", noun, with_commas(first_copy_),
                                with_commas(first_original_));
  }
  return check;
}

Check Duplicates::check_windows(std::uint64_t window, double level) const {
  double needed = 0;
  Check check = count_ < 4 * window ? too_little_data() : check_count(max_kinds, level, needed);
  if (check.p_value > level) {
    const auto count = static_cast<double>(count_);
    const double length = static_cast<double>(window) + std::ceil(needed * count / static_cast<double>(sampled_));
    check.detectable_error = length / count;
    check.detail = fmt::format("could have detected {} values in a row that came up twice", show_rough(length));
  } else if (check.p_value) {
    check.detail = fmt::format("the values up to number {} repeat those up to number {}", with_commas(first_copy_),
                               with_commas(first_original_));
  }
  return check;
}

}  // namespace longrun
