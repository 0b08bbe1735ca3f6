#pragma once

#include <string_view>
#include <vector>

namespace longrun::lua {

/// A word, an operator or a string of Lua's text. A string keeps its quotes.
struct Token {
  std::string_view text;
  int line = 0;

  /// Whether it is this word, bare or in quotes.
  [[nodiscard]] bool names(std::string_view word) const;
};

/// Splits Lua's text, and leaves out its comments. A number may come in pieces.
std::vector<Token> tokens_of(std::string_view code);

}  // namespace longrun::lua
