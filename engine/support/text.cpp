#include "engine/support/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <span>
#include <stdexcept>

namespace longrun {
namespace {

constexpr std::size_t max_quote_length = 60;
constexpr std::size_t max_names_listed = 24;

struct Character {
  /// It is negative for bytes that are not UTF-8.
  UChar32 code = U_SENTINEL;
  std::string_view bytes;
};

// The text may not be empty.
Character first_character(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 code = 0;
  std::size_t end = 0;
  // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): this is inside ICU's macro.
  U8_NEXT(bytes, end, text.size(), code);
  return {.code = code, .bytes = text.substr(0, end)};
}

Character last_character(std::string_view text) {
  text.remove_prefix(text.size() - std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 code = 0;
  auto start = static_cast<std::int32_t>(text.size());
  U8_PREV(bytes, 0, start, code);
  return {.code = code, .bytes = text.substr(static_cast<std::size_t>(start))};
}

bool is_in_categories(UChar32 code, std::uint32_t mask) { return (U_GET_GC_MASK(code) & mask) != 0; }

bool drives_terminal(UChar32 code) {
  // The marks of direction act as invisible letters, and only the other controls reorder what follows them.
  constexpr std::u32string_view marks = U"\u061c\u200e\u200f";
  return is_in_categories(code, U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK) ||
         (u_hasBinaryProperty(code, UCHAR_BIDI_CONTROL) != 0 &&
          marks.find(static_cast<char32_t>(code)) == std::u32string_view::npos);
}

// Spreadsheets and web pages leave zero-width spaces behind.
bool is_blank(Character character) {
  return u_isUWhiteSpace(character.code) != 0 || character.code == 0x200b || character.code == 0xfeff;
}

void require_icu(UErrorCode status) {
  if (status > U_ZERO_ERROR) {
    throw std::runtime_error(fmt::format("ICU failed with {}", u_errorName(status)));
  }
}

// A swap of two neighbours counts as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] =
          std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost.back().back();
}

}  // namespace

std::size_t utf8_length(std::string_view text) {
  const Character first = text.empty() ? Character() : first_character(text);
  return first.code < 0 ? 0 : first.bytes.size();
}

bool starts_with_digit(std::string_view text) { return !text.empty() && u_isdigit(first_character(text).code) != 0; }

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    if (!is_in_categories(code, U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) {
      const std::int32_t kind = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
      width += kind == U_EA_WIDE || kind == U_EA_FULLWIDTH ? 2 : 1;
    }
    text.remove_prefix(bytes.size());
  }
  return width;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    if (code < 0 || drives_terminal(code)) {
      for (const char byte : bytes) {
        result += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
      }
    } else {
      result += bytes;
    }
    text.remove_prefix(bytes.size());
  }
  return result;
}

std::string in_quotes(std::string_view text) {
  std::size_t end = 0;
  while (end < std::min(text.size(), max_quote_length)) {
    end += first_character(text.substr(end)).bytes.size();
  }
  return fmt::format("'{}{}'", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(first_character(text))) {
    text.remove_prefix(first_character(text).bytes.size());
  }
  while (!text.empty() && is_blank(last_character(text))) {
    text.remove_suffix(last_character(text).bytes.size());
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string result;
  icu::StringByteSink sink(&result);
  UErrorCode status = U_ZERO_ERROR;
  icu::CaseMap::utf8ToLower("", 0, text, sink, nullptr, status);
  require_icu(status);
  return result;
}

std::string caseless(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* decomposing = icu::Normalizer2::getNFDInstance(status);
  const icu::Normalizer2* composing = icu::Normalizer2::getNFCInstance(status);
  require_icu(status);
  std::string result;
  composing->normalize(decomposing->normalize(icu::UnicodeString::fromUTF8(text), status).foldCase(), status)
      .toUTF8String(result);
  require_icu(status);
  return result;
}

std::vector<std::string> pieces_of(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string_view::npos;) {
    at += pieces.emplace_back(text.substr(at, text.find_first_of(separators, at) - at)).size();
  }
  return pieces;
}

std::string in_series(const std::vector<std::string>& items, std::string_view conjunction) {
  if (items.size() < 2) {
    return items.empty() ? "" : items.front();
  }
  return fmt::format("{} {} {}", fmt::join(items.begin(), items.end() - 1, ", "), conjunction, items.back());
}

std::string with_commas(std::uint64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string nearest_name(std::string_view name, const std::vector<std::string>& known) {
  if (name.size() > max_quote_length) {
    return {};
  }
  std::string nearest;
  std::size_t least = ((name.size() + 1) / 3) + 1;
  for (const std::string& candidate : known) {
    // The distance is at least the difference in length.
    if (candidate.size() >= name.size() + least || name.size() >= candidate.size() + least) {
      continue;
    }
    const std::size_t distance = edit_distance(caseless(name), caseless(candidate.substr(0, 2 * max_quote_length)));
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string unknown_name(std::string_view what, std::string_view name, const std::vector<std::string>& known) {
  const std::string nearest = nearest_name(name, known);
  const auto listed = std::span(known).first(std::min(known.size(), max_names_listed));
  return fmt::format("unknown {} {}{} Known: {}{}", what, in_quotes(name),
                     nearest.empty() ? "." : fmt::format("; did you mean {}?", in_quotes(nearest)),
                     printable(fmt::format("{}", fmt::join(listed, ", "))),
                     listed.size() < known.size() ? ", ..." : "");
}

}  // namespace longrun
