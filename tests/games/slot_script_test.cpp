// Whether a slot's scripts take the quick ways. A run's results cannot show that, as they are the same either way.

#include "games/slot/play/script/script_host.hpp"
#include "games/slot/slot_rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"

namespace longrun::slot {

TEST_CASE("every call of a script with one path, after the first, follows its trace", "[slot][script]") {
  constexpr std::uint64_t rounds = 5000;
  GameDefinition definition = GameDefinition::load(LONGRUN_SOURCE_DIR "/bench/slot-tumbling-lines.toml");
  definition.set("script", "paid-spin.lua").remove("tumble");
  const auto rules = definition.rules();
  const auto game = game_of(*rules);
  const std::unique_ptr<Kernel> kernel = game->make_kernel(Isa::scalar);
  play_block(*game, *kernel, {.seed = 1}, rounds);
  CHECK(ScriptHost::of(game->machine().base().script).interpreter().calls_without_lua() == rounds - 1);
}

}  // namespace longrun::slot
