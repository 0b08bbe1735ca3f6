#include "games/compare/differences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/support/sha256.hpp"
#include "games/file/key_walk.hpp"
#include "games/slot/tune/changed_stops.hpp"

namespace longrun {
namespace {

using slot::tune::Reel;
using slot::tune::ReelLayout;

// A game as its keys with their values in words, and its reels.
class FlatGame {
 public:
  explicit FlatGame(const GameDefinition& game) : files_(game.files()) {
    if (game.get("game") == GameValue("slot")) {
      layout.emplace(game, std::vector<std::size_t>());
    }
    const GameValue root = *(layout ? layout->game_with(layout->first_reels()) : game).get("");
    for (const auto& [key, value] : root.entries()) {
      if (key != "name" && key != "claims") {
        add(key, value);
      }
    }
  }

  [[nodiscard]] Cell value_of(const std::string& key) const { return values_.contains(key) ? values_.at(key) : Cell(); }

  std::optional<ReelLayout> layout;
  /// In the order of the file.
  std::vector<std::string> keys;

 private:
  // The layout has the strips, and the weights that go with them.
  [[nodiscard]] bool is_in_layout(const std::string& path) const {
    return layout && std::ranges::any_of(layout->places(), [&](const ReelLayout::Place& place) {
             return path == place.table + "reels" || path == place.table + "weights";
           });
  }

  void add(const std::string& path, const GameValue& value) {
    using Kind = GameValue::Kind;
    const auto is_nested = [](const GameValue& item) {
      return item.kind() == Kind::table || item.kind() == Kind::list;
    };
    if (is_in_layout(path)) {
      return;
    }
    if (value.kind() == Kind::table && !value.entries().empty()) {
      for (const auto& [key, entry] : value.entries()) {
        add(fmt::format("{}.{}", path, quoted_key(key)), entry);
      }
    } else if (value.kind() == Kind::list && std::ranges::any_of(value.items(), is_nested)) {
      for (std::size_t place = 0; place < value.items().size(); ++place) {
        add(fmt::format("{}[{}]", path, place), value.items()[place]);
      }
    } else {
      keys.push_back(path);
      values_[path] = words_of(value, path == "script" || path.ends_with(".script"));
    }
  }

  // Scripts differ by their text, and not by their names.
  [[nodiscard]] std::string words_of(const GameValue& value, bool may_name_script) const {
    if (value.kind() == GameValue::Kind::text) {
      const bool is_script = may_name_script && files_.contains(value.text());
      return is_script ? "text with SHA-256 " + sha256(files_.at(value.text())).substr(0, 12) : value.text();
    }
    return value.kind() == GameValue::Kind::decimal ? fmt::format("{}", value.decimal()) : value.to_toml();
  }

  std::map<std::string, std::string> files_;
  std::map<std::string, std::string> values_;
};

// The two games may number their symbols differently, so both are numbered by one list of names.
std::map<std::pair<std::string, std::size_t>, Reel> reels_of(const ReelLayout& layout,
                                                             std::vector<std::string>& names) {
  std::vector<slot::Symbol> numbers;
  for (const std::string& name : layout.machine().symbols) {
    numbers.push_back(static_cast<slot::Symbol>(std::ranges::find(names, name) - names.begin()));
    if (numbers.back() == names.size()) {
      names.push_back(name);
    }
  }
  std::map<std::pair<std::string, std::size_t>, Reel> reels;
  for (std::size_t place = 0; place < layout.places().size(); ++place) {
    Reel reel = layout.first_reels()[place];
    std::ranges::for_each(reel.symbols, [&](slot::Symbol& symbol) { symbol = numbers[symbol]; });
    reels[{layout.places()[place].table, layout.places()[place].reel}] = std::move(reel);
  }
  return reels;
}

}  // namespace

bool RuleDifferences::add(const std::string& name, const GameDefinition& game) {
  const std::size_t known = keys_.size() + stops_.size();
  const FlatGame first(first_);
  const FlatGame other(game);
  std::vector<std::string> keys = first.keys;
  std::ranges::copy_if(other.keys, std::back_inserter(keys),
                       [&](const std::string& key) { return first.value_of(key) == Cell(); });
  for (const std::string& key : keys) {
    if (first.value_of(key) != other.value_of(key)) {
      keys_.push_back({name, key, first.value_of(key), other.value_of(key)});
    }
  }
  if (first.layout && other.layout) {
    std::vector<std::string> symbols;
    auto before = reels_of(*first.layout, symbols);
    auto after = reels_of(*other.layout, symbols);
    std::ranges::for_each(after, [&](const auto& entry) { before.try_emplace(entry.first); });
    for (const auto& [place, reel] : before) {
      for (std::vector<Cell>& row :
           slot::tune::changed_stop_rows(place.first, place.second, reel, after[place], symbols)) {
        row.emplace(row.begin(), name);
        stops_.push_back(std::move(row));
      }
    }
  }
  return keys_.size() + stops_.size() > known;
}

std::vector<Table> RuleDifferences::tables() const {
  std::vector<Table> tables{
      {.key = "differences",
       .title = "Keys that differ from the first game's",
       .columns = {{"game", "Game"}, {"key", "Key"}, {"before", "In the first"}, {"after", "In this"}},
       .rows = keys_},
      slot::tune::changed_stops_table()};
  tables.back().title = "Stops that differ from the first game's";
  for (const auto& [key, heading] : {std::pair("stop", "Stop in the first"), std::pair("before", "Shows"),
                                     std::pair("new_stop", "Stop in this"), std::pair("after", "Shows")}) {
    std::ranges::find(tables.back().columns, key, &Column::key)->heading = heading;
  }
  tables.back().columns.insert(tables.back().columns.begin(), {"game", "Game"});
  tables.back().rows = stops_;
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  return tables;
}

}  // namespace longrun
