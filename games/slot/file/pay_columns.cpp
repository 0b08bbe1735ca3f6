#include "games/slot/file/pay_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view give_pays_a_header =
    "give the pays a header such as Symbol,3,4,5 with a row for each symbol, or Symbol,Count,Pay with a row for each "
    "pay";

// The first three may name the symbols, and are in order of preference.
enum class PayHeading : std::uint8_t { symbol, name, id, figure, counts, count, pay, unknown };

bool heads_a_figure(std::string_view heading) {
  return heading.find('%') != std::string_view::npos || lower_case(heading) == "1 in" ||
         lower_case(heading) == "one in" ||
         has_word(heading, {"share", "rtp", "return", "contribution", "contrib", "ev", "hit", "hits", "probability",
                            "prob", "chance", "odds", "frequency", "freq", "combinations", "combos", "total"});
}

// "SymbolName" has two words.
std::string with_words_apart(std::string_view heading) {
  std::string words;
  for (const char letter : heading) {
    const bool starts_word =
        letter >= 'A' && letter <= 'Z' && !words.empty() && words.back() >= 'a' && words.back() <= 'z';
    words += starts_word ? std::string{' ', letter} : std::string{letter};
  }
  return words;
}

PayHeading kind_of_heading(std::string_view heading) {
  if (heads_a_figure(heading)) {
    return PayHeading::figure;
  }
  if (heading.find_first_of(decimal_digits) != std::string_view::npos) {
    return counts_in(heading) ? PayHeading::counts : PayHeading::unknown;
  }
  if (has_word(heading, {"id", "code", "index"})) {
    return PayHeading::id;
  }
  if (has_word(heading, {"count", "n", "kind", "oak", "length", "run", "match", "matches", "size", "of"})) {
    return PayHeading::count;
  }
  if (has_word(heading, {"symbol", "symbols", "sym"}) || is_reel_heading(heading)) {
    return PayHeading::symbol;
  }
  if (has_word(heading,
               {"pay", "pays", "payout", "payouts", "prize", "win", "award", "credits", "coins", "value", "amount"})) {
    // Pays are in credits, which are bets on one line.
    return has_word(heading, {"bet", "bets", "stake"}) && !has_word(heading, {"line"}) ? PayHeading::unknown
                                                                                       : PayHeading::pay;
  }
  if (has_word(heading, {"number", "num", "quantity", "qty"})) {
    return PayHeading::count;
  }
  if (has_word(heading, {"name"})) {
    return PayHeading::name;
  }
  return is_stop_heading(heading) ? PayHeading::id : PayHeading::unknown;
}

class PayColumnFinder {
 public:
  PayColumnFinder(const Sheet& sheet, const std::function<bool(std::string_view)>& is_on_reels)
      : sheet_(sheet), is_on_reels_(is_on_reels) {
    for (std::size_t place = 0, end = std::max(sheet.width(), sheet.header.cells.size()); place < end; ++place) {
      kinds_.push_back(kind_of_heading(with_words_apart(sheet.header.at(place))));
    }
    take_counts_worded_as_figures();
    take_loose_headings();
  }

  [[nodiscard]] PayColumns find() const {
    PayColumns found{.symbols = symbol_column()};
    const std::vector<std::size_t> counts = headed(PayHeading::count);
    const std::vector<std::size_t> pays = headed(PayHeading::pay);
    const bool has_row_for_each_pay = !counts.empty() && !pays.empty();
    found.counts = has_row_for_each_pay ? std::optional(counts.front()) : std::nullopt;
    found.pays = has_row_for_each_pay ? std::vector{pays.front()} : headed(PayHeading::counts);
    std::erase(found.pays, found.symbols);
    if (found.pays.empty()) {
      sheet_.fail(sheet_.header.cell(found.symbols + 1), give_pays_a_header);
    }
    for (std::size_t place = found.symbols + 1; place < kinds_.size(); ++place) {
      const bool is_read = place == found.counts || std::ranges::count(found.pays, place) > 0;
      if (!is_read && kinds_[place] > PayHeading::figure && may_hold_pays(place)) {
        sheet_.fail(sheet_.header.cell(place),
                    fmt::format("it is not clear what {} holds; head it with its count if it has pays, or else 'Notes'",
                                sheet_.describe(place)));
      }
    }
    return found;
  }

 private:
  template <class Test>
  [[nodiscard]] bool any_cell(std::size_t place, const Test& test) const {
    return std::ranges::any_of(sheet_.rows,
                               [&](const SheetRow& row) { return !row.at(place).empty() && test(row.at(place)); });
  }
  [[nodiscard]] bool is_filled(std::size_t place) const {
    return any_cell(place, [](std::string_view /*cell*/) { return true; });
  }
  [[nodiscard]] bool may_hold_pays(std::size_t place) const {
    return any_cell(place, [](std::string_view cell) { return starts_with_digit(cell) && !cell.ends_with('%'); });
  }

  // Empty columns at the end are left out, as they may be for counts that the game does not have.
  [[nodiscard]] std::vector<std::size_t> headed(PayHeading kind) const {
    std::vector<std::size_t> places;
    for (std::size_t place = 0, end = sheet_.width(); place < end; ++place) {
      if (kinds_[place] == kind && (kind == PayHeading::counts || is_filled(place))) {
        places.push_back(place);
      }
    }
    return places;
  }

  // "3 hits" heads pays, unless the pays for 3 have a plainer heading. Beside plain ones, "Hit rate, 1 in" does not.
  void take_counts_worded_as_figures() {
    const auto count_at = [&](std::size_t place) {
      return counts_in(sheet_.header.at(place)).value_or(PaidCounts()).first;
    };
    const std::vector<std::size_t> plain = headed(PayHeading::counts);
    for (std::size_t place = 0; place < kinds_.size(); ++place) {
      const std::string heading = lower_case(sheet_.header.at(place));
      const bool may_head_pays =
          plain.empty() ? has_word(heading, {"hit", "hits"}) : starts_with_digit(heading) && heading.ends_with("hits");
      if (may_head_pays && count_at(place) > 0 && std::ranges::count(plain, count_at(place), count_at) == 0) {
        kinds_[place] = PayHeading::counts;
      }
    }
  }

  // These words have other meanings too, so they count only where no plainer heading has their part.
  void take_loose_headings() {
    const auto take = [&](PayHeading kind, std::initializer_list<std::string_view> words, const auto& holds_it) {
      for (std::size_t place = 0; place < kinds_.size() && headed(kind).empty(); ++place) {
        const std::string heading = lower_case(sheet_.header.at(place));
        if (std::ranges::count(words, heading) > 0 && kinds_[place] != PayHeading::symbol &&
            any_cell(place, holds_it)) {
          kinds_[place] = kind;
        }
      }
    };
    take(PayHeading::symbol, {"combination", "combo"}, is_on_reels_);
    if (headed(PayHeading::counts).empty()) {
      take(PayHeading::count, {"combination", "combo"}, counts_in);
      take(PayHeading::count, {"hits", "hit"}, counts_in);
      take(PayHeading::pay, {"multiplier", "mult", "line multiplier", "line bet multiplier"}, starts_with_digit);
    }
  }

  // The reels may call the symbols by their names or by their IDs. Were any heading taken, a first symbol with pays of
  // 3, 4 and 5 would pass for the header.
  [[nodiscard]] std::size_t symbol_column() const {
    std::vector<std::size_t> labels;
    for (const PayHeading kind : {PayHeading::symbol, PayHeading::name, PayHeading::id}) {
      std::ranges::copy(headed(kind), std::back_inserter(labels));
    }
    std::size_t first = 0;
    while (first + 1 < kinds_.size() && !is_filled(first)) {
      ++first;
    }
    if (sheet_.header.at(first).empty() || is_reel_heading(sheet_.header.at(first))) {
      labels.push_back(first);
    }
    if (labels.empty()) {
      sheet_.fail(sheet_.header.cell(first), give_pays_a_header);
    }
    const auto used = std::ranges::find_if(labels, [&](std::size_t place) {
      return std::ranges::count(labels, place) == std::ssize(labels) || any_cell(place, is_on_reels_);
    });
    return used != labels.end() ? *used : labels.front();
  }

  const Sheet& sheet_;
  const std::function<bool(std::string_view)>& is_on_reels_;
  std::vector<PayHeading> kinds_;
};

}  // namespace

std::optional<PaidCounts> counts_in(std::string_view cell) {
  if (const std::optional<std::uint64_t> plain = whole_number_in(cell)) {
    return PaidCounts{.first = *plain};
  }
  std::vector<std::uint64_t> numbers;
  for (std::size_t at = cell.find_first_of(decimal_digits); at != std::string_view::npos;) {
    const std::size_t end = cell.find_first_not_of(decimal_digits, at);
    numbers.push_back(whole_number_in(cell.substr(at, end - at)).value_or(0));
    at = cell.find_first_of(decimal_digits, end);
  }
  // A column may instead be for a stake, as "2 coins" is.
  const bool names_other_thing =
      !has_word(cell, {"kind", "oak"}) &&
      std::ranges::any_of(std::array{"coin", "credit", "bet", "line", "reel"},
                          [&](const char* word) { return lower_case(cell).find(word) != std::string::npos; });
  if (numbers.empty() || numbers.size() > 2 || names_other_thing) {
    return std::nullopt;
  }
  const bool is_closed = numbers.size() > 1 && !cell.ends_with('+');
  return PaidCounts{.first = numbers.front(), .last = is_closed ? std::optional(numbers.back()) : std::nullopt};
}

std::string_view doubt_about_counts(std::string_view cell) {
  if (has_word(cell, {"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"})) {
    return "looks like a range of counts that a spreadsheet has turned into a date; write it as in '8 to 9'";
  }
  if (cell.starts_with('<') || cell.starts_with("≤") || (cell.starts_with('>') && !cell.starts_with(">=")) ||
      starts_with_word(cell, {"over", "above", "under", "below", "up", "more", "less", "fewer"})) {
    return "does not start with the least count that is paid; write counts such as 8-9 or 12+";
  }
  if (has_word(cell, {"r", "weight", "multiplier", "mult", "free", "spins", "level", "tier"})) {
    return "may not be a count of symbols; write its count alone if it is one, or else head the column 'Notes'";
  }
  return "";
}

PayColumns take_pay_columns(Sheet& sheet, const std::function<bool(std::string_view)>& is_on_reels) {
  const auto header = std::ranges::find_if(sheet.rows, [](const SheetRow& row) { return row.filled().size() > 1; });
  if (header == sheet.rows.end() || header + 1 == sheet.rows.end()) {
    sheet.fail(sheet.rows.front(), give_pays_a_header);
  }
  sheet.header = *header;
  sheet.rows.erase(sheet.rows.begin(), header + 1);
  sheet.drop_remarks();
  return PayColumnFinder(sheet, is_on_reels).find();
}

}  // namespace longrun::slot
