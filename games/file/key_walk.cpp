#include "games/file/key_walk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace longrun {
namespace {

using TableVisit = std::function<void(const std::string&, const GameValue&)>;

void walk_tables(const std::string& path, const GameValue& value, bool has_own_names, const TableVisit& visit) {
  constexpr std::array of_tables{"features", "bets", "jackpots"};
  constexpr std::array of_values{"pays", "params", "claims", "groups", "split"};
  if (value.kind() == GameValue::Kind::list) {
    for (std::size_t place = 0; place < value.items().size(); ++place) {
      if (value.items()[place].kind() == GameValue::Kind::table) {
        walk_tables(fmt::format("{}[{}]", path, place), value.items()[place], false, visit);
      }
    }
  } else if (value.kind() == GameValue::Kind::table) {
    const std::string prefix = path.empty() ? "" : path + ".";
    if (!has_own_names) {
      visit(prefix, value);
    }
    for (const auto& [key, entry] : value.entries()) {
      if (has_own_names || std::ranges::count(of_values, key) == 0) {
        walk_tables(prefix + quoted_key(key), entry, path.empty() && std::ranges::count(of_tables, key) > 0, visit);
      }
    }
  }
}

}  // namespace

std::string quoted_key(const std::string& name) {
  if (!name.empty() && name.find_first_of(".[]\"' ") == std::string::npos) {
    return name;
  }
  return fmt::format("{0}{1}{0}", name.find('"') == std::string::npos ? '"' : '\'', name);
}

const GameValue* entry_of(const GameValue& table, std::string_view key) {
  if (table.kind() != GameValue::Kind::table) {
    return nullptr;
  }
  const auto found = std::ranges::find(table.entries(), key, &GameValue::Entries::value_type::first);
  return found != table.entries().end() ? &found->second : nullptr;
}

std::optional<double> number_of(const GameValue& value) {
  if (value.kind() == GameValue::Kind::whole) {
    return static_cast<double>(value.whole());
  }
  return value.kind() == GameValue::Kind::decimal ? std::optional(value.decimal()) : std::nullopt;
}

void for_each_table(const GameDefinition& game, const TableVisit& visit) {
  walk_tables("", game.get("").value_or(false), false, visit);
}

}  // namespace longrun
