#include "analysis/audit/outcome_order.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "analysis/exact/bisect.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/stats/distributions.hpp"
#include "analysis/stats/verdicts.hpp"

namespace longrun {
namespace {

constexpr std::uint64_t min_forecasts = 20;

// Remembers what followed each context. A context that is forgotten or mistaken only makes a worse forecast.
class Followers {
 public:
  explicit Followers(std::size_t outcomes) : entries_(std::bit_ceil(2 * outcomes)) {}

  // It returns the outcome that was noted before, or else a gap.
  std::uint8_t exchange(std::uint64_t context, std::uint8_t outcome) {
    const std::uint64_t mixed = (context ^ (context >> 29U)) * 0xbf58476d1ce4e5b9;
    const auto tag = static_cast<std::uint32_t>(mixed >> 8U) | 0xffU;
    std::uint32_t& entry = entries_[(mixed >> 40U) & (entries_.size() - 1)];
    const std::uint32_t difference = entry ^ tag;
    entry = tag ^ (OutcomeOrder::gap - outcome);
    return difference < OutcomeOrder::gap + 1U ? static_cast<std::uint8_t>(OutcomeOrder::gap - difference)
                                               : OutcomeOrder::gap;
  }

 private:
  std::vector<std::uint32_t> entries_;
};

// No step of the excess is larger than 1, so exp(s excess - (e^s - 1 - s) variance) has a mean of at most 1 for any
// stake s (Freedman). So has its average over stakes, either way round.
double wealth_from_forecasts(double excess, double variance) {
  constexpr int stakes = 9;
  double wealth = 0;
  for (int halvings = 0; halvings < stakes; ++halvings) {
    const double stake = std::ldexp(4.0, -halvings);
    const double cost = (std::expm1(stake) - stake) * variance;
    wealth += std::exp((stake * excess) - cost) + std::exp((-stake * excess) - cost);
  }
  return wealth / (2 * stakes);
}

}  // namespace

void OutcomeOrder::add(std::span<const std::uint8_t> outcomes) {
  while (!outcomes.empty()) {
    if (stretch_.size() == stretch_size) {
      start_stretch();
    }
    const auto taken = outcomes.first(std::min(outcomes.size(), stretch_size - stretch_.size()));
    stretch_.insert(stretch_.end(), taken.begin(), taken.end());
    outcomes = outcomes.subspan(taken.size());
  }
}

// Scoring is slower than reading, so a long log has its 1st, 2nd, 4th, 8th... stretches scored, and its last.
void OutcomeOrder::start_stretch() {
  if (std::has_single_bit(++full_stretches_)) {
    score_stretch(scores_);
  }
  stretch_.clear();
}

OutcomeOrder::Counts OutcomeOrder::counts_of(std::span<const std::uint8_t> outcomes) {
  Counts counts{};
  for (const std::uint8_t outcome : outcomes) {
    ++counts[outcome];
  }
  counts[gap] = 0;
  return counts;
}

// Given the stretch's counts, a forecast comes true with the share that its outcome has of those still to come.
OutcomeOrder::Score OutcomeOrder::forecast(std::span<const std::uint8_t> outcomes, Counts to_come,
                                           std::size_t context_length, Score score) {
  constexpr std::uint64_t base = 0x9e3779b97f4a7c15;
  std::uint64_t oldest_weight = 1;
  for (std::size_t step = 0; step < context_length; ++step) {
    oldest_weight *= base;
  }
  double left = std::accumulate(to_come.begin(), to_come.end(), 0.0);
  Followers followers(outcomes.size());
  std::uint64_t context = 1;
  std::size_t since_gap = 0;
  for (std::size_t at = 0; at < outcomes.size(); ++at) {
    const std::uint8_t outcome = outcomes[at];
    if (outcome == gap) {
      context = 1;
      since_gap = 0;
      continue;
    }
    const std::uint8_t guess = since_gap >= context_length ? followers.exchange(context, outcome) : gap;
    if (guess != gap && since_gap > 0) {
      // A rare outcome that was foretold says more than a common one.
      const double chance = to_come[guess] / left;
      const double weight = 1 - chance;
      score.excess += weight * (static_cast<double>(guess == outcome) - chance);
      score.variance += weight * weight * weight * chance;
      score.gain += weight * weight;
      ++score.forecasts;
    }
    --to_come[outcome];
    --left;
    // The hash is of the last outcomes, after a leading 1 that keeps it from being 0.
    context = (context * base) + outcome;
    if (++since_gap > context_length) {
      context -= oldest_weight * (base - 1 + outcomes[at - context_length]);
    }
  }
  return score;
}

void OutcomeOrder::score_stretch(Scores& scores) const {
  const auto score_from = [&](std::span<const std::uint8_t> outcomes, const Counts& counts, std::size_t place) {
    for (const std::size_t length : context_lengths) {
      Score& score = scores.at(place++);
      const std::uint64_t before = score.forecasts;
      score = forecast(outcomes, counts, length, score);
      // If no context of this length came twice, no longer one did.
      if (length > 0 && score.forecasts == before) {
        break;
      }
    }
  };
  const Counts counts = counts_of(stretch_);
  score_from(stretch_, counts, 0);
  const auto* commonest = std::ranges::max_element(counts);
  if (3 * *commonest >= static_cast<double>(stretch_.size())) {
    std::vector<std::uint8_t> is_commonest = stretch_;
    for (std::uint8_t& outcome : is_commonest) {
      outcome = outcome == gap ? gap : static_cast<std::uint8_t>(outcome == commonest - counts.data());
    }
    score_from(is_commonest, counts_of(is_commonest), context_lengths.size());
  }
}

Check OutcomeOrder::check(double level) const {
  Scores scores = scores_;
  score_stretch(scores);
  const Score& repeats = scores.front();
  const char* question = "Is the log free of streaks, cycles and copied stretches?";
  if (repeats.forecasts < min_forecasts || repeats.variance == 0) {
    return {.name = "order",
            .method = "none",
            .detail = repeats.forecasts == 0 ? "the log gives no outcomes in their order"
                                             : "too little data for any result to fail",
            .question = question};
  }
  std::array<double, std::tuple_size_v<Scores>> wealths{};
  std::ranges::transform(scores, wealths.begin(),
                         [](const Score& score) { return wealth_from_forecasts(score.excess, score.variance); });
  const double p_value = std::min(1.0, wealths.size() / std::accumulate(wealths.begin(), wealths.end(), 0.0));
  // Copies add about as much to the variance of the excess as to its mean.
  const double z = normal_upper_quantile(1 - detection_power);
  const double needed = first_true(std::sqrt(repeats.variance), [&](double excess) {
    const double low = excess - (z * std::sqrt(repeats.variance + excess));
    return low > 0 && wealth_from_forecasts(low, repeats.variance) * level >= static_cast<double>(wealths.size());
  });
  const double detectable = needed / repeats.gain;
  Check check{
      .name = "order",
      .method = "betting bound",
      .p_value = p_value,
      .detectable_error = detectable,
      .detail = fmt::format("could have detected {}% of outcomes copying the one before", show_rough(100 * detectable)),
      .question = question};
  if (detectable >= 1) {
    check.detectable_error.reset();
    check.detail = "the log is too short to be sure of detecting streaks";
  }
  if (p_value <= level) {
    const auto best = static_cast<std::size_t>(std::ranges::max_element(wealths) - wealths.begin());
    const bool has_streaks = best % context_lengths.size() == 0 && scores.at(best).excess > 0;
    check.detail = has_streaks ? "outcomes come in streaks; if the log was sorted, put it back in the order of play"
                               : "earlier outcomes foretell later ones, as in a cycle or a copied stretch";
  }
  return check;
}

}  // namespace longrun
