#pragma once

// What the names and headings of reports mean, for the writers whose readers are people.

#include <string>
#include <string_view>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// Words for a metric that has no label, such as "share of rounds that play 'free'" for "feature_frequency:free".
std::string figure_in_words(std::string_view metric);

/// Its label, or else its name in words.
std::string label_of(const Metric& metric);
std::string label_of(const Check& check);

/// The sentences to put under a table that shows this metric. They are empty if its label says enough.
std::string_view meaning_of_metric(std::string_view metric);

/// The same for a column, by its table's key and its own.
std::string_view meaning_of_column(std::string_view table, std::string_view column);

}  // namespace longrun
