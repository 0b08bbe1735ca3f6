#include "games/craps/reader.hpp"

#include "engine/src/text.hpp"
#include "games/craps/craps_game.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::craps {
namespace {

class CrapsRules final : public Ruleset {
 public:
  [[nodiscard]] std::vector<std::string> bets() const override { return {"pass", "dont-pass"}; }

 protected:
  [[nodiscard]] Experiment solve(const std::string& bet) const override {
    const std::string name = bet.empty() ? "pass" : bet;
    if (name != "pass" && name != "dont-pass") {
      throw InputError(unknown_name("bet", name, bets()));
    }
    Experiment experiment = make_experiment(LineBet(name == "pass" ? Side::pass : Side::dont_pass));
    experiment.bet = name;
    experiment.model.outcome_scheme = name;
    return experiment;
  }
};

}  // namespace

std::unique_ptr<Ruleset> read(const GameFile& file) {
  file.allow_only({});
  auto rules = std::make_unique<CrapsRules>();
  rules->source.info.digest = digest_of("craps\n");
  return rules;
}

}  // namespace longrun::craps
