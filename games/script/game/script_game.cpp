#include "games/script/game/script_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>

#include "games/script/game/walk_kernel.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::script {

bool is_listed_before(const RoundEnd& left, const RoundEnd& right) {
  const int order = cmp(left.pay.fraction() - left.stake(), right.pay.fraction() - right.stake());
  return order != 0 ? order > 0
                    : std::tie(left.name, left.raised, left.carry) < std::tie(right.name, right.raised, right.carry);
}

Round InterpretedGame::play(Draws& draws) const {
  BetPlayer& player = players_.get(bet_);
  const Pay pay = player.play(draws, *plan_).pay;
  if (units_in_bet % pay.denominator != 0) {
    player.interpreter().fail(
        fmt::format("a game that is too large to solve cannot count a pay of {}/{}; give it four decimals, or a "
                    "denominator up to 16",
                    pay.numerator, pay.denominator));
  }
  const std::uint64_t win = pay.numerator * (units_in_bet / pay.denominator);
  return {.outcome = outcome_of(win), .win = win, .raised = player.end().raised};
}

std::size_t InterpretedGame::outcome_of(std::uint64_t win) {
  if (win <= units_in_bet) {
    return static_cast<std::size_t>(win > 0) + static_cast<std::size_t>(win == units_in_bet);
  }
  const auto is_passed = [&](std::uint64_t end) { return win > end * units_in_bet; };
  return first_winning_outcome + static_cast<std::size_t>(std::ranges::count_if(range_ends, is_passed));
}

TallyShape InterpretedGame::tally_shape() const {
  TallyShape shape = Game::tally_shape();
  if (bet_.file->stakes) {
    shape.add_sums("extra_stakes", sums_end - raised_sum);
    shape.add_counts("extra_stake_widths", raised_widths);
  }
  return shape;
}

void InterpretedGame::tally_round(Draws& draws, std::uint64_t round, Tally& tally) const {
  try {
    const Round played = play(draws);
    add_rounds(tally, played);
    tally.largest.offer({.win = played.win, .round = round});
    if (const std::string& name = players_.get(bet_).end().name; !name.empty()) {
      tally.count_name(name);
    }
    if (bet_.file->stakes) {
      const Uint128 net = std::max(played.win, played.raised) - std::min(played.win, played.raised);
      const Uint128 stake = units_in_bet + played.raised;
      tally.sums[raised_sum] += played.raised;
      tally.sums[net_square_sum] += net * net;
      tally.sums[stake_sum] += stake;
      tally.sums[stake_square_sum] += stake * stake;
      tally.sums[won_sum] += played.win > stake ? 1U : 0U;
      ++tally.counts[range_count + static_cast<std::size_t>(std::bit_width(played.raised))];
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("in round {}, {}", round + 1, error.what()));
  }
}

Round RecordedGame::play(Draws& draws) const { return {.outcome = walk_round(graph_, draws)}; }

std::unique_ptr<Kernel> RecordedGame::make_kernel(Isa isa) const { return make_walk_kernel(graph_, isa); }

RecordedGame::RecordedGame(PathGraph graph, const std::vector<RoundEnd>& ends) : graph_(std::move(graph)) {
  std::map<RoundEnd, std::uint32_t, decltype(&is_listed_before)> places(is_listed_before);
  for (const PathGraph::Leaf& leaf : graph_.leaves) {
    if (leaf.next == PathGraph::none) {
      places.try_emplace(ends[leaf.result]);
    }
  }
  for (auto& [end, place] : places) {
    place = static_cast<std::uint32_t>(ends_.size());
    ends_.push_back(end);
  }
  for (PathGraph::Leaf& leaf : graph_.leaves) {
    leaf.result = leaf.next == PathGraph::none ? places[ends[leaf.result]] : 0;
  }
}

}  // namespace longrun::script
