#include "analysis/audit/logs/meter_odds.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

// Odds of about 50 to 1 count as far likelier.
constexpr double decisive_log_odds = 3.9;
// A column whose odds have sunk this far is no longer followed, so a long log of rounds pays nothing for the test.
constexpr double hopeless_log_odds = -100;
// A meter is taken to be reset once in about 30 readings, whereas separate rows fall every second time.
constexpr double log_odds_of_reset = -2.7;
// Sorting makes steps small, which flatters them if wins mostly vary less than the game's deviation says.
constexpr double log_odds_of_sorted_step = -0.7;
// So many cells of a log of totals are kept, to be weighed in other orders.
constexpr std::size_t max_held_cells = 500'000;

constexpr std::string_view meter_headings = "meter|meters|reading|cumulative|running|lifetime|to date|ytd";
constexpr std::string_view machine_headings = "machine|egm|asset|terminal|cabinet|device|automat|slot|serial";
constexpr std::string_view period_headings = "date|time|day|week|month|year|period|shift";

bool goes_back(const LoggedPlay& earlier, const LoggedPlay& later) {
  return later.stake < earlier.stake || later.win < earlier.win || later.rounds < earlier.rounds ||
         (later.stake == earlier.stake && later.win > earlier.win);
}

bool dips(const LoggedPlay& earlier, const LoggedPlay& later) {
  return goes_back(earlier, later) && 4 * later.stake > earlier.stake;
}

// It appends the numbers of a date or a time, as they are written. The name of a month or a day counts as its number.
void add_numbers_of_date(std::string_view cell, std::vector<double>& numbers) {
  constexpr std::string_view names = "jan feb mar apr may jun jul aug sep oct nov dec mon tue wed thu fri sat sun ";
  const std::string words = heading_words(cell);
  const bool is_one_word = words.find(' ') == std::string::npos;
  for (std::size_t at = 0; at < words.size(); at = std::min(words.find(' ', at), words.size()) + 1) {
    const std::size_t name = names.find(words.substr(at, 3) + ' ') / 4;
    if (is_ascii_digit(words[at])) {
      double& number = numbers.emplace_back();
      for (std::size_t digit = at; digit < words.size() && is_ascii_digit(words[digit]); ++digit) {
        number = (10 * number) + (words[digit] - '0');
      }
    } else if (words.size() - at >= 3 && name < (is_one_word ? names.size() / 4 : 12)) {
      numbers.push_back(static_cast<double>(name));
    }
  }
}

}  // namespace

MeterOdds::MeterOdds(const LogRows& rows, const LogTable& table, const LogRequest& request, const StakeColumns& columns)
    : table_(table),
      request_(request),
      columns_(columns),
      keys_(1),
      holds_rows_(columns.rounds && !request.running_totals) {
  for (std::size_t column = 0; column < table.width(); ++column) {
    const std::string words = table.words_of(column);
    const std::vector<std::string_view> cells = column_cells(rows.sample(), column);
    if (cells.empty() || column == columns.stake || column == columns.win || column == columns.rounds) {
      continue;
    }
    // A serial number may look like a date.
    const bool is_headed = has_phrase(words, machine_headings) && !has_phrase(words, "type|model|kind");
    if (!has_phrase(words, period_headings) && (is_headed || kind_of_cell(cells.front()) != CellKind::date_or_time)) {
      keys_.push_back({.column = column,
                       .is_headed_as_machines = is_headed,
                       .is_headed_as_places = has_phrase(words, place_headings),
                       .counts_rows = counts_rows(cells)});
    } else {
      date_columns_.push_back(column);
    }
  }
  fresh_keys_ = keys_;
}

// The density is Cauchy's, whose heavy tails keep a jackpot from deciding the matter. A faulty machine keeps to a
// return of its own, so the nearer of that and the game's is taken.
double MeterOdds::log_likelihood(const LoggedPlay& play, double own_return) const {
  const double spread = request_.expected_std_dev * play.stake / std::sqrt(std::max(1.0, play.rounds));
  const double deviations = std::min(std::abs(play.win - (request_.expected_return * play.stake)),
                                     std::abs(play.win - (own_return * play.stake))) /
                            spread;
  return -std::log(spread) - std::log1p(deviations * deviations);
}

double MeterOdds::log_odds_of_step(const LoggedPlay& earlier, const LoggedPlay& later, bool is_first_step,
                                   double& run) const {
  const LoggedPlay step{later.stake - earlier.stake, later.win - earlier.win, later.rounds - earlier.rounds};
  const double own_return = (is_first_step && order_ != Order::by_stake) || earlier.stake == 0
                                ? request_.expected_return
                                : earlier.win / earlier.stake;
  if (goes_back(earlier, later)) {
    run = 1;
    return log_odds_of_reset;
  }
  // Stakes also rise in a run of losses, if the player doubles them.
  if (step.win == 0) {
    return 0;
  }
  // The last of n separate rows is the largest of them 1 time in n.
  run += 1;
  return (order_ == Order::by_stake ? log_odds_of_sorted_step : std::log(run)) + log_likelihood(step, own_return) -
         log_likelihood(later, own_return);
}

void MeterOdds::add(Cells cells, const LoggedPlay& play) {
  if (holds_rows_) {
    held_.push_back({.cells = {cells.begin(), cells.end()}, .play = play});
    holds_rows_ = held_.size() * table_.width() < max_held_cells;
  }
  weigh(cells, play);
}

void MeterOdds::weigh(Cells cells, const LoggedPlay& play) {
  ++rows_;
  for (MachineKey& key : keys_) {
    if (key.is_given_up) {
      continue;
    }
    const auto [last, is_first] =
        key.last.try_emplace(key.column ? heading_words(cell_at(cells, *key.column)) : "", LastRow{play});
    if (!is_first) {
      ++key.steps;
      auto& [before, runs] = last->second;
      key.log_odds_by_order[0] += log_odds_of_step(before, play, key.steps == 1, runs[0]);
      key.log_odds_by_order[1] += log_odds_of_step(play, before, key.steps == 1, runs[1]);
      key.resets_by_order[0] += goes_back(before, play) ? 1U : 0U;
      key.resets_by_order[1] += goes_back(play, before) ? 1U : 0U;
      key.dips_by_order[0] += dips(before, play) ? 1U : 0U;
      key.dips_by_order[1] += dips(play, before) ? 1U : 0U;
      before = play;
    }
    const std::size_t max_names = max_metered_machines / (key.is_headed_as_machines ? 1 : keys_.size());
    key.is_given_up = key.log_odds() < hopeless_log_odds || key.last.size() > max_names;
  }
  is_over_ = std::ranges::all_of(keys_, &MachineKey::is_given_up);
}

bool MeterOdds::machines_all_differ() const {
  return std::ranges::any_of(keys_, [&](const MachineKey& key) {
    return (key.is_headed_as_machines || key.is_headed_as_places) && key.steps == 0 &&
           (!key.counts_rows || keys_.front().log_odds() < decisive_log_odds);
  });
}

// The odds cannot clear a few totals that only rise, since the steps of a faulty machine fit the game badly too.
bool MeterOdds::may_be_metered(const MachineKey& key, bool is_headed_so) const {
  if (3 * key.steps < rows_) {
    return key.log_odds() > decisive_log_odds;
  }
  // Sorting has made the stakes rise, so only the odds count.
  if (order_ == Order::by_stake) {
    return key.log_odds() > (is_headed_so ? 0 : 1);
  }
  const auto [fewest_resets, most_resets] = std::ranges::minmax(key.resets_by_order);
  const bool never_goes_back = fewest_resets == 0 && most_resets > 0;
  const auto starts_again_once = [&](std::size_t order) {
    return key.resets_by_order.at(order) == 1 && key.dips_by_order.at(order) == 0;
  };
  const bool may_be_reset_once =
      (fewest_resets == 1 && !key.column && key.log_odds() > 0) || starts_again_once(0) || starts_again_once(1);
  if (columns_.rounds && (never_goes_back || may_be_reset_once)) {
    return true;
  }
  // A heading is overruled only by decisive odds.
  return key.log_odds() > (is_headed_so ? -decisive_log_odds : decisive_log_odds);
}

// A date may start with its year, its day or its month. Readings with no dates at all are in order of their stakes.
void MeterOdds::refuse_unsorted_readings(const LogRows& rows) const {
  std::vector<SortKey> dates(held_.size());
  std::vector<SortKey> stakes;
  for (const HeldRow& row : held_) {
    SortKey& date = dates[stakes.size()];
    for (const std::size_t column : date_columns_) {
      add_numbers_of_date(column < row.cells.size() ? row.cells[column] : "", date);
    }
    date.resize(std::max<std::size_t>(date.size(), 3));
    stakes.push_back({row.play.stake, row.play.rounds, row.play.win});
  }
  for (const auto& [year, month, day] : {std::array{0U, 1U, 2U}, {2U, 1U, 0U}, {2U, 0U, 1U}}) {
    std::vector<SortKey> turned = dates;
    for (SortKey& date : turned) {
      std::ranges::copy(std::array{date[year], date[month], date[day]}, date.begin());
    }
    refuse_if_sorted_by(rows, turned, Order::by_date);
  }
  refuse_if_sorted_by(rows, stakes, Order::by_stake);
}

void MeterOdds::refuse_if_sorted_by(const LogRows& rows, const std::vector<SortKey>& sort_keys, Order order) const {
  if (std::ranges::is_sorted(sort_keys) || std::ranges::is_sorted(sort_keys, std::greater())) {
    return;
  }
  std::vector<std::size_t> places(held_.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, {}, [&](std::size_t place) -> const SortKey& { return sort_keys[place]; });
  MeterOdds sorted(rows, table_, request_, columns_);
  sorted.keys_ = fresh_keys_;
  sorted.order_ = order;
  for (const std::size_t place : places) {
    sorted.weigh(std::vector<std::string_view>(held_[place].cells.begin(), held_[place].cells.end()),
                 held_[place].play);
  }
  sorted.refuse_readings(rows);
}

void MeterOdds::refuse_readings(const LogRows& rows) const {
  const bool is_headed_so = has_phrase(table_.words_of(columns_.stake), meter_headings) ||
                            has_phrase(table_.words_of(columns_.win), meter_headings);
  const bool are_of_different_machines = machines_all_differ();
  const MachineKey* best = nullptr;
  for (const MachineKey& key : keys_) {
    if (key.steps > 0 && may_be_metered(key, is_headed_so) && (best == nullptr || key.log_odds() > best->log_odds()) &&
        (key.is_headed_as_machines || !are_of_different_machines)) {
      best = &key;
    }
  }
  if (best != nullptr) {
    rows.fail_whole(
        fmt::format("{} {}{}{} {} if they are readings, or {} if each row stands alone",
                    table_.describe({columns_.stake, columns_.win}),
                    is_headed_so && best->log_odds() < decisive_log_odds ? "are headed as meters" : "move as meters do",
                    best->column ? ", for each value of " + table_.describe({*best->column}) : "",
                    order_ == Order::as_logged ? "; give" : ", in another order; sort the rows by date and give",
                    option_words("running_totals"), option_words("separate_rows")));
  }
}

void MeterOdds::find_machines(StakeColumns& columns) const {
  // A large floor may not show any machine twice in the sample.
  const MachineKey& best = *std::ranges::max_element(keys_, {}, [&](const MachineKey& key) {
    const bool has_ids = key.column && key.steps > 0 && is_phrase(table_.words_of(*key.column), "id|no|nr|#|unit|name");
    return std::pair(key.is_headed_as_machines || has_ids || (key.column && key.column == columns.group),
                     key.steps > 0 ? key.log_odds() : -decisive_log_odds);
  });
  columns.machine = best.column;
  if (best.log_odds_by_order[0] != best.log_odds_by_order[1]) {
    columns.newest_first = best.is_newest_first();
  }
}

}  // namespace longrun
