#include "games/file/key_path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "engine/support/text.hpp"
#include "games/file/key_walk.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

constexpr std::size_t max_path_parts = 32;
constexpr std::string_view path_form = "write it like free_spins.multiplier or patterns[0].pay";

std::optional<GameValue> child_of(const GameValue& parent, const std::string& key) {
  const GameValue* child = entry_of(parent, key);
  return child == nullptr ? std::nullopt : std::optional(*child);
}

std::optional<GameValue> child_of(const GameValue& parent, std::size_t index) {
  const bool has_item = parent.kind() == GameValue::Kind::list && index < parent.items().size();
  return has_item ? std::optional(parent.items()[index]) : std::nullopt;
}

GameValue with_entry(GameValue::Entries entries, const std::string& key, const std::optional<GameValue>& child) {
  const auto found = std::ranges::find(entries, key, &GameValue::Entries::value_type::first);
  if (!child) {
    entries.erase(found);
  } else if (found == entries.end()) {
    entries.emplace_back(key, *child);
  } else {
    found->second = *child;
  }
  return GameValue::table(std::move(entries));
}

GameValue with_item(GameValue::List items, std::size_t index, const std::optional<GameValue>& child) {
  if (!child) {
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
  } else if (index == items.size()) {
    items.push_back(*child);
  } else {
    items[index] = *child;
  }
  return items;
}

}  // namespace

KeyPath::KeyPath(std::string_view text) : text_(text) {
  while (!text.empty()) {
    if (parts_.size() == max_path_parts) {
      fail(fmt::format("a path has at most {} parts", max_path_parts));
    }
    parts_.push_back(take_part(text));
  }
}

KeyPath::Part KeyPath::take_part(std::string_view& rest) const {
  if (rest.starts_with('[')) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(rest.data() + 1, rest.data() + rest.size(), index);
    rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
    if (error != std::errc() || !rest.starts_with(']')) {
      fail(path_form);
    }
    rest.remove_prefix(1);
    return index;
  }
  if (rest.starts_with('.') == parts_.empty()) {
    fail(path_form);
  }
  rest.remove_prefix(parts_.empty() ? 0 : 1);
  const std::size_t quotes = rest.starts_with('"') || rest.starts_with('\'') ? 1 : 0;
  const std::size_t end = quotes == 1 ? rest.find(rest.front(), 1) : std::min(rest.find_first_of(".[]"), rest.size());
  if (end == 0 || end == std::string_view::npos) {
    fail(path_form);
  }
  std::string key(rest.substr(quotes, end - quotes));
  rest.remove_prefix(end + quotes);
  return key;
}

std::optional<GameValue> KeyPath::find_in(const GameValue& root) const {
  std::optional<GameValue> value = root;
  for (const Part& part : parts_) {
    if (value) {
      value = std::visit([&](const auto& place) { return child_of(*value, place); }, part);
    }
  }
  return value;
}

GameValue KeyPath::replaced_in(const GameValue& root, const std::optional<GameValue>& value) const {
  const std::optional<GameValue> changed = replaced(root, 0, value);
  if (!changed || changed->kind() != GameValue::Kind::table) {
    fail("a game is a table of keys; name one of them");
  }
  return *changed;
}

std::optional<GameValue> KeyPath::replaced(const std::optional<GameValue>& old, std::size_t depth,
                                           const std::optional<GameValue>& value) const {
  if (depth == parts_.size()) {
    return value;
  }
  if (const auto* key = std::get_if<std::string>(&parts_[depth])) {
    const GameValue table = old.value_or(GameValue::table({}));
    if (table.kind() != GameValue::Kind::table) {
      fail(fmt::format("what comes before {} is not a table; set it as a whole", in_quotes(*key)));
    }
    return with_entry(table.entries(), *key, replaced(child_of(table, *key), depth + 1, value));
  }
  const std::size_t index = std::get<std::size_t>(parts_[depth]);
  const GameValue list = old.value_or(GameValue::list({}));
  if (list.kind() != GameValue::Kind::list) {
    fail(fmt::format("what comes before [{}] is not a list; set it as a whole", index));
  }
  if (index > list.items().size()) {
    fail(fmt::format("the list has {}, numbered from 0; the next is [{}]", counted(list.items().size(), "item"),
                     list.items().size()));
  }
  return with_item(list.items(), index, replaced(child_of(list, index), depth + 1, value));
}

void KeyPath::fail(std::string_view fault) const {
  throw InputError(fmt::format("the key path {} cannot be used: {}", in_quotes(text_), fault));
}

}  // namespace longrun
