#include "games/play/script.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

// Calls `session(text, line)` until it returns false.
template <class Visitor>
void for_each_script_line(std::string_view text, Visitor session) {
  for (std::uint64_t line = 1; !text.empty(); ++line) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    if (!session(text.substr(0, end), line)) {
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

}  // namespace

Script::Script(ByteSource source, const std::string& label, const Console& console) {
  for (TextDecoder decoder(std::move(source), label); decoder.append_to(text_);) {
    if (text_.size() > max_script_bytes) {
      throw InputError(fmt::format("{} is over the limit of {} MiB for a script; check that it is the right file",
                                   label, max_script_bytes >> 20U));
    }
  }
  std::uint64_t turns = 0;
  for_each_script_line(text_, [&](std::string_view text, std::uint64_t line) {
    try {
      if (const std::optional<TableCommand> command = parse_command(text)) {
        console.check(*command);
        turns += turns_in(*command);
      }
      if (console.keeps_ledger() && turns > max_listed_rounds) {
        throw InputError(fmt::format("a ledger holds at most {} rolls or spins; play fewer, or leave out {} and {}",
                                     with_commas(max_listed_rounds), option_words("format"), option_words("output")));
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", label, line, error.what()));
    }
    return true;
  });
}

void Script::play(Console& console) const {
  for_each_script_line(text_, [&](std::string_view text, std::uint64_t line) {
    const std::optional<TableCommand> command = parse_command(text);
    return !command || console.carry_out(*command, line);
  });
}

}  // namespace longrun
