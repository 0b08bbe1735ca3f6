#include "games/session/round_source.hpp"

#include <algorithm>

#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

// A kernel takes about as long to start as the rules take for this many rounds.
constexpr std::size_t least_rounds_ahead = 16;
constexpr std::size_t most_rounds_ahead = 4096;

}  // namespace

RoundSource::RoundSource(const MachineTable& machine, std::optional<Isa> isa)
    : machine_(machine), game_(*machine.experiment().game), isa_(isa) {
  if (isa && machine.reserve() == 0 && !machine.has_short_plays()) {
    kernel_ = game_.make_win_kernel(*isa);
  }
}

void RoundSource::restart(Block block, std::uint64_t session) {
  const std::size_t rounds = block_.index > 0 ? most_rounds_ahead : std::min(taken_, most_rounds_ahead);
  // It rises at once and falls slowly, since a second call of the kernel costs more than a few rounds too many.
  usual_rounds_ = std::max(rounds, ((7 * usual_rounds_) + rounds) / 8);
  if (const std::uint64_t seed = seed_of_session(block, session);
      seed != block_.seed || block_.index > 0 || goes_by_bankroll_) {
    start_block({.seed = seed});
  }
  taken_ = 0;
  stake_.reset();
}

// Such a round depends on the bankroll, so it is neither played ahead nor kept for another strategy.
TurnResult RoundSource::play_within(Money on_table, Money bankroll) {
  if (!draws_) {
    draws_ = game_.block_draws(block_);
  } else if (taken_ == game_.block_rounds()) {
    ++block_.index;
    draws_ = game_.continue_in(block_, *draws_);
    taken_ = 0;
  }
  ++taken_;
  if (machine_.has_short_plays()) {
    const MachineTable::Play& play = machine_.play_within(on_table, bankroll);
    const PayDistribution::Pay& pay = play.pays[play.game->play(*draws_).outcome];
    draws_->end_round();
    return {.result = machine_.result_of(pay.amount),
            .paid = machine_.net_on(on_table, pay.amount),
            .unstaked = machine_.net_on(on_table, pay.unstaked)};
  }
  machine_.limit_stakes(*draws_, on_table, bankroll);
  const auto [staked, returned] = machine_.optional_stakes()->play_for_amounts(*draws_);
  draws_->end_round();
  const auto money_of = [&](std::uint64_t amount) { return machine_.paid_on(on_table, machine_.pay_of_win(amount)); };
  const Money unstaked = on_table - money_of(staked);
  return {
      .result = machine_.result_of(machine_.stake_cost() + machine_.pay_of_win(returned) - machine_.pay_of_win(staked)),
      .paid = money_of(returned) + unstaked,
      .unstaked = unstaked};
}

// What a meter or a jackpot holds was paid for at one stake, and no rule says what it is worth at another.
void RoundSource::fix_stake(Money on_table) {
  if (stake_) {
    throw InputError(
        "this game carries a state from round to round, so a session must stake the same on every round; "
        "use the strategy 'flat'");
  }
  stake_ = on_table;
}

// A kernel would start the block in the state of a run, and not in that of this session.
void RoundSource::next_block() {
  const Block next{.seed = block_.seed, .index = block_.index + 1};
  if (carries_ && !draws_) {
    draws_ = draws_at_round(game_, block_.seed, game_.block_rounds() - 1);
    game_.play(*draws_);
  }
  std::unique_ptr<Draws> draws = carries_ ? game_.continue_in(next, *draws_) : nullptr;
  start_block(next);
  draws_ = std::move(draws);
  must_use_rules_ = carries_;
}

void RoundSource::start_block(Block block) {
  block_ = block;
  pays_.clear();
  unstaked_.clear();
  taken_ = 0;
  draws_.reset();
  must_use_rules_ = false;
}

void RoundSource::play_more() {
  if (pays_.size() == game_.block_rounds()) {
    next_block();
  }
  const std::size_t ahead = std::min(std::max(usual_rounds_, pays_.size()), most_rounds_ahead);
  if (kernel_ && !must_use_rules_ && ahead >= least_rounds_ahead &&
      play_ahead(std::min<std::size_t>(ahead, game_.block_rounds() - pays_.size()))) {
    return;
  }
  if (!draws_) {
    draws_ = draws_at_round(game_, block_.seed, (block_.index * game_.block_rounds()) + pays_.size());
  }
  const Round round = game_.play(*draws_);
  pays_.push_back(machine_.pay_of(round));
  if (machine_.reserve() > 0) {
    unstaked_.push_back(machine_.unstaked_in(round));
  }
  draws_->end_round();
}

// The session may end before a round that passes a limit, so the rules are left to find out whether it gets there.
bool RoundSource::play_ahead(std::size_t rounds) {
  wins_.resize(rounds);
  try {
    kernel_->list_wins(block_, pays_.size(), wins_);
  } catch (const InputError&) {
    kernel_ = game_.make_win_kernel(*isa_);
    must_use_rules_ = true;
    return false;
  }
  machine_.add_pays_of(wins_, pays_);
  draws_.reset();
  return true;
}

}  // namespace longrun
