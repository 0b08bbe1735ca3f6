#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/audit/logs/cell_text.hpp"
#include "analysis/audit/logs/log_readers.hpp"
#include "analysis/audit/logs/log_table.hpp"
#include "analysis/audit/logs/logged_amounts.hpp"
#include "analysis/audit/logs/outcome_grammar.hpp"
#include "analysis/audit/logs/outcome_sample.hpp"
#include "engine/support/text.hpp"
#include "games/roulette/roulette.hpp"
#include "games/roulette/roulette_wheel.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::roulette {
namespace {

struct LoggedSpin {
  std::size_t bin = 0;
  std::optional<Colour> colour;
};

std::optional<Colour> logged_colour(std::string_view text) {
  if (text.empty() || text.size() > 8 || !is_ascii_letter(text.front())) {
    return std::nullopt;
  }
  const std::string word = lower_case(text);
  if (is_phrase(word, "r|red|rot|rouge|rojo|rosso")) {
    return Colour::red;
  }
  if (is_phrase(word, "b|black|blk|n|noir|negro|nero|s|schwarz")) {
    return Colour::black;
  }
  return is_phrase(word, "g|green|grün|v|vert|verde|zero") ? std::optional(Colour::green) : std::nullopt;
}

std::optional<std::size_t> logged_bin(std::string_view digits) {
  if (digits.empty() || digits.size() > 3) {
    return std::nullopt;
  }
  const std::size_t number = plain_number<std::size_t>(digits).value_or(0);
  if (number == 0 && digits.size() > 1) {
    return highest_number + digits.size() - 1;
  }
  return number <= highest_number ? std::optional(number) : std::nullopt;
}

std::string_view without_marks(std::string_view text, std::string_view marks) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(marks)));
  return text.substr(0, text.find_last_not_of(marks) + 1);
}

// It reads a spin on any wheel, and whatever its colour.
std::optional<LoggedSpin> logged_spin(std::string_view text) {
  // An apostrophe keeps 00 as text in a spreadsheet.
  text = without_marks(text, "'");
  if (const std::optional<unsigned> number = read_whole_real(text)) {
    return *number <= highest_number ? std::optional(LoggedSpin{*number}) : std::nullopt;
  }
  const auto* first = std::ranges::find_if(text, is_ascii_digit);
  const auto* end = std::find_if_not(first, text.end(), is_ascii_digit);
  const std::optional<std::size_t> bin = logged_bin({first, end});
  const std::string_view before(text.begin(), first);
  const std::string_view after(end, text.end());
  if (!bin || (!before.empty() && !after.empty())) {
    return std::nullopt;
  }
  if (before.empty() && after.empty()) {
    return LoggedSpin{*bin};
  }
  const std::optional<Colour> colour = logged_colour(without_marks(before.empty() ? after : before, " -/()\xc2\xa0"));
  return colour ? std::optional(LoggedSpin{*bin, colour}) : std::nullopt;
}

class SpinGrammar final : public OutcomeGrammar {
 public:
  explicit SpinGrammar(std::size_t bin_count) : bin_count_(bin_count) {}

  [[nodiscard]] OutcomeWords words() const override {
    return {.noun = "spin",
            .sure_headings = "winning|winner|result|results|outcome|outcomes|pocket|bin|extraction|gewinnzahl|ergebnis",
            .likely_headings = "number|numbers|num|value|spin|spins|zahl|nummer|numero|numéro|número",
            .variety = highest_number + 1};
  }

  [[nodiscard]] std::optional<std::uint8_t> read(std::string_view text) const override {
    const std::optional<LoggedSpin> spin = logged_spin(text);
    if (!spin || spin->bin >= bin_count_ || (spin->colour && *spin->colour != colour_of(spin->bin))) {
      return std::nullopt;
    }
    return static_cast<std::uint8_t>(spin->bin);
  }

  [[nodiscard]] std::string fault(std::string_view text) const override {
    const std::optional<LoggedSpin> spin = logged_spin(text);
    if (spin && spin->bin >= bin_count_) {
      return fmt::format("{} is not on this wheel, but fits a {}-zero wheel", in_quotes(text),
                         spin->bin == double_zero ? "double" : "triple");
    }
    if (spin) {
      return fmt::format("{} cannot be right, as {} is {}", in_quotes(text), bin_name(spin->bin),
                         colour_name(colour_of(spin->bin)));
    }
    return in_quotes(text) + " is not a number on this wheel";
  }

  [[nodiscard]] std::string fix(std::string_view text) const override {
    if (const std::optional<LoggedSpin> spin = logged_spin(text); spin && spin->bin >= bin_count_) {
      return "give " + option_words("game", spin->bin == double_zero ? "roulette" : "roulette-triple-zero");
    }
    const std::string code(text.substr(0, text.find_first_of(".,")));
    const std::string zero = bin_count_ > double_zero ? "00" : "0";
    return is_phrase(code, "-1|37|38")
               ? fmt::format("if it stands for {}, give {}", zero, option_words("read", code + "=" + zero))
               : "";
  }

  [[nodiscard]] bool resembles(std::string_view text) const override { return logged_spin(text).has_value(); }
  [[nodiscard]] bool is_qualifier(std::string_view text) const override { return logged_colour(text).has_value(); }

  [[nodiscard]] Agreement compare(std::uint8_t outcome, std::string_view cell) const override {
    const std::optional<Colour> colour = logged_colour(cell);
    if (!colour) {
      return Agreement::unrelated;
    }
    return *colour == colour_of(outcome) ? Agreement::agrees : Agreement::contradicts;
  }

 private:
  std::size_t bin_count_;
};

class ColourGrammar final : public OutcomeGrammar {
 public:
  [[nodiscard]] OutcomeWords words() const override {
    return {.noun = "spin",
            .sure_headings = "winning|winner|result|results|outcome|outcomes|ergebnis",
            .likely_headings = "colour|color|colours|colors|value|spin|spins|farbe|couleur",
            .variety = 3};
  }

  [[nodiscard]] std::optional<std::uint8_t> read(std::string_view text) const override {
    const std::optional<Colour> colour =
        is_phrase(lower_case(text), "0|00|000|z") ? Colour::green : logged_colour(text);
    return colour ? std::optional(static_cast<std::uint8_t>(*colour)) : std::nullopt;
  }

  [[nodiscard]] std::string fault(std::string_view text) const override {
    return in_quotes(text) + " is not red, black or green, in a log of colours";
  }
};

// What the sample shows of a log's columns, before it is known whether they hold numbers or colours.
class ColourSurvey {
 public:
  ColourSurvey(std::span<const SampleRow> rows, const LogRequest& request) : rows_(rows) {
    for (const SampleRow& row : rows) {
      add(row, request);
    }
  }

  // The variety of the numbers must not count, since that is what the audit tests.
  [[nodiscard]] bool holds_colours_alone(const LogRequest& request) const {
    if (const std::optional<std::size_t> named = request.columns.empty() ? std::nullopt : find(request.columns[0])) {
      return colours_in_.contains(*named) &&
             (!numbers_.contains(*named) || colours_in_.at(*named) > numbers_.at(*named).count);
    }
    return colours_.size() > 1 && 2 * coloured_rows_ >= rows_.size() &&
           std::ranges::none_of(numbers_, [&](const auto& entry) { return may_be_spins(entry.first, entry.second); });
  }

 private:
  struct Numbers {
    std::size_t count = 0;
    // For each column of colours, this is how many of the numbers have the colour that it gives.
    std::map<std::size_t, std::size_t> agreeing;
  };

  void add(const SampleRow& row, const LogRequest& request) {
    constexpr std::size_t max_colours_compared = 8;
    std::map<std::size_t, Colour> colours;
    std::map<std::size_t, std::size_t> bins;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      const std::string_view cell = respelt_cell(without_colon(row.cells[column]), request);
      if (const std::optional<Colour> colour = logged_colour(cell); colour && colours.size() < max_colours_compared) {
        colours[column] = *colour;
        colours_.insert(*colour);
        ++colours_in_[column];
      } else if (const std::optional<LoggedSpin> spin = logged_spin(cell); spin && !is_zero(spin->bin)) {
        bins[column] = spin->bin;
      }
    }
    for (const auto& [column, bin] : bins) {
      Numbers& numbers = numbers_[column];
      ++numbers.count;
      for (const auto& [other, colour] : colours) {
        numbers.agreeing[other] += colour == colour_of(bin) ? 1U : 0U;
      }
    }
    coloured_rows_ += colours.empty() ? 0U : 1U;
    headings_ = coloured_rows_ == 0 && bins.empty() ? Cells(row.cells) : headings_;
  }

  [[nodiscard]] std::string words_of(std::size_t column) const { return heading_words(cell_at(headings_, column)); }

  [[nodiscard]] std::optional<std::size_t> find(const std::string& name) const {
    const auto heading = std::ranges::find(headings_, heading_words(name), heading_words);
    if (heading != headings_.end()) {
      return static_cast<std::size_t>(heading - headings_.begin());
    }
    const std::uint64_t number = read_logged_count(name).value_or(0);
    return number > 0 ? std::optional<std::size_t>(number - 1) : std::nullopt;
  }

  [[nodiscard]] bool is_headed_for(std::size_t column, const OutcomeWords& words) const {
    return has_phrase(words_of(column), words.sure_headings) || has_phrase(words_of(column), words.likely_headings);
  }

  // Numbers that disagree with the colours are still the spins if the colours may be something else, such as bets.
  [[nodiscard]] bool may_be_spins(std::size_t column, const Numbers& numbers) const {
    constexpr std::size_t min_agreeing_beyond_chance = 20;
    const bool is_unrelated =
        has_phrase(words_of(column), unrelated_headings) || has_phrase(words_of(column), sure_count_headings);
    const bool agrees = std::ranges::any_of(numbers.agreeing, [&](const auto& entry) {
      return 4 * entry.second >= 3 * numbers.count && (!is_unrelated || entry.second >= min_agreeing_beyond_chance);
    });
    if (agrees || is_unrelated || 2 * numbers.count < coloured_rows_ || counts_rows(column_cells(rows_, column))) {
      return agrees && 2 * numbers.count >= coloured_rows_;
    }
    const bool are_colours_outcomes =
        coloured_rows_ <= colours_.size() || std::ranges::any_of(colours_in_, [&](const auto& entry) {
          return is_headed_for(entry.first, ColourGrammar().words());
        });
    return !are_colours_outcomes || is_headed_for(column, SpinGrammar(0).words());
  }

  std::span<const SampleRow> rows_;
  Cells headings_;
  std::size_t coloured_rows_ = 0;
  std::set<Colour> colours_;
  std::map<std::size_t, std::size_t> colours_in_;
  std::map<std::size_t, Numbers> numbers_;
};

}  // namespace

LogSummary read_spin_log(const LogRequest& request, std::size_t bin_count, const SinkFor<OutcomeSink>& sink_for,
                         const SinkFor<OutcomeSink>& colour_sink_for) {
  LogRows rows(request, false);
  if (ColourSurvey(rows.sample(), request).holds_colours_alone(request)) {
    ColourGrammar grammar;
    return read_outcome_log(rows, request, grammar, colour_sink_for);
  }
  SpinGrammar grammar(bin_count);
  return read_outcome_log(rows, request, grammar, sink_for);
}

}  // namespace longrun::roulette
