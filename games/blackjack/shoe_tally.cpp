#include "games/blackjack/shoe_tally.hpp"

#include <string>

namespace longrun::blackjack {

TallyLayout::TallyLayout(const Rules& rules)
    : parts(parts_of_bet(rules.house)),
      top_count(rules.player.counts() ? std::max(10, static_cast<int>(rules.player.bets.size()) - 1) : 0) {
  // Only a player who may insure has the last outcome.
  shape.add_counts("outcomes", ending_names.size() - (rules.player.insurance ? 0 : 1));
  shape.add_sums("win", first_own_sum);
  raised_sum = shape.add_sums("raised");
  bet_sum = shape.add_sums("bets");
  stake_sum = shape.add_sums("stakes", 2);
  if (rules.house.cut_card > 0) {
    edge = {shape, "shoe_edge"};
    hits = {shape, "shoe_hits"};
    win = {shape, "shoe_win"};
    bets = {shape, "shoe_bets"};
    flat_win = {shape, "shoe_flat_win"};
  }
  for (int count = -top_count; count <= top_count; ++count) {
    bet_by_bin.push_back(rules.player.bet_at(count));
    if (const std::string name = "count_" + std::to_string(count); rules.player.counts()) {
      bins.push_back({{shape, name + "_rounds"}, {shape, name + "_win"}, shape.add_sums(name + "_squares")});
    }
  }
}

Round TallyLayout::round_of(const Result& result, unsigned bet) const {
  const std::int64_t stake = std::max<std::int64_t>(parts, std::int64_t{bet} * result.stake);
  return {.outcome = static_cast<std::size_t>(result.ending),
          .win = static_cast<std::uint64_t>(stake + (std::int64_t{bet} * result.net)),
          .raised = static_cast<std::uint64_t>(stake - parts)};
}

void TallyLayout::add(Tally& tally, const Result& result, std::size_t bin, std::uint64_t times) const {
  const Round round = round_of(result, bet_by_bin[bin]);
  const auto add_square = [&](std::size_t place, std::int64_t value) {
    tally.sums[place] += Uint128{static_cast<std::uint64_t>(value * value)} * times;
  };
  tally.counts[round.outcome] += times;
  tally.sums[win_sum] += Uint128{round.win} * times;
  tally.sums[raised_sum] += Uint128{round.raised} * times;
  add_square(win_square_sum, static_cast<std::int64_t>(round.win - round.raised));
  if (bins.empty()) {
    tally.sums[stake_sum] += Uint128{static_cast<unsigned>(result.stake)} * times;
    add_square(stake_sum + 1, result.stake);
  } else {
    tally.sums[bet_sum] += Uint128{bet_by_bin[bin]} * times;
    add_square(bins[bin].square_sum, result.net);
  }
}

template <int sign>
void ShoeAdder::add(const OpenShoe& shoe) {
  const std::size_t size = layout_.bet_by_bin.size();
  FlatRounds all;
  std::for_each_n(shoe.begin(), size, [&](FlatRounds rounds) { all += rounds; });
  std::int64_t bets = 0;
  std::int64_t net = 0;
  for (std::size_t bin = 0; bin < size; ++bin) {
    const std::int64_t rounds = shoe[bin].rounds();
    const std::int64_t flat_net = shoe[bin].net();
    bets += rounds * layout_.bet_by_bin[bin];
    net += flat_net * layout_.bet_by_bin[bin];
    BinSums& sums = bins_[bin];
    sums.rounds += sign * rounds;
    sums.round_squares += sign * rounds * rounds;
    sums.rounds_by_all += sign * rounds * all.rounds();
    sums.net += sign * flat_net;
    sums.net_squares += sign * flat_net * flat_net;
    sums.net_by_rounds += sign * flat_net * rounds;
  }
  rounds_ += sign * all.rounds();
  round_squares_ += sign * all.rounds() * all.rounds();
  const auto add_cycle = [&](const CycleSums& sums, Cycle cycle) {
    sums.add(tally_, sign > 0 ? cycle : Cycle(), sign > 0 ? Cycle() : cycle);
  };
  add_cycle(layout_.edge, {net, bets});
  add_cycle(layout_.hits, {all.hits(), all.rounds()});
  add_cycle(layout_.win, {net, all.rounds()});
  add_cycle(layout_.bets, {bets, all.rounds()});
  add_cycle(layout_.flat_win, {all.net(), all.rounds()});
}

template void ShoeAdder::add<1>(const OpenShoe& shoe);
template void ShoeAdder::add<-1>(const OpenShoe& shoe);

void ShoeAdder::finish() {
  const auto add_all = [&](const CycleSums& sums, const std::array<std::int64_t, CycleSums::size>& values) {
    for (std::size_t place = 0; place < values.size(); ++place) {
      sums.add_to(tally_, static_cast<CycleSums::Place>(place), values[place]);
    }
  };
  for (std::size_t bin = 0; bin < layout_.bins.size(); ++bin) {
    const BinSums& sums = bins_[bin];
    add_all(layout_.bins[bin].frequency,
            {sums.rounds, rounds_, sums.round_squares, sums.rounds_by_all, round_squares_});
    add_all(layout_.bins[bin].flat_win,
            {sums.net, sums.rounds, sums.net_squares, sums.net_by_rounds, sums.round_squares});
  }
}

}  // namespace longrun::blackjack
