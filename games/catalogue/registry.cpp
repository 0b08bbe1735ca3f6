#include "games/blackjack/blackjack.hpp"
#include "games/craps/craps.hpp"
#include "games/file/game_file.hpp"
#include "games/roulette/roulette.hpp"
#include "games/script/game/script_rules.hpp"
#include "games/slot/slot_rules.hpp"
#include "games/video_poker/video_poker.hpp"

namespace longrun {

const std::vector<GameKind>& game_kinds() {
  static const std::vector<GameKind> kinds{
      {.name = "slot", .read = slot::read},
      {.name = "craps", .read = craps::read},
      {.name = "roulette", .read = roulette::read},
      {.name = "blackjack", .read = blackjack::read},
      {.name = "video-poker", .read = video_poker::read},
      {.name = "script", .read = script::read},
  };
  return kinds;
}

}  // namespace longrun
