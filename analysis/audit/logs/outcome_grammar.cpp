#include "analysis/audit/logs/outcome_grammar.hpp"

#include <fmt/format.h>

#include "engine/support/lists.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {

RespeltGrammar::RespeltGrammar(OutcomeGrammar& game, const LogRequest& request) : game_(game), request_(request) {
  for (const auto& [from, to] : request.read_as) {
    if (!game.read(to) && !game.is_qualifier(to)) {
      throw InputError(fmt::format("{}: {}; write the log's value first", option_words("read"), game.fault(to)));
    }
    if (respelt(from) != to) {
      throw InputError(fmt::format("{} gives {} two meanings; keep one", option_words("read"), in_quotes(from)));
    }
  }
}

void RespeltGrammar::settle(std::span<const std::string> values) {
  game_.settle(mapped<std::string>(values, [&](const std::string& value) { return respelt(value); }));
}

std::string_view respelt_cell(std::string_view text, const LogRequest& request) {
  for (const auto& [from, to] : request.read_as) {
    // A data frame with an empty cell saves its whole numbers as "-1.0".
    if (caseless(text) == caseless(from) || text == from + ".0" || text == from + ",0") {
      return to;
    }
  }
  return text;
}

}  // namespace longrun
