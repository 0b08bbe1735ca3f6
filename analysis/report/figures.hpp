#pragma once

// Figures as people read them.

#include <string>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// A longer fraction in a table gets in the way of its other figures.
inline constexpr std::size_t max_shown_fraction_length = 15;

/// Six significant digits, with thousands marks: "5.08326", "1,234,568".
std::string show_number(double value);

/// Two significant digits: "0.25", "1,300".
std::string show_rough(double value);

/// With this many decimals and thousands marks.
std::string show_fixed(double value, int decimals);

/// Four decimals of a percent, or more for one that is very near 0 or 100.
std::string show_percent(double share);

std::string show_cell(const Cell& cell, Style style);

/// Whether a fraction helps a reader more than it gets in the way.
bool is_short(const Fraction& fraction);

}  // namespace longrun
