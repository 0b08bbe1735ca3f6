#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/slot/features/prize.hpp"
#include "games/slot/file/digest_text.hpp"

namespace longrun::slot {

/// Each pick gives one of the prizes that are left.
struct Pick {
  static constexpr std::string_view kind_name = "pick";
  static constexpr std::string_view award_noun = "pick";

  std::vector<Prize> prizes;
  /// For each prize: how many there are, and whether it is the last to be picked.
  std::vector<std::uint32_t> copies;
  std::vector<bool> ends;
  std::uint32_t total_copies = 0;

  void read(const ModeKeys& keys);
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording) const;
  [[nodiscard]] std::span<const Prize> prize_list() const { return prizes; }

  template <class Round>
  void play(Round& round, const Award& award) const {
    std::array<std::uint32_t, max_prizes> left;
    std::ranges::copy(copies, left.begin());
    const std::uint32_t picks = std::min(award.count, total_copies);
    for (std::uint32_t made = 0; made < picks && !round.is_over(); ++made) {
      round.begin_step(made + 1, picks);
      std::size_t place = 0;
      for (std::uint32_t draw = round.next_draws().below(total_copies - made); draw >= left[place]; ++place) {
        draw -= left[place];
      }
      --left[place];
      round.give(prizes[place]);
      if (ends[place]) {
        return;
      }
    }
  }
};

}  // namespace longrun::slot
