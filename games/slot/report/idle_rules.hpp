#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "games/slot/exact/solution.hpp"

namespace longrun::slot {

/// A warning for each rule of a classic machine that can never win.
std::vector<std::string> idle_rule_warnings(const Solution& solution);

/// The first and last count of each entry of a paytable that pays. An entry covers the counts up to the next.
std::vector<std::pair<std::size_t, std::size_t>> paying_ranges(std::span<const std::uint64_t> pays);

/// `sort` is empty, or ends in a space.
std::string idle_pay_warning(std::string_view sort, const std::vector<std::size_t>& counts, const std::string& symbol);
std::string idle_pattern_warning(const std::string& name);

}  // namespace longrun::slot
