#include "games/play/table_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

constexpr std::array<std::string_view, 13> table_verbs{"bet",  "take",  "on",    "off",   "roll", "spin", "choose",
                                                       "auto", "quiet", "table", "rules", "help", "quit"};

std::vector<std::string> split_command(std::string_view line) {
  constexpr std::string_view spaces = " \t\r\n\v\f";
  constexpr std::string_view no_break_space = "\xc2\xa0";
  std::string text = lower_case(line);
  for (std::size_t at = 0; (at = text.find(no_break_space, at)) != std::string::npos;) {
    text.replace(at, no_break_space.size(), " ");
  }
  std::vector<std::string> words;
  for (std::size_t end = 0, start = 0; (start = text.find_first_not_of(spaces, end)) != std::string::npos;) {
    end = std::min(text.find_first_of(spaces, start), text.size());
    words.push_back(text.substr(start, end - start));
  }
  return words;
}

TableCommand::Verb find_verb(const std::string& word) {
  const std::string verb = word == "deal" ? "spin" : word;
  const auto* const found = std::ranges::find(table_verbs, word == "exit" ? "quit" : verb);
  if (found == table_verbs.end()) {
    throw InputError(unknown_name("command", word, {table_verbs.begin(), table_verbs.end()}));
  }
  return static_cast<TableCommand::Verb>(found - table_verbs.begin());
}

void expect_words(const TableCommand& command, std::size_t count, std::string_view form) {
  if (command.words.size() != count) {
    throw InputError(fmt::format("write it as '{}{}'", verb_name(command.verb), form));
  }
}

std::uint64_t take_last_number(TableCommand& command) {
  const std::optional<std::uint64_t> number = parse_count(command.words.back());
  if (!number) {
    throw InputError(fmt::format("{} needs a whole number, such as 10, in place of {}", verb_name(command.verb),
                                 in_quotes(command.words.back())));
  }
  command.words.pop_back();
  return *number;
}

}  // namespace

std::string_view verb_name(TableCommand::Verb verb) { return table_verbs.at(static_cast<std::size_t>(verb)); }

std::optional<TableCommand> parse_command(std::string_view line) {
  using Verb = TableCommand::Verb;
  line = line.substr(0, line.find('#'));
  if (line.size() > max_command_bytes) {
    throw InputError(fmt::format("a command is at most {} bytes; write one a line", with_commas(max_command_bytes)));
  }
  const std::vector<std::string> words = split_command(line);
  if (words.empty()) {
    return std::nullopt;
  }
  TableCommand command{.verb = find_verb(words.front()), .words = {words.begin() + 1, words.end()}};
  switch (command.verb) {
    case Verb::bet:
      expect_words(command, 2, " NAME AMOUNT");
      command.number = take_last_number(command);
      break;
    case Verb::take:
      if (command.words.size() == 2) {
        command.number = take_last_number(command);
        if (command.number == 0) {
          throw InputError("take needs an amount above 0; leave it out to take the whole bet down");
        }
      }
      expect_words(command, 1, " NAME' or 'take NAME AMOUNT");
      break;
    case Verb::on:
    case Verb::off:
      expect_words(command, 1, " NAME");
      break;
    case Verb::roll:
    case Verb::spin:
      break;
    case Verb::choose:
      expect_words(command, std::max<std::size_t>(command.words.size(), 1), " NAME");
      break;
    case Verb::automatic:
      expect_words(command, 1, " COUNT");
      command.number = take_last_number(command);
      if (command.number < 1 || command.number > max_auto_rounds) {
        throw InputError("auto needs a count from 1 to " + with_commas(max_auto_rounds));
      }
      break;
    case Verb::quiet:
      command.number = words.back() == "off" ? 0 : 1;
      expect_words(command, words.back() == "off" || words.back() == "on" ? 1 : 0, "' or 'quiet off");
      command.words.clear();
      break;
    default:
      expect_words(command, 0, "");
  }
  return command;
}

}  // namespace longrun
