#pragma once

// Reads what a random number generator gave: whole numbers from a range, or a shuffle on each line.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/audit/logs/log_reading.hpp"

namespace longrun {

inline constexpr std::size_t max_shuffled_cards = 1000;

/// From 2 to 2^64 whole numbers in a row.
struct WholeRange {
  /// It reads "1..49". Throws InputError.
  static WholeRange parse(std::string_view text);

  /// The value's distance from the least, if it is one of these.
  [[nodiscard]] std::optional<std::uint64_t> offset_of(std::string_view value) const;
  [[nodiscard]] std::string text_of(std::uint64_t offset) const;
  [[nodiscard]] std::string text() const { return text_of(0) + ".." + text_of(span); }

  __extension__ __int128 least = 0;
  /// The greatest is this much more.
  std::uint64_t span = 0;
};

/// Gives `add` the offsets of the values, in order and in batches. Throws InputError.
LogSummary read_values(const LogRequest& request, const WholeRange& range,
                       const std::function<void(std::span<const std::uint64_t>)>& add);

struct Deck {
  std::size_t size = 0;
  /// If this is not given, the cards are numbered from 0 or from 1, or have names.
  std::optional<WholeRange> numbers;
  /// The reader fills these in. A shoe has several copies of each face, and there is a name for each face.
  std::size_t copies = 1;
  std::vector<std::string> names;
};

/// Gives `add` the cards of each line, as places in the deck's names. All lines have as many, and at least two.
/// Throws InputError.
LogSummary read_shuffles(const LogRequest& request, Deck& deck,
                         const std::function<void(std::span<const std::uint16_t>)>& add);

}  // namespace longrun
