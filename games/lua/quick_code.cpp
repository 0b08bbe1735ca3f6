#include "games/lua/quick_code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "games/lua/tokens.hpp"

namespace longrun::lua {
namespace {

// Each jump backwards, and each call, passes a toll before it runs any instruction a second time. No token compiles to
// more than four. Calling a number is an error, and needs no name that the script could have changed.
std::string toll_for(std::size_t first, std::size_t last) {
  return fmt::format("; {0} = {0} - {1}; if {0} < 0 then {0}() end; ", meter_name, 4 * (last - first + 1));
}

// It rewrites the loop that starts at `first`, if that is `for key, value in ipairs(table) do` or the same with
// `pairs`.
void count_through_table(const Tokens& tokens, std::size_t first, std::size_t body, std::vector<std::string>& texts) {
  const bool has_value = tokens.is(first + 2, {","});
  const std::size_t open = first + (has_value ? 6 : 4);
  const bool is_list = tokens.match(open - 2, {"in", "ipairs", "("});
  if ((!is_list && !tokens.match(open - 2, {"in", "pairs", "("})) || open + 2 >= body ||
      tokens[open].closer != body - 1) {
    return;
  }
  const std::string_view key = tokens.text(first + 1);
  std::fill_n(&texts[first], open - first, "");
  texts[open] = "do local quick__table = ";
  texts[body - 1] = is_list ? fmt::format("; for {} = 1, 1 << 62 ", key)
                            : "; local quick__keys = quick__list(quick__table) or '' for quick__at = 1, #quick__keys ";
  texts[body] += is_list ? "" : fmt::format("local {} = quick__keys[quick__at] ", key);
  texts[body] += fmt::format("local {0} = quick__table[{1}] if {0} ~= nil then ",
                             has_value ? tokens.text(first + 3) : "quick__value", key);
  texts[tokens[body].closer].insert(0, is_list ? " else break end end " : " end end ");
}

}  // namespace

std::string quick_code_of(std::string_view code) {
  const Tokens tokens(code);
  std::vector<std::string> texts;
  bool has_own_iterators = false;
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    if (texts.emplace_back(tokens.text(place)) == "..." || texts.back().starts_with("quick__")) {
      return "";
    }
    has_own_iterators |=
        tokens.is(place, {"ipairs", "pairs", "_ENV"}) && !tokens.match(place - 1, {"in", texts.back(), "("});
  }
  std::string text = fmt::format("local {}, quick__list = 1 << 62, ...; ", meter_name);
  std::string_view::iterator copied = code.begin();
  // Only a parser could tell how far `repeat` and `goto` reach, so they pay for their whole function.
  std::vector<std::pair<std::size_t, std::size_t>> functions{{0, tokens.size()}};
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    const auto [first, last] = functions.back();
    if (place == last) {
      functions.pop_back();
    } else if (tokens.is(place, {"function"})) {
      functions.emplace_back(place, tokens[place].closer);
      texts[tokens[tokens.next(place + 1, {"("})].closer] += toll_for(place, tokens[place].closer);
    } else if (tokens.is(place, {"repeat", "goto"})) {
      texts[place].insert(tokens.is(place, {"goto"}) ? 0 : texts[place].size(), toll_for(first, last));
    } else if (tokens.is(place, {"for", "while"})) {
      const std::size_t body = tokens.next(place + 1, {"do"});
      texts[body] += toll_for(place, tokens[body].closer);
      if (!has_own_iterators && tokens.is(place, {"for"})) {
        count_through_table(tokens, place, body, texts);
      }
    }
    text.append(copied, tokens.text(place).begin()).append(texts[place]);
    copied = tokens.text(place).end();
  }
  return text;
}

}  // namespace longrun::lua
