#include "longrun/engine/tally.hpp"

#include <stdexcept>
#include <utility>

namespace longrun {
namespace {

std::size_t end_of_parts(const std::vector<TallyShape::Part>& parts) {
  return parts.empty() ? 0 : parts.back().first + parts.back().size;
}

}  // namespace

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
  largest.offer(other.largest);
}

std::size_t TallyShape::add_counts(std::string name, std::size_t size) {
  return counts_.emplace_back(Part{.name = std::move(name), .first = count_size(), .size = size}).first;
}

std::size_t TallyShape::add_sums(std::string name, std::size_t size) {
  return sums_.emplace_back(Part{.name = std::move(name), .first = sum_size(), .size = size}).first;
}

std::size_t TallyShape::count_size() const { return end_of_parts(counts_); }

std::size_t TallyShape::sum_size() const { return end_of_parts(sums_); }

Tally TallyShape::empty_tally() const {
  return {.counts = std::vector<std::uint64_t>(count_size()), .sums = std::vector<WideSum>(sum_size())};
}

}  // namespace longrun
