#include "games/slot/export/upload_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

std::string odd_amount_words(Credits credits, const Machine& machine) {
  return fmt::format("{}, which is {:.6g} bets, but the upload format takes only multiples of 0.1 bet",
                     machine.words().amount(credits), static_cast<double>(credits) / static_cast<double>(machine.bet));
}

void check_amount(const Machine& machine, Credits credits, const std::string& what) {
  if (!payout_of(credits, machine)) {
    throw InputError(fmt::format("{} {}; change that amount, or 'bet'", what, odd_amount_words(credits, machine)));
  }
}

void check_spin(const Machine& machine, const Mode& mode, const std::string& place) {
  if (has_choosing_script(&mode)) {
    throw InputError(place + "the script asks the player with game:choose, but the upload format has no choices; " +
                     "use game:draw instead");
  }
  // A script makes what it likes of its windows' wins.
  if (mode.script.in_use()) {
    return;
  }
  const MachineWords wording = machine.words();
  const auto check = [&](Credits pay, const std::string& what) {
    for (const auto& multiplier : mode.multiplier.value.entries()) {
      check_amount(machine, saturated_product(pay, multiplier.value), place + what);
    }
  };
  const auto check_by_count = [&](const ByCount& pays, std::string_view key, const std::string& symbol) {
    for (std::size_t count = 1; count < pays.size(); ++count) {
      check(pays[count], fmt::format("{} of {} in '{}' pays", count, in_quotes(symbol), key));
    }
  };
  for (const PayRow& row : mode.pays.rows) {
    check_by_count(row.by_count, "pays", wording.symbols[row.symbol]);
  }
  for (const Scatter& scatter : mode.scatters.list) {
    check_by_count(scatter.pays, "scatter", wording.any_of(scatter.symbols));
  }
  for (const Pattern& pattern : mode.patterns.list) {
    check(pattern.pay, fmt::format("{} in 'patterns' pays", in_quotes(pattern.name)));
  }
  for (const Credits amount : mode.cash.collectors.any() ? mode.cash.amounts : std::vector<Credits>()) {
    check(saturated_product(amount, mode.cash.multiplier), "a value in 'cash' pays");
  }
}

void check_feature(const Machine& machine, const Feature& feature) {
  const std::string place = fmt::format("in the feature {}, ", in_quotes(feature.name));
  if (feature.is_choice()) {
    throw InputError(place +
                     "kind = \"choice\" asks the player, but the upload format has no choices; make it a wheel");
  }
  for (std::size_t number = 0; const Prize& prize : feature.prizes()) {
    check_amount(machine, prize.pay, fmt::format("{}number {} of 'prizes' pays", place, ++number));
  }
  if (const Hold* hold = feature.hold()) {
    check_amount(machine, hold->full_pay, place + "'full_pay' is");
  }
  for (const Mode* mode : feature.modes()) {
    check_spin(machine, *mode, place);
  }
}

}  // namespace

std::optional<std::uint64_t> payout_of(Credits credits, const Machine& machine) {
  // No win is above 1e18, so its tenths fit in 64 bits, though its hundredths may not.
  const std::uint64_t tenths = credits * 10 / machine.bet;
  return tenths * machine.bet == credits * 10 && tenths <= UINT64_MAX / 10 ? std::optional(tenths * 10) : std::nullopt;
}

void check_uploadable(const SlotGame& game) {
  const Machine& machine = game.machine();
  const Bet& bet = game.bet();
  for (const Jackpot& jackpot : machine.jackpots) {
    if (jackpot.must_hit_by) {
      throw InputError(fmt::format(
          "the jackpot {} grows until its 'must_hit_by', but the upload format keeps no state; leave the jackpot out",
          in_quotes(jackpot.name)));
    }
    if (jackpot.contribution != 0) {
      throw InputError(fmt::format(
          "the jackpot {} grows by its 'contribution', but the upload format has only fixed prizes; leave that key out",
          in_quotes(jackpot.name)));
    }
  }
  if (game.carries()) {
    throw InputError(
        "the paid spin's 'meter' lasts from round to round, but the upload format keeps no state; leave it out");
  }
  const auto fits_file_name = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
           letter == '_' || letter == '-';
  };
  if (!std::ranges::all_of(bet.name, fits_file_name)) {
    throw InputError(fmt::format("the bet {} would name files; give it a name of only A to Z, digits, _ and -",
                                 in_quotes(bet.name)));
  }
  if (!bet.bought) {
    check_spin(machine, bet.paid_spin, &bet == machine.bets.data() ? "" : "in the bet " + in_quotes(bet.name) + ", ");
  }
  for (const std::size_t feature : machine.reachable_features(bet)) {
    check_feature(machine, machine.features[feature]);
  }
  if (machine.is_capped()) {
    check_amount(machine, machine.max_win, "'max_win' is");
  }
}

void refuse_payout(const SlotGame& game, std::uint64_t seed, std::uint64_t round, Credits credits) {
  throw InputError(fmt::format("round {} of seed {} of the bet {} wins {}; play that round to see which pay to change",
                               round + 1, seed, in_quotes(game.bet().name), odd_amount_words(credits, game.machine())));
}

}  // namespace longrun::slot
