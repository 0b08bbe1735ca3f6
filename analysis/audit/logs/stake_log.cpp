#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/audit/logs/log_readers.hpp"
#include "analysis/audit/logs/logged_amounts.hpp"
#include "analysis/audit/logs/meter_odds.hpp"
#include "analysis/audit/logs/stake_columns.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr std::uint64_t max_logged_rounds = 1'000'000'000'000'000;
// Which rows are invalid may depend on their wins, so the advice is never to skip them.
constexpr std::string_view stake_fix = "fix the line, or check the column";
constexpr std::string_view paid_apart_headings = "jackpot|jackpots|handpay|handpays|hand pay|hand pays|progressive";
constexpr std::string_view statistic_labels = "average|avg|mean|median|minimum|maximum";

struct StakeSums {
  LoggedAmount stake = 0;
  LoggedAmount win = 0;
  std::uint64_t rounds = 0;
  std::uint64_t rows = 0;
};

void add_to(StakeSums& sums, const StakeRow& row) {
  sums.stake += row.stake;
  sums.win += row.win;
  sums.rounds += row.rounds;
  ++sums.rows;
}

bool is_sum_of(const StakeRow& row, const StakeSums& sums) {
  return sums.rows > 0 && row.stake == sums.stake && row.win == sums.win;
}

// A total of amounts that were rounded for show.
bool is_nearly_sum_of(const StakeRow& row, const StakeSums& sums) {
  const auto is_near = [](LoggedAmount total, LoggedAmount sum) {
    // The first test spares nearly every row a 128-bit division.
    return sum <= 2 * total && std::max(total, sum) - std::min(total, sum) <= sum / 1000;
  };
  return sums.rows > 1 && is_near(row.stake, sums.stake) && is_near(row.win, sums.win);
}

class StakeReader {
 public:
  StakeReader(LogRows& rows, const LogRequest& request, const SinkFor<StakeSink>& sink_for)
      : rows_(rows),
        table_(rows_, stake_hints(request)),
        columns_(find_stake_columns(rows_, table_, request)),
        groups_(sink_for, rows_),
        mark_(request.decimal_mark != 0 ? request.decimal_mark : mark_in_sample()),
        win_unit_(request.win_unit.value_or(logged_unit)),
        has_meters_(request.running_totals.value_or(false)) {
    if (!columns_.group) {
      groups_.open("");
    }
    if (!request.running_totals && !columns_.lists_rounds) {
      meter_odds_.emplace(rows_, table_, request, columns_);
    }
  }

  LogSummary read() {
    const std::string gaps = note_on_gaps(table_, rows_.sample());
    while (rows_.next()) {
      read_row();
      rows_.replay(known_rows_, [this](const KnownRow& row) { return take_again(row); });
    }
    if (meter_odds_) {
      meter_odds_->refuse_readings(rows_);
      meter_odds_->refuse_unsorted_readings(rows_);
    }
    if (all_.rows == 0 && !readings_.empty()) {
      rows_.fail_whole(
          fmt::format("{} has no two readings of one machine that differ; leave out {} if each row stands alone",
                      table_.describe({columns_.stake}), option_words("running_totals")));
    }
    if (held_) {
      rows_.skip(Skipped::total, held_->row.line, held_->text);
    }
    if (leading_total_ && !is_sum_of(*leading_total_, all_)) {
      note_wrong_total(*leading_total_, all_);
    }
    LogSummary read = summary();
    read.notes.front() += gaps;
    return read;
  }

 private:
  // A row that equals the sum of those above it: a total if it is the last, and chance if it is not.
  struct HeldRow {
    StakeRow row;
    std::string group;
    std::string text;
  };

  // A round or a run of rounds, with no word of a total in its row.
  struct KnownRow {
    StakeRow row;
    StakeSink* sink = nullptr;
    std::size_t filled_cells = 0;
  };

  [[nodiscard]] char mark_in_sample() const {
    if (columns_.lists_rounds && rows_.delimiter() == ',') {
      return '.';
    }
    int points_lead = 0;
    for (const SampleRow& row : rows_.sample()) {
      for (const std::size_t column : {columns_.stake, columns_.win}) {
        const char mark = decimal_mark_shown(row.at(column));
        points_lead += static_cast<int>(mark == '.') - static_cast<int>(mark == ',');
      }
    }
    if (points_lead == 0) {
      return 0;
    }
    return points_lead > 0 ? '.' : ',';
  }

  // It returns the fault, if there is one.
  std::string read_money(std::size_t column, LoggedAmount& amount) {
    const std::string_view text = rows_.cell(column);
    last_read_column_ = column;
    mark_ = mark_ != 0 ? mark_ : decimal_mark_shown(text);
    const AmountReading reading = read_amount(text, mark_);
    const auto fault = [&](std::string_view what) {
      return fmt::format("{} in {} {}", in_quotes(text), table_.describe({column}), what);
    };
    switch (reading.fault) {
      case AmountFault::none:
        break;
      case AmountFault::mark_in_doubt:
        rows_.fail(fault(fmt::format("has a mark that may separate decimals or thousands; give {} or {}",
                                     option_words("decimal_mark", "."), option_words("decimal_mark", ","))));
      case AmountFault::negative:
        return fault("is negative (a win is all that was paid, not the profit)");
      case AmountFault::too_large:
        return fault("is over the limit of 1e15");
      case AmountFault::too_fine:
        return fault("has more than 6 decimals");
      case AmountFault::not_a_number:
        if (text.empty()) {
          return fmt::format("{} is empty (write 0 for nothing)", table_.describe({column}));
        }
        return fault(is_written_as_amount(text) ? fmt::format("does not have the log's decimal mark, '{}'", mark_)
                                                : "is not an amount");
    }
    if (currency_.empty()) {
      currency_ = reading.currency;
    } else if (!reading.currency.empty() && reading.currency != currency_) {
      return fault(fmt::format("is not in {}, as the amounts above it are", currency_));
    }
    amount = reading.value;
    amounts_.remember(text, amount);
    return {};
  }

  // An amount that was accepted has settled the mark and the currency that it shows, so it is accepted again.
  bool recall_money(std::size_t column, LoggedAmount& amount) const {
    const LoggedAmount* known = amounts_.find(rows_.cell(column));
    amount = known != nullptr ? *known : 0;
    return known != nullptr;
  }

  std::string read_cells(StakeRow& row) {
    if (!table_.fits(rows_.cells())) {
      last_read_column_.reset();
      return table_.misfit(rows_.cells());
    }
    std::string fault = recall_money(columns_.stake, row.stake) ? std::string() : read_money(columns_.stake, row.stake);
    if (fault.empty() && !recall_money(columns_.win, row.win)) {
      fault = read_money(columns_.win, row.win);
    }
    if (fault.empty() && win_unit_ != logged_unit) {
      row.win *= win_unit_;
      const bool has_six_decimals = row.win % logged_unit == 0;
      row.win /= logged_unit;
      if (!has_six_decimals || row.win > max_logged_amount) {
        last_read_column_ = columns_.win;
        return fmt::format("{}, times {}, is over 1e15 or has more than 6 decimals", table_.describe({columns_.win}),
                           option_words("win_unit"));
      }
    }
    if (fault.empty() && columns_.rounds) {
      const std::string_view text = rows_.cell(*columns_.rounds);
      const std::optional<std::uint64_t> rounds = read_logged_count(text, mark_);
      row.rounds = rounds.value_or(0);
      if (!rounds || (*rounds == 0 && row.stake > 0)) {
        last_read_column_ = columns_.rounds;
        return fmt::format("{} in {} is not a count of rounds", in_quotes(text), table_.describe({*columns_.rounds}));
      }
    }
    return fault;
  }

  enum class Label : std::uint8_t { none, mentions_total, total, statistic };

  static Label label_of_cell(std::string_view cell) {
    const std::string words = heading_words(cell);
    if (is_phrase(words, total_labels)) {
      return Label::total;
    }
    if (is_phrase(words, statistic_labels)) {
      return Label::statistic;
    }
    return has_phrase(words, total_labels) ? Label::mentions_total : Label::none;
  }

  Label label_of_row() {
    Label label = Label::none;
    for (const std::string_view cell : rows_.cells()) {
      if (cell.size() >= 3 && (is_ascii_letter(cell.front()) || is_ascii_letter(cell.back()))) {
        const Label own = labels_.get(cell, label_of_cell);
        if (own == Label::total || (own == Label::statistic && cell.data() == rows_.cell(0).data())) {
          return own;
        }
        label = own == Label::mentions_total ? own : label;
      }
    }
    return label;
  }

  // It says whether the row lacks a date or a name that the row above it had.
  [[nodiscard]] bool has_lost_label() const { return filled_cells() < last_filled_; }

  [[nodiscard]] std::size_t filled_cells() const {
    return static_cast<std::size_t>(std::ranges::count_if(rows_.cells(), [](auto cell) { return !cell.empty(); }));
  }

  [[nodiscard]] bool is_total(const StakeRow& row, Label label) const {
    const auto adds_up = [&] { return is_nearly_sum_of(row, all_) || is_nearly_sum_of(row, since_total_); };
    if (label == Label::mentions_total) {
      // The word may be part of a game's name.
      return has_lost_label() || (!last_mentioned_total_ && (adds_up() || is_sum_of(row, since_total_)));
    }
    return label == Label::total || (has_lost_label() && adds_up());
  }

  // In a doubling system, a stake that loses is the sum of the few before it.
  [[nodiscard]] bool may_be_bare_total(const StakeRow& row) const {
    return is_nearly_sum_of(row, all_) && (columns_.rounds ? row.rounds == all_.rounds : row.win > 0);
  }

  void read_row() {
    StakeRow row{.line = rows_.line()};
    const Label label = columns_.lists_rounds ? Label::none : label_of_row();
    const std::string fault = label == Label::statistic ? std::string() : read_cells(row);
    if (label == Label::statistic ||
        (label != Label::none && !fault.empty() && (label == Label::total || has_lost_label()))) {
      rows_.skip(Skipped::total);
      return;
    }
    if (!fault.empty()) {
      if (!table_.pass_over_text()) {
        rows_.reject(fault, stake_fix, last_read_column_);
      }
      return;
    }
    release_held();
    if (has_meters_ && (label == Label::total || (label == Label::mentions_total && has_lost_label()))) {
      rows_.skip(Skipped::total);
    } else if (!has_meters_ && is_total(row, label)) {
      take_total(row);
    } else if (!has_meters_ || subtract_last_reading(row)) {
      take_row(row, label);
    }
  }

  // It returns false if the row gives no difference: it is a machine's first reading, or its meters were reset.
  bool subtract_last_reading(StakeRow& row) {
    if (readings_.size() == max_metered_machines) {
      rows_.fail(fmt::format("{} has reached the limit of {} machines; split the log",
                             table_.describe({columns_.machine.value_or(0)}), with_commas(max_metered_machines)));
    }
    if (columns_.machine && rows_.cell(*columns_.machine).empty()) {
      rows_.reject(table_.describe({*columns_.machine}) + " is empty", "name the machine in every row",
                   columns_.machine);
      return false;
    }
    const auto [last, is_first] =
        readings_.try_emplace(columns_.machine ? heading_words(rows_.cell(*columns_.machine)) : "", row);
    StakeRow earlier = std::exchange(last->second, row);
    if (is_first) {
      return false;
    }
    const std::uint64_t other_line = earlier.line;
    if (!columns_.newest_first && row.stake != earlier.stake) {
      columns_.newest_first = row.stake < earlier.stake;
    }
    if (columns_.newest_first.value_or(false)) {
      std::swap(earlier, row);
    }
    if (row.stake < earlier.stake || row.win < earlier.win || row.rounds < earlier.rounds ||
        (columns_.rounds && row.rounds == earlier.rounds && row.stake > earlier.stake)) {
      rows_.reject(
          fmt::format("the readings in {} do not follow from those on line {}",
                      table_.describe({columns_.stake, columns_.win}), other_line),
          fmt::format(
              "sort the rows by date, name a column of machines with {}, or split the log where a meter was reset",
              option_words("by")));
      return false;
    }
    row = {.line = rows_.line(),
           .stake = row.stake - earlier.stake,
           .win = row.win - earlier.win,
           .rounds = columns_.rounds ? row.rounds - earlier.rounds : 1};
    return true;
  }

  void take_row(const StakeRow& row, Label label) {
    if (row.stake == 0 && row.win == 0) {
      rows_.skip(Skipped::no_play);
    } else if (row.stake == 0) {
      rows_.reject(fmt::format("this row has a win in {} and no stake in {}", table_.describe({columns_.win}),
                               table_.describe({columns_.stake})),
                   "add a free spin's win to the round that started it", columns_.stake);
    } else if (columns_.group && rows_.cell(*columns_.group).empty()) {
      rows_.reject(fmt::format("{}, which {} names, is empty", table_.describe({*columns_.group}), option_words("by")),
                   stake_fix, columns_.group);
    } else {
      take_play(row, label);
    }
  }

  void take_play(const StakeRow& row, Label label) {
    const std::string_view group = columns_.group ? rows_.cell(*columns_.group) : "";
    last_filled_ = filled_cells();
    last_mentioned_total_ = label == Label::mentions_total;
    if (!has_meters_ && may_be_bare_total(row)) {
      held_ = {row, std::string(group), joined_cells(rows_.cells())};
      return;
    }
    if (meter_odds_ && !meter_odds_->is_over()) {
      meter_odds_->add(rows_.cells(), {in_money(row.stake), in_money(row.win), static_cast<double>(row.rounds)});
    }
    StakeSink& sink = groups_.open(group);
    add(row, sink);
    if (label == Label::none && !has_meters_) {
      rows_.remember(known_rows_, {.row = row, .sink = &sink, .filled_cells = last_filled_});
    }
  }

  // It returns false if the rows above make it possible that the row is a total this time.
  bool take_again(const KnownRow& known) {
    if (held_ || last_mentioned_total_ || known.filled_cells != last_filled_ || may_be_bare_total(known.row)) {
      return false;
    }
    StakeRow row = known.row;
    row.line = rows_.line();
    add(row, *known.sink);
    return true;
  }

  void add(const StakeRow& row, StakeSink& sink) {
    if (row.rounds > max_logged_rounds - all_.rounds) {
      rows_.fail(table_.describe({columns_.rounds.value_or(0)}) +
                 " adds up to over the limit of 1e15; check that it counts the rounds");
    }
    try {
      sink.add(row);
    } catch (const InputError& error) {
      rows_.fail_at(row.line, fmt::format("in {}, {}", table_.describe({columns_.stake}), error.what()));
    }
    add_to(all_, row);
    add_to(since_total_, row);
  }

  void release_held() {
    if (held_) {
      add(held_->row, groups_.open(held_->group));
      held_.reset();
    }
  }

  void take_total(const StakeRow& row) {
    if (all_.rows == 0) {
      leading_total_ = row;
    } else if (!is_sum_of(row, all_) && !is_sum_of(row, since_total_)) {
      note_wrong_total(row, since_total_.rows > 0 ? since_total_ : all_);
    }
    since_total_ = {};
    rows_.skip(Skipped::total);
  }

  // Totals of money are often rounded, so one that differs is worth a note but no refusal.
  void note_wrong_total(const StakeRow& row, const StakeSums& sums) {
    if (wrong_total_.empty()) {
      wrong_total_ =
          fmt::format("The total on line {} gives {} staked and {} won, but the rows read add up to {} and {}.",
                      row.line, logged_amount_text(row.stake), logged_amount_text(row.win),
                      logged_amount_text(sums.stake), logged_amount_text(sums.win));
    }
  }

  [[nodiscard]] LogSummary summary() const {
    LogSummary summary{.fields = {{"form", std::string(columns_.rounds ? "totals" : "table")},
                                  {"stake_column", table_.name_of(columns_.stake)},
                                  {"win_column", table_.name_of(columns_.win)}}};
    if (columns_.rounds) {
      summary.fields.emplace_back("rounds_column", table_.name_of(*columns_.rounds));
    }
    summary.notes.push_back(fmt::format(
        "Read {}, with stakes in {}, wins in {} and {}{}.", counted(all_.rows, "row"),
        table_.describe({columns_.stake}), table_.describe({columns_.win}),
        columns_.rounds ? fmt::format("{} in {}", counted(all_.rounds, "round"), table_.describe({*columns_.rounds}))
                        : "one round to a row",
        mark_ == ',' ? "; the decimal mark is a comma" : ""));
    if (has_meters_) {
      summary.fields.emplace_back("running_totals", true);
      summary.notes.front() += fmt::format(
          " Each is the difference between two meter readings{}.",
          columns_.machine
              ? fmt::format(", of {} in {}", counted(readings_.size(), "machine"), table_.describe({*columns_.machine}))
              : "");
    }
    if (win_unit_ != logged_unit) {
      summary.fields.emplace_back("win_unit", logged_amount_text(win_unit_));
      summary.notes.front() += fmt::format(" The wins were multiplied by {}.", logged_amount_text(win_unit_));
    }
    for (std::size_t column = 0; column < table_.width(); ++column) {
      if (column != columns_.win && has_phrase(table_.words_of(column), paid_apart_headings)) {
        summary.notes.push_back(
            fmt::format("The wins must include any amounts in {}, which was not read.", table_.describe({column})));
        break;
      }
    }
    if (!wrong_total_.empty()) {
      summary.notes.push_back(wrong_total_);
    }
    rows_.complete(summary, all_.rows, "round");
    return summary;
  }

  LogRows& rows_;
  LogTable table_;
  StakeColumns columns_;
  LogGroups<StakeSink> groups_;
  char mark_;
  LoggedAmount win_unit_;
  bool has_meters_;
  std::optional<MeterOdds> meter_odds_;
  std::map<std::string, StakeRow> readings_;
  std::string currency_;
  /// If `read_cells` finds a fault in one cell, this is its column.
  std::optional<std::size_t> last_read_column_;
  CellCache<LoggedAmount> amounts_;
  CellCache<Label> labels_;
  CellCache<KnownRow> known_rows_;
  StakeSums all_;
  StakeSums since_total_;
  std::size_t last_filled_ = 0;
  bool last_mentioned_total_ = false;
  std::optional<HeldRow> held_;
  std::optional<StakeRow> leading_total_;
  std::string wrong_total_;
};

}  // namespace

LogSummary read_stake_log(const LogRequest& request, const SinkFor<StakeSink>& sink_for) {
  LogRows rows(request, true);
  return read_stake_log(rows, request, sink_for);
}

LogSummary read_stake_log(LogRows& rows, const LogRequest& request, const SinkFor<StakeSink>& sink_for) {
  return StakeReader(rows, request, sink_for).read();
}

}  // namespace longrun
