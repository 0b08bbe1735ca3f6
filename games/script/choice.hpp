#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace longrun::script {

/// A call of `game:choose`, whose text lasts as long as the call.
struct Offer {
  std::vector<std::string_view> options;
  /// The option that the script's own rule takes, if it has one.
  std::optional<std::uint32_t> rule;
};

/// The same as it is recorded.
struct Choice {
  std::vector<std::string> options;
  std::optional<std::uint32_t> rule;
  /// What the player knows, in words, and what else was drawn, in case that matters.
  std::string situation;
  std::string detail;

  auto operator<=>(const Choice&) const = default;
};

}  // namespace longrun::script
