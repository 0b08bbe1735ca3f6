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
  for (const auto& [name, count] : other.named) {
    count_name(name, count);
  }
}

// A name that is among the first of all is among the first of every part, so the order of merging does not matter.
void Tally::count_name(const std::string& name, std::uint64_t times) {
  constexpr std::size_t max_names = 1000;
  named[name] += times;
  if (named.size() > max_names) {
    named.erase(std::prev(named.end()));
  }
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
