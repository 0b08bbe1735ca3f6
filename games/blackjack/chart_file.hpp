#pragma once

// Charts and index plays, from a CSV or a sheet. These throw InputError, naming the cell.

#include <vector>

#include "games/blackjack/player.hpp"
#include "games/file/named_text.hpp"

namespace longrun::blackjack {

/// The house's rules settle entries such as "Ph", which splits only if a split hand may be doubled.
Chart read_chart(const NamedText& file, const House& house);

std::vector<IndexPlay> read_indices(const NamedText& file, const House& house);

/// It reads "2" to "10", "T", "J", "Q", "K" and "A", in either case, and gives 0 for anything else.
unsigned card_named(std::string_view name);

}  // namespace longrun::blackjack
