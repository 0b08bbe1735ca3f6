#pragma once

// Reading a game of craps, and the parts of its `Ruleset`.

#include <memory>
#include <string>

#include "games/audit/auditor.hpp"
#include "games/craps/house_rules.hpp"
#include "games/craps/round_rules.hpp"
#include "games/file/game_file.hpp"
#include "games/play/narration.hpp"
#include "games/rows/round_lister.hpp"

namespace longrun::craps {

std::unique_ptr<Ruleset> read(const GameFile& file);

HouseRules read_house_rules(const GameFile& file);

/// A line for each rule that is not at its default.
std::string canonical_form(const HouseRules& rules);

/// What a player needs to know beside the pays: the pass line, what wins each kind of bet, and the house's rules.
std::string rules_in_words(const HouseRules& house);

std::unique_ptr<Narrator> make_narrator(const RoundRules& rules);

std::shared_ptr<const RoundLister> make_lister(const RoundRules& rules);

/// A come or don't come bet keeps its name when it travels, and its point becomes the stake's `progress`.
std::shared_ptr<const BettingTable> make_table(const HouseRules& rules);

std::shared_ptr<const Auditor> make_auditor(const HouseRules& house);

}  // namespace longrun::craps
