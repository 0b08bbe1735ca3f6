#include "games/file/game_value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>
#include <variant>

#include "engine/support/lists.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {

struct GameValue::Data {
  /// In the order of `Kind`.
  std::variant<std::string, std::int64_t, double, bool, List, Entries> value;

  template <Kind Wanted>
  [[nodiscard]] const auto& as() const {
    constexpr std::array names{"text", "a whole number", "a decimal", "true or false", "a list", "a table"};
    constexpr auto index = static_cast<std::size_t>(Wanted);
    if (value.index() != index) {
      throw InputError(fmt::format("this value is {}, not {}", names.at(value.index()), names.at(index)));
    }
    return std::get<index>(value);
  }

  template <class Value>
  static std::shared_ptr<const Data> of(Value content) {
    return std::make_shared<Data>(Data{decltype(value)(std::in_place_type<Value>, std::move(content))});
  }
};

namespace {

// toml++ can write TOML too, but it sorts the keys, whose order matters here.
std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (const auto byte = static_cast<unsigned char>(letter); byte < 0x20 || byte == 0x7f) {
      quoted += fmt::format("\\u{:04x}", byte);
    } else {
      quoted.append(letter == '"' || letter == '\\' ? "\\" : "").push_back(letter);
    }
  }
  return quoted + '"';
}

std::string toml_key(const std::string& key) {
  constexpr std::string_view bare = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
  return !key.empty() && key.find_first_not_of(bare) == std::string::npos ? key : toml_string(key);
}

std::string toml_decimal(double decimal) {
  const std::string digits = fmt::format("{}", decimal);
  return digits.find_first_not_of("-0123456789") == std::string::npos ? digits + ".0" : digits;
}

bool is_table(const GameValue& value) { return value.kind() == GameValue::Kind::table; }

bool is_list_of(const GameValue& value, GameValue::Kind kind) {
  return value.kind() == GameValue::Kind::list && !value.items().empty() &&
         std::ranges::all_of(value.items(), [&](const GameValue& item) { return item.kind() == kind; });
}

// A list of lists, such as the reels, gets a line for each.
std::string toml_line(const std::string& key, const GameValue& value) {
  if (!is_list_of(value, GameValue::Kind::list)) {
    return fmt::format("{} = {}\n", toml_key(key), value.to_toml());
  }
  std::string text = toml_key(key) + " = [\n";
  for (const GameValue& item : value.items()) {
    text += fmt::format("  {},\n", item.to_toml());
  }
  return text + "]\n";
}

std::string toml_section(const std::string& heading, const GameValue& table) {
  std::string text = fmt::format("\n{}\n", heading);
  for (const auto& [key, value] : table.entries()) {
    text += toml_line(key, value);
  }
  return text;
}

}  // namespace

GameValue::GameValue(std::string text) : data_(Data::of(std::move(text))) {}
GameValue::GameValue(bool truth) : data_(Data::of(truth)) {}
GameValue::GameValue(std::int64_t whole) : data_(Data::of(whole)) {}
GameValue::GameValue(double decimal) : data_(Data::of(decimal)) {}
GameValue::GameValue(List items) : data_(Data::of(std::move(items))) {}

GameValue GameValue::of_whole(bool fits, std::int64_t whole) {
  if (!fits) {
    throw InputError("a whole number in a game is at most " + with_commas(INT64_MAX));
  }
  return whole;
}

GameValue GameValue::table(Entries entries) {
  std::set<std::string_view> keys;
  for (const auto& [key, value] : entries) {
    if (!keys.insert(key).second) {
      throw InputError(fmt::format("the key {} comes twice in a table; give each key once", in_quotes(key)));
    }
  }
  return GameValue(Data::of(std::move(entries)));
}

GameValue GameValue::parse(std::string_view toml, const std::string& label) {
  const FileValue root = FileValue::parse(fmt::format("value = {}", toml), label);
  if (root.entries().size() != 1) {
    root.fail("write one value");
  }
  return game_value_of(root.entries().front());
}

GameValue::Kind GameValue::kind() const { return static_cast<Kind>(data_->value.index()); }
const std::string& GameValue::text() const { return data_->as<Kind::text>(); }
std::int64_t GameValue::whole() const { return data_->as<Kind::whole>(); }
double GameValue::decimal() const {
  return kind() == Kind::whole ? static_cast<double>(whole()) : data_->as<Kind::decimal>();
}
bool GameValue::truth() const { return data_->as<Kind::truth>(); }
const GameValue::List& GameValue::items() const { return data_->as<Kind::list>(); }
const GameValue::Entries& GameValue::entries() const { return data_->as<Kind::table>(); }

bool GameValue::operator==(const GameValue& other) const { return data_->value == other.data_->value; }

std::string GameValue::to_toml() const {
  std::vector<std::string> parts;
  switch (kind()) {
    case Kind::text:
      return toml_string(text());
    case Kind::whole:
      return std::to_string(whole());
    case Kind::decimal:
      return toml_decimal(decimal());
    case Kind::truth:
      return truth() ? "true" : "false";
    case Kind::list:
      return fmt::format("[{}]", fmt::join(mapped(items(), &GameValue::to_toml), ", "));
    case Kind::table:
      break;
  }
  for (const auto& [key, value] : entries()) {
    parts.push_back(fmt::format("{} = {}", toml_key(key), value.to_toml()));
  }
  return parts.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(parts, ", "));
}

GameValue game_value_of(const FileValue& value) {
  switch (value.kind()) {
    case FileValue::Kind::text:
      return value.text();
    case FileValue::Kind::whole:
      return value.whole(INT64_MIN, INT64_MAX);
    case FileValue::Kind::decimal:
      return value.decimal();
    case FileValue::Kind::truth:
      return value.truth();
    case FileValue::Kind::list:
      return mapped(value.list(0, SIZE_MAX), game_value_of);
    case FileValue::Kind::table:
      return GameValue::table(
          mapped(value.entries(), [](const FileValue& entry) { return std::pair(entry.key(), game_value_of(entry)); }));
    case FileValue::Kind::other:
      break;
  }
  value.fail("no key takes a value of this kind; write text in quotes, or a number");
}

std::string toml_document(const GameValue& root) {
  std::string plain_keys;
  std::string sections;
  for (const auto& [key, value] : root.entries()) {
    if (is_table(value)) {
      sections += toml_section(fmt::format("[{}]", toml_key(key)), value);
    } else if (is_list_of(value, GameValue::Kind::table)) {
      for (const GameValue& item : value.items()) {
        sections += toml_section(fmt::format("[[{}]]", toml_key(key)), item);
      }
    } else {
      plain_keys += toml_line(key, value);
    }
  }
  return plain_keys + sections;
}

}  // namespace longrun
