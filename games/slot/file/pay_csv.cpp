#include "games/slot/file/pay_csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"
#include "games/slot/file/sheet.hpp"
#include "longrun/games/definition.hpp"

namespace longrun::slot {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

struct CountColumn {
  std::size_t place = 0;
  /// The heading "8-9" covers two counts.
  std::uint64_t first = 0;
  std::optional<std::uint64_t> last;
};

// It reads "3", "x3", "3 of a kind", "12+" and "8-9".
std::optional<CountColumn> count_column(std::string_view heading, std::size_t place) {
  if (const std::optional<std::uint64_t> plain = whole_number_in(heading)) {
    return CountColumn{.place = place, .first = *plain};
  }
  std::vector<std::uint64_t> numbers;
  for (std::size_t at = heading.find_first_of(decimal_digits); at != std::string_view::npos;) {
    const std::size_t end = heading.find_first_not_of(decimal_digits, at);
    numbers.push_back(whole_number_in(heading.substr(at, end - at)).value_or(0));
    at = heading.find_first_of(decimal_digits, end);
  }
  // A column may instead be for a stake, as "2 coins" is.
  const bool names_other_thing =
      std::ranges::any_of(std::array{"coin", "credit", "bet", "line", "reel"},
                          [&](const char* word) { return lower_case(heading).find(word) != std::string::npos; });
  if (numbers.empty() || numbers.size() > 2 || names_other_thing) {
    return std::nullopt;
  }
  return CountColumn{.place = place,
                     .first = numbers.front(),
                     .last = numbers.size() > 1 ? std::optional(numbers.back()) : std::nullopt};
}

class PaySheet {
 public:
  explicit PaySheet(const NamedText& file) : sheet_(file, true) {
    const auto header = std::ranges::find_if(sheet_.rows, [](const SheetRow& row) { return row.filled().size() > 1; });
    if (header == sheet_.rows.end() || header + 1 == sheet_.rows.end()) {
      fail_header(sheet_.rows.front().line);
    }
    sheet_.header = *header;
    sheet_.rows.erase(sheet_.rows.begin(), header + 1);
    sheet_.drop_remarks();
    symbols_ = sheet_.width();
    for (const SheetRow& row : sheet_.rows) {
      const auto filled = std::ranges::find_if_not(row.cells, &std::string::empty);
      symbols_ = filled != row.cells.end() ? std::min(symbols_, static_cast<std::size_t>(filled - row.cells.begin()))
                                           : symbols_;
    }
    read_header();
  }

  // Each row becomes a line of TOML with the row's own number, so the one reader of pays checks it and names the line.
  [[nodiscard]] FileValue table() const {
    std::string toml;
    std::uint64_t line = 1;
    std::set<std::string_view> symbols;
    for (const SheetRow& row : sheet_.rows) {
      if (row.cells.empty()) {
        continue;
      }
      if (row.at(symbols_).empty() || !symbols.insert(row.at(symbols_)).second) {
        sheet_.fail(row.line, "each row starts with a symbol of its own; name it, or join it with its other row");
      }
      toml.append(row.line - line, '\n');
      line = row.line;
      toml +=
          fmt::format("{} = {{ {} }}", GameValue(printable(row.at(symbols_))).to_toml(), fmt::join(pays_in(row), ", "));
    }
    return FileValue::parse(toml, sheet_.label);
  }

 private:
  [[noreturn]] void fail_header(std::uint64_t line) const {
    sheet_.fail(line, "give the pays a header such as Symbol,3,4,5, and then a row for each symbol");
  }

  // Were any heading taken, a first symbol with pays of 3, 4 and 5 would pass for the header.
  void read_header() {
    const std::string corner = caseless(sheet_.header.at(symbols_));
    const bool has_corner = corner.empty() || corner == "symbols" || corner == "name" || is_reel_heading(corner);
    for (std::size_t place = symbols_ + 1; place < sheet_.width(); ++place) {
      if (std::ranges::all_of(sheet_.rows, [&](const SheetRow& row) { return row.at(place).empty(); }) &&
          !count_column(sheet_.header.at(place), place)) {
        continue;
      }
      const std::optional<CountColumn> column = count_column(sheet_.header.at(place), place);
      if (!has_corner || !column) {
        fail_header(sheet_.header.line);
      }
      if (!columns_.emplace(column->first, *column).second) {
        sheet_.fail(sheet_.header.line, fmt::format("two columns are for {} symbols; keep one", column->first));
      }
    }
    if (columns_.empty()) {
      fail_header(sheet_.header.line);
    }
    for (const auto& [count, column] : columns_) {
      const auto next = columns_.upper_bound(count);
      if (column.last && (*column.last < count || (next != columns_.end() && next->first != *column.last + 1))) {
        sheet_.fail(sheet_.header.line, sheet_.describe(column.place) +
                                            " does not end where the next counts start; head it with its least count");
      }
    }
  }

  [[nodiscard]] std::vector<std::string> pays_in(const SheetRow& row) const {
    std::vector<std::string> pays;
    for (const auto& [count, column] : columns_) {
      const std::string_view cell = row.at(column.place);
      if (!cell.empty() && cell != "-" && cell != "–" && cell != "—") {
        pays.push_back(fmt::format("{} = {}", count, amount_in(row, column.place)));
      } else if (!pays.empty()) {
        sheet_.fail(row.line, sheet_.describe(column.place) +
                                  " has no pay, though a lower count has one; repeat that pay, or write 0");
      }
    }
    return pays;
  }

  [[nodiscard]] std::string amount_in(const SheetRow& row, std::size_t place) const {
    std::string text(row.at(place));
    std::ranges::replace(text, ',', '.');
    const std::size_t mark = text.find('.');
    const std::optional<Decimal> amount = text.ends_with('%') ? std::nullopt : parse_decimal(text);
    if (!amount || amount->value < 0 || abs(amount->value) > INT64_MAX) {
      sheet_.fail(row.line, fmt::format("{} in {} is no pay; write credits as plain digits, such as 1000 or 2.5",
                                        in_quotes(row.at(place)), sheet_.describe(place)));
    }
    if (mark != std::string::npos && mark > 0 && mark <= 3 && text.size() == mark + 4 && text.front() != '0') {
      sheet_.fail(row.line, fmt::format("{0} in {1} could be thousands or decimals; write {2}{3} or {2}.{3}0",
                                        in_quotes(row.at(place)), sheet_.describe(place), text.substr(0, mark),
                                        text.substr(mark + 1)));
    }
    return amount->value.get_den() == 1 ? amount->value.get_str() : fmt::format("{}", to_double(amount->value));
  }

  Sheet sheet_;
  std::size_t symbols_ = 0;
  std::map<std::uint64_t, CountColumn> columns_;
};

FileValue with_pay_file(const FileValue& spin, const GameFile& file) {
  return spin.with_entries([&](const FileValue& entry) {
    return entry.key() == "pays" && entry.kind() == FileValue::Kind::text
               ? PaySheet(file.read_named_file(entry)).table()
               : entry;
  });
}

}  // namespace

FileValue with_pay_files(const GameFile& file) {
  return with_pay_file(file.root, file).with_entries([&](const FileValue& entry) {
    if (entry.key() == "features" || entry.key() == "bets") {
      return entry.with_entries([&](const FileValue& spin) { return with_pay_file(spin, file); });
    }
    return entry.key() == "free_spins" ? with_pay_file(entry, file) : entry;
  });
}

}  // namespace longrun::slot
