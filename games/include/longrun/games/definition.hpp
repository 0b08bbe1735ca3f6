#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "longrun/games/ruleset.hpp"

namespace longrun {

/// What a key of a game file can hold. It never changes, and copies are cheap.
class GameValue {
 public:
  enum class Kind : std::uint8_t { text, whole, decimal, truth, list, table };
  using List = std::vector<GameValue>;
  /// In order, which matters: a tie between pays goes to the one listed first.
  using Entries = std::vector<std::pair<std::string, GameValue>>;

  // NOLINTBEGIN(google-explicit-constructor): plain values stand for themselves, as in `set("rows", 3)`.
  GameValue(std::string text);
  GameValue(const char* text) : GameValue(std::string(text)) {}
  GameValue(bool truth);
  /// A letter would be taken for its code.
  GameValue(char letter) = delete;
  GameValue(std::int64_t whole);
  template <std::integral Whole>
  GameValue(Whole whole) : GameValue(of_whole(std::in_range<std::int64_t>(whole), static_cast<std::int64_t>(whole))) {}
  /// It stands for the shortest decimal that rounds to it, so 0.1 is 1/10.
  GameValue(double decimal);
  GameValue(List items);
  template <class Item>
  GameValue(const std::vector<Item>& items) : GameValue(List(items.begin(), items.end())) {}
  // NOLINTEND(google-explicit-constructor)

  static GameValue list(List items) { return items; }
  /// Throws InputError if a key comes twice.
  static GameValue table(Entries entries);
  /// A value as TOML writes it, such as `5`, `"5"` or `{ pay = 5 }`. Throws InputError, naming `label`.
  static GameValue parse(std::string_view toml, const std::string& label);

  [[nodiscard]] Kind kind() const;

  /// Each throws InputError if the value is of another kind.
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] std::int64_t whole() const;
  [[nodiscard]] double decimal() const;
  [[nodiscard]] bool truth() const;
  [[nodiscard]] const List& items() const;
  [[nodiscard]] const Entries& entries() const;

  [[nodiscard]] std::string to_toml() const;

  bool operator==(const GameValue& other) const;

 private:
  struct Data;

  explicit GameValue(std::shared_ptr<const Data> data) : data_(std::move(data)) {}
  static GameValue of_whole(bool fits, std::int64_t whole);

  std::shared_ptr<const Data> data_;
};

/// A game file as a value: its keys, and the text of the files that it names. It becomes a game through the reader of
/// game files, so it takes every key that a file does and meets the same checks. A copy is cheap and independent.
///
/// A key path is keys joined by dots, with a list's items numbered from 0 in brackets: `patterns[2].pay`. A key that
/// holds a dot or a bracket goes in quotes: `pays."BAR.1"`. Methods throw InputError for what they cannot do, and then
/// change nothing.
class GameDefinition {
 public:
  /// A game with no keys but `format`. Set `game` to its kind, such as "slot".
  GameDefinition();

  /// A built-in game, or else the game file at that path, with the files that it names. The game must be sound.
  /// `encoding`, such as "windows-1251", is that of the files; if it is empty, it is detected.
  static GameDefinition load(const std::string& name_or_path, const std::string& encoding = "");
  /// The same for files that differ: it asks for the encoding of each by its path.
  using EncodingOf = std::function<std::string(const std::filesystem::path&)>;
  static GameDefinition load(const std::string& name_or_path, const EncodingOf& encoding_of);

  /// From the text of a game file, which `label` names in messages. Files that it names are looked for among those of
  /// `set_file`, and then in any `folder`. Only the TOML is checked for now.
  static GameDefinition parse(std::string_view text, const std::string& label,
                              const std::optional<std::filesystem::path>& folder = std::nullopt);
  /// The same, asking for the encoding of each file before it is opened. To refuse the file, throw InputError there.
  static GameDefinition parse(std::string_view text, const std::string& label, const std::filesystem::path& folder,
                              const EncodingOf& encoding_of);

  /// Nothing if the game does not give that key. The empty path is the whole table.
  [[nodiscard]] std::optional<GameValue> get(std::string_view path) const;
  /// Makes any tables on the way. The item just past the end of a list is added to it.
  GameDefinition& set(std::string_view path, const GameValue& value);
  /// Returns whether it was there.
  bool remove(std::string_view path);

  /// The UTF-8 text of the files that were loaded with the game or set, by the names that its keys give them.
  [[nodiscard]] const std::map<std::string, std::string>& files() const;
  GameDefinition& set_file(const std::string& name, std::string_view text);

  /// The text that it was read from, until a key is changed. After that it has no comments.
  [[nodiscard]] std::string to_toml() const;

  /// Checks the keys. A fault is named by its key and by its line in `to_toml()`.
  [[nodiscard]] std::shared_ptr<const Ruleset> rules() const;
  /// The same check, once and for all: the copy holds its rules and every file that it names, and reads no more.
  [[nodiscard]] GameDefinition checked() const;

 private:
  struct State;
  friend struct GameBundle;

  void change(const GameValue& root);

  std::shared_ptr<const State> state_;
};

}  // namespace longrun
