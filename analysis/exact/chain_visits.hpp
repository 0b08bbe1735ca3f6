#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/exact/markov_chain.hpp"

namespace longrun {

/// How often each state is left, on average, by sparse elimination. Nothing if that takes more than `max_work` steps,
/// each of a few nanoseconds. Throws std::invalid_argument if the chain can go on for ever.
std::optional<std::vector<Fraction>> mean_visits(const MarkovChain& chain, std::uint64_t max_work);

/// The chance of each end, given those visits.
std::vector<Fraction> end_chances(const MarkovChain& chain, const std::vector<Fraction>& visits);

}  // namespace longrun
