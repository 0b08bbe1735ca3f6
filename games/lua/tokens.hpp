#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace longrun::lua {

/// A word, an operator or a string of Lua's text. A string keeps its quotes.
struct Token {
  std::string_view text;
  int line = 0;
  /// The place of the token that closes this bracket or block. For any other token it is its own place.
  std::size_t closer = 0;
  /// False among statements, even those of a function that is written in brackets.
  bool is_in_brackets = false;

  /// Whether it is a name or a keyword.
  [[nodiscard]] bool is_word() const;
  /// Whether it is this word, bare or in quotes.
  [[nodiscard]] bool names(std::string_view word) const;
};

/// Lua's text without its comments. A number may come in pieces.
class Tokens : public std::vector<Token> {
 public:
  explicit Tokens(std::string_view code);

  /// There is no text outside the code. `is` asks for one of the texts, and `match` for all of them in a row.
  [[nodiscard]] std::string_view text(std::size_t place) const { return place < size() ? (*this)[place].text : ""; }
  [[nodiscard]] bool is(std::size_t place, std::initializer_list<std::string_view> texts) const {
    return std::ranges::count(texts, text(place)) > 0;
  }
  [[nodiscard]] bool match(std::size_t place, std::initializer_list<std::string_view> texts) const {
    return std::ranges::all_of(texts, [&](std::string_view wanted) { return text(place++) == wanted; });
  }
  /// The first of these from `place` on, outside any bracket or block that opens there, or else `size()`.
  [[nodiscard]] std::size_t next(std::size_t place, std::initializer_list<std::string_view> texts) const {
    while (place < size() && !is(place, texts)) {
      place = (*this)[place].closer + 1;
    }
    return place;
  }
};

}  // namespace longrun::lua
