#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "games/slot/file/values.hpp"
#include "games/slot/model/credits.hpp"
#include "games/slot/model/drawn.hpp"
#include "games/slot/model/symbol.hpp"

namespace longrun::slot {

/// Puts a machine's names and amounts into words for people. Names are left as the user wrote them.
struct MachineWords {
  std::vector<std::string> symbols;
  std::vector<std::string> features;
  /// What each feature's award is of: "spin", "turn" and so on.
  std::vector<std::string> award_nouns;
  /// A script makes of its award what it likes, so that is no count of its steps.
  std::vector<bool> is_scripted;
  std::vector<std::string> jackpots;
  Credits credit = 1;
  Credits bet = 1;

  /// "BAR", or "BAR or BELL".
  [[nodiscard, gnu::cold]] std::string any_of(const SymbolSet& set, std::string_view separator = " or ") const;
  [[nodiscard, gnu::cold]] std::string drawn_symbol(const Drawn& drawn) const;
  /// "2.5 credits", or "3 tokens" on a machine whose bet is 1.
  [[nodiscard, gnu::cold]] std::string amount(Credits credits) const;
  [[nodiscard]] std::string in_credits(Credits credits) const { return decimal(credits, credit); }
  [[nodiscard]] std::string_view credit_noun() const { return bet == credit ? "token" : "credit"; }
  /// "10 free spins", or "3 picks of 'boxes'".
  [[nodiscard, gnu::cold]] std::string award(std::size_t feature, std::uint32_t count) const;
  /// "free spins", or "picks of 'boxes'".
  [[nodiscard, gnu::cold]] std::string awards(std::size_t feature) const;

  /// `units` over `unit`, which must divide a power of ten.
  [[gnu::cold]] static std::string decimal(std::uint64_t units, std::uint64_t unit);
  /// "2", or "2 (3 in 5) or 3 (2 in 5)".
  [[gnu::cold]] static std::string drawn(const Drawn& drawn);
  [[gnu::cold]] static std::string drawn(const Drawn& drawn, const std::function<std::string(std::uint32_t)>& name_of);
  /// "reel 2" or "reels 2, 3, 4", for those that have any of these cells.
  [[gnu::cold]] static std::string reels(Cells cells);
  /// The same as `drawn`, with the reels named where they differ.
  [[gnu::cold]] static std::string by_reel(const std::vector<Drawn>& values);
  /// "10 for 3, 50 for 4", at each count where the value changes.
  [[gnu::cold]] static std::string by_count(const ByCount& values, std::uint64_t unit = 1);
};

/// The lines of a text, without their ends.
std::vector<std::string> lines_in(const std::string& text);

}  // namespace longrun::slot
