#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "command.hpp"
#include "help.hpp"
#include "longrun/analysis/report.hpp"
#include "longrun/analysis/user_text.hpp"
#include "longrun/engine/errors.hpp"
#include "terminal.hpp"

namespace longrun::cli {
namespace {

void add_command(CLI::App& program, const Command& command) {
  CLI::App& app = *program.add_subcommand(command.name);
  for (const Option& option : command.options) {
    CLI::Option* added = option.value.empty() ? app.add_flag(option.names) : app.add_option(option.names);
    added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (option.is_positional()) {
      added->required()->expected(1, option.repeats ? -1 : 1)->allow_extra_args(option.repeats);
    }
  }
  for (const Option& option : command.options) {
    for (const std::string& other : option.excludes) {
      app.get_option(option.key())->excludes(other);
    }
  }
  app.set_version_flag("--version", fmt::format("simulate (Longrun) {}", version()));
}

const Command& find_command(const std::vector<Command>& commands, const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == name) {
      return command;
    }
    names.push_back(command.name);
  }
  throw InputError(user_text::unknown_name("command", name, names) + "; a game goes after --game");
}

[[noreturn]] void refuse_extra(const Command& command, const std::string& word) {
  if (!word.starts_with('-')) {
    throw InputError(user_text::in_quotes(word) +
                     " belongs to no option; put the command first, and an option's name before each value");
  }
  std::vector<std::string> keys;
  std::ranges::transform(command.options, std::back_inserter(keys), &Option::key);
  std::erase_if(keys, [](const std::string& key) { return !key.starts_with('-'); });
  throw InputError(user_text::unknown_name(command.name + " option", word.substr(0, word.find('=')), keys));
}

// CLI11 would take the next option's name for a missing value.
void refuse_missing_values(const Command& command, const std::vector<std::string>& words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (const Option& option : command.options) {
      const bool has_next = i + 1 < words.size() && !words[i + 1].empty() && !words[i + 1].starts_with("--");
      const bool lacks_value = (words[i] == option.names && !has_next) || words[i] == option.names + "=";
      if (!option.is_positional() && !option.value.empty() && lacks_value) {
        throw InputError(fmt::format("{0} needs a value: {0} {1}", option.names, option.value));
      }
    }
  }
}

Arguments arguments_of(const CLI::App& program, const Command& command) {
  const CLI::App& app = *program.get_subcommand(command.name);
  Arguments arguments{.command = &command};
  for (const Option& option : command.options) {
    const CLI::Option& parsed = *app.get_option(option.key());
    if (parsed.count() > 1 && !option.repeats) {
      throw InputError(option.key() + " is given more than once; keep one");
    }
    if (parsed.count() > 0) {
      arguments.values[option.key()] = parsed.results();
    }
  }
  // Once a command has a file, CLI11 leaves what follows "--" to the program.
  const Option& first = command.options.front();
  const bool takes_more_files = first.is_positional() && first.repeats;
  for (const std::string& extra : takes_more_files ? app.remaining() : program.remaining(true)) {
    if (extra != "--") {
      refuse_extra(command, extra);
    }
  }
  for (const std::string& file : program.remaining()) {
    if (takes_more_files) {
      arguments.values[first.key()].push_back(file);
    }
  }
  return arguments;
}

}  // namespace

int dispatch(const std::vector<Command>& commands, std::vector<std::string> words) {
  if (words.empty()) {
    throw InputError("name a game, as in 'simulate --game slot --rounds 1e8', or see 'simulate --help'");
  }
  if (words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  const bool names_command = !words.front().starts_with('-');
  const Command& command = names_command ? find_command(commands, words.front()) : commands.front();
  if (!names_command) {
    words.insert(words.begin(), command.name);
  }
  if (std::ranges::any_of(words, [](const std::string& word) { return word == "--help" || word == "-h"; })) {
    print(names_command ? command_help(command) : program_help(commands));
    return exit_ok;
  }
  refuse_missing_values(command, words);
  CLI::App program;
  program.allow_extras()->require_subcommand(0, 1)->set_help_flag();
  add_command(program, command);
  try {
    std::ranges::reverse(words);
    program.parse(words);
  } catch (const CLI::CallForVersion& call) {
    print(fmt::format("{}\n", call.what()));
    return exit_ok;
  } catch (const CLI::ExcludesError& error) {
    throw InputError(fmt::format("{}; keep one", error.what()));
  } catch (const CLI::RequiredError&) {
    return command.run(arguments_of(program, command));  // The command's own message gives an example.
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see 'simulate {} --help'", error.what(), command.name));
  }
  return command.run(arguments_of(program, command));
}

}  // namespace longrun::cli
