#include "games/craps/craps.hpp"

#include "games/table/bet_sheet.hpp"

namespace longrun::craps {
namespace {

class CrapsRules final : public Ruleset {
 public:
  explicit CrapsRules(HouseRules house) : house_(std::move(house)), bets_(house_) {
    source.info.digest = digest_of(canonical_form(house_));
  }

  [[nodiscard]] std::vector<std::string> bets() const override { return bets_.names(); }

  [[nodiscard]] Report exact(const ExactRequest& request) const override {
    Report report = exact_report(with_source(experiment_on(game_of(request.bet), false), request.claims));
    if (request.bet.empty()) {
      std::vector<SheetBet> sheet;
      for (const std::string& bet : bets_.names()) {
        const std::shared_ptr<const CrapsGame> game = game_of(bet);
        sheet.push_back({.experiment = with_source(experiment_on(game, false), {}), .pay = pay_in_words(*game)});
      }
      report.tables.push_back(solve_hand(house_).lengths);
      add_bet_sheet(report, std::move(sheet), "roll");
    }
    return report;
  }

  [[nodiscard]] std::shared_ptr<const Game> game_for(const std::string& bet) const override { return game_of(bet); }

  [[nodiscard]] std::unique_ptr<Narrator> narrator(const std::string& bet) const override {
    return make_narrator(round_of(bet));
  }

  [[nodiscard]] std::shared_ptr<const RoundLister> lister(const std::string& bet) const override {
    return make_lister(round_of(bet));
  }

  [[nodiscard]] std::shared_ptr<const BettingTable> table() const override { return make_table(house_); }

  [[nodiscard]] std::shared_ptr<const Auditor> auditor() const override { return make_auditor(house_); }

 protected:
  [[nodiscard]] Experiment solve(const std::string& bet, const std::stop_token& /*stop*/) const override {
    return experiment_on(game_of(bet), true);
  }

 private:
  [[nodiscard]] RoundRules round_of(const std::string& bet) const {
    return {.house = house_, .bet = bet.empty() ? Bet() : bets_.at(bets_.find(bet))};
  }

  [[nodiscard]] std::shared_ptr<const CrapsGame> game_of(const std::string& bet) const {
    return std::make_shared<CrapsGame>(round_of(bet));
  }

  [[nodiscard]] Experiment experiment_on(const std::shared_ptr<const CrapsGame>& game, bool to_simulate) const {
    Experiment experiment{.bet = name_of(game->rules().bet), .game = game, .model = solve_bet(*game, to_simulate)};
    if (game->rules().bet == Bet()) {
      experiment.model.figures.push_back(solve_hand(house_).mean_rolls);
    }
    return experiment;
  }

  HouseRules house_;
  BetList bets_;
};

}  // namespace

std::unique_ptr<Ruleset> read(const GameFile& file) { return std::make_unique<CrapsRules>(read_house_rules(file)); }

}  // namespace longrun::craps
