#include "engine/support/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

namespace longrun {
namespace {

constexpr std::size_t longest_quote = 60;
constexpr std::size_t max_names_listed = 24;

bool drives_terminal(std::string_view character) {
  const auto first = static_cast<unsigned char>(character[0]);
  if (character.size() == 1) {
    return first < 0x20 || first == 0x7f;
  }
  const auto between = [&](std::string_view low, std::string_view high) {
    return character >= low && character <= high;
  };
  // NOLINTBEGIN(misc-misleading-bidirectional): these are the overrides to catch.
  return between("\xc2\x80", "\xc2\x9f") || between("\xe2\x80\xa8", "\xe2\x80\xae") ||
         between("\xe2\x81\xa6", "\xe2\x81\xa9");
  // NOLINTEND(misc-misleading-bidirectional)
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
  const auto byte = [&](std::size_t i) -> unsigned {
    return i < text.size() ? static_cast<unsigned char>(text[i]) : 0;
  };
  const unsigned first = byte(0);
  if (first < 0x80) {
    return text.empty() ? 0 : 1;
  }
  const bool overlong = first < 0xc2 || (first == 0xe0 && byte(1) < 0xa0) || (first == 0xf0 && byte(1) < 0x90);
  const bool outside_unicode = first > 0xf4 || (first == 0xed && byte(1) > 0x9f) || (first == 0xf4 && byte(1) > 0x8f);
  if (overlong || outside_unicode) {
    return 0;
  }
  const std::size_t length = 2U + (first >= 0xe0 ? 1U : 0U) + (first >= 0xf0 ? 1U : 0U);
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xc0U) != 0x80) {
      return 0;
    }
  }
  return length;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    const std::string_view character = text.substr(0, std::max<std::size_t>(length, 1));
    if (length == 0 || drives_terminal(character)) {
      for (const char byte : character) {
        result += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
      }
    } else {
      result += character;
    }
    text.remove_prefix(character.size());
  }
  return result;
}

std::string in_quotes(std::string_view text) {
  std::size_t end = 0;
  while (end < std::min(text.size(), longest_quote)) {
    end += std::max<std::size_t>(utf8_length(text.substr(end)), 1);
  }
  return fmt::format("'{}{}'", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

std::string_view trimmed(std::string_view text) {
  // Spreadsheets and web pages leave no-break and zero-width spaces behind.
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space :
         {" ", "\t", "\r", "\n", "\xc2\xa0", "\xe2\x80\x8b", "\xe2\x80\xaf", "\xef\xbb\xbf"}) {
      if (text.starts_with(space)) {
        text.remove_prefix(space.size());
      }
      if (text.ends_with(space)) {
        text.remove_suffix(space.size());
      }
    }
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') {
      letter = static_cast<char>(letter - 'A' + 'a');
    }
  }
  return result;
}

std::string with_commas(std::uint64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string nearest_name(std::string_view name, const std::vector<std::string>& known) {
  if (name.size() > longest_quote) {
    return {};
  }
  std::string nearest;
  std::size_t least = ((name.size() + 1) / 3) + 1;
  for (const std::string& candidate : known) {
    // The distance is at least the difference in length.
    if (candidate.size() >= name.size() + least || name.size() >= candidate.size() + least) {
      continue;
    }
    const std::size_t distance = edit_distance(lower_case(name), lower_case(candidate.substr(0, 2 * longest_quote)));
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
