#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "engine/support/option_range.hpp"
#include "engine/support/text_file.hpp"
#include "games/play/command_player.hpp"
#include "longrun/games/play.hpp"

namespace longrun {
namespace {

static_assert(ConsoleOptions::bankroll_limit == max_money && Console::max_line_bytes == max_command_bytes);

constexpr std::size_t max_script_bytes = std::size_t{16} << 20U;

// Calls `visit(text, line)` until it returns false.
template <class Visitor>
void for_each_script_line(std::string_view text, Visitor visit) {
  for (std::uint64_t line = 1; !text.empty(); ++line) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    if (!visit(text.substr(0, end), line)) {
      return;
    }
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

std::uint64_t turns_in(const TableCommand& command) {
  if (command.verb == TableCommand::Verb::automatic) {
    return command.number;
  }
  return command.verb == TableCommand::Verb::roll || command.verb == TableCommand::Verb::spin ? 1 : 0;
}

void check_script(const CommandScript& script, const CommandPlayer& player) {
  std::uint64_t turns = 0;
  for_each_script_line(script.text, [&](std::string_view text, std::uint64_t line) {
    try {
      if (const std::optional<TableCommand> command = parse_command(text)) {
        player.check(*command);
        turns += turns_in(*command);
      }
      if (player.keeps_ledger() && turns > max_listed_rounds) {
        throw InputError(fmt::format("a ledger holds at most {} rolls or spins; play fewer, or leave out {} and {}",
                                     with_commas(max_listed_rounds), option_words("format"), option_words("output")));
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", script.label, line, error.what()));
    }
    return true;
  });
}

}  // namespace

CommandScript CommandScript::load(const std::string& path, const std::string& encoding) {
  CommandScript script{.label = path == "-" ? "standard input" : path};
  TextDecoder decoder(path == "-" ? bytes_of(stdin, script.label) : open_file(path), script.label, encoding);
  while (decoder.append_to(script.text)) {
    if (script.text.size() > max_script_bytes) {
      throw InputError(fmt::format("{} is over the limit of {} MiB for a script; check that it is the right file",
                                   script.label, max_script_bytes >> 20U));
    }
  }
  return script;
}

struct Console::State {
  State(const Ruleset& rules, ConsoleOptions options) : player(rules, std::move(options)) {}

  CommandPlayer player;
  std::uint64_t lines_entered = 0;
};

Console::Console(const Ruleset& rules, ConsoleOptions options) {
  check_range("bankroll", options.bankroll, 0, ConsoleOptions::bankroll_limit);
  state_ = std::make_unique<State>(rules, std::move(options));
}

Console::Console(Console&& other) noexcept = default;
Console& Console::operator=(Console&& other) noexcept = default;
Console::~Console() = default;

bool Console::enter(std::string_view line) { return state_->player.carry_out_typed(line, ++state_->lines_entered); }

void Console::play(const CommandScript& script) {
  check_script(script, state_->player);
  for_each_script_line(script.text, [&](std::string_view text, std::uint64_t line) {
    const std::optional<TableCommand> command = parse_command(text);
    return !command || state_->player.carry_out(*command, line);
  });
}

std::string Console::greeting() const { return state_->player.greeting(); }

Report Console::report() const { return state_->player.report(); }

}  // namespace longrun
