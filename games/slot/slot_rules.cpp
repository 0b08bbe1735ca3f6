#include "games/slot/slot_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "engine/support/text.hpp"
#include "games/slot/choices.hpp"
#include "games/slot/exact/bet_solver.hpp"
#include "games/slot/exact/common/exact_means.hpp"
#include "games/slot/exact/features/endless_features.hpp"
#include "games/slot/fast/fast_game.hpp"
#include "games/slot/file/named_tables.hpp"
#include "games/slot/machine/machine.hpp"
#include "games/slot/machine/machine_reader.hpp"
#include "games/slot/machine/warnings.hpp"
#include "games/slot/report/audit/slot_audit.hpp"
#include "games/slot/report/rounds/rounds.hpp"
#include "games/slot/report/run/bet_model.hpp"
#include "games/slot/report/run/bet_reader.hpp"
#include "games/slot/report/run/breakdown.hpp"
#include "games/slot/report/sheet/par_sheet.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot {
namespace {

// Where the stops alone decide each spin the sweeps are few, so the game is solved in full however short the run.
BetFigures figures_for_run(const SlotGame& game, const RunPlan& plan) {
  SolveOptions options = SolveOptions::before_a_run(game.counts_hits_in_cycle() ? UINT64_MAX : plan.rounds);
  options.threads = plan.threads;
  options.stop = plan.stop;
  return solve_bet(game, options);
}

class SlotRules final : public Ruleset {
 public:
  explicit SlotRules(Machine machine) : machine_(std::make_shared<Machine>(std::move(machine))) {
    for (std::size_t bet = 0; bet < machine_->bets.size(); ++bet) {
      games_.push_back(std::make_shared<FastSlotGame>(machine_, bet));
    }
  }

  [[nodiscard]] std::vector<std::string> bets() const override {
    return games_.size() > 1 ? bet_names() : std::vector<std::string>();
  }

  [[nodiscard]] const std::shared_ptr<const SlotGame>& game(const std::string& bet) const {
    const std::vector<std::string> names = bet_names();
    const auto found = bet.empty() ? names.begin() : std::ranges::find(names, bet);
    if (found == names.end()) {
      throw InputError(games_.size() > 1 ? unknown_name("bet", bet, names)
                                         : "this slot has no choice of bets; leave out " + option_words("bet"));
    }
    return games_[static_cast<std::size_t>(found - names.begin())];
  }

  [[nodiscard]] Report exact(const ExactRequest& request) const override {
    BetSolver solver(*machine_, solve_options_of(request));
    std::optional<Metric> base;
    const auto sheet_of = [&](const std::shared_ptr<const SlotGame>& chosen, const std::vector<Claim>& claims) {
      const BetFigures figures = solver.solve(chosen->bet());
      if (!base && chosen != games_.front() && figures.mean) {
        base = base_return(figures);
      }
      Report sheet =
          bet_par_sheet(with_source(experiment_with(chosen, figures, base, solve_options_of(request)), claims), *chosen,
                        figures, request.confidence);

      if (chosen == game(request.bet)) {
        complete_par_sheet(sheet, *chosen, figures, request);
      }
      return sheet;
    };
    Report report = sheet_of(game(request.bet), request.claims);
    if (request.bet.empty() && games_.size() > 1) {
      std::vector<Report> others;
      std::transform(games_.begin() + 1, games_.end(), std::back_inserter(others),
                     [&](const auto& other) { return sheet_of(other, {}); });
      add_bet_parts(report, std::move(others));
    }
    return report;
  }

  [[nodiscard]] std::shared_ptr<const Game> game_for(const std::string& bet) const override { return game(bet); }

  [[nodiscard]] std::unique_ptr<Narrator> narrator(const std::string& bet) const override {
    return make_narrator(game(bet));
  }

  [[nodiscard]] std::shared_ptr<const RoundLister> lister(const std::string& bet) const override {
    return make_lister(game(bet));
  }

  [[nodiscard]] std::shared_ptr<const Auditor> auditor() const override {
    return make_auditor([rules = *this](const std::string& bet) {
      refuse_if_carrying(*rules.game(bet));
      return SolvedGame(rules.game(bet), figures_for_run(*rules.game(bet), {}));
    });
  }

  [[nodiscard]] Experiment breakdown(const std::string& bet) const override {
    return with_source(experiment_for_run(game(bet), {}, true), {});
  }

 protected:
  [[nodiscard]] std::optional<Experiment> solve_further(const Experiment& known, const RunPlan& plan) const override {
    const auto* reader = dynamic_cast<const BetReader*>(known.model.reader.get());
    if (reader == nullptr || plan.rounds < reader->rounds_for_more.value_or(UINT64_MAX)) {
      return std::nullopt;
    }
    return with_source(experiment_for_run(game(known.bet), plan, known.add_tables != nullptr), {});
  }

  [[nodiscard]] Experiment solve(const std::string& bet, const std::stop_token& stop) const override {
    return experiment_for_run(game(bet), {.stop = stop});
  }

 private:
  [[nodiscard]] Experiment experiment_for_run(const std::shared_ptr<const SlotGame>& chosen, const RunPlan& plan,
                                              bool is_itemised = false) const {
    const BetFigures figures = figures_for_run(*chosen, plan);
    Experiment experiment =
        experiment_with(chosen, figures, chosen != games_.front() ? std::optional(base_return(figures)) : std::nullopt,
                        SolveOptions::before_a_run(plan.rounds));
    return is_itemised ? with_breakdown(std::move(experiment), *chosen, figures) : experiment;
  }

  [[nodiscard]] Metric base_return(const BetFigures& other_bet) const {
    return other_bet.base_mean ? Metric{.exact = times(other_bet.base_mean, ratio(1, machine_->bet))}
                               : quick_estimate_of_return(*games_.front());
  }

  [[nodiscard]] Experiment experiment_with(const std::shared_ptr<const SlotGame>& chosen, const BetFigures& figures,
                                           const std::optional<Metric>& base, const SolveOptions& options) const {
    // A bet whose return is known is compared with the base game now. Otherwise the run does that.
    Experiment experiment{.bet = games_.size() > 1 ? chosen->bet().name : "",
                          .game = chosen,
                          .model = make_bet_model(*chosen, figures, figures.mean ? std::nullopt : base),
                          .warnings = figures.warnings};
    Model& model = experiment.model;
    add_sheet_metrics(model, *chosen, figures);
    add_worst_return(model, *machine_, machine_->place_of(chosen->bet()), options);
    std::ranges::move(idle_pay_warnings(*chosen, figures), std::back_inserter(experiment.warnings));
    if (base) {
      warn_if_mispriced(chosen->bet(), {.exact = model.measures.front().mean}, *base, experiment.warnings);
    }
    return experiment;
  }

  [[nodiscard]] std::vector<std::string> bet_names() const {
    std::vector<std::string> names;
    std::ranges::transform(machine_->bets, std::back_inserter(names), &Bet::name);
    return names;
  }

  std::shared_ptr<const Machine> machine_;
  std::vector<std::shared_ptr<const SlotGame>> games_;
};

}  // namespace

std::unique_ptr<Ruleset> make_ruleset(Machine machine) { return std::make_unique<SlotRules>(std::move(machine)); }

std::shared_ptr<const SlotGame> game_of(const Ruleset& rules, const std::string& bet) {
  return dynamic_cast<const SlotRules&>(rules).game(bet);
}

std::unique_ptr<Ruleset> read(const GameFile& as_written) {
  const FileValue root = with_named_tables(as_written);
  const GameFile file = as_written.with_root(root);
  Machine machine = read_machine(file);
  if (!file.is_of_saved_run) {
    refuse_misspelt_symbols(machine, file.root);
  }
  std::vector<std::string> close_choices = settle_choices(machine);
  const std::optional<EndlessFeature> endless = find_endless_feature(machine);
  if (endless && !endless->is_ended_by_cap) {
    table_of_feature(file.root, machine.features[endless->feature].name).fail(endless->message);
  }
  std::unique_ptr<Ruleset> rules = make_ruleset(machine);
  rules->source.info.digest = digest_of(canonical_form(machine));
  rules->source.warnings = likely_mistakes(machine, file.root);
  std::ranges::move(close_choices, std::back_inserter(rules->source.warnings));
  if (endless) {
    rules->source.warnings.push_back(fmt::format("the feature {} may go on until max_win: without that, {}",
                                                 in_quotes(machine.features[endless->feature].name), endless->message));
  }
  return rules;
}

}  // namespace longrun::slot

std::optional<longrun::SlotLayout> longrun::slot_layout(const Ruleset& rules) {
  const auto* slot = dynamic_cast<const slot::SlotRules*>(&rules);
  return slot != nullptr ? std::optional(slot::layout_of(slot->game("")->machine())) : std::nullopt;
}
