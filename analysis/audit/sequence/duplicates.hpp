#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// Counts the items that came up before, however long ago, as they do when a generator has too few seeds or states.
/// Each item is looked up in a sample of the earlier ones, so memory is constant.
class Duplicates {
 public:
  /// Keys are hashes, so an item counts as having at most this many kinds.
  static constexpr double max_kinds = 0x1p60;

  /// The sample has room for 2^`slot_bits` items.
  explicit Duplicates(unsigned slot_bits) : slot_bits_(slot_bits), slots_(std::size_t{1} << slot_bits) {}

  /// Items are the same if their keys are.
  void add(std::span<const std::uint64_t> keys);

  /// Tests items, such as a "shuffle", that have at most one chance in `kinds` of being any given one.
  [[nodiscard]] Check check_items(double kinds, const std::string& noun, double level) const;

 private:
  friend class Copies;

  /// A slot keeps the least hash that it was offered, which favours no part of the log.
  struct Slot {
    std::uint64_t hash = UINT64_MAX;
    std::uint64_t item = 0;
  };

  /// Goes on with the other's sample, leaving out its items before `first_item`.
  void append(const Duplicates& other, std::uint64_t first_item);

  /// `needed` is set to the mean number of duplicates that could have been detected.
  [[nodiscard]] Check check_count(double kinds, double level, double& needed) const;

  unsigned slot_bits_;
  std::vector<Slot> slots_;
  std::uint64_t count_ = 0;
  std::uint64_t sampled_ = 0;
  /// So many pairs of items were in effect compared.
  std::uint64_t compared_ = 0;
  std::uint64_t duplicates_ = 0;
  /// These are the numbers, from 1, of the first duplicate found and of its original.
  std::uint64_t first_copy_ = 0;
  std::uint64_t first_original_ = 0;
};

/// Looks for a stretch of values that comes up twice. Its items are windows, each so long that chance never repeats it.
class Copies {
 public:
  /// No value is likelier than `top_chance`. Values are below 255.
  explicit Copies(double top_chance);

  void add(std::span<const std::uint8_t> values);

  [[nodiscard]] Check check(double level) const;

  /// Looks for a stretch that two sequences have in common. There is a name for each, and they have the same chances.
  static Check check_between(const std::vector<std::string>& names, const std::function<Copies(std::size_t)>& copies_of,
                             double level);

 private:
  /// `where` says where the first copy is, if the check fails.
  [[nodiscard]] Check check_windows(const Duplicates& windows, double level,
                                    const std::function<std::string()>& where) const;

  /// It is 0 if one value is so likely that no window of a useful length is rare.
  std::size_t window_;
  /// These are the last window's values and its key, in which the oldest value has this weight.
  std::vector<std::uint8_t> values_;
  std::uint64_t key_ = 0;
  std::uint64_t oldest_weight_ = 1;
  std::vector<std::uint64_t> keys_;
  Duplicates windows_;
};

}  // namespace longrun
