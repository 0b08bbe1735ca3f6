#include "games/script/game/script_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <mutex>

#include "engine/support/text.hpp"
#include "games/rows/model_lister.hpp"
#include "games/script/game/script_model.hpp"
#include "games/table/bet_sheet.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::script {
namespace {

Experiment experiment_on(const ScriptBet& bet, const RecordingLimits& limits) {
  BetPlayer player(bet);
  std::string obstacle;
  const std::shared_ptr<const RecordedGame> game = record_bet(player, limits, obstacle);
  std::optional<SolvedScript> solved = game ? solve_recorded(*game) : std::nullopt;
  if (!solved) {
    return {.bet = bet.name,
            .game = std::make_shared<InterpretedGame>(bet),
            .model = unsolved_model(game ? "its states lead back to each other in too many ways" : obstacle)};
  }
  if (solved->mean_calls > max_round_calls) {
    player.interpreter().fail(
        fmt::format("a round would call 'play' {:.2g} times on average, and the limit is {}; let it end sooner",
                    solved->mean_calls, with_commas(max_round_calls)));
  }
  return {.bet = bet.name, .game = game, .model = std::move(solved->model)};
}

std::string top_pay_in_words(const Experiment& experiment) {
  const auto* game = dynamic_cast<const RecordedGame*>(experiment.game.get());
  return game != nullptr ? pay_in_words(game->ends().front().pay) + " at most" : "Not solved";
}

class ScriptRules final : public Ruleset {
 public:
  ScriptRules(std::vector<ScriptBet> bets, std::string description)
      : bets_(std::move(bets)), description_(std::move(description)) {}

  [[nodiscard]] std::vector<std::string> bets() const override {
    std::vector<std::string> names;
    std::ranges::transform(bets_, std::back_inserter(names), &ScriptBet::name);
    std::erase(names, "");
    return names;
  }

  [[nodiscard]] Report exact(const ExactRequest& request) const override {
    const RecordingLimits limits{.max_paths = request.max_cycle.value_or(RecordingLimits::default_paths),
                                 .stop = request.stop};
    const Experiment first = experiment_on(find(request.bet), limits);
    Report report = exact_report(with_source(first, request.claims));
    if (request.bet.empty() && bets_.size() > 1) {
      std::vector<SheetBet> sheet;
      for (const ScriptBet& bet : bets_) {
        const Experiment experiment = sheet.empty() ? first : experiment_on(bet, limits);
        sheet.push_back({.experiment = with_source(experiment, {}), .pay = top_pay_in_words(experiment)});
      }
      add_bet_sheet(report, std::move(sheet), "round");
    }
    return report;
  }

  [[nodiscard]] std::unique_ptr<Narrator> narrator(const std::string& bet) const override {
    return make_narrator(find(bet), description_);
  }

  [[nodiscard]] std::shared_ptr<const RoundLister> lister(const std::string& bet) const override {
    return std::make_shared<ModelLister>(solve(bet, {}), true);
  }

  [[nodiscard]] std::shared_ptr<const Auditor> auditor() const override { return make_auditor(*this); }

 protected:
  [[nodiscard]] Experiment solve(const std::string& name, const std::stop_token& stop) const override {
    const ScriptBet& bet = find(name);
    const std::scoped_lock lock(mutex_);
    if (!solved_.contains(bet.name)) {
      Experiment experiment = experiment_on(bet, {.stop = stop});
      // A later call may have the time to solve it.
      if (stop.stop_requested()) {
        return experiment;
      }
      solved_[bet.name] = std::move(experiment);
    }
    return solved_[bet.name];
  }

 private:
  [[nodiscard]] const ScriptBet& find(const std::string& name) const {
    const auto found = name.empty() ? bets_.begin() : std::ranges::find(bets_, name, &ScriptBet::name);
    if (found == bets_.end()) {
      throw InputError(bets().empty() ? "this game has no choice of bets; leave out " + option_words("bet")
                                      : unknown_name("bet", name, bets()));
    }
    return *found;
  }

  std::vector<ScriptBet> bets_;
  std::string description_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Experiment> solved_;
};

}  // namespace

std::unique_ptr<Ruleset> make_ruleset(std::vector<ScriptBet> bets, std::string description) {
  return std::make_unique<ScriptRules>(std::move(bets), std::move(description));
}

}  // namespace longrun::script
