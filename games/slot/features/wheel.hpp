#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "games/slot/features/prize.hpp"
#include "games/slot/file/digest_text.hpp"

namespace longrun::slot {

/// Each turn gives a prize, drawn by weight.
struct Wheel {
  static constexpr std::string_view kind_name = "wheel";
  static constexpr std::string_view award_noun = "turn";

  WeightedPrizes prizes;

  void read(const ModeKeys& keys) {
    allow_in_table(keys.table, {"kind", "prizes"});
    prizes = WeightedPrizes::read(keys.table, keys.file);
  }
  [[nodiscard]] std::string digest(const DigestText& /*text*/) const { return prizes.digest(); }
  [[nodiscard]] std::string words(const MachineWords& wording) const { return prizes.words(wording); }
  [[nodiscard]] std::span<const Prize> prize_list() const { return prizes.list; }

  template <class Round>
  void play(Round& round, const Award& award) const {
    for (std::uint64_t turn = 1; turn <= award.count && !round.is_over(); ++turn) {
      round.begin_step(turn, award.count);
      round.give(prizes.draw(round.next_draws()));
    }
  }
};

}  // namespace longrun::slot
