#include "games/table/money.hpp"

#include <fmt/format.h>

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

std::string settlement_words(const Settlement& settled, Money money_parts) {
  const std::string returned = show_money(settled.returned, money_parts);
  if (settled.result == Settlement::Result::win) {
    return settled.stays_up
               ? fmt::format("wins {} and stays up", returned)
               : fmt::format("wins: {} comes back for {}", returned, show_money(settled.wagered, money_parts));
  }
  if (settled.result == Settlement::Result::push) {
    return fmt::format("neither wins nor loses: {} comes back", returned);
  }
  return "loses " + show_money(settled.wagered - settled.returned, money_parts) +
         (settled.returned > 0 ? ", and " + returned + " comes back" : "");
}

}  // namespace longrun
