#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {

/// Throws InputError, naming the option, if it is given and is out of range.
inline void check_range(std::string_view option, std::optional<std::uint64_t> value, std::uint64_t least,
                        std::uint64_t most) {
  if (value && (*value < least || *value > most)) {
    throw InputError(option_words(option) + " cannot be " + with_commas(*value) + "; give a whole number from " +
                     with_commas(least) + " to " + with_commas(most));
  }
}

}  // namespace longrun
