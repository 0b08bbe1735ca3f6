#include "games/rows/model_lister.hpp"

#include <cmath>
#include <iterator>

#include "analysis/audit/logs/log_reading.hpp"
#include "engine/support/lists.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {

ModelLister::ModelLister(Experiment experiment, bool lists_money)
    : experiment_(std::move(experiment)),
      lists_money_(lists_money || experiment_.model.has_extra_stakes()),
      unit_numerator_(experiment_.model.measures.at(0).unit.get_num().get_d()),
      unit_denominator_(experiment_.model.measures.at(0).unit.get_den().get_d()) {
  const Measure& rtp = experiment_.model.measures.front();
  if (rtp.by_outcome.empty() && rtp.sum != win_sum) {
    throw InputError("this game's rounds cannot be listed, as neither a round's outcome nor its win gives its pay");
  }
  for (std::size_t place = 0; place < rtp.by_outcome.size(); ++place) {
    const Fraction& stake = experiment_.model.outcomes.at(place).stake;
    pay_by_outcome_.push_back(to_double(rtp.by_outcome[place] + stake - 1));
    stake_by_outcome_.push_back(to_double(stake));
  }
}

std::vector<std::string> ModelLister::outcome_names() const {
  return mapped(experiment_.model.outcomes, &Outcome::name);
}

std::vector<RowColumn> ModelLister::own_columns() const {
  if (!lists_money_) {
    return {};
  }
  RowColumn stake{.name = "stake", .kind = RowColumn::Kind::real};
  if (!experiment_.model.has_extra_stakes()) {
    stake.constant = 1;
  }
  return {stake, {.name = "win", .kind = RowColumn::Kind::real}};
}

RoundLister::Listed ModelLister::play(Draws& draws, RowCells own) const {
  const Round round = game().play(draws);
  const Listed played = listed(round);
  if (lists_money_) {
    // Money has no more decimals than an audit reads.
    const auto money = [](double amount) {
      constexpr auto parts = static_cast<double>(logged_unit);
      return std::round(amount * parts) / parts;
    };
    own.real(money(stake_by_outcome_.empty() ? 1 + in_bets(round.raised) : stake_by_outcome_.at(round.outcome)))
        .real(money(played.pay));
  }
  return played;
}

RoundLister::Listed ModelLister::listed(const Round& round) const {
  return {.pay = pay_by_outcome_.empty() ? in_bets(round.win) : pay_by_outcome_.at(round.outcome),
          .outcome = round.outcome};
}

}  // namespace longrun
