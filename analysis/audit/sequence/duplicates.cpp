#include "analysis/audit/sequence/duplicates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/audit/count_checks.hpp"
#include "analysis/audit/sequence/table_fits.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/stats/count_test.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr std::uint64_t window_base = 0x9e3779b97f4a7c15;
constexpr unsigned sampled_window_bits = 13;
// It stands for the values before the first.
constexpr std::uint8_t no_value = 0xff;

// A window has two bits to spare, since different windows may share a key.
std::size_t window_for(double top_chance) {
  constexpr double max_window = 4096;
  const double bits = std::log2(4 * Duplicates::max_kinds);
  const double bits_of_value = -std::log2(top_chance);
  return bits_of_value * max_window < bits ? 0 : static_cast<std::size_t>(std::ceil(bits / bits_of_value));
}

}  // namespace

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

void Duplicates::append(const Duplicates& other, std::uint64_t first_item) {
  compared_ += other.count_ * sampled_;
  for (std::size_t place = 0; place < slots_.size(); ++place) {
    Slot& slot = slots_[place];
    const auto [hash, item] = other.slots_[place];
    if (item == 0 || item < first_item) {
      continue;
    }
    if (hash < slot.hash) {
      sampled_ += slot.item == 0 ? 1 : 0;
      slot = {.hash = hash, .item = count_ + item};
    } else if (hash == slot.hash && duplicates_++ == 0) {
      first_copy_ = count_ + item;
      first_original_ = slot.item;
    }
  }
  count_ += other.count_;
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

Copies::Copies(double top_chance)
    : window_(window_for(top_chance)), values_(window_, no_value), windows_(sampled_window_bits) {
  for (const std::uint8_t value : values_) {
    key_ = (key_ * window_base) + value;
    oldest_weight_ *= window_base;
  }
}

void Copies::add(std::span<const std::uint8_t> values) {
  values_.insert(values_.end(), values.begin(), values.end());
  keys_.resize(values.size());
  const std::uint64_t oldest_weight = oldest_weight_;
  std::uint64_t key = key_;
  for (std::size_t at = 0; at < values.size(); ++at) {
    keys_[at] = key = (key * window_base) + (values[at] - (values_[at] * oldest_weight));
  }
  key_ = key;
  values_.erase(values_.begin(), values_.begin() + std::ssize(values));
  windows_.add(keys_);
}

Check Copies::check_windows(const Duplicates& windows, double level, const std::function<std::string()>& where) const {
  double needed = 0;
  Check check = window_ == 0 || windows.count_ < 4 * window_
                    ? too_little_data()
                    : windows.check_count(Duplicates::max_kinds, level, needed);
  if (check.p_value > level) {
    const auto count = static_cast<double>(windows.count_);
    const double length =
        static_cast<double>(window_) + std::ceil(needed * count / static_cast<double>(windows.sampled_));
    check.detectable_error = length / count;
    check.detail = fmt::format("could have detected {} values in a row that came up twice", show_rough(length));
  } else if (check.p_value) {
    check.detail = where();
  }
  return check;
}

Check Copies::check(double level) const {
  return check_windows(windows_, level, [&] {
    return fmt::format(
        "the values around number {} repeat those around number {}; if the log joins exports that overlap, remove "
        "the overlap and audit it again",
        with_commas(windows_.first_copy_ - (window_ / 2)), with_commas(windows_.first_original_ - (window_ / 2)));
  });
}

Check Copies::check_between(const std::vector<std::string>& names, const std::function<Copies(std::size_t)>& copies_of,
                            double level) {
  const Copies first = copies_of(0);
  Duplicates all(sampled_window_bits);
  std::vector<std::uint64_t> starts;
  int long_enough = 0;
  for (std::size_t sequence = 0; sequence < names.size(); ++sequence) {
    starts.push_back(all.count_);
    const Duplicates windows = copies_of(sequence).windows_;
    long_enough += windows.count_ >= 2 * first.window_ ? 1 : 0;
    // A sequence's first windows are short, so others may have them too.
    all.append(windows, first.window_);
  }
  if (long_enough < 2) {
    return too_little_data();
  }
  const auto place_of = [&](std::uint64_t item) {
    const auto start = std::prev(std::ranges::lower_bound(starts, item));
    return fmt::format("number {} of {}", with_commas(item - *start - (first.window_ / 2)),
                       in_quotes(names[static_cast<std::size_t>(start - starts.begin())]));
  };
  return first.check_windows(all, level, [&] {
    return fmt::format("the values around {} repeat those around {}", place_of(all.first_copy_),
                       place_of(all.first_original_));
  });
}

}  // namespace longrun
