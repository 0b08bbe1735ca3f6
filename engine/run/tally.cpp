#include "longrun/engine/tally.hpp"

#include <stdexcept>

namespace longrun {

void Tally::merge(const Tally& other) {
  if (other.counts.size() != counts.size() || other.sums.size() != sums.size()) {
    throw std::invalid_argument("tallies of different jobs cannot be merged");
  }
  rounds += other.rounds;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    counts[i] += other.counts[i];
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    sums[i] += other.sums[i];
  }
  peak.offer(other.peak);
}

}  // namespace longrun
