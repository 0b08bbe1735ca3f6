#include "analysis/audit/logs/stake_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "analysis/audit/logs/amounts.hpp"
#include "analysis/report/figures.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

struct SampledPlay {
  const SampleRow* row = nullptr;
  double stake = 0;
  double win = 0;
  double rounds = 1;
};

bool may_be_code(double amount) {
  constexpr double max_code = 20;
  return amount <= max_code && amount == std::floor(amount);
}

class StakeChecks {
 public:
  StakeChecks(const LogRows& rows, const LogTable& table, const LogRequest& request, const StakeColumns& columns)
      : rows_(rows), table_(table), request_(request), columns_(columns) {
    std::map<std::string, SampledPlay> last;
    for (const SampleRow& row : rows.sample()) {
      const std::optional<double> stake = amount_at(row, columns.stake);
      const std::optional<double> win = amount_at(row, columns.win);
      if (!stake || !win || std::ranges::any_of(row.cells, is_total_label)) {
        continue;
      }
      const auto rounds = columns.rounds ? read_logged_count(cell_at(row, *columns.rounds)).value_or(1) : 1;
      const SampledPlay play{.row = &row, .stake = *stake, .win = *win, .rounds = static_cast<double>(rounds)};
      plays_.push_back(play);
      const auto [before, is_first] =
          last.try_emplace(columns.machine ? heading_words(cell_at(row, *columns.machine)) : "", play);
      if (!is_first) {
        steps_.push_back({.row = &row,
                          .stake = play.stake - before->second.stake,
                          .win = play.win - before->second.win,
                          .rounds = play.rounds - before->second.rounds});
        before->second = play;
      }
    }
  }

  // It returns whether the newest reading comes first.
  bool check() {
    const bool falls =
        2 * std::ranges::count_if(steps_, [](const SampledPlay& step) { return step.stake < 0; }) > std::ssize(steps_);
    for (SampledPlay& step : steps_) {
      step =
          falls ? SampledPlay{.row = step.row, .stake = -step.stake, .win = -step.win, .rounds = -step.rounds} : step;
    }
    if (!request_.running_totals) {
      check_rows_stand_alone(falls);
    } else if (*request_.running_totals) {
      plays_ = steps_;
    }
    std::erase_if(plays_, [](const SampledPlay& play) { return play.stake <= 0; });
    if (!columns_.rounds) {
      check_rows_are_rounds();
    }
    if (!columns_.rounds && request_.win_column.empty()) {
      check_wins_are_amounts();
    }
    if (!columns_.rounds && request_.stake_column.empty()) {
      check_stakes_are_amounts();
    }
    if (!request_.win_unit) {
      check_units();
    }
    return falls;
  }

 private:
  static std::string_view cell_at(const SampleRow& row, std::size_t column) {
    return column < row.cells.size() ? row.cells[column] : std::string_view();
  }

  [[nodiscard]] std::optional<double> amount_at(const SampleRow& row, std::size_t column) const {
    const AmountReading reading = read_amount(cell_at(row, column), request_.decimal_mark);
    return reading.fault == AmountFault::none
               ? std::optional(static_cast<double>(reading.value) / static_cast<double>(logged_unit))
               : std::nullopt;
  }

  [[nodiscard]] bool is_headed(std::size_t column, std::string_view phrases) const {
    return has_phrase(table_.words_of(column), phrases);
  }

  [[nodiscard]] std::string both_columns() const { return table_.describe({columns_.stake, columns_.win}); }

  // A meter may have been reset, so one step in ten may go the other way.
  void check_rows_stand_alone(bool falls) const {
    const bool is_headed_so = is_headed(columns_.stake, "meter|meters|reading|cumulative|running|lifetime|to date|ytd");
    const auto steps = std::ssize(steps_);
    const auto setbacks = std::ranges::count_if(
        steps_, [](const SampledPlay& step) { return std::min({step.stake, step.win, step.rounds}) < 0; });
    const auto stake_rises = std::ranges::count_if(steps_, [](const SampledPlay& step) { return step.stake > 0; });
    const auto win_rises = std::ranges::count_if(steps_, [](const SampledPlay& step) { return step.win > 0; });
    // Few periods may rise by chance, and a report may be sorted with the largest first.
    const int min_steps = falls ? 4 : 2;
    const bool moves_as_meters = is_headed_so ? 4 * setbacks <= steps && stake_rises > 0
                                              : 10 * setbacks <= steps && steps >= min_steps &&
                                                    2 * stake_rises > steps && win_rises >= (steps < 9 ? 2 : 1);
    // Naming a column that its heading would have given anyway also says that the rows stand alone.
    const bool is_settled = !request_.stake_column.empty() && request_.win_column.empty() && !is_headed_so &&
                            is_stake_heading(table_.words_of(columns_.stake));
    const auto keeps_rising = [&](double SampledPlay::* amount, std::ptrdiff_t rises) {
      return steps >= 19 && rises >= 4 &&
             std::ranges::all_of(steps_, [&](const SampledPlay& step) { return step.*amount >= 0; });
    };
    const bool wins_run = keeps_rising(&SampledPlay::win, win_rises);
    if (!moves_as_meters && !is_settled &&
        (wins_run || (stake_rises == steps && !columns_.rounds && keeps_rising(&SampledPlay::stake, stake_rises)))) {
      rows_.fail_whole(
          fmt::format("{} moves one way only, as a running total does; give each row's own amount, or {} if it is that",
                      table_.describe({wins_run ? columns_.win : columns_.stake}), option_words("separate_rows")));
    }
    if (moves_as_meters && !is_settled) {
      rows_.fail_whole(fmt::format(
          "{} keep {}, as meters do; give {} if they are readings, or {} if each row stands alone", both_columns(),
          falls ? "falling" : "rising", option_words("running_totals"), option_words("separate_rows")));
    }
  }

  // Single rounds often lose, and have few different stakes.
  void check_rows_are_rounds() const {
    std::set<double> stakes;
    for (const SampledPlay& play : plays_) {
      if (play.win == 0) {
        return;
      }
      stakes.insert(play.stake);
    }
    const bool is_headed_so =
        request_.stake_column.empty() && is_headed(columns_.stake, "coin in|coinin|turnover|handle");
    if ((is_headed_so && !plays_.empty()) || (stakes.size() >= 4 && stakes.size() == plays_.size())) {
      rows_.fail_whole(
          fmt::format("no row of {} is a loss, so they look like totals, but no heading says which "
                      "column counts their rounds; name it with {}",
                      both_columns(), option_words("rounds_column")));
    }
  }

  // If the wins are a flag or a code, the amounts are in a column that is 0 in the same rows.
  void check_wins_are_amounts() const {
    constexpr std::ptrdiff_t min_ones_in_flag = 12;
    const auto wins = std::ranges::count_if(plays_, [](const SampledPlay& play) { return play.win > 0; });
    if (request_.running_totals.value_or(false) || wins == 0 || wins == std::ssize(plays_) ||
        !std::ranges::all_of(plays_, may_be_code, &SampledPlay::win)) {
      return;
    }
    for (std::size_t other = 0; other < table_.width(); ++other) {
      const auto amount = [&](const SampledPlay& play) { return amount_at(*play.row, other).value_or(0); };
      const auto pays_alike = [&](const SampledPlay& play) { return (amount(play) > 0) == (play.win > 0); };
      const auto differs = [&](const SampledPlay& play) { return amount(play) != play.win && amount(play) != 1; };
      if (may_head_amounts(table_.words_of(other)) && std::ranges::all_of(plays_, pays_alike) &&
          std::ranges::any_of(plays_, differs)) {
        rows_.fail_whole(
            fmt::format("{} may be a flag or a code, as {} has other amounts in the same rows; name the "
                        "wins with {}",
                        table_.describe({columns_.win}), table_.describe({other}), option_words("win_column")));
      }
    }
    if (wins >= min_ones_in_flag && std::ranges::count(plays_, 1.0, &SampledPlay::win) == wins) {
      rows_.fail_whole(fmt::format("{} is only ever 0 or 1, as a flag is; name the amounts won with {}",
                                   table_.describe({columns_.win}), option_words("win_column")));
    }
  }

  // If the stakes are a flag or a level, the amounts are in a column that takes a few values and is never 0.
  void check_stakes_are_amounts() const {
    if (!std::ranges::all_of(plays_, may_be_code, &SampledPlay::stake)) {
      return;
    }
    for (std::size_t other = 0; other < table_.width(); ++other) {
      std::set<double> amounts;
      bool differs = false;
      for (const SampledPlay& play : plays_) {
        const double amount = amount_at(*play.row, other).value_or(0);
        amounts.insert(amount);
        differs = differs || amount != play.stake;
      }
      if (other != columns_.win && is_headed(other, "amount|cost|price|cash|money|value") && differs &&
          !amounts.contains(0) && 4 * amounts.size() <= plays_.size()) {
        rows_.fail_whole(fmt::format("{} may be a flag or a level, and {} the amounts; name the stakes with {}",
                                     table_.describe({columns_.stake}), table_.describe({other}),
                                     option_words("stake_column")));
      }
    }
  }

  [[nodiscard]] std::string_view unit_of(std::size_t column) const {
    if (is_headed(column, "cent|cents|pence|pennies")) {
      return "cents";
    }
    if (is_headed(column, "credit|credits|coins")) {
      return "credits";
    }
    const bool is_money = is_headed(column, "dollars|euros|pounds|usd|eur|gbp|€|£") ||
                          table_.name_of(column).find('$') != std::string::npos;
    return is_money ? "money" : "";
  }

  // A faulty game is off by a few percent, and a wrong unit by a factor. Luck is given the benefit of the largest win.
  void check_units() const {
    constexpr double min_factor = 10;
    // Every round weighs alike, so that a few large stakes do not decide.
    double rounds = 0;
    double returned = 0;
    double top_round = 0;
    double winning_rounds = 0;
    for (const SampledPlay& play : plays_) {
      const double play_rounds = std::max(1.0, play.rounds);
      rounds += play_rounds;
      returned += play_rounds * play.win / play.stake;
      top_round = play_rounds == 1 ? std::max(top_round, play.win / play.stake) : top_round;
      winning_rounds += play.win > 0 ? std::max(1.0, play_rounds / 100) : 0;
    }
    const double expected = request_.expected_return;
    const bool is_high = winning_rounds >= 3 && returned - top_round > min_factor * rounds * std::max(expected, 1.0);
    const bool is_low = winning_rounds >= 8 && 2 * min_factor * returned < rounds * std::min(expected, 1.0);
    const std::string_view stake_unit = unit_of(columns_.stake);
    const std::string_view win_unit = unit_of(columns_.win);
    if (is_high || is_low || (!stake_unit.empty() && !win_unit.empty() && stake_unit != win_unit)) {
      rows_.fail_whole(fmt::format(
          "{} seem to be in different units (the first wins come to {} times their stakes); say what a win of 1 is "
          "worth in the stakes' unit, as in {}, or give {} if they are alike",
          both_columns(), show_rough(returned / std::max(rounds, 1.0)),
          option_words("win_unit", returned > rounds ? "0.01" : "100"), option_words("win_unit", "1")));
    }
  }

  const LogRows& rows_;
  const LogTable& table_;
  const LogRequest& request_;
  const StakeColumns& columns_;
  std::vector<SampledPlay> plays_;
  // These are the differences between each machine's rows.
  std::vector<SampledPlay> steps_;
};

}  // namespace

void check_stake_columns(const LogRows& rows, const LogTable& table, const LogRequest& request, StakeColumns& columns) {
  columns.newest_first = StakeChecks(rows, table, request, columns).check();
}

}  // namespace longrun
