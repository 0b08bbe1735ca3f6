#include "games/slot/features/spins.hpp"

#include <fmt/format.h>

#include "engine/support/text.hpp"

namespace longrun::slot {

void Spins::read(const ModeKeys& keys) {
  read_mode(keys, mode);
  if (const FileValue* limit = keys.table.find("max_spins")) {
    max_spins = static_cast<std::uint64_t>(limit->whole(1, max_round_steps));
  }
}

std::string Spins::digest(const DigestText& text) const {
  return mode_digest(mode, text) + DigestText::unless_default("max_spins", max_spins, UINT64_MAX);
}

std::string Spins::words(const MachineWords& wording) const {
  return mode_in_words(mode, wording) +
         (max_spins == UINT64_MAX ? "" : fmt::format("It ends after {} at most\n", counted(max_spins, "spin")));
}

}  // namespace longrun::slot
