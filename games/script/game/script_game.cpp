#include "games/script/game/script_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "engine/support/text.hpp"
#include "games/script/game/walk_kernel.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::script {
namespace {

constexpr std::size_t max_script_outcomes = 10'000;

bool is_listed_before(const RoundEnd& left, const RoundEnd& right) {
  const Uint128 left_pay = Uint128{left.pay.numerator} * right.pay.denominator;
  const Uint128 right_pay = Uint128{right.pay.numerator} * left.pay.denominator;
  return left_pay != right_pay ? left_pay > right_pay : left.name < right.name;
}

}  // namespace

Round InterpretedGame::play(Draws& draws) const {
  BetPlayer& player = players_.get(bet_);
  const Pay pay = player.play(draws).pay;
  if (units_in_bet % pay.denominator != 0) {
    player.interpreter().fail(
        fmt::format("a game that is too large to solve cannot count a pay of {}/{}; give it four decimals, or a "
                    "denominator up to 16",
                    pay.numerator, pay.denominator));
  }
  const std::uint64_t win = pay.numerator * (units_in_bet / pay.denominator);
  return {.outcome = outcome_of(win), .win = win};
}

std::size_t InterpretedGame::outcome_of(std::uint64_t win) {
  if (win <= units_in_bet) {
    return static_cast<std::size_t>(win > 0) + static_cast<std::size_t>(win == units_in_bet);
  }
  const auto is_passed = [&](std::uint64_t end) { return win > end * units_in_bet; };
  return first_winning_outcome + static_cast<std::size_t>(std::ranges::count_if(range_ends, is_passed));
}

void InterpretedGame::tally_round(Draws& draws, std::uint64_t round, Tally& tally) const {
  try {
    Game::tally_round(draws, round, tally);
  } catch (const InputError& error) {
    throw InputError(fmt::format("in round {}, {}", round + 1, error.what()));
  }
}

Round RecordedGame::play(Draws& draws) const { return {.outcome = walk_round(graph_, draws)}; }

std::unique_ptr<Kernel> RecordedGame::make_kernel(Isa isa) const { return make_walk_kernel(graph_, isa); }

std::shared_ptr<const RecordedGame> record_bet(BetPlayer& player, const RecordingLimits& limits,
                                               std::string& obstacle) {
  std::map<RoundEnd, std::uint32_t, decltype(&is_listed_before)> numbers(is_listed_before);
  const ResultNumbering number_end = [&](bool is_last, std::string& reason) -> std::optional<std::uint32_t> {
    const std::uint32_t number = is_last ? numbers.try_emplace(player.end(), numbers.size()).first->second : 0;
    if (numbers.size() > max_script_outcomes) {
      reason = fmt::format("it has more than {} outcomes; give fewer names or pays", with_commas(max_script_outcomes));
      return std::nullopt;
    }
    return number;
  };
  Recording recording = record_paths(player.interpreter(), number_end, limits);
  if (!recording.graph) {
    obstacle = recording.obstacle;
    return nullptr;
  }
  std::vector<RoundEnd> ends;
  std::vector<std::uint32_t> places(numbers.size());
  for (const auto& [end, number] : numbers) {
    places[number] = static_cast<std::uint32_t>(ends.size());
    ends.push_back(end);
  }
  for (PathGraph::Leaf& leaf : recording.graph->leaves) {
    leaf.result = leaf.next == PathGraph::none ? places[leaf.result] : 0;
  }
  return std::make_shared<RecordedGame>(std::move(*recording.graph), std::move(ends));
}

}  // namespace longrun::script
