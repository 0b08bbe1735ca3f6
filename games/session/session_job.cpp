#include "games/session/session_job.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/session/player.hpp"
#include "games/session/result_source.hpp"
#include "games/session/session_tally.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr std::size_t max_bytes_remembered = std::size_t{48} << 20U;
constexpr std::uint64_t rounds_between_checks = 1024;

class SessionKernel final : public Kernel {
 public:
  SessionKernel(const SessionJob& job, Isa isa)
      : terms_(job.terms()), results_(job.table(), isa), sessions_(job.strategies().size()) {
    for (const Strategy& strategy : job.strategies()) {
      players_.push_back(std::make_unique<Player>(job.table(), strategy, terms_));
    }
  }

  void play(Block block, std::uint64_t session_count, Tally& tally) override {
    for (std::uint64_t session = 0; session < session_count; ++session) {
      for (std::size_t strategy = 0; strategy < players_.size(); ++strategy) {
        results_.restart(block, session);
        play_session(*players_[strategy], sessions_[strategy]);
        session_tally::add(tally, strategy, sessions_[strategy], sessions_.front(), terms_.bankroll);
      }
    }
  }

 private:
  void play_session(Player& player, PlayedSession& session) {
    const std::uint64_t last_round = terms_.max_rounds.value_or(0);
    PlayerState player_state = player.start();
    Money wealth = player_state.bankroll + player_state.on_table;
    Money peak = terms_.bankroll;
    Money wagered = 0;
    Money drawdown = 0;
    std::uint64_t round = 0;
    session.wealth.clear();
    while (player_state.ending == Ending::none) {
      const std::uint64_t waypoint =
          session.wealth.size() < waypoint_count ? waypoint_round(session.wealth.size()) : UINT64_MAX;
      const std::uint64_t pause =
          std::min({waypoint, round + rounds_between_checks, terms_.max_rounds ? UINT64_MAX : session_round_limit});
      while (round < pause && player_state.ending == Ending::none) {
        player_state = player.step(player_state, results_.next(), ++round == last_round);
        wealth = player_state.bankroll + player_state.on_table;
        wagered += player_state.wagered;
        peak = std::max(peak, wealth);
        drawdown = std::max(drawdown, peak - wealth);
        if (wealth > session_money_limit || wagered > 1000 * session_money_limit) [[unlikely]] {
          player_state.ending = Ending::cut;
        }
      }
      if (round == waypoint) {
        session.wealth.push_back(wealth);
      }
      // A session in which no money can move any more need not be played to its limit.
      if (!terms_.max_rounds && player_state.ending == Ending::none &&
          (round == session_round_limit || (round >= rounds_between_checks && player.is_stuck(player_state)))) {
        player_state.ending = Ending::cut;
        round = session_round_limit;
      }
      if (player.bytes() > max_bytes_remembered) {
        player.forget_all_but(player_state);
      }
    }
    session = {.ending = player_state.ending,
               .final_bankroll = wealth,
               .rounds = round,
               .wagered = wagered,
               .drawdown = drawdown,
               .wealth = std::move(session.wealth)};
  }

  SessionTerms terms_;
  ResultSource results_;
  std::vector<std::unique_ptr<Player>> players_;
  std::vector<PlayedSession> sessions_;
};

void check_terms(const SessionTerms& terms, const TableLimits& limits) {
  if (terms.goal && *terms.goal <= terms.bankroll) {
    throw InputError(
        fmt::format("the goal is the money at which to stop, so it must be above the bankroll of {}", terms.bankroll));
  }
  if (terms.unit < limits.min_bet) {
    throw InputError(fmt::format("the unit is below this table's min_bet; give {} or more",
                                 option_words("unit", std::to_string(limits.min_bet))));
  }
}

}  // namespace

SessionJob::SessionJob(const Ruleset& rules, std::vector<Strategy> strategies, const SessionTerms& terms)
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

Tally SessionJob::empty_tally() const { return session_tally::empty(strategies_.size()); }

std::unique_ptr<Kernel> SessionJob::make_kernel(Isa isa) const { return std::make_unique<SessionKernel>(*this, isa); }

}  // namespace longrun
