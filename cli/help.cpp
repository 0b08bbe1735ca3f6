#include "help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <utility>

namespace longrun::cli {
namespace {

constexpr std::string_view common_heading = "Common options";

// The text goes beside the name, and wraps to fit a terminal of 80 columns.
std::string help_entry(const std::string& name, std::string_view text, std::size_t indent) {
  const std::size_t room = 80 - indent;
  std::string lines = fmt::format("  {:<{}}  ", name, indent - 4);
  while (text.size() > room && text.rfind(' ', room) != std::string_view::npos) {
    const std::size_t end = text.rfind(' ', room);
    lines += fmt::format("{}\n{:{}}", text.substr(0, end), "", indent);
    text.remove_prefix(end + 1);
  }
  return fmt::format("{}{}\n", lines, text);
}

std::string options_help(std::span<const Option> options) {
  std::string text;
  std::string heading;
  for (const Option& option : options) {
    if (std::exchange(heading, option.group) != option.group) {
      text += fmt::format("\n{}:\n", heading);
    }
    text += help_entry(option.is_positional() ? option.value : option.names + " " + option.value, option.help, 27);
  }
  return text;
}

}  // namespace

std::vector<Option> grouped(std::vector<Option> common, const std::vector<OptionGroup>& groups) {
  std::ranges::for_each(common, [](Option& option) { option.group = common_heading; });
  for (const auto& [heading, options] : groups) {
    for (const Option& option : options) {
      common.emplace_back(option).group = heading;
    }
  }
  return common;
}

std::string command_help(const Command& command) {
  const Option& first = command.options.front();
  return fmt::format("{}.\n\nExamples:\n  simulate {}\n\nUsage: simulate {} [OPTIONS]{}\n{}", command.summary,
                     fmt::join(command.examples, "\n  simulate "), command.name,
                     first.is_positional() ? " " + first.value : "", options_help(command.options));
}

std::string program_help(const std::vector<Command>& commands) {
  const std::vector<Option>& options = commands.front().options;
  const auto rest = std::ranges::find_if(options, [](const Option& option) { return option.group != common_heading; });
  std::string listing;
  for (const Command& command : commands) {
    listing += help_entry(command.name, command.summary, 11);
  }
  return fmt::format(R"(Simulates casino games and checks them against their exact values.

Examples:
  simulate --game slot --rounds 1e8           # simulate a game, and check it
  simulate --game craps --output craps.html   # with a report that has plots
  simulate exact --game slot                  # its exact figures, or PAR sheet
  simulate play --game craps                  # watch one round
  simulate session --game slot --bankroll 50  # how long the money lasts
  simulate audit spins.csv --game roulette    # test the log of a real wheel
  simulate list                               # the built-in games
  simulate serve                              # play and simulate in a browser

Usage: simulate [COMMAND] [OPTIONS]
The default command is {}, and the options here are its own.
{}
Commands:
{}{}
'simulate COMMAND --help' describes a command, and --version gives the version.
Exit status: 0 nothing fails, 1 a check or claim fails, 2 bad usage or input,
3 the system failed.
)",
                     commands.front().name, options_help({options.begin(), rest}), listing,
                     options_help({rest, options.end()}));
}

}  // namespace longrun::cli
