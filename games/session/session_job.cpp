#include "games/session/session_job.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/session/player.hpp"
#include "games/session/result_source.hpp"
#include "games/session/session_tally.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

constexpr std::size_t most_bytes_remembered = std::size_t{48} << 20U;
constexpr std::uint64_t rounds_between_checks = 1024;

class VisitKernel final : public Kernel {
 public:
  VisitKernel(const Session& session, Isa isa)
      : terms_(session.terms()), results_(session.table(), isa), visits_(session.strategies().size()) {
    for (const Strategy& strategy : session.strategies()) {
      players_.push_back(std::make_unique<Player>(session.table(), strategy, terms_));
    }
  }

  void play(Block block, std::uint64_t visit_count, Tally& tally) override {
    for (std::uint64_t visit = 0; visit < visit_count; ++visit) {
      for (std::size_t strategy = 0; strategy < players_.size(); ++strategy) {
        results_.restart(block, visit);
        play_visit(*players_[strategy], visits_[strategy]);
        visit_tally::add(tally, strategy, visits_[strategy], visits_.front(), terms_.bankroll);
      }
    }
  }

 private:
  void play_visit(Player& player, Visit& visit) {
    const std::uint64_t last_round = terms_.max_rounds.value_or(0);
    Standing standing = player.start();
    Money wealth = standing.bankroll + standing.on_table;
    Money peak = terms_.bankroll;
    Money wagered = 0;
    Money drawdown = 0;
    std::uint64_t round = 0;
    visit.wealth.clear();
    while (standing.ending == Ending::none) {
      const std::uint64_t waypoint =
          visit.wealth.size() < waypoint_count ? waypoint_round(visit.wealth.size()) : UINT64_MAX;
      const std::uint64_t pause =
          std::min({waypoint, round + rounds_between_checks, terms_.max_rounds ? UINT64_MAX : visit_round_limit});
      while (round < pause && standing.ending == Ending::none) {
        standing = player.step(standing, results_.next(), ++round == last_round);
        wealth = standing.bankroll + standing.on_table;
        wagered += standing.wagered;
        peak = std::max(peak, wealth);
        drawdown = std::max(drawdown, peak - wealth);
        if (wealth > visit_money_limit || wagered > 1000 * visit_money_limit) [[unlikely]] {
          standing.ending = Ending::cut;
        }
      }
      if (round == waypoint) {
        visit.wealth.push_back(wealth);
      }
      // A visit in which no money can move any more need not be played to its limit.
      if (!terms_.max_rounds && standing.ending == Ending::none &&
          (round == visit_round_limit || (round >= rounds_between_checks && player.is_stuck(standing)))) {
        standing.ending = Ending::cut;
        round = visit_round_limit;
      }
      if (player.bytes() > most_bytes_remembered) {
        player.forget_all_but(standing);
      }
    }
    visit = {.ending = standing.ending,
             .final_bankroll = wealth,
             .rounds = round,
             .wagered = wagered,
             .drawdown = drawdown,
             .wealth = std::move(visit.wealth)};
  }

  VisitTerms terms_;
  ResultSource results_;
  std::vector<std::unique_ptr<Player>> players_;
  std::vector<Visit> visits_;
};

void check_terms(const VisitTerms& terms, const TableLimits& limits) {
  if (terms.goal && *terms.goal <= terms.bankroll) {
    throw InputError(
        fmt::format("the goal is the money at which to stop, so it must be above the bankroll of {}", terms.bankroll));
  }
  if (terms.unit < limits.min_bet) {
    throw InputError(fmt::format("the unit is below this table's min_bet; give --unit {} or more", limits.min_bet));
  }
}

}  // namespace

Session::Session(const Ruleset& rules, std::vector<Strategy> strategies, const VisitTerms& terms)
    : game_(rules.source.info), table_(rules.table()), strategies_(std::move(strategies)), terms_(terms) {
  check_terms(terms_, table_->limits());
  if (strategies_.empty() || strategies_.size() > max_strategies) {
    throw InputError(fmt::format("a session takes 1 to {} strategies", max_strategies));
  }
  for (auto strategy = strategies_.begin(); strategy != strategies_.end(); ++strategy) {
    Player(*table_, *strategy, terms_).start();
    // Parts of a report go by their names.
    const std::string name = strategy->name;
    for (int copy = 2; std::ranges::find(strategies_.begin(), strategy, strategy->name, &Strategy::name) != strategy;
         ++copy) {
      strategy->name = fmt::format("{} ({})", name, copy);
    }
  }
}

Tally Session::empty_tally() const { return visit_tally::empty(strategies_.size()); }

std::unique_ptr<Kernel> Session::make_kernel(Isa isa) const { return std::make_unique<VisitKernel>(*this, isa); }

}  // namespace longrun
