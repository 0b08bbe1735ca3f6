#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/file/game_file.hpp"
#include "games/slot/file/amounts.hpp"
#include "games/slot/file/symbol_names.hpp"
#include "games/slot/file/values.hpp"
#include "games/slot/model/strip.hpp"

namespace longrun::slot {

/// What the readers of all the parts of one file share.
struct SlotFile {
  const GameFile& game;
  Amounts amounts;
  SymbolNames symbols;
  std::vector<std::string> feature_names;
  std::vector<std::string> jackpot_names;
  /// A jackpot that no prize may name has none.
  std::vector<std::optional<Credits>> jackpot_seeds;
  /// Reels by the value that gives them, so that those which many features inherit are read once.
  std::map<const FileValue*, std::vector<Strip>> strips;

  /// These give the place of what the value names.
  [[nodiscard]] std::size_t jackpot(const FileValue& name) const;
  [[nodiscard]] std::size_t feature(const FileValue& name) const;
};

/// The keys of one spin: those of its own table, and those that it inherits from the top level.
class ModeKeys {
 public:
  using Group = std::initializer_list<std::string_view>;
  enum class Role : std::uint8_t { paid_spin, feature };

  ModeKeys(SlotFile& slot_file, const FileValue& own_table, Role own_role)
      : file(slot_file), table(own_table), role(own_role), tables_{&own_table, &file.game.root} {}

  /// The keys of a table that inherits all of these, such as a meter's level.
  [[nodiscard]] ModeKeys within(const FileValue& inner) const;

  /// Null if the key is absent or `false`.
  [[nodiscard, gnu::cold]] const FileValue* find(std::string_view key) const { return find(key, {key}); }
  /// The same for a key that is not inherited if the table has any key of `replaced_by`.
  [[nodiscard, gnu::cold]] const FileValue* find(std::string_view key, Group replaced_by) const;
  /// The same for a key that a feature does not inherit.
  [[nodiscard, gnu::cold]] const FileValue* find_uninherited(std::string_view key) const;
  /// The value if there is one, or else the table, for an error to blame.
  [[nodiscard, gnu::cold]] const FileValue& value_or_table(std::string_view key) const;

  [[nodiscard]] bool is_top_level() const { return &table == &file.game.root; }
  [[nodiscard]] bool is_inherited(std::string_view key) const { return !is_top_level() && table.find(key) == nullptr; }
  /// How many tables the key is inherited through.
  [[nodiscard]] std::size_t depth_of(std::string_view key) const;
  /// Refuses a table that gives two of these keys.
  void allow_one_of(Group group) const;

  SlotFile& file;
  const FileValue& table;
  Role role;
  /// The table [free_spins], if this spin's scatters award them.
  const FileValue* free_spins = nullptr;

 private:
  /// They go from its own table out to the top level.
  std::vector<const FileValue*> tables_;
};

/// Calls `read` for the table at this key path. A fault in a key that it inherits may show only there, so the message
/// of such a fault names the `heir`.
void read_inheriting(const std::string& path, const std::string& heir, const std::function<void()>& read);

/// The ways to pay, of which a spin has one.
inline const ModeKeys::Group pay_method_keys{"lines", "ways", "pay_anywhere", "clusters"};

/// Whether the spin pays by this one of `pay_method_keys`, which is set with `true`.
[[gnu::cold]] bool pays_by(const ModeKeys& keys, std::string_view method);

}  // namespace longrun::slot
