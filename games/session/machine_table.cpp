#include "games/session/machine_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "analysis/exact/exact_arithmetic.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr std::array machine_results{Settlement::Result::loss, Settlement::Result::push, Settlement::Result::win};
constexpr std::uint64_t max_total_pay_weight = std::uint64_t{1} << 48U;

// Every `Round::win` is a multiple of this. Counting in it keeps a session's amounts as small as they can be.
Integer step_of_wins(const Measure& rtp) {
  const auto in_wins = [&](double value) { return Integer(std::round(value / to_double(rtp.unit))); };
  Integer step = in_wins(rtp.distribution.step);
  if (step == 0 || rtp.distribution.point_masses.empty()) {
    return 1;
  }
  for (const PointMass& point_mass : rtp.distribution.point_masses) {
    step = gcd(step, in_wins(point_mass.value));
  }
  return step;
}

// The outcomes give it, if each has one pay and a chance. It is in fractions if they are short enough.
std::optional<PayDistribution> pays_of_outcomes(const Model& model, const Fraction& parts) {
  std::map<std::pair<Integer, Integer>, Fraction> chances;
  Integer total = 1;
  bool has_fractions = true;
  double error_bound = 1e-14;
  for (const Outcome& outcome : model.outcomes) {
    if (!outcome.pay || !outcome.probability || Fraction(*outcome.pay * parts).get_den() != 1) {
      return std::nullopt;
    }
    const Integer unstaked((model.max_stake.value_or(1) - outcome.stake) * parts);
    const Fraction chance = outcome.probability->fraction.value_or(outcome.probability->value);
    chances[{Integer(*outcome.pay * parts) + unstaked, unstaked}] += chance;
    total = lcm(total, chance.get_den());
    has_fractions = has_fractions && outcome.probability->fraction;
    error_bound += outcome.probability->error_bound;
  }
  has_fractions = has_fractions && total <= max_total_pay_weight;
  if ((!has_fractions && !model.has_extra_stakes()) || chances.empty() ||
      chances.rbegin()->first.first > max_machine_win) {
    return std::nullopt;
  }
  PayDistribution distribution{.total_weight = has_fractions ? total.get_ui() : 0,
                               .error_bound = has_fractions ? 0 : error_bound};
  for (const auto& [pay, chance] : chances) {
    if (chance > 0) {
      distribution.pays.push_back({.amount = pay.first.get_si(),
                                   .weight = to_double(has_fractions ? Fraction(chance * total) : chance),
                                   .unstaked = pay.second.get_si()});
    }
  }
  return distribution;
}

// A distribution that leaves out more than rounding would, such as the far tail of a feature, is of no use.
PayDistribution pays_in_decimals(const Measure& rtp, const Exact& mean, Money cost) {
  std::map<Money, double> chances;
  double total = 0;
  double listed_mean = 0;
  for (const auto& [value, probability] : rtp.distribution.point_masses) {
    const double pay = std::round(value * static_cast<double>(cost));
    if (probability > 0 && pay <= static_cast<double>(max_machine_win)) {
      chances[static_cast<Money>(pay)] += probability;
      total += probability;
      listed_mean += probability * pay;
    }
  }
  constexpr double max_missing_share = 1e-9;
  PayDistribution distribution{.error_bound = std::abs(1 - total) + 1e-14};
  if (distribution.error_bound <= max_missing_share &&
      std::abs(listed_mean - mean.value) <= 100 * max_missing_share * static_cast<double>(cost)) {
    for (const auto& [pay, chance] : chances) {
      distribution.pays.push_back({.amount = pay, .weight = chance / total});
    }
  }
  return distribution;
}

PayDistribution pay_distribution(const Model& model, Money money_parts, Money cost, Money reserve) {
  const Measure& rtp = model.measures.front();
  if (!rtp.mean || !rtp.variance || model.carries()) {
    return {};
  }
  const Exact mean = *rtp.mean * Exact(Fraction(cost));
  PayDistribution distribution = pays_of_outcomes(model, Fraction(money_parts))
                                     .value_or(reserve > 0 ? PayDistribution() : pays_in_decimals(rtp, mean, cost));
  distribution.mean = reserve > 0 ? mean + Exact(Fraction(reserve)) : mean;
  distribution.variance = rtp.variance->value * std::pow(static_cast<double>(cost), 2);
  return distribution;
}

}  // namespace

MachineTable::MachineTable(Experiment experiment, std::vector<ShortPlay> short_plays)
    : experiment_(std::move(experiment)), names_{experiment_.bet.empty() ? "base" : experiment_.bet} {
  // The return is for each unit of a round's cost, and `win_unit` is in plain bets, so their ratio is that cost.
  const Measure& rtp = experiment_.model.measures.front();
  const bool pays_by_win = rtp.by_outcome.empty();
  if (pays_by_win && rtp.sum != win_sum) {
    throw InputError("a session needs the pay of each round, which this game does not give");
  }
  if (!experiment_.model.max_stake) {
    throw InputError(
        "a session needs the most that a round of this game can stake; give it in the script, as in "
        "max_stake = 4");
  }
  const Model& leanest = short_plays.empty() ? experiment_.model : short_plays.back().experiment.model;
  const Fraction reserve = optional_stakes_ != nullptr ? Fraction(0) : Fraction(leanest.max_stake.value_or(1) - 1);
  const Fraction win_in_bets = experiment_.model.win_unit.value_or(rtp.unit);
  const Fraction cost = pays_by_win ? win_in_bets / rtp.unit : Fraction(1);
  Integer parts = lcm(cost.get_den(), reserve.get_den());
  for (const Outcome& outcome : experiment_.model.outcomes) {
    parts = lcm(parts, outcome.stake.get_den());
  }
  if (pays_by_win) {
    parts = lcm(parts, Fraction(win_in_bets * step_of_wins(rtp)).get_den());
  }
  for (const Fraction& pay : rtp.by_outcome) {
    parts = lcm(parts, pay.get_den());
  }
  for (const ShortPlay& play : short_plays) {
    for (const Outcome& outcome : play.experiment.model.outcomes) {
      parts = lcm(parts, lcm(outcome.stake.get_den(), outcome.pay.value_or(0).get_den()));
    }
  }
  if (parts > max_money || (cost + reserve) * parts > max_money) {
    throw InputError(fmt::format("a session counts money in at most {} parts of a bet, and this game's pays need more",
                                 with_commas(max_money)));
  }
  money_parts_ = parts.get_si();
  reserve_ = Integer(reserve * parts).get_si();
  const Money stake = Integer(cost * parts).get_si() + reserve_;
  limits_ = {.chip = stake, .min_bet = stake, .max_bet = std::min(max_money, session_money_limit / stake) * stake};
  for (std::size_t place = 0; place < rtp.by_outcome.size(); ++place) {
    const Fraction unstaked = reserve + 1 - experiment_.model.outcomes.at(place).stake;
    pay_of_outcome_.push_back(
        std::min<Integer>(Integer((rtp.by_outcome[place] + reserve) * parts), max_machine_win).get_si());
    unstaked_of_outcome_.push_back(Integer(unstaked * parts).get_si());
  }
  const Fraction money_a_win = win_in_bets * parts;
  win_factor_ = money_a_win.get_num().get_ui();
  win_divisor_ = money_a_win.get_den().get_ui();

  if (short_plays.empty()) {
    distribution_ = pay_distribution(experiment_.model, money_parts_, stake - reserve_, reserve_);
  } else {
    short_plays.insert(short_plays.begin(), {.experiment = experiment_, .narrator = nullptr});
    list_plays(short_plays);
  }
  // A weight says only whether the result can come at all.
  for (const char* name : {"loss", "push", "win"}) {
    results_.push_back({.name = name, .weight = distribution_.pays.empty() ? 1U : 0U});
  }
  for (const PayDistribution::Pay& pay : distribution_.pays) {
    results_[result_of(pay.amount)].weight = 1;
  }
}

// A session's chain mixes the plays, so their weights share one total.
void MachineTable::list_plays(const std::vector<ShortPlay>& plays) {
  Integer total = 1;
  bool has_fractions = true;
  double error_bound = 1e-14;
  for (const ShortPlay& play : plays) {
    for (const Outcome& outcome : play.experiment.model.outcomes) {
      const Exact chance = outcome.probability.value_or(Exact());
      total = lcm(total, chance.fraction.value_or(0).get_den());
      has_fractions = has_fractions && chance.fraction && total <= max_total_pay_weight;
      error_bound += chance.error_bound;
    }
  }
  distribution_.total_weight = has_fractions ? total.get_ui() : 0;
  distribution_.error_bound = has_fractions ? 0 : error_bound;
  const auto money_of = [&](const Fraction& bets) {
    return std::min<Integer>(Integer(bets * money_parts_), max_machine_win).get_si();
  };
  for (const auto& [played, narrator] : plays) {
    plays_.push_back(
        {.game = played.game, .narrator = narrator, .most_staked = money_of(played.model.max_stake.value_or(1))});
    for (const Outcome& outcome : played.model.outcomes) {
      const Exact chance = outcome.probability.value_or(Exact());
      const Money unstaked = stake_cost() - money_of(outcome.stake);
      plays_.back().pays.push_back(
          {.amount = money_of(outcome.pay.value_or(0)) + unstaked,
           .weight = has_fractions ? to_double(Fraction(chance.fraction.value_or(0) * total)) : chance.value,
           .unstaked = unstaked});
      distribution_.pays.push_back(plays_.back().pays.back());
    }
  }
}

const MachineTable::Play& MachineTable::play_within(Money on_table, Money bankroll) const {
  const Money most = on_table > 0 ? (on_table + bankroll) / (on_table / stake_cost()) : max_machine_win;
  return *std::find_if(plays_.begin(), plays_.end() - 1, [&](const Play& play) { return play.most_staked <= most; });
}

void MachineTable::limit_stakes(Draws& draws, Money on_table, Money bankroll) const {
  const Money most = on_table > 0 ? (on_table + bankroll) / (on_table / stake_cost()) : session_money_limit;
  optional_stakes_->limit_stakes(draws, static_cast<std::uint64_t>(most) * win_divisor_ / win_factor_);
}

Money MachineTable::pay_of(const Round& round) const {
  return pay_of_outcome_.empty() ? pay_of_win(round.win) + unstaked_in(round) : pay_of_outcome_.at(round.outcome);
}

Money MachineTable::unstaked_in(const Round& round) const {
  return pay_of_outcome_.empty() ? reserve_ - pay_of_win(round.raised) : unstaked_of_outcome_.at(round.outcome);
}

BetId MachineTable::find_bet(std::string_view name) const {
  if (name != names_.front()) {
    throw InputError(
        fmt::format("a session at this game plays only the bet that {} chooses; write game.main_bet for {}",
                    option_words("bet"), in_quotes(name)));
  }
  return 0;
}

std::size_t MachineTable::find_result(const std::vector<std::string>& words) const {
  const auto found = std::ranges::find(results_, words.size() == 1 ? words.front() : "", &TableResult::name);
  if (found == results_.end()) {
    throw InputError("a round is a loss, a push or a win");
  }
  return static_cast<std::size_t>(found - results_.begin());
}

std::optional<Money> MachineTable::room(const Layout& layout, BetId /*bet*/) const {
  return limits_.max_bet - layout.money();
}

OrderResult MachineTable::carry_out(Layout& layout, const Order& order, Money bankroll) const {
  const Money before = layout.money();
  Money after = 0;
  if (order.action == Order::Action::bet) {
    after = before + order.amount;
  } else if (order.action != Order::Action::take) {
    return {.refusal = "a bet at this game always works, and cannot be called on or off"};
  } else if (order.amount > 0) {
    after = before - order.amount;
  }
  if (after < 0 || after > limits_.max_bet) {
    return {.refusal =
                "a stake is from 0 to " + with_commas(static_cast<std::uint64_t>(limits_.max_bet / stake_cost()))};
  }
  if (after - before > bankroll) {
    return {.refusal = "the bankroll cannot pay it", .unaffordable = true};
  }
  layout.stakes.assign(after > 0 ? 1 : 0, {.amount = after});
  return {.cost = after - before};
}

std::vector<Settlement> MachineTable::resolve(Layout& layout, std::size_t result) const {
  std::vector<Settlement> settled(layout.stakes.size(),
                                  {.result = machine_results.at(result), .wagered = layout.money()});
  layout.stakes.clear();
  return settled;
}

}  // namespace longrun
