#include "games/slot/file/csv_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

#include "engine/support/text.hpp"
#include "games/slot/file/pay_columns.hpp"
#include "games/slot/file/sheet_cells.hpp"
#include "longrun/games/definition.hpp"

namespace longrun::slot {
namespace {

struct ListedPay {
  PaidCounts counts;
  Fraction amount;
  SheetCell counts_cell;
  SheetCell amount_cell;
};

using ListedPays = std::map<std::uint64_t, ListedPay>;

struct ListedSymbol {
  SheetCell name;
  ListedPays pays;
};

bool is_no_pay(std::string_view cell) { return cell.empty() || cell == "-" || cell == "–" || cell == "—"; }

// Only the last pay needs its range, as each of the others ends where the next starts.
std::string pays_as_toml(const ListedPays& pays, const Fraction& unit = 1) {
  std::vector<std::string> entries;
  for (const auto& [count, pay] : pays) {
    const Fraction amount = pay.amount / unit;
    const bool is_closed = pay.counts.last && count == pays.rbegin()->first;
    entries.push_back(fmt::format("{}{} = {}", count, is_closed ? fmt::format("-{}", pay.counts.last.value_or(0)) : "",
                                  amount.get_den() == 1 ? amount.get_str() : fmt::format("{}", to_double(amount))));
  }
  return fmt::format("{{ {} }}", fmt::join(entries, ", "));
}

// It says whether the game file lists these very pays, whatever zeros and repeats either has.
bool are_same_pays(const ListedPays& listed, const FileValue& written, const Fraction& unit) {
  std::map<std::uint64_t, Fraction> own{{0, 0}};
  for (const FileValue& entry : written.entries()) {
    own[counts_in(entry.key()).value_or(PaidCounts()).first] = entry.amount(INT64_MAX) * unit;
  }
  const auto agree_at = [&](const auto& entry) {
    const auto next = listed.upper_bound(entry.first);
    return std::prev(own.upper_bound(entry.first))->second ==
           (next == listed.begin() ? Fraction(0) : std::prev(next)->second.amount);
  };
  return std::ranges::all_of(own, agree_at) && std::ranges::all_of(listed, agree_at);
}

class PaySheet {
 public:
  PaySheet(Sheet sheet, const PayContext& context)
      : sheet_(std::move(sheet)), context_(context), columns_(take_pay_columns(sheet_, context.is_on_reels)) {}

  // The table becomes TOML, so that the one reader of pays checks it.
  FileValue pays() {
    if (const SheetCell heading = sheet_.header.cell(columns_.pays.front());
        columns_.counts && !context_.multiplies_credits && starts_with_word(heading.text, {"multiplier", "mult"})) {
      sheet_.fail(heading, fmt::format("a multiplier may be of one credit or of the bet, which is {}; give the pays in "
                                       "credits, under the heading 'Pay'",
                                       context_.bet.get_str()));
    }
    for (const std::size_t place : columns_.counts ? std::vector<std::size_t>() : columns_.pays) {
      headings_.emplace(add_counts(headed_pays_, sheet_.header.cell(place)).counts.first, place);
    }
    check_ranges(headed_pays_);
    std::ranges::for_each(sheet_.rows, [&](const SheetRow& row) { read_row(row); });
    std::string text;
    std::vector<FileValue::Place> places;
    for (ListedSymbol& symbol : symbols_) {
      check_ranges(symbol.pays);
      leave_out_if_scatter(symbol);
      text += fmt::format("{} = {}\n", GameValue(printable(symbol.name.text)).to_toml(), pays_as_toml(symbol.pays));
      places.push_back(sheet_.place_of(symbol.name));
      for (const auto& [count, pay] : symbol.pays) {
        places.push_back(sheet_.place_of(pay.amount_cell));
      }
    }
    return FileValue::parse(text, sheet_.label, places, sheet_.smaller_range_advice());
  }

 private:
  void read_row(const SheetRow& row) {
    const SheetCell name = row.cell(columns_.symbols);
    if (!name.text.empty() && name.text == sheet_.header.at(columns_.symbols) && !context_.is_on_reels(name.text)) {
      sheet_.fail(name, "another table seems to start here; give one table, with one header");
    }
    const bool has_pays = !std::ranges::all_of(columns_.pays, [&](std::size_t place) { return row.at(place).empty(); });
    const bool is_entry = columns_.counts ? !row.at(*columns_.counts).empty() : has_pays;
    if (name.text.empty() ? (!is_entry && !has_pays) || is_total_heading(row.at(row.first_filled()))
                          : !is_entry && is_total_heading(name.text) && !context_.is_on_reels(name.text)) {
      return;
    }
    // Where each pay has a row, a symbol may be named in the first of its rows alone.
    if (name.text.empty() ? !columns_.counts || symbols_.empty() : !columns_.counts && places_.contains(name.text)) {
      sheet_.fail(name, "each row starts with a symbol of its own; name it, or join it with its other row");
    }
    if (!name.text.empty()) {
      current_ = places_.try_emplace(name.text, symbols_.size()).first->second;
    }
    if (current_ == symbols_.size()) {
      symbols_.push_back({.name = name});
    }
    ListedPays& pays = symbols_[current_].pays;
    if (!columns_.counts) {
      pays = pays_across(row);
    } else if (is_entry || has_pays) {
      ListedPay& pay = add_counts(pays, row.cell(*columns_.counts));
      pay.amount_cell = row.cell(columns_.pays.front());
      pay.amount = has_pays && is_no_pay(pay.amount_cell.text) ? 0 : amount_in(pay.amount_cell);
    }
  }

  ListedPay& add_counts(ListedPays& pays, const SheetCell& cell) const {
    const std::optional<PaidCounts> counts = counts_in(cell.text);
    if (!counts) {
      sheet_.fail(cell,
                  fmt::format("{} is no count of symbols; write one such as 3, 8-9 or 12+", in_quotes(cell.text)));
    }
    if (const std::string_view doubt = doubt_about_counts(cell.text); !doubt.empty() && context_.asks_in_doubt) {
      sheet_.fail(cell, fmt::format("{} {}", in_quotes(cell.text), doubt));
    }
    const auto [pay, is_new] = pays.try_emplace(counts->first, ListedPay{.counts = *counts, .counts_cell = cell});
    if (!is_new) {
      sheet_.fail(cell, fmt::format("the pay for {} symbols is given twice; keep one", counts->first));
    }
    return pay->second;
  }

  void check_ranges(const ListedPays& pays) const {
    for (const auto& [count, pay] : pays) {
      const auto next = pays.upper_bound(count);
      if (const std::optional<std::uint64_t> last = pay.counts.last;
          last && (*last < count || (next != pays.end() && next->first != *last + 1))) {
        sheet_.fail(pay.counts_cell,
                    fmt::format("{} does not end where the next counts start; write its least count alone",
                                in_quotes(pay.counts_cell.text)));
      }
    }
  }

  [[nodiscard]] ListedPays pays_across(const SheetRow& row) const {
    ListedPays pays;
    for (const auto& [count, place] : headings_) {
      if (!is_no_pay(row.at(place))) {
        ListedPay& pay = pays.emplace(count, headed_pays_.at(count)).first->second;
        pay.amount_cell = row.cell(place);
        pay.amount = amount_in(pay.amount_cell);
      } else if (!pays.empty()) {
        sheet_.fail(row.cell(place),
                    sheet_.describe(place) + " has no pay, though a lower count has one; repeat that pay, or write 0");
      }
    }
    return pays;
  }

  [[nodiscard]] Fraction amount_in(const SheetCell& cell) const {
    const std::optional<Fraction> amount = number_in(cell.text);
    if (!amount || *amount < 0 || *amount > INT64_MAX) {
      sheet_.fail(
          cell, fmt::format("{} is no pay; write credits as plain digits, such as 1000 or 2.5", in_quotes(cell.text)));
    }
    if (may_be_thousands(cell.text)) {
      sheet_.ask_about_thousands(cell);
    }
    return *amount;
  }

  // A row that is labelled "Scatter" is one, even if the game file calls it by a code or has forgotten it.
  [[nodiscard]] std::optional<ScatterInRules> scatter_of(const std::string& name) const {
    if (!context_.scatters) {
      return std::nullopt;
    }
    const std::vector<ScatterInRules>& scatters = *context_.scatters;
    if (const auto found = std::ranges::find(scatters, name, &ScatterInRules::symbol); found != scatters.end()) {
      return *found;
    }
    if (!starts_with_word(name, {"scatter", "scatters", "scat"})) {
      return std::nullopt;
    }
    if (scatters.empty()) {
      return ScatterInRules{.symbol = name};
    }
    return scatters.size() == 1 && (!context_.is_on_reels(name) || caseless(name) == caseless(scatters.front().symbol))
               ? std::optional(scatters.front())
               : std::nullopt;
  }

  // Models list a scatter's pays among the others, some in bets and some in credits, and only the game file can say
  // which. A wild that is a scatter too may have pays of both kinds.
  void leave_out_if_scatter(ListedSymbol& symbol) const {
    const std::optional<ScatterInRules> scatter = scatter_of(symbol.name.text);
    const auto paid = std::ranges::find_if(symbol.pays, [](const auto& entry) { return entry.second.amount > 0; });
    if (!scatter || paid == symbol.pays.end()) {
      return;
    }
    const FileValue* own = scatter->pays;
    const bool is_own_name = scatter->symbol == symbol.name.text;
    if (own != nullptr && (are_same_pays(symbol.pays, *own, 1) || are_same_pays(symbol.pays, *own, context_.bet))) {
      // A row under another name never pays, and stays as a part of the game's digest.
      if (is_own_name) {
        symbol.pays.clear();
      }
      return;
    }
    if (!context_.asks_in_doubt ||
        (is_own_name && (own != nullptr ? scatter->is_wild : paid->first >= context_.least_count_anywhere()))) {
      return;
    }
    symbol.pays.erase(symbol.pays.begin(), paid);
    const std::string if_credits = context_.bet == 1
                                       ? ""
                                       : fmt::format(" if the row is in bets, or pays = {} if it is in credits",
                                                     pays_as_toml(symbol.pays, context_.bet));
    sheet_.fail(symbol.name,
                fmt::format("{} is a scatter, {}; under [scatter] write pays = {}{}, and the row is passed over. If it "
                            "does pay as other symbols do, write [pays] in the game file",
                            in_quotes(symbol.name.text),
                            own != nullptr ? "and this row differs from its pays in the game file"
                                           : "but this row would not pay for it anywhere in the window",
                            pays_as_toml(symbol.pays), if_credits));
  }

  Sheet sheet_;
  const PayContext& context_;
  PayColumns columns_;
  /// These two are of a table with a column for each count.
  ListedPays headed_pays_;
  std::map<std::uint64_t, std::size_t> headings_;

  std::vector<ListedSymbol> symbols_;
  std::map<std::string, std::size_t> places_;
  std::size_t current_ = 0;
};

}  // namespace

FileValue pays_in_csv(const NamedText& file, const std::string& path, const PayContext& context) {
  // Where every symbol's row starts with '#', that is part of its ID.
  const bool has_comments = std::ranges::any_of(cells_in(file, Comments::left_out), context.is_on_reels);
  const auto is_no_comment = [&](const SheetRow& row) {
    const bool is_header = row.at(0) == "#" && has_word(row.at(1), {"symbol", "name"});
    const bool has_id = !has_comments && whole_number_in(row.at(0).substr(1)) && context.is_on_reels(row.at(1));
    return row.filled().size() > 1 && (is_header || has_id || context.is_on_reels(row.at(0)));
  };
  return read_table({.file = file, .path = path, .is_no_comment = is_no_comment},
                    [&](Sheet sheet) { return PaySheet(std::move(sheet), context).pays(); });
}

}  // namespace longrun::slot
