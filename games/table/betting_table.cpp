#include "games/table/betting_table.hpp"

namespace longrun {

Money Layout::money() const {
  Money total = 0;
  for (const Stake& stake : stakes) {
    total += stake.amount + stake.commission;
  }
  return total;
}

Money Layout::amount_on(BetId bet) const {
  Money total = 0;
  for (const Stake& stake : stakes) {
    total += stake.bet == bet ? stake.amount : 0;
  }
  return total;
}

}  // namespace longrun
