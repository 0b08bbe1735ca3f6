#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// The values of a sequence, sorted into classes that are numbered from 0.
struct ValueClasses {
  /// Neighbouring classes are taken together, to leave this many.
  [[nodiscard]] ValueClasses joined(std::size_t count) const;
  [[nodiscard]] std::size_t size() const { return chances.size(); }

  std::vector<double> chances;
  /// It names the values of the classes from one to another, as in "17" or "1 to 12".
  std::function<std::string(std::size_t first, std::size_t last)> name_of;
  /// It says whether a class may hold several values.
  bool are_bands = false;
};

/// Cuts a sequence into tuples that do not overlap, so that they are independent, and counts them.
class TupleCounts {
 public:
  TupleCounts(std::size_t classes, std::size_t length);

  template <class Value>
  void add(std::span<const Value> values) {
    std::uint32_t cell = cell_;
    std::size_t filled = filled_;
    std::size_t end = pending_.size();
    pending_.resize(end + ((filled + values.size()) / length_));
    for (const Value value : values) {
      cell = (cell * classes_) + value;
      if (++filled == length_) {
        pending_[end++] = cell;
        cell = 0;
        filled = 0;
      }
    }
    cell_ = cell;
    filled_ = filled;
    count_pending();
  }

  /// How often each tuple came up. The first value is the highest digit of its place.
  [[nodiscard]] std::vector<double> counts() const;

  /// Tests the tuples of the classes, and of ever fewer and wider ones, which show a smooth bias better and need less
  /// data. `noun` is such as "pair".
  [[nodiscard]] Check check(const ValueClasses& classes, const std::string& noun, double level) const;

 private:
  void count_pending();
  [[nodiscard]] std::vector<double> counts_in(std::size_t joined_classes) const;

  std::uint32_t classes_;
  std::size_t length_;
  std::size_t cells_ = 1;
  /// A short log keeps its tuples here, and never pays for a large table.
  std::vector<std::uint32_t> pending_;
  /// Short counts keep the table in the cache. What they overflow is kept by cell.
  std::vector<std::uint16_t> counts_;
  std::map<std::uint32_t, std::uint64_t> overflows_;
  std::uint64_t counted_ = 0;
  std::uint32_t cell_ = 0;
  std::size_t filled_ = 0;
};

}  // namespace longrun
