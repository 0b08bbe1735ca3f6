#include "games/table/money.hpp"

#include <cstdlib>

#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"

namespace longrun {

std::string show_money(Money amount, Money money_parts) {
  const auto parts = static_cast<std::uint64_t>(std::abs(amount));
  const auto unit = static_cast<std::uint64_t>(money_parts);
  return (amount < 0 ? "-" : "") + with_commas(parts / unit) + decimals_of(parts, unit);
}

Cell money_cell(Money amount, Money money_parts) {
  return amount % money_parts == 0 ? Cell(amount / money_parts) : Cell(to_double(ratio(amount, money_parts)));
}

}  // namespace longrun
