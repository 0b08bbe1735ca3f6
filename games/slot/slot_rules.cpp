#include "games/slot/slot_rules.hpp"

#include <algorithm>
#include <iterator>

#include "analysis/stats/volatility.hpp"
#include "engine/support/text.hpp"
#include "games/slot/exact/bet_solver.hpp"
#include "games/slot/fast/fast_game.hpp"
#include "games/slot/report/award_figures.hpp"
#include "games/slot/report/bet_model.hpp"
#include "games/slot/report/bet_par_sheet.hpp"
#include "games/slot/report/bet_price.hpp"
#include "games/slot/report/bet_reader.hpp"
#include "games/slot/report/breakdown.hpp"
#include "games/slot/report/claim_names.hpp"
#include "games/slot/report/full_sheet.hpp"
#include "games/slot/report/idle_pays.hpp"
#include "games/slot/report/idle_rules.hpp"
#include "games/slot/report/par_figures.hpp"
#include "games/slot/report/par_sheet.hpp"
#include "games/slot/report/slot_audit.hpp"
#include "games/slot/report/slot_layout.hpp"
#include "games/slot/report/slot_lister.hpp"
#include "games/slot/report/slot_model.hpp"
#include "games/slot/report/slot_narrator.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot {
namespace {

void add_sheet_figures(Model& model, const SlotGame& game, const BetFigures& figures) {
  std::ranges::move(usual_volatility_indexes(model.measures.front()), std::back_inserter(model.figures));
  std::ranges::move(award_figures(game.machine(), game.bet(), figures), std::back_inserter(model.figures));
}

// The general solver's means are cheap, and they count a win on ways once, as a player does.
BetFigures sheet_figures_of(const Solution& solution) {
  BetFigures figures =
      solution.mean_before_cap() ? solve_bet(solution.game, {.level = SolveOptions::Level::mean}) : BetFigures();
  figures.largest_round = solution.largest_round();
  figures.wins = solution.round ? solution.round->wins : WinList();
  return figures;
}

Experiment classic_experiment(std::shared_ptr<const SlotGame> game, const Solution& solution) {
  Model model = make_slot_model(solution);
  add_sheet_figures(model, *game, sheet_figures_of(solution));
  std::ranges::move(figures_by_modern_names(solution, model), std::back_inserter(model.figures));
  return {.game = std::move(game), .model = std::move(model), .warnings = idle_rule_warnings(solution)};
}

// The figures that have the other kind of machine's names are for claims alone.
void drop_metrics(Report& report, const std::vector<Metric>& unwanted) {
  std::erase_if(report.metrics,
                [&](const Metric& metric) { return std::ranges::count(unwanted, metric.name, &Metric::name) > 0; });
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
    if (!game(request.bet)->is_classic()) {
      return par_sheet(request);
    }
    const Solution solution(*games_.front(), request.stop, request.every_win);
    Experiment experiment = with_source(classic_experiment(games_.front(), solution), request.claims);
    const Measure& rtp = experiment.model.measures.front();
    experiment.model.figures.insert(experiment.model.figures.begin(), volatility_index(rtp, request.confidence));

    Report report = exact_report(experiment);
    drop_metrics(report, figures_by_modern_names(solution, experiment.model));
    report.run.emplace_back("confidence", request.confidence);
    std::ranges::move(par_sheet_tables(solution), std::back_inserter(report.tables));
    report.outcomes_repeat_tables = true;
    if (rtp.variance) {
      report.tables.push_back(return_ranges(rtp, request.confidence));
    }
    complete_par_sheet(report, *games_.front(), sheet_figures_of(solution), request);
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
    if (games_.front()->is_classic()) {
      return make_auditor(*games_.front());
    }
    return make_auditor([rules = *this](const std::string& bet) { return rules.solve(bet, {}); });
  }

  [[nodiscard]] Experiment breakdown(const std::string& bet) const override {
    if (!game(bet)->is_classic()) {
      return with_breakdown(experiment(bet));
    }
    const Solution solution(*games_.front());
    return with_breakdown(with_source(classic_experiment(games_.front(), solution), {}), solution);
  }

 protected:
  [[nodiscard]] std::optional<Experiment> solve_further(const Experiment& known, const RunPlan& plan) const override {
    const auto* reader = dynamic_cast<const BetReader*>(known.model.reader.get());
    if (reader == nullptr || plan.rounds < reader->rounds_for_more.value_or(UINT64_MAX)) {
      return std::nullopt;
    }
    Experiment experiment = with_source(experiment_for_run(game(known.bet), plan), {});
    return known.add_tables ? with_breakdown(std::move(experiment)) : experiment;
  }

  [[nodiscard]] Experiment solve(const std::string& bet, const std::stop_token& stop) const override {
    const std::shared_ptr<const SlotGame>& chosen = game(bet);
    if (chosen->is_classic()) {
      return classic_experiment(chosen, Solution(*chosen, stop));
    }
    return experiment_for_run(chosen, {.stop = stop});
  }

 private:
  [[nodiscard]] Experiment experiment_for_run(const std::shared_ptr<const SlotGame>& chosen,
                                              const RunPlan& plan) const {
    SolveOptions options = SolveOptions::before_a_run(plan.rounds);
    options.threads = plan.threads;
    options.stop = plan.stop;
    const BetFigures figures = solve_bet(*chosen, options);
    return experiment_with(chosen, figures,
                           chosen != games_.front() ? std::optional(base_return(figures)) : std::nullopt);
  }

  [[nodiscard]] Metric base_return(const BetFigures& other_bet) const {
    return other_bet.base_mean ? Metric{.exact = times(other_bet.base_mean, ratio(1, machine_->bet))}
                               : quick_estimate_of_return(*games_.front());
  }

  [[nodiscard]] Experiment experiment_with(const std::shared_ptr<const SlotGame>& chosen, const BetFigures& figures,
                                           const std::optional<Metric>& base) const {
    // A bet whose return is known is compared with the base game now. Otherwise the run does that.
    Experiment experiment{.bet = games_.size() > 1 ? chosen->bet().name : "",
                          .game = chosen,
                          .model = make_bet_model(*chosen, figures, figures.mean ? std::nullopt : base),
                          .warnings = figures.warnings};
    Model& model = experiment.model;
    std::ranges::move(par_figures(*machine_, chosen->bet(), figures), std::back_inserter(model.figures));
    add_sheet_figures(model, *chosen, figures);
    std::ranges::move(figures_by_classic_names(*chosen, figures), std::back_inserter(model.figures));
    std::ranges::move(idle_pay_warnings(*chosen, figures), std::back_inserter(experiment.warnings));
    if (base) {
      warn_if_mispriced(chosen->bet(), {.exact = model.measures.front().mean}, *base, experiment.warnings);
    }
    return experiment;
  }

  [[nodiscard]] Report par_sheet(const ExactRequest& request) const {
    BetSolver solver(*machine_, solve_options_of(request));
    std::optional<Metric> base;
    const auto sheet_of = [&](const std::shared_ptr<const SlotGame>& chosen, const std::vector<Claim>& claims) {
      const BetFigures figures = solver.solve(chosen->bet());
      if (!base && chosen != games_.front() && figures.mean) {
        base = base_return(figures);
      }
      Report sheet = bet_par_sheet(with_source(experiment_with(chosen, figures, base), claims), *chosen, figures,
                                   request.confidence);
      drop_metrics(sheet, figures_by_classic_names(*chosen, figures));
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

}  // namespace longrun::slot

std::optional<longrun::SlotLayout> longrun::slot_layout(const Ruleset& rules) {
  const auto* slot = dynamic_cast<const slot::SlotRules*>(&rules);
  return slot != nullptr ? std::optional(slot::layout_of(slot->game("")->machine())) : std::nullopt;
}
