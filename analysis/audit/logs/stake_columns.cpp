#include "analysis/audit/logs/stake_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "analysis/audit/logs/logged_amounts.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr std::string_view stake_headings =
    "stake|stakes|staked|bet|bets|wager|wagers|wagered|coin in|coinin|credits in|amount in|total in|turnover|handle|"
    "einsatz|mise|apuesta";
// These name the stakes only if no other heading does, and only if they do not count games.
constexpr std::string_view lesser_stake_headings = "played|spent|spend";
constexpr std::string_view counted_plays = "game|games|round|rounds|spin|spins|hands|plays|times|days|hours|minutes";
constexpr std::string_view win_headings =
    "win|wins|won|winnings|payout|payouts|pay|paid|prize|prizes|coin out|coinout|credits out|amount out|total out|"
    "return|returned|gewinn|gain|premio";
constexpr std::string_view rounds_headings = "rounds|games|spins|plays|round count|game count|spin count|pulls|spiele";
constexpr std::string_view not_an_amount =
    "id|#|no|nr|number|index|%|percent|rate|ratio|net|house|casino|profit|loss|max|min|average|avg|mean|per|line|lines|"
    "level|count|time|date|type|multiplier|balance|pulls|games won|theoretical|expected";
constexpr std::string_view running_headings = "cumulative|running";
constexpr std::string_view not_a_count_of_rounds = "id|index|free|bonus|won|winning|per|left|remaining|since|%";

bool has_heading(const LogRows& rows, std::string_view phrases) {
  constexpr std::size_t max_rows = 60;
  const auto is_heading = [&](std::string_view cell) { return has_phrase(heading_words(cell), phrases); };
  // A phrase that comes up in many rows is a value.
  const auto rows_with_it =
      std::ranges::count_if(rows.sample() | std::views::take(max_rows),
                            [&](const SampleRow& row) { return std::ranges::any_of(row.cells, is_heading); });
  return (rows_with_it > 0 && rows_with_it < 5) || is_heading(rows.leading_comment());
}

// Of two columns without headings, only the wins can have zeros.
bool are_bare_stakes_and_wins(const LogRows& rows, char decimal_mark) {
  const auto amounts_in = [&](std::size_t column) {
    std::vector<LoggedAmount> amounts;
    for (const std::string_view cell : column_cells(rows.sample(), column)) {
      if (const AmountReading reading = read_amount(cell, decimal_mark); reading.fault == AmountFault::none) {
        amounts.push_back(reading.value);
      }
    }
    return amounts;
  };
  return !amounts_in(0).empty() && std::ranges::count(amounts_in(0), 0) == 0 &&
         std::ranges::count(amounts_in(1), 0) > 0 && !counts_rows(column_cells(rows.sample(), 0));
}

class StakeColumnFinder {
 public:
  StakeColumnFinder(const LogRows& rows, const LogTable& table, const LogRequest& request)
      : rows_(rows), table_(table), request_(request) {}

  StakeColumns find() {
    StakeColumns columns{.group = group_column(table_, request_)};
    if (columns.group) {
      taken_.push_back(*columns.group);
    }
    std::optional<std::size_t> stake = named(request_.stake_column, "stake_column");
    std::optional<std::size_t> win = named(request_.win_column, "win_column");
    columns.rounds = named(request_.rounds_column, "rounds_column");
    if (!stake && !win && is_bare_pair()) {
      stake = 0;
      win = 1;
    }
    columns.stake = stake ? *stake : headed(stake_candidates(), "stakes", "stake_column");
    columns.win = win ? *win : headed(candidates(win_headings, not_an_amount), "wins", "win_column");
    if (!win && has_phrase(table_.words_of(columns.stake), "coin in|coinin") && table_.words_of(columns.win) == "win") {
      rows_.fail_whole(
          fmt::format("beside coin in, {} may be what the house won; if it is what players won, name it with {}",
                      table_.describe({columns.win}), option_words("win_column")));
    }
    if (!columns.rounds) {
      columns.rounds = rounds_column();
    }
    return columns;
  }

 private:
  std::optional<std::size_t> named(const std::string& name, std::string_view option) {
    if (name.empty()) {
      return std::nullopt;
    }
    const std::size_t column = table_.find(name, option);
    if (std::ranges::count(taken_, column) > 0) {
      rows_.fail_whole(
          fmt::format("{} is named twice; give {} another", table_.describe({column}), option_words(option)));
    }
    return taken_.emplace_back(column);
  }

  [[nodiscard]] bool is_bare_pair() const {
    return !table_.has_headings() && table_.width() == 2 && taken_.empty() &&
           are_bare_stakes_and_wins(rows_, request_.decimal_mark);
  }

  [[nodiscard]] std::vector<std::size_t> stake_candidates() const {
    const std::vector<std::size_t> found = candidates(stake_headings, not_an_amount);
    return found.empty() ? candidates(lesser_stake_headings, fmt::format("{}|{}", not_an_amount, counted_plays))
                         : found;
  }

  [[nodiscard]] std::vector<std::size_t> candidates(std::string_view phrases, std::string_view unless) const {
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < table_.width(); ++column) {
      const std::string words = table_.words_of(column);
      if (has_phrase(words, phrases) && !has_phrase(words, unless) && std::ranges::count(taken_, column) == 0) {
        found.push_back(column);
      }
    }
    if (found.size() > 1) {
      std::erase_if(found, [&](std::size_t column) {
        return std::ranges::none_of(column_cells(rows_.sample(), column), is_written_as_amount);
      });
    }
    return found;
  }

  std::size_t headed(std::vector<std::size_t> found, std::string_view what, std::string_view option) {
    const auto is_running = [&](std::size_t column) { return has_phrase(table_.words_of(column), running_headings); };
    if (!std::ranges::all_of(found, is_running)) {
      std::erase_if(found, is_running);
    }
    if (found.empty()) {
      rows_.fail_whole(fmt::format("no heading says which of {} holds the {}; name it with {}", table_.describe_all(),
                                   what, option_words(option)));
    }
    if (found.size() > 1) {
      rows_.fail_whole(fmt::format("{} could each hold the {}; name the right one with {}", table_.describe(found),
                                   what, option_words(option)));
    }
    return taken_.emplace_back(found.front());
  }

  [[nodiscard]] std::optional<std::size_t> rounds_column() const {
    std::vector<std::size_t> found = candidates(rounds_headings, not_a_count_of_rounds);
    if (found.empty()) {
      found = candidates("count|n", not_a_count_of_rounds);
      std::erase_if(found, [&](std::size_t column) { return !is_phrase(table_.words_of(column), "count|n"); });
    }
    std::erase_if(found, [&](std::size_t column) { return counts_rows(column_cells(rows_.sample(), column)); });
    if (found.size() > 1) {
      rows_.fail_whole(fmt::format("{} could each count the rounds in a row; name the right one with {}",
                                   table_.describe(found), option_words("rounds_column")));
    }
    return found.empty() ? std::nullopt : std::optional(found.front());
  }

  const LogRows& rows_;
  const LogTable& table_;
  const LogRequest& request_;
  std::vector<std::size_t> taken_;
};

}  // namespace

bool may_head_amounts(std::string_view words) { return !has_phrase(words, not_an_amount); }

bool heads_stakes(const LogRows& rows) {
  return has_heading(rows, stake_headings) || has_heading(rows, lesser_stake_headings);
}

bool shows_stakes_and_wins(const LogRows& rows) {
  return (heads_stakes(rows) && has_heading(rows, win_headings)) ||
         (are_bare_stakes_and_wins(rows, 0) && rows.sample().front().cells.size() == 2 &&
          std::ranges::all_of(rows.sample().front().cells, is_written_as_amount));
}

TableHints stake_hints(const LogRequest& request) {
  return {kind_of_cell,
          fmt::format("{}|{}|{}|{}|{}|{}", stake_headings, lesser_stake_headings, win_headings, rounds_headings,
                      heading_words(request.stake_column), heading_words(request.win_column))};
}

StakeColumns find_stake_columns(const LogRows& rows, const LogTable& table, const LogRequest& request) {
  if (rows.sample().empty()) {
    rows.fail_whole("there are no rows of stake and win here; check that it is the right file");
  }
  if (!request.columns.empty()) {
    rows.fail_whole(fmt::format("this game's log has stakes and wins; name them with {} and {}, not {}",
                                option_words("stake_column"), option_words("win_column"), option_words("column")));
  }
  table.check_width();
  if (!request.read_as.empty() || request.each_column) {
    rows.fail_whole(fmt::format("{} and {} are for logs of spins and throws; leave them out", option_words("read"),
                                option_words("each_column")));
  }
  const std::optional<std::size_t> stake = listed_rounds_column(table, "stake");
  const std::optional<std::size_t> win = listed_rounds_column(table, "win");
  if (stake && win && (request.stake_column + request.win_column + request.rounds_column).empty()) {
    return {.stake = *stake, .win = *win, .group = group_column(table, request), .lists_rounds = true};
  }
  return checked_stake_columns(rows, table, request, StakeColumnFinder(rows, table, request).find());
}

}  // namespace longrun
