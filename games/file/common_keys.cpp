#include "games/file/game_file.hpp"

namespace longrun {

void GameFile::allow_only(std::vector<std::string> keys) const {
  keys.insert(keys.begin(), {"format", "game", "name", "claims"});
  root.allow_only(keys);
}

}  // namespace longrun
