#include "games/roulette/roulette.hpp"

#include <algorithm>
#include <utility>

#include "games/roulette/board.hpp"
#include "games/table/bet_sheet.hpp"
#include "longrun/games/catalogue.hpp"

namespace longrun::roulette {
namespace {

class RouletteRules final : public Ruleset {
 public:
  explicit RouletteRules(Rules rules) : rules_(std::make_shared<const Rules>(std::move(rules))) {
    source.info.digest = digest_of(canonical_form(*rules_));
  }

  [[nodiscard]] const Rules& rules() const { return *rules_; }

  [[nodiscard]] std::vector<std::string> bets() const override { return rules_->board.bet_names(); }

  [[nodiscard]] Report exact(const ExactRequest& request) const override {
    Report report = Ruleset::exact(request);
    if (request.bet.empty()) {
      std::vector<SheetBet> sheet;
      for (const Bet& bet : rules_->board.bets()) {
        sheet.push_back({.experiment = experiment(bet.name), .pay = pay_words(*rules_, bet)});
      }
      add_bet_sheet(report, std::move(sheet), "spin");
      report.outcomes_repeat_tables = rules_->wheel.is_fair();
    }
    return report;
  }

  [[nodiscard]] std::shared_ptr<const Game> game_for(const std::string& bet) const override {
    return make_game(rules_, place_of(bet));
  }

  [[nodiscard]] std::unique_ptr<Narrator> narrator(const std::string& bet) const override {
    return make_narrator(rules_, place_of(bet));
  }

  [[nodiscard]] std::shared_ptr<const RoundLister> lister(const std::string& bet) const override {
    return make_lister(rules_, place_of(bet));
  }

  [[nodiscard]] std::shared_ptr<const BettingTable> table() const override { return make_table(rules_); }

  [[nodiscard]] std::shared_ptr<const Auditor> auditor() const override { return make_auditor(*this, rules_->wheel); }

 protected:
  [[nodiscard]] Experiment solve(const std::string& name, const std::stop_token& /*stop*/) const override {
    const std::size_t place = place_of(name);
    const Bet& bet = rules_->board.bets()[place];
    return {.bet = bet.name,
            .game = make_game(rules_, place),
            .model = solve_bet(*rules_, bet),
            .add_tables = [rules = rules_](Report& report, const Tally& /*tally*/, double /*confidence*/) {
              report.tables.push_back(wheel_table(rules->wheel));
            }};
  }

 private:
  [[nodiscard]] std::size_t place_of(const std::string& bet) const {
    return bet.empty() ? 0 : find_bet(rules_->board, bet);
  }

  std::shared_ptr<const Rules> rules_;
};

}  // namespace

std::unique_ptr<Ruleset> read(const GameFile& file) { return std::make_unique<RouletteRules>(read_rules(file)); }

}  // namespace longrun::roulette

std::optional<longrun::WheelLayout> longrun::wheel_layout(const Ruleset& rules) {
  using namespace roulette;
  const auto* game = dynamic_cast<const RouletteRules*>(&rules);
  if (game == nullptr) {
    return std::nullopt;
  }
  WheelLayout layout;
  for (const std::size_t bin : game->rules().wheel.physical_order()) {
    layout.bins.push_back({.name = bin_name(bin), .colour = std::string(colour_name(colour_of(bin)))});
  }
  const Board& board = game->rules().board;
  for (const Bet& bet : board.bets()) {
    WheelLayout::Bet& shown = layout.bets.emplace_back(WheelLayout::Bet{.name = bet.name});
    for (const Piece& piece : bet.pieces) {
      std::ranges::transform(board.spots()[piece.spot].bins, std::back_inserter(shown.bins), bin_name);
    }
    if (!bet.is_called()) {
      shown.odds = board.spots()[bet.pieces.front().spot].odds;
    }
  }
  return layout;
}
