#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::script {
struct ScriptFile;
}

namespace longrun::slot {

struct ScriptCache;

/// A Lua script that plays in place of the spin. The rest of the mode is then the rules of the windows that it lands.
struct SpinScript : Mechanic {
  std::shared_ptr<const script::ScriptFile> file;
  std::string description;
  /// The features that it may start, by their places in `Machine::features`.
  std::vector<std::size_t> starts;
  /// The feature that it plays, whose awards add to its own. A paid spin has none.
  std::optional<std::size_t> own_feature;
  /// The symbols and the groups that it may name, and the plain bet, in which it counts.
  std::vector<std::string> symbols;
  std::map<std::string, SymbolSet, std::less<>> groups;
  Credits bet = 1;
  /// Copies of the mode share it.
  std::shared_ptr<ScriptCache> cache;

  /// Whether its text has this name in quotes.
  [[nodiscard]] bool mentions(const std::string& name) const;
  [[nodiscard]] bool reads_award() const;

  static constexpr std::array key_names{"script", "params"};
  void declare(const ModeKeys& keys);
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return file != nullptr; }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  static void bound(WinBound& bound, const Mode& mode);

  bool operator==(const SpinScript&) const = default;

 private:
  std::vector<std::string> start_names_;
  std::string names_;
};

}  // namespace longrun::slot
