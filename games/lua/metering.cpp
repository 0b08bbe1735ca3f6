#include "games/lua/metering.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "games/lua/tokens.hpp"

namespace longrun::lua {
namespace {

// No token compiles to more instructions than this. A comparison whose answer is kept takes all four.
constexpr std::size_t steps_in_token = 4;

// A function, a loop or any other run of statements, by the places of its tokens.
struct CodeBlock {
  std::string_view keyword;
  std::size_t first = 0;
  std::size_t last = 0;
  /// The number of the innermost function that it is in, which may be itself.
  std::size_t function = 0;
  bool has_body = false;
};

// A place in the code that takes the steps of one pass through a block from the meter.
struct Toll {
  const char* place = nullptr;
  std::size_t block = 0;
};

// Each jump backwards, and each call, passes a toll before it runs any instruction a second time.
std::vector<Toll> find_tolls(const std::vector<Token>& tokens, std::vector<CodeBlock>& blocks) {
  std::vector<Toll> tolls;
  blocks = {{.last = tokens.size(), .has_body = true}};
  std::vector<std::size_t> open{0};
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    const std::string_view text = tokens[place].text;
    CodeBlock& inner = blocks[open.back()];
    const std::size_t function = inner.function;
    if (!inner.has_body && text == (inner.keyword == "function" ? ")" : "do")) {
      inner.has_body = true;
      tolls.push_back({.place = text.data() + text.size(), .block = open.back()});
    } else if (text == "end" || text == "until") {
      inner.last = place;
      open.pop_back();
    } else if (text == "function" || text == "for" || text == "while") {
      open.push_back(blocks.size());
      blocks.push_back({.keyword = text, .first = place, .function = text == "function" ? open.back() : function});
    } else if (text == "if" || text == "do" || text == "repeat") {
      open.push_back(blocks.size());
      blocks.push_back({.keyword = text, .first = place, .function = function, .has_body = true});
    }
    // Only a parser could tell how far these two reach, so they pay for their whole function.
    if (text == "repeat" || text == "goto") {
      tolls.push_back({.place = text.data() + (text == "repeat" ? text.size() : 0), .block = function});
    }
  }
  return tolls;
}

}  // namespace

std::string metered(std::string_view code) {
  const std::vector<Token> tokens = tokens_of(code);
  if (std::ranges::any_of(tokens, [](const Token& token) { return token.text == "..." || token.text == meter_name; })) {
    return "";
  }
  std::vector<CodeBlock> blocks;
  std::string text = fmt::format("local {} = 1 << 62; ", meter_name);
  const char* copied = code.data();
  for (const auto& [place, block] : find_tolls(tokens, blocks)) {
    text.append(copied, place);
    copied = place;
    // Calling a number is an error, and needs no name that the script could have changed.
    text += fmt::format("; {0} = {0} - {1}; if {0} < 0 then {0}() end; ", meter_name,
                        steps_in_token * (blocks[block].last - blocks[block].first + 1));
  }
  return text.append(copied, code.data() + code.size());
}

}  // namespace longrun::lua
