#include "games/lua/traced_code.hpp"

#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "games/lua/tokens.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::lua {
namespace {

// This is the first of the names, with commas between them, that lead up to this one.
std::size_t start_of_names(const Tokens& tokens, std::size_t place) {
  while (tokens.is(place - 1, {","}) && tokens[place - 2].is_word()) {
    place -= 2;
  }
  return place;
}

// These are the names that a function may assign to, and that come before it. Only they can change in mid-statement.
std::set<std::string_view> names_that_calls_change(const Tokens& tokens) {
  std::set<std::string_view> changed{"_ENV"};
  // A method declares `self` without naming it.
  std::map<std::string_view, std::size_t> first_places{{"self", 0}};
  // Each function runs from its list of arguments to its end.
  std::vector<std::pair<std::size_t, std::size_t>> functions{{0, tokens.size()}};
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    const Token& token = tokens[place];
    if (place == functions.back().second) {
      functions.pop_back();
    } else if (token.text == "function") {
      functions.emplace_back(tokens.next(place + 1, {"("}), token.closer);
    } else if (token.is_word() && !tokens.is(place - 1, {".", ":"}) &&
               !(token.is_in_brackets && tokens.is(place + 1, {"="}))) {
      const bool is_target = !token.is_in_brackets &&
                             !tokens.is(start_of_names(tokens, place) - 1, {"local", "for", "return"}) &&
                             (tokens.is(place + 1, {"=", ","}) || tokens.is(place - 1, {"function"}));
      if (first_places.try_emplace(token.text, place).first->second < functions.back().first && is_target) {
        changed.insert(token.text);
      }
    }
  }
  return changed;
}

// Lua reads the variables of `t[k] = f()` after the call, but `at` and `known` read them before it.
void check_is_steady(const Tokens& tokens, const std::set<std::string_view>& changed, std::size_t first,
                     std::size_t end) {
  for (; first < end; ++first) {
    if (changed.contains(tokens.text(first)) && !tokens.is(first - 1, {"."})) {
      throw InputError("a call may change the variable of a table or of its key");
    }
  }
}

}  // namespace

std::string traced_code_of(std::string_view code) {
  const Tokens tokens(code);
  const std::set<std::string_view> changed = names_that_calls_change(tokens);
  std::vector<std::string> texts;
  for (const Token& token : tokens) {
    texts.emplace_back(token.text);
  }
  const auto make_known = [&](std::size_t before, std::size_t after) {
    texts[before] += " quick__known(";
    texts[after].insert(0, ")");
  };
  // For a token that ends a chain such as `a.b[c]`, this is where the chain starts.
  std::vector<std::optional<std::size_t>> starts(tokens.size());
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    if (tokens.is(place, {"==", "~="})) {
      texts[place] = tokens.is(place, {"=="}) ? "<= quick__same | " : "< quick__same | ";
    } else if (tokens.is(place, {"for"}) && tokens.is(place + 2, {"="})) {
      for (std::size_t before = place + 2; !tokens.is(before, {"do"});) {
        const std::size_t after = tokens.next(before + 1, {",", "do"});
        make_known(std::exchange(before, after), after);
      }
    } else if (tokens.is(place, {"["}) && starts[place - 1]) {
      check_is_steady(tokens, changed, place - 1, place);
      texts[*starts[place - 1]].insert(0, "quick__at(");
      texts[place].insert(0, ")");
      starts[tokens[place].closer] = starts[place - 1];
    } else if (tokens.is(place, {"["})) {
      check_is_steady(tokens, changed, place, tokens[place].closer);
      make_known(place, tokens[place].closer);
    } else if (tokens[place].is_word()) {
      starts[place] = tokens.is(place - 1, {"."}) ? starts[place - 2] : place;
    }
  }
  std::string text = "local quick__at, quick__known, quick__same = ...; ";
  std::string_view::iterator copied = code.begin();
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    text.append(copied, tokens.text(place).begin()).append(texts[place]);
    copied = tokens.text(place).end();
  }
  return text;
}

}  // namespace longrun::lua
