#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "games/slot/tune/bet_returns.hpp"

namespace longrun::slot::tune {

/// The game of this design. A bound is a market's limit and not a figure of the old game, so those claims stay.
GameDefinition with_old_bounds(const DesignSpace& space, const Design& design);

/// Writes the figures of each bet that has a target into the game, as claims.
void add_new_claims(GameDefinition& game, const Variant& variant, const std::vector<BetReview>& reviews,
                    std::vector<std::string>& notes);

/// A path for each variant, or none. Throws InputError if any file that they need cannot or may not be written.
std::vector<std::filesystem::path> paths_to_save(const TuneRequest& request, const Tuner& tuner);

/// Reels that several tables took from one file go in one file again, which is named after `path`. They stay written
/// out if no CSV could hold them.
GameDefinition with_shared_reels(const GameDefinition& game, const DesignSpace& space,
                                 const std::filesystem::path& path);

/// The text of the game file at that path. A script stays in its own file, which it names from its new folder.
std::string text_to_save(GameDefinition game, const DesignSpace& space, const std::filesystem::path& path);

/// Writes the game, and the files of its shared reels beside it. Returns what it wrote, or throws SystemError.
std::vector<std::string> save_game(const GameDefinition& game, const DesignSpace& space,
                                   const std::filesystem::path& path);

}  // namespace longrun::slot::tune
