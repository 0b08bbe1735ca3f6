// Reads a slot's file, and plays a few rounds of each of its bets by the readable rules.

#include "engine/support/text_file.hpp"
#include "games/slot/machine/machine.hpp"
#include "games/slot/play/round.hpp"
#include "games/slot/slot_rules.hpp"
#include "tests/fuzz/targets.hpp"

namespace longrun::fuzz {
namespace {

class RepeatingDraws final : public Draws {
 public:
  std::uint32_t below(std::uint32_t range) override { return (++drawn_ * 2654435761U >> 7U) % range; }

 private:
  std::uint32_t drawn_ = 0;
};

struct BoundChecker : slot::RoundObserver {
  const slot::Mode* mode = nullptr;

  void on_spin_start(const slot::Mode& next) { mode = &next; }
  void on_spin_end(const slot::SpinResult& result) const {
    promise(result.credits == 0 || largest_spin_win(*mode) >= result.credits, "no spin wins more than its bound");
  }
};

}  // namespace

void slots(std::string_view bytes) {
  constexpr std::uint64_t step_limit = 30;
  const FileValue root = FileValue::parse(decode_text(bytes, "fuzz.toml"), "fuzz.toml");
  const std::unique_ptr<Ruleset> rules = slot::read(
      {.root = root, .read_named_file = [](const FileValue& name) { return NamedText{"fuzz.csv", name.text()}; }});
  promise(!rules->source.info.digest.empty(), "a machine has a digest");
  const slot::Machine& machine = slot::game_of(*rules)->machine();
  RepeatingDraws draws;
  for (const slot::Bet& bet : machine.bets) {
    promise(!rules_in_words(machine, bet).empty(), "a bet has rules in words");
    slot::RulesSource source{.draws = draws};
    BoundChecker checker;
    slot::RoundPlayer player(machine, bet, source, checker, step_limit);
    for (int round = 0; round < 3; ++round) {
      promise(player.play().credits <= machine.max_win, "no round wins more than the cap");
    }
  }
}

}  // namespace longrun::fuzz
