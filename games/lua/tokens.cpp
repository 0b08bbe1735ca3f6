#include "games/lua/tokens.hpp"

#include <algorithm>
#include <string>

namespace longrun::lua {
namespace {

constexpr std::string_view number_letters = ".abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
constexpr std::string_view word_letters = number_letters.substr(1);

// The length of a text in long brackets, such as [==[ ... ]==], or 0 if none starts here.
std::size_t bracketed_length(std::string_view code) {
  const std::size_t second = code.find_first_not_of('=', 1);
  if (!code.starts_with('[') || second == std::string_view::npos || code[second] != '[') {
    return 0;
  }
  const std::string closing = "]" + std::string(second - 1, '=') + "]";
  return std::min(code.find(closing), code.size()) + closing.size();
}

std::size_t quoted_length(std::string_view code) {
  std::size_t end = 1;
  while (end < code.size() && code[end] != code.front()) {
    end += code[end] == '\\' ? 2U : 1U;
  }
  return end + 1;
}

std::size_t piece_length(std::string_view code) {
  if (code.starts_with("--")) {
    const std::size_t bracketed = bracketed_length(code.substr(2));
    return bracketed > 0 ? bracketed + 2 : code.find_first_of("\r\n");
  }
  if (code.starts_with('"') || code.starts_with('\'')) {
    return quoted_length(code);
  }
  for (const std::string_view sign : {"...", "..", "==", "~=", "<=", ">=", "::"}) {
    if (code.starts_with(sign)) {
      return sign.size();
    }
  }
  if (code.front() >= '0' && code.front() <= '9') {
    return code.find_first_not_of(number_letters);
  }
  return std::max({bracketed_length(code), code.find_first_not_of(word_letters), std::size_t{1}});
}

}  // namespace

bool Token::is_word() const { return text.front() > '9' && word_letters.find(text.front()) != std::string_view::npos; }

bool Token::names(std::string_view word) const {
  const bool is_quoted = text.starts_with('"') || text.starts_with('\'');
  return (is_quoted ? text.substr(1, text.size() - 2) : text) == word;
}

Tokens::Tokens(std::string_view code) {
  std::vector<std::size_t> open;
  for (int line = 1; !code.empty();) {
    const std::string_view piece = code.substr(0, piece_length(code));
    if (piece.front() > ' ' && !piece.starts_with("--")) {
      const std::size_t place = size();
      push_back({.text = piece, .line = line, .closer = place});
      if (!open.empty() && is(place, {"end", "until", ")", "]", "}"})) {
        (*this)[open.back()].closer = place;
        open.pop_back();
      }
      back().is_in_brackets = !open.empty() && is(open.back(), {"(", "[", "{"});
      if (is(place, {"function", "if", "do", "repeat", "(", "[", "{"})) {
        open.push_back(place);
      }
    }
    line += static_cast<int>(std::ranges::count(piece, '\n'));
    code.remove_prefix(piece.size());
  }
}

}  // namespace longrun::lua
