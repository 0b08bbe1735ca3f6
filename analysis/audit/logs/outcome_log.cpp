#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <utility>

#include "analysis/audit/logs/log_readers.hpp"
#include "analysis/audit/logs/logged_amounts.hpp"
#include "analysis/audit/logs/outcome_grammar.hpp"
#include "analysis/audit/logs/outcome_layout.hpp"
#include "engine/support/lists.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr std::uint8_t no_outcome = 0xff;
constexpr std::uint64_t max_counted_outcomes = 1'000'000'000'000'000;

std::size_t key_of_two(char first, char second) {
  return static_cast<std::uint8_t>(first) + 256U * static_cast<std::uint8_t>(second);
}

constexpr std::size_t bytes_in_block = 64;

// It has a bit for each of a block's bytes, from the lowest.
std::uint64_t line_ends_in_block(const char* block) {
  std::array<std::uint8_t, bytes_in_block> is_end{};
  std::transform(block, block + bytes_in_block, is_end.begin(), [](char letter) { return letter == '\n'; });
  std::uint64_t ends = 0;
  for (std::size_t shift = 0; const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 8>>(is_end)) {
    ends |= ((word * 0x0102040810204080) >> 56U) << shift;
    shift += 8;
  }
  return ends;
}

// Each group has its own, so that a log in which the tables take turns still reaches their sinks in bulk.
struct OutcomeBatch {
  static constexpr std::size_t size = 1024;

  void add(std::uint8_t outcome) {
    outcomes[held++] = outcome;
    if (held == size) {
      flush();
    }
  }

  void add_gap() {
    flush();
    sink->add_gap();
  }

  void flush() {
    if (held > 0) {
      sink->add(std::span(outcomes).first(held));
      held = 0;
    }
  }

  OutcomeSink* sink = nullptr;
  std::size_t held = 0;
  std::array<std::uint8_t, size> outcomes{};
};

class OutcomeReader {
 public:
  OutcomeReader(LogRows& rows, const LogRequest& request, OutcomeGrammar& grammar, const SinkFor<OutcomeSink>& sink_for)
      : grammar_(grammar),
        noun_(grammar.words().noun),
        rows_(rows),
        table_(rows_, outcome_hints(grammar, request)),
        layout_(find_outcome_layout(rows_, table_, grammar, request)),
        list_(grammar, layout_.list.value_or(ListStyle{})),
        batch_for_([this, &sink_for](const std::string& group) -> OutcomeBatch& {
          return batches_.emplace_back(OutcomeBatch{.sink = &sink_for(group)});
        }),
        groups_(batch_for_, rows_),
        count_mark_(request.decimal_mark) {
    grammar.settle(values_in(rows_.sample(), layout_, grammar));
    if (!layout_.group && layout_.use != ColumnUse::each) {
      batch_ = &groups_.open("");
    } else {
      whole_ = &batch_for_("");
    }
    for (const std::size_t column : layout_.columns) {
      const std::string name = table_.name_of(column);
      const auto is_namesake = [&](std::size_t other) { return other != column && table_.name_of(other) == name; };
      table_names_[column] =
          std::ranges::any_of(layout_.columns, is_namesake) ? fmt::format("{} (column {})", name, column + 1) : name;
    }
  }

  LogSummary read() {
    const std::string gaps = note_on_gaps(table_, rows_.sample());
    if (layout_.list) {
      read_list();
    } else if (layout_.use == ColumnUse::several) {
      while (rows_.next()) {
        read_round();
      }
    } else if (layout_.use != ColumnUse::whole) {
      while (rows_.next()) {
        read_several_columns();
      }
    } else {
      while (rows_.next()) {
        read_table_row();
        rows_.replay(known_rows_, [this](const KnownRow& row) {
          batch_ = row.batch;
          add(row.outcome);
          return true;
        });
      }
    }
    std::ranges::for_each(batches_, &OutcomeBatch::flush);
    if (leading_total_ && leading_total_->second != read_ && !skipped_counts_) {
      refuse_total(leading_total_->first, leading_total_->second, read_);
    }
    LogSummary read = summary();
    read.notes.front() += gaps;
    return read;
  }

 private:
  struct KnownRow {
    OutcomeBatch* batch = nullptr;
    std::uint8_t outcome = 0;
  };

  std::optional<std::uint8_t> read_outcome(std::string_view text) {
    return outcomes_.get(text, [this](std::string_view cell) { return grammar_.read(cell); });
  }

  void add(std::uint8_t outcome) {
    ++read_;
    batch_->add(outcome);
    if (whole_ != nullptr) {
      whole_->add(outcome);
    }
  }

  void leave_gap() {
    for (OutcomeBatch* batch : {layout_.group ? groups_.find(rows_.cell(*layout_.group)) : batch_, whole_}) {
      if (batch != nullptr && !layout_.count) {
        batch->add_gap();
      }
    }
  }

  void reject(std::string_view fault, std::string_view fix = {}, std::optional<std::size_t> column = {}) {
    rows_.reject(fault, fix, column);
    skipped_counts_ = true;
    leave_gap();
  }

  // A list has no columns to name.
  void reject_value(std::string_view text, const Columns& columns) {
    std::optional<std::size_t> column = columns.size() == 1 ? std::optional(columns.front()) : std::nullopt;
    if (const auto cell = std::ranges::find(rows_.cells(), text); columns.empty() && cell != rows_.cells().end()) {
      column = cell - rows_.cells().begin();
    }
    if (text.empty()) {
      reject(fmt::format("there is no {} in {}", noun_, table_.describe(columns)), {}, column);
    } else {
      reject((columns.empty() ? "" : "in " + table_.describe(columns) + ", ") + grammar_.fault(text),
             grammar_.fix(text), column);
    }
  }

  // It returns false if the row was rejected for having no group.
  bool enter_group() {
    if (!layout_.group) {
      return true;
    }
    const std::string_view group = rows_.cell(*layout_.group);
    if (group.empty()) {
      reject(fmt::format("{}, which {} names, is empty", table_.describe({*layout_.group}), option_words("by")), {},
             layout_.group);
    } else {
      batch_ = &groups_.open(group);
    }
    return !group.empty();
  }

  // It returns true if the row was a title, a remark or a total.
  bool pass_over_text() {
    if (table_.pass_over_text()) {
      return true;
    }
    const bool is_total = std::ranges::any_of(rows_.cells(), is_total_label);
    if (is_total) {
      rows_.skip(Skipped::total);
    }
    return is_total;
  }

  void read_list() {
    table_.pass_over_headings();
    const bool has_short_lines = !layout_.list->has_labels && !layout_.list->in_halves;
    if (has_short_lines) {
      tabulate_short_lines();
    }
    while (rows_.next()) {
      read_list_line();
      if (has_short_lines && rows_.sample().empty()) {
        read_short_lines();
      }
    }
  }

  void tabulate_short_lines() {
    short_lines_.assign(std::size_t{1} << 16U, no_outcome);
    for (char first = '0'; first <= '9'; ++first) {
      short_lines_[key_of_two(first, '\n')] = grammar_.read({&first, 1}).value_or(no_outcome);
      for (char second = '0'; second <= '9'; ++second) {
        short_lines_[key_of_two(first, second)] = grammar_.read(std::string{first, second}).value_or(no_outcome);
      }
    }
  }

  // Lines of one or two digits are looked up by their first two bytes. Their ends are found a block at a time, so that
  // no line waits for the one before it.
  void read_short_lines() {
    const std::string_view text = rows_.reader().unread();
    const std::uint8_t* const outcome_of = short_lines_.data();
    std::uint8_t* const batch = batch_->outcomes.data();
    std::size_t at = 0;
    std::uint64_t lines = 0;
    std::uint64_t ends = 0;
    for (std::size_t block = 0; ends == 0 && block + bytes_in_block < text.size(); block += bytes_in_block) {
      if (batch_->held + bytes_in_block > OutcomeBatch::size) {
        batch_->flush();
      }
      std::size_t held = batch_->held;
      for (ends = line_ends_in_block(&text[block]); ends != 0; ends &= ends - 1) {
        const std::size_t end = block + static_cast<std::size_t>(std::countr_zero(ends));
        const std::uint8_t outcome = outcome_of[key_of_two(text[at], text[at + 1])];
        if (outcome == no_outcome || end > at + 2) {
          break;
        }
        batch[held++] = outcome;
        at = end + 1;
      }
      lines += held - std::exchange(batch_->held, held);
    }
    read_ += lines;
    rows_.reader().skip(at, lines);
  }

  void read_list_line() {
    const Cells values = list_.split(rows_.cells());
    if (!list_.comment().empty()) {
      rows_.skip(Skipped::comment, rows_.line(), list_.comment());
    }
    const auto is_valid = [&](std::string_view value) { return read_outcome(value).has_value(); };
    if (!std::ranges::all_of(values, is_valid) || values.empty()) {
      if (pass_over_text()) {
        return;
      }
      // The 5 of "Table 5" is no outcome.
      const auto is_word = [&](std::string_view value) {
        return !is_valid(value) && kind_of_cell(value) == CellKind::word;
      };
      if (values.size() > 1 && 2 * static_cast<std::size_t>(std::ranges::count_if(values, is_word)) >= values.size()) {
        reject(fmt::format("{} is not a line of {}s (a comment starts with #)", in_quotes(joined_cells(rows_.cells())),
                           noun_));
        return;
      }
    }
    if (layout_.list->has_labels && labels_++ == 0) {
      first_label_ = in_quotes(rows_.cell(0));
    }
    for (const std::string_view value : values) {
      if (const auto outcome = read_outcome(value)) {
        add(*outcome);
      } else {
        reject_value(value, {});
      }
    }
  }

  void read_table_row() {
    const std::string_view text = outcome_text(rows_.cells(), layout_.columns, buffer_);
    const std::optional<std::uint8_t> outcome = read_outcome(text);
    if (layout_.count && !outcome && take_total(text)) {
      return;
    }
    const bool fits = table_.fits(rows_.cells());
    if (!outcome || !fits || total_labels_.get(rows_.cell(0), is_total_label)) {
      if (pass_over_text()) {
        return;
      }
      if (!fits) {
        reject(table_.misfit(rows_.cells()));
      } else {
        reject_value(text, layout_.columns);
      }
    } else if (layout_.witness && grammar_.compare(*outcome, rows_.cell(*layout_.witness)) == Agreement::contradicts) {
      reject(fmt::format("{} in {} does not go with {} in {}", in_quotes(text), table_.describe(layout_.columns),
                         in_quotes(rows_.cell(*layout_.witness)), table_.describe({*layout_.witness})),
             {}, layout_.witness);
    } else if (layout_.count) {
      add_count(*outcome);
    } else if (enter_group()) {
      add(*outcome);
      rows_.remember(known_rows_, {.batch = batch_, .outcome = *outcome});
    }
  }

  void read_round() {
    const std::vector<std::string> values = outcomes_in_cell(rows_.cell(layout_.columns.front()));
    const auto invalid = std::ranges::find_if_not(values, [&](auto& value) { return read_outcome(value).has_value(); });
    if (values.empty() || invalid != values.end()) {
      if (!table_.pass_over_text()) {
        reject_value(values.empty() ? "" : *invalid, layout_.columns);
      }
    } else if (enter_group()) {
      std::ranges::for_each(values, [&](const std::string& value) { add(read_outcome(value).value_or(0)); });
    }
  }

  void read_several_columns() {
    filled_ = layout_.columns;
    std::erase_if(filled_,
                  [this](std::size_t column) { return rows_.cell(column).empty() || is_dash(rows_.cell(column)); });
    const auto is_valid = [this](std::size_t column) { return read_outcome(rows_.cell(column)).has_value(); };
    const bool is_plain = !filled_.empty() && std::ranges::all_of(filled_, is_valid);
    if ((!is_plain || total_labels_.get(rows_.cell(0), is_total_label)) && pass_over_text()) {
      return;
    }
    if (!table_.fits(rows_.cells())) {
      reject(table_.misfit(rows_.cells()));
    } else if (layout_.use == ColumnUse::one_of && filled_.size() != 1) {
      reject(fmt::format("this row fills {} of {}, and the others fill one", filled_.size(),
                         table_.describe(layout_.columns)));
    } else if (enter_group()) {
      std::ranges::for_each(filled_, [this](std::size_t column) { read_headed_cell(column); });
    }
  }

  // A heading such as "Red" checks the outcomes under it.
  void read_headed_cell(std::size_t column) {
    const std::string heading = table_.name_of(column);
    const std::optional<std::uint8_t> outcome = read_outcome(rows_.cell(column));
    if (layout_.use == ColumnUse::each) {
      batch_ = &groups_.open(table_names_.at(column));
    }
    if (!outcome) {
      reject_value(rows_.cell(column), {column});
    } else if (layout_.use == ColumnUse::one_of && grammar_.compare(*outcome, heading) == Agreement::contradicts) {
      reject(fmt::format("{} does not belong in {}", in_quotes(rows_.cell(column)), table_.describe({column})), {},
             column);
    } else {
      add(*outcome);
    }
  }

  void add_count(std::uint8_t outcome) {
    const std::string_view text = rows_.cell(*layout_.count);
    const std::optional<std::uint64_t> count = read_logged_count(text, count_mark_);
    if (!count) {
      reject(fmt::format("{} in {} is not a count", in_quotes(text), table_.describe({*layout_.count})), {},
             layout_.count);
      return;
    }
    if (*count > max_counted_outcomes - read_) {
      rows_.fail(table_.describe({*layout_.count}) +
                 " adds up to over the limit of 1e15; check that it holds the counts");
    }
    if (enter_group()) {
      batch_->sink->add_count(outcome, *count);
      if (whole_ != nullptr) {
        whole_->sink->add_count(outcome, *count);
      }
      read_ += *count;
    }
  }

  // A total is that of the rows since the last total, or of all rows. It may lack a label, and may come first.
  bool take_total(std::string_view label) {
    const std::optional<std::uint64_t> total = read_logged_count(rows_.cell(*layout_.count), count_mark_);
    const auto mentions_total = [](std::string_view cell) { return has_phrase(heading_words(cell), total_labels); };
    if (!total || !((label.empty() && *total > 0) || std::ranges::any_of(rows_.cells(), mentions_total))) {
      return false;
    }
    if (read_ == 0) {
      leading_total_ = {rows_.line(), *total};
    } else if (*total == read_ || *total == read_ - read_at_total_) {
      total_agrees_ = true;
    } else if (!skipped_counts_) {
      refuse_total(rows_.line(), *total, read_ > read_at_total_ ? read_ - read_at_total_ : read_);
    }
    read_at_total_ = read_;
    rows_.skip(Skipped::total);
    return true;
  }

  [[noreturn]] void refuse_total(std::uint64_t line, std::uint64_t total, std::uint64_t sum) const {
    rows_.fail_at(
        line,
        fmt::format("the total is {} but the counts in {} add up to {}; look for a missing row, or remove the total",
                    with_commas(total), table_.describe({layout_.count.value_or(0)}), with_commas(sum)));
  }

  [[nodiscard]] LogSummary summary() const {
    LogSummary summary{.fields = {{"counted", std::string(noun_)}}};
    std::string note = "Read " + counted(read_, noun_);
    if (layout_.list) {
      summary.fields.emplace_back("form", std::string("list"));
      note += " from a list, line by line";
      if (layout_.list->has_labels) {
        note += fmt::format(", taking the first cell of each line, such as {}, as a label", first_label_);
      }
    } else {
      const auto names = mapped(layout_.columns, [&](std::size_t column) { return table_.name_of(column); });
      summary.fields.emplace_back("form", std::string(layout_.count ? "counts" : "table"));
      summary.fields.emplace_back("column", fmt::format("{}", fmt::join(names, ", ")));
      constexpr std::array uses{"", ", one to a row", ", taking each as a table of its own", ", round by round"};
      note += " from " + table_.describe(layout_.columns) + uses.at(static_cast<std::size_t>(layout_.use));
    }
    if (layout_.count) {
      summary.fields.emplace_back("count_column", table_.name_of(*layout_.count));
      note += fmt::format(", with their counts in {}{}", table_.describe({*layout_.count}),
                          total_agrees_ ? ", which agree with the total" : "");
    }
    if (layout_.witness) {
      note += ", checked against " + table_.describe({*layout_.witness});
    }
    Columns unread;
    for (std::size_t column = 0; !layout_.list && column < table_.width(); ++column) {
      if (!table_names_.contains(column) && column != layout_.count && column != layout_.witness &&
          column != layout_.group) {
        unread.push_back(column);
      }
    }
    summary.notes.push_back(note + (unread.empty() ? "." : ". Did not read " + table_.describe(unread) + "."));
    rows_.complete(summary, read_, noun_);
    return summary;
  }

  const OutcomeGrammar& grammar_;
  std::string_view noun_;
  LogRows& rows_;
  LogTable table_;
  OutcomeLayout layout_;
  ValueList list_;
  std::deque<OutcomeBatch> batches_;
  SinkFor<OutcomeBatch> batch_for_;
  LogGroups<OutcomeBatch> groups_;
  /// This is the batch of the current row's group.
  OutcomeBatch* batch_ = nullptr;
  /// A log with groups has this for all of them together.
  OutcomeBatch* whole_ = nullptr;
  std::uint64_t read_ = 0;
  std::vector<std::uint8_t> short_lines_;
  CellCache<std::optional<std::uint8_t>> outcomes_;
  CellCache<KnownRow> known_rows_;
  CellCache<bool> total_labels_;
  std::string buffer_;
  Columns filled_;
  std::map<std::size_t, std::string> table_names_;
  std::uint64_t labels_ = 0;
  std::string first_label_;

  char count_mark_;
  std::uint64_t read_at_total_ = 0;
  /// The line and the value of a total that stands above its counts.
  std::optional<std::pair<std::uint64_t, std::uint64_t>> leading_total_;
  bool total_agrees_ = false;
  bool skipped_counts_ = false;
};

}  // namespace

LogSummary read_outcome_log(LogRows& rows, const LogRequest& request, OutcomeGrammar& grammar,
                            const SinkFor<OutcomeSink>& sink_for) {
  RespeltGrammar respelt(grammar, request);
  LogSummary summary = OutcomeReader(rows, request, respelt, sink_for).read();
  for (const auto& [from, to] : request.read_as) {
    summary.notes.front() += fmt::format(" {} was read as {}.", in_quotes(from), in_quotes(to));
  }
  return summary;
}

}  // namespace longrun
