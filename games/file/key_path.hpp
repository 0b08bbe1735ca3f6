#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "longrun/games/definition.hpp"

namespace longrun {

/// A place in a game's keys, such as `patterns[2].pay`.
class KeyPath {
 public:
  /// Throws InputError for text that is no path.
  explicit KeyPath(std::string_view text);

  [[nodiscard]] std::optional<GameValue> find_in(const GameValue& root) const;

  /// `root` with `value` in this place. With no value, the place must be there, and it is removed.
  [[nodiscard]] GameValue replaced_in(const GameValue& root, const std::optional<GameValue>& value) const;

 private:
  using Part = std::variant<std::string, std::size_t>;

  Part take_part(std::string_view& rest) const;
  [[nodiscard]] std::optional<GameValue> replaced(const std::optional<GameValue>& old, std::size_t depth,
                                                  const std::optional<GameValue>& value) const;
  [[noreturn]] void fail(std::string_view fault) const;

  std::string text_;
  std::vector<Part> parts_;
};

}  // namespace longrun
