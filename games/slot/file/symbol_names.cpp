#include "games/slot/file/symbol_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t longest_symbol_name = 100;
constexpr std::size_t max_groups = 1000;

const FileValue* entry_if_any(const FileValue* table, std::string_view key) {
  return table != nullptr && table->kind() == FileValue::Kind::table ? table->find(key) : nullptr;
}

void gather_names(const FileValue* value, std::set<std::string>& names) {
  if (value == nullptr) {
    return;
  }
  if (value->kind() == FileValue::Kind::list) {
    for (const FileValue& item : value->list(0, SIZE_MAX)) {
      gather_names(&item, names);
    }
  } else if (value->kind() == FileValue::Kind::text || value->kind() == FileValue::Kind::whole) {
    names.insert(symbol_name(*value));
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
  for (const FileValue* mode : {&root, root.find("free_spins")}) {
    if (const FileValue* pays = entry_if_any(mode, "pays")) {
      for (const FileValue& row : pays->entries()) {
        names.emplace(trimmed(row.key()));
      }
    }
    gather_names(entry_if_any(entry_if_any(mode, "wild"), "symbol"), names);
    gather_names(entry_if_any(entry_if_any(mode, "wild"), "except"), names);
    gather_names(entry_if_any(entry_if_any(mode, "scatter"), "symbol"), names);
  }
  if (const FileValue* patterns = root.find("patterns")) {
    for (const FileValue& pattern : patterns->list(0, SIZE_MAX)) {
      gather_names(entry_if_any(&pattern, "match"), names);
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
  if (name.size() > longest_symbol_name) {
    refuse(fmt::format("{} is too long for a symbol; keep to {} bytes", in_quotes(name), longest_symbol_name));
  }
  if (names_.size() == max_symbols) {
    refuse(fmt::format("a game has at most {} symbols, and {} is one more", max_symbols, in_quotes(name)));
  }
  names_.push_back(name);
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

Symbol SymbolNames::symbol(const FileValue& value) const {
  const std::string name = symbol_name(value);
  if (groups_.contains(name)) {
    value.fail(fmt::format("{} is a group; name a symbol here", in_quotes(name)));
  }
  if (!numbers_.contains(name)) {
    std::vector<std::string> known = names_;
    std::ranges::transform(groups_, std::back_inserter(known), [](const auto& group) { return group.first; });
    value.fail(unknown_name("symbol", name, known));
  }
  return numbers_.at(name);
}

SymbolSet SymbolNames::symbol_or_group(const FileValue& value) const {
  const auto group = groups_.find(symbol_name(value));
  return group != groups_.end() ? group->second : SymbolSet().set(symbol(value));
}

}  // namespace longrun::slot
