#include <fmt/format.h>

#include <algorithm>

#include "analysis/audit/logs/cell_text.hpp"
#include "analysis/audit/logs/log_readers.hpp"
#include "analysis/audit/logs/logged_amounts.hpp"
#include "engine/support/text.hpp"
#include "games/craps/craps.hpp"

namespace longrun::craps {
namespace {

// Takes "7", "07" or "7.0" from the start of the text.
std::optional<unsigned> take_logged_number(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  if (const std::optional<unsigned> real = read_whole_real(word)) {
    text.remove_prefix(word.size());
    return real;
  }
  const auto digits = static_cast<std::size_t>(std::ranges::find_if_not(text, is_ascii_digit) - text.begin());
  if (digits == 0 || digits > 2) {
    return std::nullopt;
  }
  const std::optional<unsigned> number = plain_number<unsigned>(text.substr(0, digits));
  text.remove_prefix(digits);
  return number;
}

std::optional<unsigned> logged_number(std::string_view text) {
  const std::optional<unsigned> number = take_logged_number(text);
  return text.empty() ? number : std::nullopt;
}

bool is_logged_face(std::optional<unsigned> number) { return number && *number >= 1 && *number <= 6; }
bool is_logged_pair(std::uint8_t outcome) { return outcome < logged_total_base; }

std::optional<std::uint8_t> logged_pair(std::optional<unsigned> first, std::optional<unsigned> second) {
  return is_logged_face(first) && is_logged_face(second)
             ? std::optional(static_cast<std::uint8_t>((*first - 1) * 6 + (*second - 1)))
             : std::nullopt;
}

// Some logs join the two dice, as in "34".
std::optional<std::uint8_t> joined_pair(std::string_view text) {
  const std::optional<unsigned> number = logged_number(text);
  return number ? logged_pair(*number / 10, *number % 10) : std::nullopt;
}

// It takes 11 and 12 for totals.
std::optional<std::uint8_t> logged_throw(std::string_view text) {
  if (text.starts_with('(') && text.ends_with(')')) {
    text = text.substr(1, text.size() - 2);
  } else if (text.starts_with('\'')) {
    text.remove_prefix(1);
  }
  const std::optional<unsigned> first = take_logged_number(text);
  if (first && text.empty()) {
    return *first >= 2 && *first <= 12 ? std::optional(static_cast<std::uint8_t>(logged_total_base + *first))
                                       : logged_pair(*first / 10, *first % 10);
  }
  const auto* second_start = std::ranges::find_if(text, is_ascii_digit);
  const std::string_view between = trimmed({text.begin(), second_start});
  const std::optional<unsigned> second = logged_number({second_start, text.end()});
  return between.empty() || is_phrase(between, "-|–|,|+|/|&|;") ? logged_pair(first, second) : std::nullopt;
}

class ThrowGrammar final : public OutcomeGrammar {
 public:
  [[nodiscard]] OutcomeWords words() const override {
    return {.noun = "throw",
            .sure_headings = "dice|total|sum|result|results|outcome|outcomes|summe",
            .likely_headings = "roll|rolls|throw|throws|number|value|wurf",
            .half_headings = "die|dice|d|first|second|würfel",
            .variety = 9,
            .half_variety = 6};
  }

  [[nodiscard]] std::optional<std::uint8_t> read(std::string_view text) const override {
    const std::optional<std::uint8_t> outcome =
        are_joined_ && joined_pair(text) ? joined_pair(text) : logged_throw(text);
    const bool is_stray_join = of_pairs_ && !are_joined_ && outcome && outcome == joined_pair(text);
    return is_stray_join || (outcome && of_pairs_ && *of_pairs_ != is_logged_pair(*outcome)) ? std::nullopt : outcome;
  }

  [[nodiscard]] std::string fault(std::string_view text) const override {
    if (logged_throw(text) && logged_throw(text) != joined_pair(text)) {
      return fmt::format(fmt::runtime(of_pairs_.value_or(false) ? "{} is one number, in a log of pairs of dice"
                                                                : "{} is a pair of dice, in a log of totals"),
                         in_quotes(text));
    }
    const bool is_date =
        kind_of_cell(text) == CellKind::date_or_time || has_phrase(heading_words(text), "jan|feb|mar|apr|may|jun");
    return fmt::format("{} is neither two dice from 1 to 6 nor a total from 2 to 12{}", in_quotes(text),
                       is_date ? " (a spreadsheet may have turned a pair such as 3-4 into a date)" : "");
  }

  [[nodiscard]] bool resembles(std::string_view text) const override { return logged_throw(text).has_value(); }
  [[nodiscard]] bool is_half(std::string_view text) const override { return is_logged_face(logged_number(text)); }

  [[nodiscard]] Agreement compare(std::uint8_t outcome, std::string_view cell) const override {
    const std::optional<unsigned> total = logged_number(cell);
    if (!total || !is_logged_pair(outcome)) {
      return Agreement::unrelated;
    }
    return *total == outcome / 6U + outcome % 6U + 2 ? Agreement::agrees : Agreement::contradicts;
  }

  void settle(std::span<const std::string> values) override {
    std::size_t throws = 0;
    std::size_t pairs = 0;
    std::size_t joined = 0;
    for (const std::string& value : values) {
      if (const std::optional<std::uint8_t> outcome = logged_throw(value)) {
        ++throws;
        pairs += is_logged_pair(*outcome) ? 1U : 0U;
        joined += outcome == joined_pair(value) ? 1U : 0U;
      }
    }
    of_pairs_ = 2 * pairs >= throws;
    are_joined_ = *of_pairs_ && 2 * joined > pairs;
  }

 private:
  std::optional<bool> of_pairs_;
  bool are_joined_ = false;
};

}  // namespace

LogSummary read_throw_log(const LogRequest& request, const SinkFor<OutcomeSink>& sink_for) {
  ThrowGrammar grammar;
  LogRows rows(request, false);
  return read_outcome_log(rows, request, grammar, sink_for);
}

}  // namespace longrun::craps
