#include "analysis/audit/unpayable_wins.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/support/text.hpp"

namespace longrun {

void UnpayableWins::add(std::uint64_t line) {
  constexpr std::size_t max_lines_named = 5;
  if (++count_ <= max_lines_named) {
    lines_.push_back(line);
  }
}

Check UnpayableWins::check() const {
  const char* question = "Is each win an amount that the game can pay?";
  if (!any()) {
    return {.name = "pays",
            .method = "exact comparison",
            .verdict = Verdict::pass,
            .detail = "no win is one that the game cannot pay",
            .question = question};
  }
  return {.name = "pays",
          .method = "exact comparison",
          .statistic = static_cast<double>(count_),
          .verdict = Verdict::fail,
          .detail = fmt::format("{} that the game cannot pay, on line {}{}", counted(count_, "win"),
                                fmt::join(lines_, ", "), count_ > lines_.size() ? "..." : ""),
          .question = question};
}

}  // namespace longrun
