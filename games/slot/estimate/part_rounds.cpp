#include "games/slot/estimate/part_rounds.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace longrun::slot {
namespace {

// The work of one round, in paid spins. A feature's own awards make it longer than it starts.
double work_of(const PlayedPart& part) { return 1 + (2.0 * part.award); }

double weighted_spread(std::span<const ErrorSource> sources) {
  double sum = 0;
  for (const ErrorSource& source : sources) {
    sum += source.spread * std::sqrt(work_of(source.part));
  }
  return sum;
}

}  // namespace

void PartRounds::plan(std::span<const ErrorSource> sources, double error, bool allows_for_unseen) {
  const double total = weighted_spread(sources);
  for (const ErrorSource& source : sources) {
    const double unseen = allows_for_unseen && std::isfinite(source.ceiling) ? 4 * source.ceiling / error : 0;
    double& rounds = planned_[source.part];
    rounds = std::max({rounds, unseen, source.spread / std::sqrt(work_of(source.part)) * total / (error * error)});
  }
}

void PartRounds::share(std::span<const ErrorSource> sources, double spins) {
  // A part that has shown nothing yet may still hold all of a rare event, so a quarter of the work is shared evenly.
  const double total = weighted_spread(sources);
  const double even = 1.0 / static_cast<double>(sources.size());
  for (const ErrorSource& source : sources) {
    const double earned = total > 0 ? source.spread * std::sqrt(work_of(source.part)) / total : even;
    planned_[source.part] = spins * ((3 * earned) + even) / 4 / work_of(source.part);
  }
}

std::uint64_t PartRounds::of(const PlayedPart& part) const {
  using enum PlayedPart::Kind;
  const auto found = planned_.find(part);
  const double least = part.kind == round ? least_ : least_ / (part.kind == paid_spin ? 4 : 64);
  const double wanted = std::max({least, found != planned_.end() ? found->second : 0, 1.0});
  const auto rounds = static_cast<std::uint64_t>(std::min(wanted, static_cast<double>(limit)));
  // Lengths of few kinds let samples be reused.
  const std::uint64_t step = std::max<std::uint64_t>(std::bit_floor(rounds) / 8, 1);
  return (rounds + step - 1) / step * step;
}

}  // namespace longrun::slot
