#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "games/slot/fast/lanes/passes.hpp"

namespace longrun::slot::lanes {

/// Pays the lines that the vectors leave to the rules. The same symbols come up again and again, so it remembers what
/// the rules said of them.
class CuedLines {
 public:
  CuedLines(const Layout& layout, const Passes& passes, Batch& batch);

  void pay();

 private:
  /// What a line pays from the left and from the right, with a bit for each reel that takes part.
  struct Answer {
    std::uint64_t symbols = UINT64_MAX;
    std::array<Credits, 2> pays{};
    std::array<unsigned, 2> reels{};
  };

  static constexpr unsigned symbol_bits = 7;
  static constexpr unsigned place_bits = 14;
  static_assert(max_symbols == 1U << symbol_bits);

  void pay_line(const Line& line, std::size_t lane);
  [[nodiscard]] std::array<LineWin, 2> ask_rules(const Line& line, std::size_t lane) const;
  void add(const Line& line, std::size_t lane, const Combination& won, unsigned reels);

  const Layout& layout_;
  const Passes& passes_;
  Batch& batch_;
  /// It is empty unless a line's symbols say all about it and fit a word.
  std::vector<Answer> answers_;
};

}  // namespace longrun::slot::lanes
