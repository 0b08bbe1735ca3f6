#pragma once

#include <memory>
#include <string>
#include <vector>

#include "games/file/game_file.hpp"
#include "games/video_poker/video_poker_game.hpp"

namespace longrun::video_poker {

std::unique_ptr<Ruleset> read(const GameFile& file);

PayTable read_pay_table(const GameFile& file);
std::string canonical_form(const PayTable& table);

std::unique_ptr<Narrator> make_narrator(std::shared_ptr<const VideoPoker> game);

/// It gives "A♠" or "Joker".
std::string card_name(cards::Card card);
/// It gives "A♠ K♠", or "nothing".
std::string held_cards(const Hand& hand, unsigned hold);

}  // namespace longrun::video_poker
