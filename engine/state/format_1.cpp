#include "engine/state/format_1.hpp"

#include <algorithm>
#include <cstddef>

#include "engine/support/late_parts.hpp"
#include "engine/support/lists.hpp"

namespace longrun {
namespace {

// Every game had eight sums for its win and its counters, and left the last of them unused.
void drop_unused_counters(std::vector<WideSum>& sums, std::size_t wanted) {
  constexpr std::ptrdiff_t reserved = 8;
  const std::ptrdiff_t unused = std::ssize(sums) - static_cast<std::ptrdiff_t>(wanted);
  if (std::ssize(sums) >= reserved && unused > 0 && unused < reserved) {
    sums.erase(sums.begin() + (reserved - unused), sums.begin() + reserved);
  }
}

// The parts that now follow a strategy's lengths lay in the last bins of that histogram, which no session reaches.
void move_out_of_lengths(std::vector<std::uint64_t>& counts, std::size_t lengths_end) {
  constexpr std::size_t spare_bins = 64;
  constexpr std::size_t moved = 29;
  if (lengths_end <= counts.size()) {
    const auto place = counts.insert(counts.begin() + static_cast<std::ptrdiff_t>(lengths_end), moved, 0);
    std::swap_ranges(place, place + moved, place - spare_bins);
  }
}

std::size_t size_of_late_parts(const std::vector<TallyShape::Part>& parts) {
  return summed(parts,
                [](const TallyShape::Part& part) { return part.name.starts_with(late_part_prefix) ? part.size : 0; });
}

}  // namespace

void migrate_from_format_1(Tally& tally, const TallyShape& shape) {
  tally.counts.resize(tally.counts.size() + size_of_late_parts(shape.counts()));
  tally.sums.resize(tally.sums.size() + size_of_late_parts(shape.sums()));
  drop_unused_counters(tally.sums, shape.sum_size());
  for (const TallyShape::Part& part : shape.counts()) {
    if (part.name.starts_with("strategy_") && part.name.ends_with(".lengths")) {
      move_out_of_lengths(tally.counts, part.first + part.size);
    }
  }
}

}  // namespace longrun
