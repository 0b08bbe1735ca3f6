#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/report/figures.hpp"
#include "analysis/report/table_cells.hpp"
#include "analysis/stats/count_test.hpp"
#include "analysis/stats/distributions.hpp"
#include "games/roulette/roulette.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::roulette {
namespace {

constexpr std::size_t deviant_numbers_shown = 5;
// A straight bet gives back 36 for 1.
constexpr double break_even = 1.0 / 36;

// The log has none of a zero that it should have had.
std::optional<std::string> missing_zero_note(const Wheel& wheel, const std::vector<std::uint64_t>& counts,
                                             std::uint64_t total) {
  constexpr double too_unlikely = 0.01;
  const auto n = static_cast<double>(total);
  const std::size_t last = wheel.bin_count() - 1;
  if (wheel.zeros() == 1 || counts[last] > 0 ||
      std::pow(1 - (static_cast<double>(wheel.weights()[last]) / wheel.total_weight()), n) > too_unlikely) {
    return std::nullopt;
  }
  if (counts[double_zero] > 0) {
    return "There is no 000 in this log. It fits a double-zero wheel: try " + option_words("game", "roulette") + ".";
  }
  const auto zeros = static_cast<double>(counts[0]);
  const auto log_likelihood = [&](double chance) {
    return (zeros * std::log(chance)) + ((n - zeros) * std::log1p(-chance));
  };
  const double merged_chance = static_cast<double>(wheel.zeros()) / static_cast<double>(wheel.bin_count());
  const double evidence = log_likelihood(merged_chance) - log_likelihood(1.0 / (highest_number + 1));
  const double convincing = std::log(10);
  if (evidence > convincing) {
    return fmt::format(
        "There is no 00 in this log, and 0 comes up {} as often as it should. A spreadsheet probably merged them: "
        "export the column as text.",
        wheel.zeros() == 2 ? "twice" : "three times");
  }
  if (evidence < -convincing) {
    return "There is no 00 in this log. It fits a single-zero wheel: try " + option_words("game", "roulette-european") +
           ".";
  }
  return "There is no 00 in this log. Either the wheel has a single zero (try " +
         option_words("game", "roulette-european") + "), or a spreadsheet merged 00 with 0.";
}

}  // namespace

void add_number_findings(Findings& findings, const Wheel& wheel, const std::vector<std::uint64_t>& counts,
                         double confidence) {
  const std::uint64_t total = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  if (total == 0) {
    return;
  }
  const auto looks = static_cast<double>(counts.size());
  const double joint_confidence = 1 - ((1 - confidence) / looks);
  std::vector<std::pair<double, std::size_t>> by_p_value;
  std::vector<std::string> profitable;
  for (std::size_t bin = 0; bin < counts.size(); ++bin) {
    by_p_value.emplace_back(
        count_tails(counts[bin], total, ratio(wheel.weights()[bin], wheel.total_weight())).p_value(), bin);
    if (count_tails(counts[bin], total, Exact::numeric(break_even)).at_least < (1 - joint_confidence) / 2) {
      profitable.push_back(bin_name(bin));
    }
  }
  std::ranges::sort(by_p_value);
  Table table{
      .key = "deviant_numbers",
      .title = fmt::format("The most deviant numbers, with p-values and {}% intervals that allow for looking at all {}",
                           show_number(100 * confidence), counts.size()),
      .columns = {{"name", "Number"},
                  {"count", "Count", Style::count},
                  {"expected", "Expected", Style::number},
                  {"adjusted_p_value", "p-value", Style::p_value},
                  {"interval_low", "From", Style::percent},
                  {"interval_high", "To", Style::percent},
                  {"clears_break_even", "Clears 1 in 36"}}};
  for (const auto& [p_value, bin] : std::span(by_p_value).first(deviant_numbers_shown)) {
    const Interval share = proportion_interval(counts[bin], total, joint_confidence);
    table.rows.push_back({bin_name(bin), static_cast<std::int64_t>(counts[bin]),
                          to_double(ratio(to_integer(total) * wheel.weights()[bin], wheel.total_weight())),
                          rounded(std::min(1.0, p_value * looks), 2), estimate_cell(share.low),
                          estimate_cell(share.high), share.low > break_even});
  }
  findings.tables.push_back(table);
  findings.notes.push_back(profitable.empty()
                               ? "No number is shown to beat 1 in 36, which a straight bet needs to profit."
                               : fmt::format("Shown to beat 1 in 36, which a straight bet needs to profit: {}.",
                                             fmt::join(profitable, ", ")));
  if (const std::optional<std::string> note = missing_zero_note(wheel, counts, total)) {
    findings.notes.push_back(*note);
  }
}

}  // namespace longrun::roulette
