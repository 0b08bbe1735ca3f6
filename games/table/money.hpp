#pragma once

#include <string>

#include "games/table/betting_table.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun {

/// This gives "1,250", or "12.5" if 100 parts make 1.
std::string show_money(Money amount, Money money_parts = 1);

/// The cell holds a whole number where the amount is one.
Cell money_cell(Money amount, Money money_parts);

/// This tells what became of a bet, to follow its name: "wins 7 and stays up".
std::string settlement_words(const Settlement& settled, Money money_parts = 1);

}  // namespace longrun
