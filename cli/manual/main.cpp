// Writes the man page and the bash completion from the table of commands, so that neither can fall behind.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <iostream>
#include <utility>

#include "commands/commands.hpp"
#include "longrun/analysis/benchmark.hpp"
#include "longrun/games/catalogue.hpp"

namespace longrun::cli {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text.starts_with("±")) {
      escaped += "\\(+-";
      text.remove_prefix(1);
    } else {
      escaped += text.front() == '-' ? "\\-" : text.substr(0, 1);
    }
  }
  return escaped;
}

std::string man_page(const std::vector<Command>& commands) {
  std::string page = fmt::format(R"(.TH SIMULATE 1 "" "Longrun {}"
.SH NAME
simulate \- simulate casino games and check them against their exact values
.SH SYNOPSIS
.B simulate
.RI [ COMMAND "] [" OPTIONS ]
.br
.B mpirun \-n
.I N
.B simulate\-mpi
.RI [ COMMAND "] [" OPTIONS ]
.SH COMMANDS
The first is the default.
)",
                                 version());
  for (const Command& command : commands) {
    page += fmt::format(".SS {}\n{}.\n", command.name, roff(command.summary));
    page += ".PP\n.EX\n";
    for (const std::string& example : command.examples) {
      page += roff("simulate " + example) + '\n';
    }
    page += ".EE\n";
    std::string heading;
    for (const Option& option : command.options) {
      if (std::exchange(heading, option.group) != option.group) {
        page += fmt::format(".PP\n{}:\n", roff(heading));
      }
      page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(option.is_positional() ? "" : option.names),
                          roff(option.value), roff(option.help));
    }
  }
  return page + R"(.SH EXIT STATUS
0 if nothing fails, 1 if a check or a claim fails, 2 for bad usage or input, 3 if the system failed,
and 128 plus the signal's number if interrupted.
.SH ENVIRONMENT
.B NO_COLOR
turns off colour.
.SH FILES
Under the prefix that Longrun is installed in,
.I share/doc/longrun
holds the manual, and
.I share/longrun
the built-in games and strategies, sample logs and the report's schema.
)";
}

std::string bash_completion(const std::vector<Command>& commands) {
  std::vector<std::string> names;
  std::string options_of_commands;
  for (const Command& command : commands) {
    names.push_back(command.name);
    std::string options = "--help";
    for (const Option& option : command.options) {
      options += option.is_positional() ? "" : " " + option.key();
    }
    options_of_commands += fmt::format("    {}) options='{}' ;;\n", command.name, options);
  }
  return fmt::format(R"bash(_simulate() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} command=${{COMP_WORDS[1]}} options='' words=''
  [[ $command == -* ]] && command={default}
  case $command in
{options}  esac
  case ${{COMP_WORDS[COMP_CWORD - 1]}} in
    --game | --against) words='{games}' ;;
    --strategy) words='{strategies}' ;;
    --generator) words='{generators}' ;;
    --format) words='text json csv html' ;;
    --isa) words='scalar sse4 avx2 avx512 neon' ;;
    *)
      if [[ $word == -* ]]; then
        words=$options
      elif [[ $COMP_CWORD -eq 1 ]]; then
        words='{commands}'
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _simulate simulate simulate-mpi
)bash",
                     fmt::arg("default", names.front()), fmt::arg("options", options_of_commands),
                     fmt::arg("games", fmt::join(built_in_games(), " ")),
                     fmt::arg("strategies", fmt::join(built_in_strategies(), " ")),
                     fmt::arg("generators", fmt::join(benchmark_generator_names(), " ")),
                     fmt::arg("commands", fmt::join(names, " ")));
}

void write_file(const char* path, const std::string& text) {
  std::ofstream file(path);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file << text << std::flush;
}

}  // namespace
}  // namespace longrun::cli

int main() {
  using namespace longrun;
  try {
    cli::write_file("simulate.1", cli::man_page(cli::all_commands(nullptr)));
    cli::write_file("simulate.bash", cli::bash_completion(cli::all_commands(nullptr)));
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
