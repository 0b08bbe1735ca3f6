#include "games/blackjack/solution.hpp"

namespace longrun::blackjack {

Solution::Solution(const Rules& rules) {
  const auto& [house, player] = rules;
  Strategy played;
  solvers_.reserve(ten);
  for (unsigned up = ace; up <= ten; ++up) {
    Solver& solver = solvers_.emplace_back(house, up);
    best[up] = solver.best_advice();
    basic[up] = solver.best_column(best[up]);
    played[up] = player.method == Player::Method::best
                     ? best[up]
                     : advice_of(house, (player.method == Player::Method::basic ? basic : player.chart)[up]);
    best_worth.add(1, solver.share(best[up]));
    basic_worth.add(1, solver.share(advice_of(house, basic[up])));
    played_worth.add(1, solver.share(played[up]));
  }
  adviser = Adviser(std::move(played), player.indices);
}

PlayValues Solution::values(const Hand& hand, unsigned up) const {
  const std::scoped_lock lock(mutex_);
  const auto [known, is_new] = values_.try_emplace({hand.index, up});
  return is_new ? known->second = solvers_[up - 1].values(best[up], hand) : known->second;
}

ByCard<double> Solution::removal_effects() const {
  const std::scoped_lock lock(mutex_);
  ByCard<double> effects{};
  effects.fill(-played_worth.net);
  for (unsigned up = ace; up <= ten; ++up) {
    for (unsigned card = ace; card <= ten; ++card) {
      effects[card] += solvers_[up - 1].share(adviser.strategy()[up], one_card(card)).net;
    }
  }
  return effects;
}

}  // namespace longrun::blackjack
