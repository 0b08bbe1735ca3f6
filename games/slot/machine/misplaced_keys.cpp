#include "games/slot/machine/misplaced_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "engine/support/text.hpp"
#include "games/slot/machine/classic.hpp"

namespace longrun::slot {
namespace {

[[noreturn]] void refuse_misplaced(const FileValue& entry, const std::string& other_fix) {
  const std::string& path = entry.path();
  if (path.starts_with("bets.") && entry.key() == "max_win") {
    entry.fail("a bet has no cap of its own; a max_win above the first [table] of the file caps every bet");
  }
  const bool may_be_restated =
      std::ranges::count(mode_key_names(), entry.key()) > 0 &&
      (path.starts_with("bets.") || path.starts_with("features.") || path.starts_with("free_spins."));
  entry.fail(fmt::format(
      "{} does not belong to this table; move it {}above the first [table] of the file{}", in_quotes(entry.key()),
      may_be_restated ? "straight under the heading of the spins that it is for, or " : "", other_fix));
}

}  // namespace

std::vector<std::string> top_level_key_names() {
  std::vector<std::string> keys{"bet", "max_win", "groups", "free_spins", "features", "jackpots", "bets"};
  std::ranges::move(mode_key_names(), std::back_inserter(keys));
  return keys;
}

bool is_top_level_key(const std::string& name) {
  return name == "name" || std::ranges::count(top_level_key_names(), name) > 0;
}

void refuse_if_misplaced(const StrayKeyError& error) {
  if (is_top_level_key(error.entry->key())) {
    refuse_misplaced(*error.entry, error.nearest_key.empty()
                                       ? ""
                                       : fmt::format("; or did you mean {}?", in_quotes(error.nearest_key)));
  }
}

void refuse_keys_among_pays(const Machine& machine, const FileValue& root, const std::vector<const FileValue*>& spins) {
  if (is_classic(machine) && root.find("features") == nullptr) {
    return;
  }
  const SymbolSet shown = symbols_shown(machine);
  for (const FileValue* spin : spins) {
    const FileValue* pays = spin->find("pays");
    if (pays == nullptr || pays->kind() != FileValue::Kind::table) {
      continue;
    }
    for (const FileValue& row : pays->entries()) {
      const auto symbol =
          static_cast<std::size_t>(std::ranges::find(machine.symbols, row.key()) - machine.symbols.begin());
      if (is_top_level_key(row.key()) && !shown[symbol] && !is_named_by_script(machine, row.key())) {
        refuse_misplaced(row, "; or if it is a symbol, put it on a reel");
      }
    }
  }
}

}  // namespace longrun::slot
