#include "games/roulette/reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/src/text.hpp"
#include "games/roulette/roulette_game.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::roulette {
namespace {

class RouletteRules final : public Ruleset {
 public:
  explicit RouletteRules(unsigned zeros) : wheel_(zeros) {}

  [[nodiscard]] std::vector<std::string> bets() const override {
    std::vector<std::string> names;
    std::ranges::transform(wheel_.spots(), std::back_inserter(names), &Spot::name);
    return names;
  }

 protected:
  [[nodiscard]] Experiment solve(const std::string& bet) const override {
    const auto spot = bet.empty() ? wheel_.spots().begin() : std::ranges::find(wheel_.spots(), bet, &Spot::name);
    if (spot == wheel_.spots().end()) {
      throw InputError(unknown_name("bet", bet, bets()));
    }
    return make_experiment(wheel_, static_cast<std::size_t>(spot - wheel_.spots().begin()));
  }

 private:
  Wheel wheel_;
};

}  // namespace

std::unique_ptr<Ruleset> read(const GameFile& file) {
  file.allow_only({"zeros"});
  const FileValue* zeros_value = file.root.find("zeros");
  const auto zeros = static_cast<unsigned>(zeros_value == nullptr ? 2 : zeros_value->whole(1, 2));
  auto rules = std::make_unique<RouletteRules>(zeros);
  rules->source.info.digest = digest_of(zeros == 2 ? "roulette\n" : fmt::format("roulette\nzeros {}\n", zeros));
  return rules;
}

}  // namespace longrun::roulette
