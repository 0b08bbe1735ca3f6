#include "games/rows/model_lister.hpp"

#include <algorithm>
#include <iterator>

#include "longrun/engine/errors.hpp"

namespace longrun {

ModelLister::ModelLister(Experiment experiment)
    : experiment_(std::move(experiment)),
      unit_numerator_(experiment_.model.measures.at(0).unit.get_num().get_d()),
      unit_denominator_(experiment_.model.measures.at(0).unit.get_den().get_d()) {
  const Measure& rtp = experiment_.model.measures.front();
  if (rtp.by_outcome.empty() && rtp.sum != win_sum) {
    throw InputError("this game's rounds cannot be listed, as neither a round's outcome nor its win gives its pay");
  }
  std::ranges::transform(rtp.by_outcome, std::back_inserter(pay_by_outcome_), to_double);
}

std::vector<std::string> ModelLister::outcome_names() const {
  std::vector<std::string> names;
  std::ranges::transform(experiment_.model.outcomes, std::back_inserter(names), &Outcome::name);
  return names;
}

RoundLister::Listed ModelLister::listed(const Round& round) const {
  return {.pay = pay_by_outcome_.empty() ? static_cast<double>(round.win) * unit_numerator_ / unit_denominator_
                                         : pay_by_outcome_.at(round.outcome),
          .outcome = round.outcome};
}

}  // namespace longrun
