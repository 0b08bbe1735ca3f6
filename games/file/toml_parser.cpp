#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/file/file_value.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

constexpr int max_nesting = 32;
constexpr std::size_t max_key_shown = 60;

// The length of the comment or quoted text that `text` starts with, or else 1.
std::size_t token_length(std::string_view text) {
  if (text.front() == '#') {
    return std::min(text.find('\n'), text.size());
  }
  if (text.front() != '"' && text.front() != '\'') {
    return 1;
  }
  const std::string_view quote = text.substr(0, text.starts_with(R"(""")") || text.starts_with("'''") ? 3 : 1);
  std::size_t at = quote.size();
  while (at < text.size() && !text.substr(at).starts_with(quote) && (quote.size() == 3 || text[at] != '\n')) {
    at += text[at] == '\\' && quote.front() == '"' ? 2U : 1U;
  }
  // Up to two more quotes belong to the end of a multi-line text.
  at = std::min(at + quote.size(), text.size());
  return quote.size() == 3 ? std::min(text.find_first_not_of(quote.front(), at), text.size()) : at;
}

// toml++ recurses once for each part of a dotted key, with no limit of its own.
void refuse_deep_nesting(std::string_view text, const std::string& label) {
  int brackets = 0;
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); at += token_length(text.substr(at))) {
    const char letter = text[at];
    brackets += (letter == '[' || letter == '{' ? 1 : 0) - (letter == ']' || letter == '}' ? 1 : 0);
    dots = letter == '\n' || letter == ',' || letter == '=' ? 0 : dots + (letter == '.' ? 1 : 0);
    if (brackets + dots > max_nesting) {
      throw InputError(fmt::format("{}:{}: this is nested more than {} deep; look for a bracket left open", label,
                                   std::ranges::count(text.substr(0, at), '\n') + 1, max_nesting));
    }
  }
}

std::string_view fix_for(std::string_view text, std::size_t line_number, std::string_view problem) {
  for (std::size_t line = 1; line < line_number; ++line) {
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  }
  const std::string_view line = text.substr(0, text.find('\n'));
  const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
  if (has("\u201c") || has("\u201d") || has("\u2018") || has("\u2019")) {
    return "retype the curly quotes as plain ones";
  }
  if (has("\u00a0")) {
    return "retype the no-break spaces as plain ones";
  }
  if (problem.find("redefine") != std::string_view::npos) {
    return problem.find("dotted key") != std::string_view::npos
               ? R"(give each key once, and put one that has a decimal point in quotes, as in "1.5" = 2)"
               : "give each key once";
  }
  return "put text in quotes, commas between items, and close each bracket";
}

}  // namespace

class FileValueBuilder {
 public:
  static FileValue build(const toml::node& node, const std::shared_ptr<const FileValue::Origin>& origin) {
    FileValue value;
    value.origin_ = origin;
    value.line_ = std::max(1U, node.source().begin.line);
    value.column_ = node.source().begin.column;
    value.kind_ = FileValue::Kind::other;
    if (const auto* text = node.as_string()) {
      value.kind_ = FileValue::Kind::text;
      value.text_ = text->get();
    } else if (const auto* whole = node.as_integer()) {
      value.kind_ = FileValue::Kind::whole;
      value.whole_ = whole->get();
    } else if (const auto* decimal = node.as_floating_point()) {
      value.kind_ = FileValue::Kind::decimal;
      value.decimal_ = decimal->get();
    } else if (const auto* truth = node.as_boolean()) {
      value.kind_ = FileValue::Kind::truth;
      value.whole_ = truth->get() ? 1 : 0;
    } else if (const auto* list = node.as_array()) {
      value.kind_ = FileValue::Kind::list;
      for (const toml::node& item : *list) {
        value.children_.push_back(build(item, origin));
      }
    } else if (const auto* table = node.as_table()) {
      value.kind_ = FileValue::Kind::table;
      add_entries(value, *table);
    }
    return value;
  }

  static void move_children(FileValue& value, std::span<const FileValue::Place>& places) {
    for (auto child = value.children_.begin(); child != value.children_.end() && !places.empty(); ++child) {
      child->line_ = static_cast<std::uint32_t>(places.front().line);
      child->origin_ = std::make_shared<FileValue::Origin>(
          FileValue::Origin{value.origin_->label, places.front().name, value.origin_->advice});
      places = places.subspan(1);
      move_children(*child, places);
    }
  }

 private:
  static void add_entries(FileValue& value, const toml::table& table) {
    const FileValue::Origin& origin = *value.origin_;
    for (const auto& [key, item] : table) {
      const std::string path = fmt::format("{}{}{}", origin.path, origin.path.empty() ? "" : ".",
                                           printable(key.str().substr(0, max_key_shown)));
      value.children_.push_back(
          build(item, std::make_shared<FileValue::Origin>(FileValue::Origin{origin.label, path})));
      value.children_.back().key_ = key.str();
    }
    // toml++ sorts keys by name, but ties between pays go to the one listed first.
    std::ranges::sort(value.children_, {},
                      [](const FileValue& child) { return std::pair(child.line_, child.column_); });
  }
};

FileValue FileValue::parse(std::string_view text, const std::string& label, std::span<const Place> places,
                           const std::string& advice) {
  refuse_deep_nesting(text, label);
  try {
    FileValue root =
        FileValueBuilder::build(toml::parse(text), std::make_shared<Origin>(Origin{.label = label, .advice = advice}));
    FileValueBuilder::move_children(root, places);
    return root;
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    throw InputError(fmt::format("{}:{}: this is not valid TOML ({}); {}", label, line, printable(error.description()),
                                 fix_for(text, line, error.description())));
  }
}

}  // namespace longrun
