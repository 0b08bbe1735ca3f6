#include "games/slot/file/symbol_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "engine/support/text.hpp"
#include "games/slot/file/values.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t max_symbol_bytes = 100;
constexpr std::size_t max_groups = 1000;

const FileValue* entry_if_any(const FileValue* table, std::string_view key) {
  return table != nullptr && table->kind() == FileValue::Kind::table ? table->find(key) : nullptr;
}

void gather_names(const FileValue* value, std::set<std::string>& names) {
  for (const FileValue& item : children_of(value, FileValue::Kind::list)) {
    gather_names(&item, names);
  }
  if (value != nullptr && (value->kind() == FileValue::Kind::text || value->kind() == FileValue::Kind::whole)) {
    names.insert(symbol_name(*value));
  }
}

std::span<const FileValue> entries_if_any(const FileValue* table) { return children_of(table, FileValue::Kind::table); }

void gather_keys(const FileValue* table, std::set<std::string>& names) {
  std::ranges::for_each(entries_if_any(table), [&](const FileValue& entry) { names.emplace(trimmed(entry.key())); });
}

// Mechanics name their symbols under the same few keys, but for the tables that have symbols as their keys. What a
// modifier puts in the window is left out, as that is like a reel and no rule.
void gather_from_spin(const FileValue& spin, std::set<std::string>& names) {
  const FileValue* levels = entry_if_any(entry_if_any(&spin, "meter"), "levels");
  for (const FileValue& level : children_of(levels, FileValue::Kind::list)) {
    gather_from_spin(level, names);
  }
  gather_keys(entry_if_any(&spin, "pays"), names);
  gather_keys(entry_if_any(&spin, "split"), names);
  for (const FileValue& split : entries_if_any(entry_if_any(&spin, "split"))) {
    gather_names(entry_if_any(&split, "symbol"), names);
  }
  for (const FileValue& entry : entries_if_any(&spin)) {
    for (const FileValue& table : one_or_more(entry)) {
      for (const std::string_view key : {"symbol", "except", "match", "collector", "from"}) {
        const bool is_rule = entry.key() != "groups" && (entry.key() != "modifiers" || key != "symbol");
        gather_names(is_rule ? entry_if_any(&table, key) : nullptr, names);
      }
      const FileValue* reveals = entry.key() == "mystery" ? entry_if_any(&table, "reveals") : nullptr;
      gather_keys(reveals, names);
      gather_names(reveals, names);
    }
  }
}

}  // namespace

std::string symbol_name(const FileValue& value) {
  if (value.kind() == FileValue::Kind::whole) {
    return std::to_string(value.whole(INT64_MIN, INT64_MAX));
  }
  if (value.kind() != FileValue::Kind::text) {
    value.fail(R"(write one symbol here, in quotes, such as "BAR")");
  }
  return std::string(trimmed(value.text()));
}

std::vector<std::string> names_in_rules(const FileValue& root) {
  std::set<std::string> names;
  gather_from_spin(root, names);
  if (const FileValue* free_spins = root.find("free_spins")) {
    gather_from_spin(*free_spins, names);
  }
  for (const char* key : {"features", "bets"}) {
    for (const FileValue& table : entries_if_any(root.find(key))) {
      gather_from_spin(table, names);
    }
  }
  if (const FileValue* groups = root.find("groups")) {
    for (const FileValue& group : groups->entries()) {
      gather_names(&group, names);
    }
    for (const FileValue& group : groups->entries()) {
      names.erase(group.key());
    }
  }
  names.erase("*");
  return {names.begin(), names.end()};
}

Symbol SymbolNames::add(const std::string& name, const FileValue& source) {
  return add(name, [&] { return source.place(); });
}

Symbol SymbolNames::add(const std::string& name, const std::function<std::string()>& place) {
  const auto refuse = [&](const std::string& message) { throw InputError(place() + ": " + message); };
  if (const auto found = numbers_.find(name); found != numbers_.end()) {
    return found->second;
  }
  if (name.empty() || name == "*") {
    refuse(fmt::format(R"({} cannot be a symbol; give it a name, such as "BLANK" or "STAR")", in_quotes(name)));
  }
  if (name.size() > max_symbol_bytes) {
    refuse(fmt::format("{} is too long for a symbol; keep to {} bytes", in_quotes(name), max_symbol_bytes));
  }
  if (names_.size() == max_symbols) {
    refuse(fmt::format("a game has at most {} symbols, and {} is one more", max_symbols, in_quotes(name)));
  }
  names_.push_back(name);
  places_.push_back(place());
  return numbers_[name] = static_cast<Symbol>(names_.size() - 1);
}

void SymbolNames::read_groups(const FileValue* groups) {
  if (groups == nullptr) {
    return;
  }
  for (const FileValue& group : groups->entries()) {
    if (numbers_.contains(group.key()) || group.key() == "*") {
      group.fail(
          fmt::format("{} is also a symbol of the reels or [pays]; rename the group, or pay it through [[patterns]]",
                      in_quotes(group.key())));
    }
    if (groups_.size() == max_groups) {
      group.fail(fmt::format("a game has at most {} groups", with_commas(max_groups)));
    }
    groups_.try_emplace(group.key());
  }
  for (const FileValue& group : groups->entries()) {
    for (const FileValue& member : group.list(1, max_symbols)) {
      groups_[group.key()].set(symbol(member));
    }
  }
}

Symbol SymbolNames::symbol(const FileValue& value) const { return symbol(symbol_name(value), value); }

Symbol SymbolNames::symbol(const std::string& name, const FileValue& source) const {
  if (groups_.contains(name)) {
    source.fail(fmt::format("{} is a group; name a symbol here", in_quotes(name)));
  }
  if (!numbers_.contains(name)) {
    std::vector<std::string> known = names_;
    std::ranges::transform(groups_, std::back_inserter(known), [](const auto& group) { return group.first; });
    source.fail(unknown_name("symbol", name, known));
  }
  return numbers_.at(name);
}

SymbolSet SymbolNames::symbol_or_group(const FileValue& value) const {
  const auto group = groups_.find(symbol_name(value));
  return group != groups_.end() ? group->second : SymbolSet().set(symbol(value));
}

}  // namespace longrun::slot
