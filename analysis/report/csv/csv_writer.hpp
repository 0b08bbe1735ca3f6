#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "longrun/analysis/report.hpp"

namespace longrun {

inline constexpr std::string_view csv_header = "part,section,name,field,value\n";

/// A cell that a spreadsheet shows as this text.
std::string csv_text(std::string_view raw);

/// The lines that `to_csv` gives for these rows of a report's table, if `rows_before` come before them.
std::string csv_lines(const Table& table, std::uint64_t rows_before);

}  // namespace longrun
