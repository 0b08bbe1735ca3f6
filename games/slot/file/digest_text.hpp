#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "games/slot/file/values.hpp"
#include "games/slot/model/credits.hpp"
#include "games/slot/model/drawn.hpp"
#include "games/slot/model/strip.hpp"

namespace longrun::slot {

/// Writes the values in the text that a slot's digest is taken of. Saved runs depend on that text, so it never changes
/// for a game that can be written today: a new rule adds a line, and only where it is used.
class DigestText {
 public:
  /// Symbols are numbered in the order of `on_reels`, and then the rest in the order of their names.
  DigestText(const std::vector<std::string>& names, const std::vector<Symbol>& on_reels, Credits bet);

  [[nodiscard]] std::size_t symbol(std::size_t symbol) const { return numbers_[symbol]; }
  [[nodiscard, gnu::cold]] std::string symbols(const SymbolSet& set) const;
  [[nodiscard, gnu::cold]] std::string strip(const Strip& strip) const;
  [[nodiscard, gnu::cold]] std::string drawn_symbol(const Drawn& drawn) const;
  [[nodiscard, gnu::cold]] std::string steps_in_bets(const ByCount& credits) const;

  [[gnu::cold]] static std::string drawn(const Drawn& drawn);
  /// The reels that have any of these cells.
  [[gnu::cold]] static std::string reels(Cells cells);
  /// One value if the reels all have the same.
  [[gnu::cold]] static std::string by_reel(const std::vector<Drawn>& values);
  /// Only the counts at which the value changes.
  [[gnu::cold]] static std::string steps(const ByCount& values);
  [[gnu::cold]] static std::string unless_default(std::string_view key, std::uint64_t value, std::uint64_t usual);

 private:
  std::vector<std::size_t> numbers_;
  Credits bet_;
};

}  // namespace longrun::slot
