#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <lua.hpp>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "games/file/named_text.hpp"
#include "games/lua/parameters.hpp"

namespace longrun::lua {

using Work = std::function<void(lua_State*)>;

/// What a kind of Lua file returns: a table with `format`, an optional `state`, and one function of `game` and `state`.
struct ProgramForm {
  /// Such as "strategy".
  std::string noun;
  std::string function;
  std::vector<std::string> other_keys;
};

/// A Lua file that is known to load, with its parameters. Any number of programs may be made from it.
class Source {
 public:
  /// Loads it once, to check it. `read_heading` finds the returned table on top of the stack, and must leave it there.
  Source(NamedText file, ProgramForm form, const Work& read_heading);

  /// Sets those of these that are parameters of the file, and reads the heading again. Throws InputError for a value of
  /// the wrong type, and for a change that the file could never notice.
  void overrule(const ParameterValues& typed, const Work& read_heading);

  /// Its text is as it is digested, whatever an editor made of the last line end.
  [[nodiscard]] const NamedText& file() const { return file_; }
  /// The text as it is compiled.
  [[nodiscard]] const std::string& code() const { return code_; }
  /// The same as quick code, or else empty.
  [[nodiscard]] const std::string& quick_code() const { return quick_code_; }
  [[nodiscard]] const ProgramForm& form() const { return form_; }

  [[nodiscard]] std::vector<std::string> parameter_names() const;
  /// The values that overrule the file's own.
  [[nodiscard]] const Parameters& settings() const { return settings_; }
  [[nodiscard]] bool has_changed_parameters() const { return has_changed_parameters_; }
  /// The whole table of parameters, as bytes that are equal for equal contents.
  [[nodiscard]] const std::string& parameter_bytes() const { return parameter_bytes_; }
  /// The place of that table among all that the file makes as it loads, if settings must go in as soon as it is made.
  [[nodiscard]] std::optional<std::size_t> early_table() const { return early_table_; }
  /// What a digest must cover besides the text and the parameters. It tells a file whose settings act as it loads from
  /// the same file in a run that was saved without that.
  [[nodiscard]] std::string_view digest_mark() const { return settings_act_on_load_ ? "set while loading\n" : ""; }

  /// Whether the code has this word, bare or in quotes.
  [[nodiscard]] bool mentions(std::string_view word) const;
  /// Whether it has this name after a colon, as a call of a method does.
  [[nodiscard]] bool calls(std::string_view method) const;
  /// False if the function and its helpers are sure to leave `state` naming the same table.
  [[nodiscard]] bool may_assign_state() const { return may_assign_state_; }
  /// Whether a function that is handed `state`, under that name, may give the name a new table that no caller sees.
  [[nodiscard]] bool may_assign_state_in_helper() const { return may_assign_state_in_helper_; }
  /// False if nothing is ever assigned to a variable of this name, once it has been declared.
  [[nodiscard]] bool may_assign(std::string_view name) const { return names_globals_ || assigned_.contains(name); }
  /// False if nothing is ever assigned to any table's entry with one of these keys, such as ".row".
  [[nodiscard]] bool may_assign_entry(std::initializer_list<std::string_view> keys) const {
    return std::ranges::any_of(keys, [&](auto key) { return may_assign(key) || assigned_.contains("]"); });
  }
  /// False if the table in this global is only ever used to read an entry, as in `math.pi`.
  [[nodiscard]] bool may_change(std::string_view name) const { return names_globals_ || handled_.contains(name); }
  /// False if it never asks for the length of a table.
  [[nodiscard]] bool may_take_lengths() const { return may_take_lengths_; }
  /// Whether a statement is `return nil` or `return ... or nil`. In the code, each declares `Sandbox::nil_mark` first.
  [[nodiscard]] bool spells_out_nil() const { return spells_out_nil_; }

  /// Throws InputError unless the function has a third argument, and never assigns to it.
  void check_carry_argument() const;

 private:
  void survey_code();
  void check_is_read(const std::string& parameter) const;

  NamedText file_;
  std::string code_;
  std::string quick_code_;
  ProgramForm form_;
  Parameters defaults_;
  Parameters settings_;
  std::string parameter_bytes_;
  std::optional<std::size_t> early_table_;
  /// An entry's name has a dot before it, and "]" stands for any entry.
  std::set<std::string, std::less<>> assigned_;
  std::set<std::string, std::less<>> handled_;
  /// Through `_ENV`, which is their table, the code can reach any global.
  bool names_globals_ = false;
  bool may_take_lengths_ = false;
  bool spells_out_nil_ = false;
  bool has_changed_parameters_ = false;
  bool settings_act_on_load_ = false;
  bool may_assign_state_ = false;
  bool may_assign_state_in_helper_ = false;
};

}  // namespace longrun::lua
