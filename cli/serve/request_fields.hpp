#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "longrun/analysis/user_text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::cli::serve {

/// What a request gives, by key, as it was typed.
struct RequestFields {
  std::map<std::string, std::string> values;

  [[nodiscard]] bool has(const std::string& key) const { return values.contains(key); }

  /// Empty if it is left out.
  [[nodiscard]] std::string text(const std::string& key) const { return has(key) ? values.at(key) : ""; }

  /// Throws InputError for anything but a whole number in this range.
  [[nodiscard]] std::uint64_t count(const std::string& key, std::uint64_t least, std::uint64_t most,
                                    std::uint64_t if_left_out) const {
    const std::optional<std::uint64_t> value = has(key) ? user_text::read_count(text(key)) : if_left_out;
    if (!value || *value < least || *value > most) {
      throw InputError(fmt::format("{} cannot be {}; give a whole number from {} to {}", key,
                                   user_text::in_quotes(text(key)), least, fmt::group_digits(most)));
    }
    return *value;
  }

  /// Reads "3:1,0;7:1" as the options taken in rounds 3 and 7.
  [[nodiscard]] std::map<std::uint64_t, std::vector<std::size_t>> answers(const std::string& key) const {
    std::map<std::uint64_t, std::vector<std::size_t>> by_round;
    std::istringstream list(text(key));
    for (std::string entry; std::getline(list, entry, ';');) {
      std::istringstream numbers(entry);
      std::uint64_t round = 0;
      numbers >> round;
      const bool is_sound = round > 0 && !by_round.contains(round) && entry.find('-') == std::string::npos;
      do {
        std::vector<std::size_t>& options = by_round[round];
        const char mark = options.empty() ? ':' : ',';
        if (!is_sound || numbers.get() != mark || !(numbers >> options.emplace_back())) {
          throw InputError("write " + key + " as rounds and the options taken in each, as in 3:1,0;7:1");
        }
      } while (!numbers.eof());
    }
    return by_round;
  }
};

}  // namespace longrun::cli::serve
