#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "engine/support/text.hpp"
#include "longrun/analysis/report.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::cli {
namespace {

std::string examples_text(const std::vector<std::string>& examples) {
  return fmt::format("\nExamples:\n  simulate {}\n", fmt::join(examples, "\n  simulate "));
}

std::string options_text(const Command& command) {
  std::string text;
  for (const Option& option : command.options) {
    const std::string usage = option.names.starts_with('-') ? option.names + " " + option.value : option.value;
    text += fmt::format("  {:<24}{}\n", usage, option.help);
  }
  return text;
}

std::string command_help(const Command& command) {
  std::string usage = "simulate " + command.name;
  for (const Option& option : command.options) {
    usage += option.names.starts_with('-') ? "" : " " + option.value;
  }
  return fmt::format("Usage: {} [OPTIONS]\n\n{}.\n\nOptions:\n{}{}", usage, command.summary, options_text(command),
                     examples_text(command.examples));
}

std::string program_help(const std::vector<Command>& commands) {
  std::string text =
      "Usage: simulate [COMMAND] [OPTIONS]\n\nSimulates casino games and checks them against their exact "
      "values.\n\nCommands:\n";
  std::vector<std::string> examples;
  for (const Command& command : commands) {
    text += fmt::format("  {:<9}{}\n", command.name, command.summary);
    examples.push_back(command.examples.front());
  }
  return fmt::format(
      "{}\nOptions of {}, the default command:\n{}{}\n"
      "Exit status: 0 nothing fails, 1 a check or claim fails, 2 bad usage or input, 3 the system failed.\n"
      "'simulate COMMAND --help' describes a command, and 'simulate --version' gives the version.\n",
      text, commands.front().name, options_text(commands.front()), examples_text(examples));
}

[[noreturn]] void refuse_extra(const Command& command, const std::string& word) {
  std::vector<std::string> keys;
  std::ranges::transform(command.options, std::back_inserter(keys), &Option::key);
  std::erase_if(keys, [](const std::string& key) { return !key.starts_with('-'); });
  if (!word.starts_with('-')) {
    throw InputError(fmt::format(
        "{} belongs to no option; put the command first, and an option's name before each value", in_quotes(word)));
  }
  throw InputError(unknown_name(command.name + " option", word.substr(0, word.find('=')), keys));
}

// CLI11 would take the next option's name for a missing value.
void refuse_missing_values(const Command& command, const std::vector<std::string>& words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (const Option& option : command.options) {
      const bool has_next = i + 1 < words.size() && !words[i + 1].empty() && !words[i + 1].starts_with("--");
      const bool lacks_value = (words[i] == option.names && !has_next) || words[i] == option.names + "=";
      if (option.names.starts_with('-') && !option.value.empty() && lacks_value) {
        throw InputError(fmt::format("{0} needs a value: {0} {1}", option.names, option.value));
      }
    }
  }
}

Arguments parse(const Command& command, std::vector<std::string> words) {
  refuse_missing_values(command, words);
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<const CLI::Option*> parsed;
  for (const Option& option : command.options) {
    CLI::Option* added = option.value.empty() ? app.add_flag(option.names) : app.add_option(option.names);
    if (!option.names.starts_with('-') && option.repeats) {
      added->expected(0, -1)->allow_extra_args();
    }
    parsed.push_back(added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll));
  }
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see 'simulate {} --help'", error.what(), command.name));
  }
  for (const std::string& extra : app.remaining()) {
    if (extra != "--") {
      refuse_extra(command, extra);
    }
  }
  std::map<std::string, std::vector<std::string>> values;
  for (std::size_t i = 0; i < parsed.size(); ++i) {
    const Option& option = command.options[i];
    if (parsed[i]->count() > 1 && !option.repeats) {
      throw InputError(option.key() + " is given more than once; keep one");
    }
    if (parsed[i]->count() > 0) {
      values[option.key()] = parsed[i]->results();
    }
  }
  return Arguments(values, &command);
}

}  // namespace

int dispatch(const std::vector<Command>& commands, std::vector<std::string> words) {
  const auto has_word = [&](const char* word) { return std::ranges::find(words, word) != words.end(); };
  if (words.empty()) {
    throw InputError("name a game, as in 'simulate --game slot --rounds 1e8', or see 'simulate --help'");
  }
  if (words.front() == "help") {
    std::ranges::rotate(words, words.begin() + 1);
    words.back() = "--help";
  }
  const bool names_command = !words.front().starts_with('-');
  const auto command = names_command ? std::ranges::find(commands, words.front(), &Command::name) : commands.begin();
  if (command == commands.end()) {
    std::vector<std::string> names;
    std::ranges::transform(commands, std::back_inserter(names), &Command::name);
    throw InputError(unknown_name("command", words.front(), names) + "; a game goes after --game");
  }
  if (has_word("--help") || has_word("-h")) {
    print(names_command ? command_help(*command) : program_help(commands));
    return exit_ok;
  }
  if (has_word("--version")) {
    print(fmt::format("simulate (Longrun) {}\n", version()));
    return exit_ok;
  }
  words.erase(words.begin(), words.begin() + (names_command ? 1 : 0));
  return command->run(parse(*command, words));
}

}  // namespace longrun::cli
