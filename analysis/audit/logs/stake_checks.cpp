#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "analysis/audit/logs/logged_amounts.hpp"
#include "analysis/audit/logs/meter_odds.hpp"
#include "analysis/audit/logs/stake_columns.hpp"
#include "analysis/report/figures.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

// A faulty game is off by a few percent, and a wrong unit or column by a factor.
constexpr double min_wrong_factor = 3;
constexpr double min_wrong_deviations = 3;
// A volatile game's deviation hides much, but not this factor.
constexpr double min_sure_factor = 20;

struct SampledPlay : LoggedPlay {
  const SampleRow* row = nullptr;
};

using SampledPlays = std::vector<SampledPlay>;

// How far the return of some plays is from the game's, either way.
struct ReturnFit {
  [[nodiscard]] bool is_far_off() const {
    return factor >= min_wrong_factor && (deviations >= min_wrong_deviations || factor >= min_sure_factor);
  }

  double observed = 0;
  double factor = 1;
  double deviations = 0;
};

// Every round weighs alike, so that a few large stakes do not decide. Luck is given the benefit of the largest win.
ReturnFit fit_of_plays(const SampledPlays& plays, const LogRequest& request) {
  double rounds = 0;
  double returned = 0;
  double top_round = 0;
  double winning_rounds = 0;
  for (const SampledPlay& play : plays) {
    const double play_rounds = std::max(1.0, play.rounds);
    rounds += play_rounds;
    returned += play_rounds * play.win / play.stake;
    top_round = play_rounds == 1 ? std::max(top_round, play.win / play.stake) : top_round;
    winning_rounds += play.win > 0 ? std::max(1.0, play_rounds / 100) : 0;
  }
  // A log that returns about what was staked is in one unit, whatever the game should return.
  const auto [low, high] = std::minmax({rounds, rounds * request.expected_return});
  const bool is_high = returned > high;
  const double expected = std::clamp(returned, low, high);
  if (winning_rounds < (is_high ? 3 : 8)) {
    return {.observed = returned / std::max(rounds, 1.0)};
  }
  const double sure = is_high ? std::max(expected, returned - top_round) : returned;
  return {.observed = returned / rounds,
          .factor = is_high ? sure / expected : expected / sure,
          .deviations = std::abs(sure - expected) / (request.expected_std_dev * std::sqrt(rounds))};
}

std::optional<double> sampled_amount(const SampleRow& row, std::size_t column, const LogRequest& request) {
  const AmountReading reading = read_amount(row.at(column), request.decimal_mark);
  return reading.fault == AmountFault::none ? std::optional(in_money(reading.value)) : std::nullopt;
}

SampledPlays sampled_plays(const LogRows& rows, const LogRequest& request, const StakeColumns& columns) {
  const double win_unit = in_money(request.win_unit.value_or(logged_unit));
  SampledPlays plays;
  for (const SampleRow& row : rows.sample()) {
    const std::optional<double> stake = sampled_amount(row, columns.stake, request);
    const std::optional<double> win = sampled_amount(row, columns.win, request);
    if (stake && win && std::ranges::none_of(row.cells, is_total_label)) {
      const auto rounds = columns.rounds ? read_logged_count(row.at(*columns.rounds)).value_or(1) : 1;
      plays.push_back({{*stake, *win * win_unit, static_cast<double>(rounds)}, &row});
    }
  }
  return plays;
}

SampledPlays steps_between(const SampledPlays& readings, const StakeColumns& columns) {
  const double sign = columns.newest_first.value_or(false) ? -1 : 1;
  std::map<std::string, LoggedPlay> last;
  SampledPlays steps;
  for (const SampledPlay& now : readings) {
    LoggedPlay& before =
        last.try_emplace(columns.machine ? heading_words(now.row->at(*columns.machine)) : "", now).first->second;
    steps.push_back(
        {{sign * (now.stake - before.stake), sign * (now.win - before.win), sign * (now.rounds - before.rounds)},
         now.row});
    before = static_cast<const LoggedPlay&>(now);
  }
  return steps;
}

class StakeChecks {
 public:
  StakeChecks(const LogRows& rows, const LogTable& table, const LogRequest& request, const StakeColumns& columns,
              const SampledPlays& plays)
      : rows_(rows),
        table_(table),
        request_(request),
        columns_(columns),
        plays_(plays),
        fit_(fit_of_plays(plays, request)) {}

  void check() const {
    if (!request_.running_totals) {
      check_column_stands_alone(&LoggedPlay::win, columns_.win);
      check_column_stands_alone(&LoggedPlay::stake, columns_.stake);
    }
    if (!columns_.rounds) {
      check_rows_are_rounds();
    }
    if (!columns_.rounds && request_.win_column.empty() && !request_.running_totals.value_or(false)) {
      check_wins_are_amounts();
    }
    if (!columns_.rounds && request_.stake_column.empty()) {
      check_stakes_are_amounts();
    }
    if (!request_.win_unit) {
      check_units();
    }
  }

 private:
  [[nodiscard]] bool is_headed(std::size_t column, std::string_view phrases) const {
    return has_phrase(table_.words_of(column), phrases);
  }

  [[nodiscard]] std::string both_columns() const { return table_.describe({columns_.stake, columns_.win}); }

  // These are the plays with their stakes or their wins taken from another column.
  [[nodiscard]] SampledPlays plays_with(double LoggedPlay::* amount, std::size_t column) const {
    SampledPlays plays = plays_;
    for (SampledPlay& play : plays) {
      play.*amount = sampled_amount(*play.row, column, request_).value_or(0);
    }
    return plays;
  }

  static std::size_t variety_of(const SampledPlays& plays, double LoggedPlay::* amount) {
    std::set<double> amounts;
    std::ranges::transform(plays, std::inserter(amounts, amounts.end()), amount);
    return amounts.size();
  }

  // A log that is merely sorted by this column still has the game's return.
  void check_column_stands_alone(double LoggedPlay::* amount, std::size_t column) const {
    constexpr std::size_t min_rows = 20;
    constexpr std::size_t min_values = 5;
    const bool is_sorted =
        std::ranges::is_sorted(plays_, {}, amount) || std::ranges::is_sorted(plays_, std::greater(), amount);
    if (is_sorted && fit_.factor > 2 && plays_.size() >= min_rows && variety_of(plays_, amount) >= min_values) {
      rows_.fail_whole(
          fmt::format("{} moves one way only, as a running total does; give each row's own amount, or {} if it is that",
                      table_.describe({column}), option_words("separate_rows")));
    }
  }

  // A log of rounds stays at one place for many rows.
  [[nodiscard]] bool has_a_row_for_each_place() const {
    for (std::size_t column = 0; column < table_.width(); ++column) {
      if (is_headed(column, place_headings) && !is_headed(column, "round|game|spin|bet|ticket|transaction|time")) {
        std::set<std::string_view> places;
        for (const SampledPlay& play : plays_) {
          places.insert(play.row->at(column));
        }
        if (places.size() > 1 && places.size() == plays_.size()) {
          return true;
        }
      }
    }
    return false;
  }

  // Single rounds lose much of what is staked, repeat their stakes, and scatter widely. Totals lose only where there
  // was little play, so a few idle machines among them prove nothing.
  void check_rows_are_rounds() const {
    double staked = 0;
    double lost = 0;
    std::size_t winning = 0;
    std::set<double> stakes;
    std::set<double> usual_returns;
    for (const SampledPlay& play : plays_) {
      staked += play.stake;
      if (play.win == 0) {
        lost += play.stake;
        continue;
      }
      ++winning;
      stakes.insert(play.stake);
      if (std::abs((play.win / play.stake) - request_.expected_return) < request_.expected_std_dev / 20) {
        usual_returns.insert(play.win / play.stake);
      }
    }
    const bool stakes_differ = stakes.size() >= 4 && 5 * stakes.size() >= 4 * winning;
    const bool returns_agree =
        usual_returns.size() >= std::clamp<std::size_t>(winning, 2, 4) && 3 * usual_returns.size() >= 2 * winning;
    const bool is_headed_so = is_headed(columns_.stake, "coin in|coinin|turnover|handle");
    const auto ask_for_rounds = [&](std::string_view sign) {
      rows_.fail_whole(
          fmt::format("the rows of {} {}, so they look like totals, but no heading says which column counts their "
                      "rounds; name it with {}",
                      both_columns(), sign, option_words("rounds_column")));
    };
    if (10 * lost < staked && (stakes_differ || (request_.stake_column.empty() && (is_headed_so || returns_agree)))) {
      ask_for_rounds("are hardly ever losses");
    }
    if (request_.stake_column.empty() && has_a_row_for_each_place()) {
      ask_for_rounds("are each of another site");
    }
  }

  // If the wins are a flag or a code, the amounts are in a column that fits, and is 0 where the code is least.
  void check_wins_are_amounts() const {
    constexpr std::ptrdiff_t min_ones_in_flag = 12;
    const auto may_be_code = [](double win) { return win <= 20 && win == std::floor(win); };
    const std::size_t codes = variety_of(plays_, &LoggedPlay::win);
    if (codes < 2 || !(fit_.is_far_off() || std::ranges::all_of(plays_, may_be_code, &LoggedPlay::win))) {
      return;
    }
    const double least = std::ranges::min(plays_, {}, &LoggedPlay::win).win;
    const auto pays_alike = [&](double amount, double code) { return (amount > 0) == (code > least); };
    const auto adds_nothing = [](double amount, double code) { return amount == code || amount == 1; };
    for (std::size_t other = 0; other < table_.width(); ++other) {
      const SampledPlays rival = plays_with(&LoggedPlay::win, other);
      if (other != columns_.win && may_head_amounts(table_.words_of(other)) &&
          !fit_of_plays(rival, request_).is_far_off() &&
          std::ranges::equal(rival, plays_, pays_alike, &LoggedPlay::win, &LoggedPlay::win) &&
          !std::ranges::equal(rival, plays_, adds_nothing, &LoggedPlay::win, &LoggedPlay::win)) {
        rows_.fail_whole(
            fmt::format("{} may be a flag or a code, as {} has other amounts in the same rows; name the "
                        "wins with {}",
                        table_.describe({columns_.win}), table_.describe({other}), option_words("win_column")));
      }
    }
    if (codes == 2 && least == 0 && std::ranges::count(plays_, 1.0, &LoggedPlay::win) >= min_ones_in_flag) {
      rows_.fail_whole(fmt::format("{} is only ever 0 or 1, as a flag is; name the amounts won with {}",
                                   table_.describe({columns_.win}), option_words("win_column")));
    }
  }

  // If the stakes are a flag or a level, they fit badly, and a column that has a few values and no 0 fits far better.
  void check_stakes_are_amounts() const {
    if (!fit_.is_far_off() && fit_.deviations < min_wrong_deviations) {
      return;
    }
    for (std::size_t other = 0; other < table_.width(); ++other) {
      const SampledPlays rival = plays_with(&LoggedPlay::stake, other);
      if (other != columns_.win && may_head_amounts(table_.words_of(other)) &&
          std::ranges::count(rival, 0.0, &LoggedPlay::stake) == 0 &&
          4 * variety_of(rival, &LoggedPlay::stake) <= plays_.size() &&
          min_wrong_factor * std::log(fit_of_plays(rival, request_).factor) < std::log(fit_.factor)) {
        rows_.fail_whole(
            fmt::format("{} may be a flag or a level, as {} fits the game far better; name the stakes with {}",
                        table_.describe({columns_.stake}), table_.describe({other}), option_words("stake_column")));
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

  void check_units() const {
    const std::string_view stake_unit = unit_of(columns_.stake);
    const std::string_view win_unit = unit_of(columns_.win);
    if (fit_.is_far_off() || (!stake_unit.empty() && !win_unit.empty() && stake_unit != win_unit)) {
      rows_.fail_whole(fmt::format(
          "{} seem to be in different units (the first wins come to {} times their stakes); say what a win of 1 is "
          "worth in the stakes' unit, as in {}, or give {} if they are alike",
          both_columns(), show_rough(fit_.observed), option_words("win_unit", fit_.observed > 1 ? "0.01" : "100"),
          option_words("win_unit", "1")));
    }
  }

  const LogRows& rows_;
  const LogTable& table_;
  const LogRequest& request_;
  const StakeColumns& columns_;
  const SampledPlays& plays_;
  ReturnFit fit_;
};

}  // namespace

StakeColumns checked_stake_columns(const LogRows& rows, const LogTable& table, const LogRequest& request,
                                   StakeColumns columns) {
  SampledPlays plays = sampled_plays(rows, request, columns);
  MeterOdds meters(rows, table, request, columns);
  for (const SampledPlay& play : plays) {
    meters.add(play.row->cells, play);
  }
  if (!request.running_totals) {
    meters.refuse_readings(rows);
  } else if (*request.running_totals) {
    meters.find_machines(columns);
    plays = steps_between(plays, columns);
  }
  std::erase_if(plays, [](const SampledPlay& play) { return play.stake <= 0 || play.win < 0; });
  StakeChecks(rows, table, request, columns, plays).check();
  return columns;
}

}  // namespace longrun
