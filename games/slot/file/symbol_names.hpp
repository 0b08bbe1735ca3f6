#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "games/file/file_value.hpp"
#include "games/slot/model/strip.hpp"

namespace longrun::slot {

/// The name that a value gives: its text without stray spaces, or the digits of a bare number.
std::string symbol_name(const FileValue& value);

/// Every name that a game's rules use for a symbol. Values of the wrong kind are left for their readers to refuse.
std::vector<std::string> names_in_rules(const FileValue& root);

/// The symbols and groups of a game that is being read.
class SymbolNames {
 public:
  /// Numbers a name if it is new. `source` takes the blame for a name that cannot be one.
  Symbol add(const std::string& name, const FileValue& source);
  /// `place` gives the file and the line to blame.
  Symbol add(const std::string& name, const std::function<std::string()>& place);
  /// Call it once the reels and [pays] have added their symbols. `groups` may be null.
  void read_groups(const FileValue* groups);

  /// These refuse a name that is not known.
  [[nodiscard]] Symbol symbol(const FileValue& value) const;
  [[nodiscard]] Symbol symbol(const std::string& name, const FileValue& source) const;
  [[nodiscard]] SymbolSet symbol_or_group(const FileValue& value) const;

  [[nodiscard]] SymbolSet all() const { return ~SymbolSet() >> (max_symbols - names_.size()); }
  [[nodiscard]] const std::vector<std::string>& list() const { return names_; }
  /// The file and the line at which each symbol was added.
  [[nodiscard]] const std::vector<std::string>& places() const { return places_; }
  [[nodiscard]] const std::map<std::string, SymbolSet>& groups() const { return groups_; }

 private:
  std::vector<std::string> names_;
  std::vector<std::string> places_;
  std::map<std::string, Symbol> numbers_;
  std::map<std::string, SymbolSet> groups_;
};

}  // namespace longrun::slot
