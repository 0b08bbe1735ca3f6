#include "games/roulette/log_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/audit/logs/amounts.hpp"
#include "analysis/audit/logs/cell_text.hpp"
#include "analysis/audit/logs/log_table.hpp"
#include "analysis/audit/logs/outcome_log.hpp"
#include "analysis/audit/logs/outcome_sample.hpp"
#include "engine/support/text.hpp"
#include "games/roulette/wheel.hpp"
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
  return is_phrase(word, "g|green|grün|v|vert|verde") ? std::optional(Colour::green) : std::nullopt;
}

std::optional<std::size_t> logged_bin(std::string_view digits) {
  if (digits.empty() || digits.size() > 3) {
    return std::nullopt;
  }
  std::size_t number = 0;
  for (const char digit : digits) {
    number = 10 * number + static_cast<std::size_t>(digit - '0');
  }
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
        is_phrase(lower_case(text), "0|00|000|z|zero") ? Colour::green : logged_colour(text);
    return colour ? std::optional(static_cast<std::uint8_t>(*colour)) : std::nullopt;
  }

  [[nodiscard]] std::string fault(std::string_view text) const override {
    return in_quotes(text) + " is not red, black or green, in a log of colours";
  }

  [[nodiscard]] Agreement compare(std::uint8_t /*outcome*/, std::string_view /*cell*/) const override {
    return Agreement::unrelated;
  }
};

// Most rows have a colour, and no column has numbers that vary as spins do.
bool holds_colours_alone(std::span<const SampleRow> rows, const LogRequest& request) {
  if (!request.read_as.empty()) {
    return logged_colour(request.read_as.front().second).has_value();
  }
  std::size_t coloured_rows = 0;
  std::set<Colour> colours;
  std::map<std::size_t, std::vector<std::string_view>> numbers;
  for (const SampleRow& row : rows) {
    bool has_colour = false;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      const std::string_view cell = row.cells[column];
      if (const std::optional<Colour> colour = logged_colour(without_colon(cell))) {
        has_colour = true;
        colours.insert(*colour);
      } else if (const std::optional<LoggedSpin> spin = logged_spin(cell); spin && !is_zero(spin->bin)) {
        numbers[column].push_back(cell);
      }
    }
    coloured_rows += has_colour ? 1U : 0U;
  }
  return colours.size() > 1 && 2 * coloured_rows >= rows.size() &&
         std::ranges::none_of(numbers, [&](const auto& column) {
           const std::vector<std::string_view>& cells = column.second;
           const Cells top = rows.front().cells;
           const bool are_counts =
               column.first < top.size() && has_phrase(heading_words(top[column.first]), sure_count_headings);
           return !are_counts && 2 * cells.size() >= coloured_rows && !counts_rows(cells) &&
                  2 * std::set(cells.begin(), cells.end()).size() > std::min(cells.size(), std::size_t{highest_number});
         });
}

}  // namespace

LogSummary read_spin_log(const LogRequest& request, std::size_t bin_count, const SinkFor<OutcomeSink>& sink_for,
                         const SinkFor<OutcomeSink>& colour_sink_for) {
  LogRows rows(request, false);
  if (holds_colours_alone(rows.sample(), request)) {
    ColourGrammar grammar;
    return read_outcome_log(rows, request, grammar, colour_sink_for);
  }
  SpinGrammar grammar(bin_count);
  return read_outcome_log(rows, request, grammar, sink_for);
}

}  // namespace longrun::roulette
