#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "games/slot/features/wheel.hpp"

namespace longrun::slot {

/// The player takes one of the prizes for each of the award. Once that is settled it is a wheel that always stops
/// there, which is all that the solver needs to know.
struct PrizeChoice : Wheel {
  static constexpr std::string_view kind_name = "choice";
  static constexpr std::string_view award_noun = "choice";

  /// The mean of each prize, in bets, with the features that it starts.
  std::vector<double> values;

  [[nodiscard]] std::size_t taken() const { return prizes.choice.largest(); }
  void take(std::size_t place) { prizes.choice = Drawn(static_cast<std::uint32_t>(place)); }

  void read(const ModeKeys& keys) {
    allow_in_table(keys.table, {"kind", "prizes"});
    for (const FileValue& table : prize_tables(keys.table)) {
      Prize& prize = prizes.list.emplace_back(read_prize(table, keys.file, {}));
      prize.place = prizes.list.size() - 1;
      // Until they are valued, it takes a prize that is sure to end.
      take(prize.award ? taken() : prize.place);
    }
  }

  [[nodiscard]] std::string digest(const DigestText& /*text*/) const {
    std::string digest;
    for (const Prize& prize : prizes.list) {
      digest += prize.digest() + '\n';
    }
    return digest;
  }

  [[nodiscard]] std::string words(const MachineWords& wording) const {
    std::string words;
    for (const Prize& prize : prizes.list) {
      words += "The player may take " + prize.words(wording) + (prize.place == taken() ? ", which is best\n" : "\n");
    }
    return words;
  }

  template <class Round>
  void play(Round& round, const Award& award) const {
    for (std::uint64_t turn = 1; turn <= award.count && !round.is_over(); ++turn) {
      round.begin_step(turn, award.count);
      round.give(prizes.list[round.observer().on_choice(*this)]);
    }
  }
};

}  // namespace longrun::slot
