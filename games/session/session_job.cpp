#include "games/session/session_job.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/session/result_source.hpp"
#include "games/session/round_source.hpp"
#include "games/session/session_loop.hpp"
#include "games/table/money.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

template <class Source>
class SessionsPlayer {
 public:
  SessionsPlayer(const SessionJob& job, Source source)
      : source_(std::move(source)), sessions_(job.strategies().size()) {
    for (const Strategy& strategy : job.strategies()) {
      players_.push_back(std::make_unique<Player>(job.table(), strategy, job.terms()));
    }
  }

  void play(Block block, std::uint64_t session_count, BlockWatch& watch, const SessionJob::SessionListener& listen) {
    for (std::uint64_t session = 0; session < session_count; ++session) {
      for (std::size_t strategy = 0; strategy < players_.size(); ++strategy) {
        source_.restart(block, session);
        play_session(*players_[strategy], source_, sessions_[strategy],
                     [&](const PlayerState&, TurnResult, PlayerState&) { watch.check_stop(); });
      }
      listen(session, sessions_);
    }
  }

 private:
  Source source_;
  std::vector<std::unique_ptr<Player>> players_;
  std::vector<PlayedSession> sessions_;
};

template <class Source>
SessionJob::BlockPlayer block_player_on(const SessionJob& job, Source source) {
  return std::bind_front(&SessionsPlayer<Source>::play,
                         std::make_shared<SessionsPlayer<Source>>(job, std::move(source)));
}

class SessionKernel final : public Kernel {
 public:
  SessionKernel(const SessionJob& job, Isa isa)
      : play_(job.make_block_player(isa)),
        thresholds_{.start = job.terms().bankroll,
                    .least_stake = job.table().limits().min_bet,
                    .goal = job.terms().goal,
                    .max_rounds = job.terms().max_rounds} {}

  void play(Block block, std::uint64_t session_count, Tally& tally, BlockWatch& watch) override {
    play_(block, session_count, watch, [&](std::uint64_t /*session*/, std::span<const PlayedSession> sessions) {
      for (std::size_t strategy = 0; strategy < sessions.size(); ++strategy) {
        session_tally::add(tally, strategy, sessions[strategy], sessions.front(), thresholds_);
      }
      watch.count_round();
    });
  }

 private:
  SessionJob::BlockPlayer play_;
  session_tally::Thresholds thresholds_;
};

void check_terms(const SessionTerms& terms, const BettingTable& table) {
  if (terms.goal && *terms.goal <= terms.bankroll) {
    throw InputError(fmt::format("the goal is the money at which to stop, so it must be above the bankroll of {}",
                                 show_money(terms.bankroll, table.money_parts())));
  }
  if (terms.unit < table.limits().min_bet) {
    throw InputError(fmt::format("the unit is below this table's min_bet; give {} or more",
                                 option_words("unit", std::to_string(table.limits().min_bet))));
  }
  if (terms.max_shooters && table.turn_kind() != TurnKind::roll) {
    throw InputError(fmt::format("only craps has shooters; give {} in place of {}", option_words("max_rounds"),
                                 option_words("max_shooters")));
  }
}

}  // namespace

SessionJob::SessionJob(GameInfo game, std::shared_ptr<const BettingTable> table, std::vector<Strategy> strategies,
                       const SessionTerms& terms)
    : game_(std::move(game)), table_(std::move(table)), strategies_(std::move(strategies)), terms_(terms) {
  check_terms(terms_, *table_);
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

TallyShape SessionJob::tally_shape() const { return session_tally::shape(strategies_.size()); }

std::unique_ptr<Kernel> SessionJob::make_kernel(Isa isa) const { return std::make_unique<SessionKernel>(*this, isa); }

SessionJob::BlockPlayer SessionJob::make_block_player(Isa isa) const {
  const MachineTable* machine = as_machine(*table_);
  return machine != nullptr ? block_player_on(*this, RoundSource(*machine, isa))
                            : block_player_on(*this, ResultSource(*table_, isa));
}

}  // namespace longrun
