#include <fmt/format.h>

#include <map>
#include <numeric>

#include "analysis/tables/table_reader.hpp"
#include "engine/support/lists.hpp"
#include "engine/support/text.hpp"
#include "games/blackjack/blackjack.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::blackjack {
namespace {

constexpr int max_index = 99;

std::optional<int> number_in(std::string_view text) {
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  text.remove_suffix(text.ends_with(".0") ? 2 : 0);
  return plain_number<int>(text);
}

// This removes whichever of the words the text starts or ends with.
bool take_word(std::string& text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) {
    const bool has_it = text.starts_with(word) || text.ends_with(word);
    if (has_it) {
      text.erase(text.starts_with(word) ? 0 : text.size() - word.size(), word.size());
    }
    return has_it;
  });
}

// Hands and plays are read in lower case, without spaces.
std::string squeezed(std::string_view cell) {
  std::string text = lower_case(cell);
  std::erase(text, ' ');
  for (const auto& [sign, plain] : {std::pair{"–", "-"}, {"−", "-"}, {"≤", "<="}, {"≥", ">="}}) {
    if (const std::size_t at = text.find(sign); at != std::string::npos) {
      text.replace(at, std::string_view(sign).size(), plain);
    }
  }
  return text;
}

enum class Section : std::uint8_t { hard, soft, pairs };

std::optional<Section> section_named(std::string_view text) {
  for (const auto& [word, section] : {std::pair{"hard", Section::hard},
                                      {"soft", Section::soft},
                                      {"pair", Section::pairs},
                                      {"split", Section::pairs}}) {
    if (text.starts_with(word)) {
      return section;
    }
  }
  return std::nullopt;
}

// A total, or the card of a pair.
struct Label {
  Section section;
  unsigned number;
};

std::optional<Label> one_label(std::string text, Section section) {
  if (take_word(text, {"hard", "h"})) {
    section = Section::hard;
  } else if (take_word(text, {"pairof", "pairs", "pair", "p"})) {
    section = Section::pairs;
    take_word(text, {"s"});
  } else if (text.starts_with('s') && take_word(text, {"soft", "s"})) {
    section = Section::soft;
  }
  if (section == Section::pairs && card_named(text) != 0) {
    return Label{section, card_named(text)};
  }
  for (std::size_t cut = 1; cut < std::min<std::size_t>(text.size(), 3); ++cut) {
    const std::size_t gap = std::string_view(",-/").find(text[cut]) != std::string_view::npos ? 1 : 0;
    const unsigned first = card_named(text.substr(0, cut));
    const unsigned second = card_named(text.substr(cut + gap));
    if (first != 0 && second != 0 && first == second) {
      return Label{Section::pairs, first};
    }
    if (first != 0 && second != 0 && std::min(first, second) == ace) {
      return Label{Section::soft, first + second + 10};
    }
  }
  const int total = number_in(text).value_or(0);
  return section != Section::pairs && total >= (section == Section::hard ? 4 : 12) && total <= 21
             ? std::optional(Label{section, static_cast<unsigned>(total)})
             : std::nullopt;
}

// The rows that a label such as "16", "A,7", "8,8", "13-16" or "17+" names. A total of 21 has none.
std::optional<std::vector<std::size_t>> rows_named(std::string text, Section section) {
  const bool and_above = take_word(text, {"+", "ormore", "orhigher", "andup", ">="});
  const bool and_below = take_word(text, {"orless", "orlower", "<="});
  std::optional<Label> low = one_label(text, section);
  std::optional<Label> high = low;
  for (const std::string_view joint : {"-", "to"}) {
    if (const std::size_t at = text.find(joint); !low && at != std::string::npos) {
      low = one_label(text.substr(0, at), section);
      high = low ? one_label(text.substr(at + joint.size()), low->section) : low;
    }
  }
  if (!low || !high || low->section != high->section || low->number > high->number) {
    return std::nullopt;
  }
  if (low->section == Section::pairs) {
    return low->number == high->number && !and_above && !and_below ? std::optional(std::vector{pair_row(low->number)})
                                                                   : std::nullopt;
  }
  const bool is_soft = low->section == Section::soft;
  std::vector<std::size_t> rows;
  const unsigned lowest = is_soft ? 12 : 4;
  for (unsigned total = and_below ? lowest : low->number; total <= (and_above ? 20 : std::min(20U, high->number));
       ++total) {
    rows.push_back(is_soft ? soft_row(total) : hard_row(total));
  }
  return rows;
}

class ChartTable {
 public:
  ChartTable(const NamedText& file, const House& house)
      : house_(house),
        label_(file.label),
        reader_(bytes_of(file.text), file.label, {.encoding = "UTF-8", .range = TablePath(file.label).range}) {}

  // It passes over rows with nothing in them.
  bool next() {
    while (reader_.next()) {
      if (!filled().empty()) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] std::span<const std::string_view> cells() const { return reader_.cells(); }
  [[nodiscard]] std::size_t width() const { return reader_.cells().size(); }
  [[nodiscard]] std::string_view cell(std::size_t column) const {
    return column < width() ? reader_.cells()[column] : "";
  }

  [[nodiscard]] std::vector<std::size_t> filled() const {
    std::vector<std::size_t> columns(width());
    std::iota(columns.begin(), columns.end(), std::size_t{0});
    std::erase_if(columns, [&](std::size_t column) { return cell(column).empty(); });
    return columns;
  }

  [[noreturn]] void fail(std::size_t column, std::string_view message) const {
    throw InputError(fmt::format("{}:{}: cell {}: {}", label_, reader_.line(),
                                 cell_name(reader_.first_column() + column, reader_.row()), message));
  }

  // The cells from `first` up to `end` hold one label. A comma that is not in quotes makes two cells of "A,7".
  [[nodiscard]] std::vector<std::size_t> rows(std::size_t first, std::size_t end, Section section) const {
    std::string label(cell(first));
    for (std::size_t column = first + 1; column < end; ++column) {
      label += "," + std::string(cell(column));
    }
    const auto rows = rows_named(squeezed(label), section);
    if (!rows) {
      fail(first, in_quotes(label) + " is no hand; write one as 'hard 16', 'soft 18', 'A7', '8-8', '13-16' or '17+'");
    }
    return *rows;
  }

  [[nodiscard]] Plays advice(std::size_t column, bool is_pair) const {
    const Plays hit = only(Play::hit);
    const Plays stand = only(Play::stand);
    const Plays doubles = only(Play::double_down);
    const Plays split = only(Play::split);
    const Plays gives_up = only(Play::surrender);
    const auto split_or = [&](Plays other) { return house_.double_after_split ? split : other; };
    const std::vector<std::pair<std::vector<std::string_view>, int>> any_row{{{"h", "hit"}, hit},
                                                                             {{"s", "stand"}, stand},
                                                                             {{"d", "dh", "double"}, doubles | hit},
                                                                             {{"ds"}, doubles},
                                                                             {{"r", "rh", "surrender"}, gives_up | hit},
                                                                             {{"rs"}, gives_up}};
    const std::vector<std::pair<std::vector<std::string_view>, int>> pair_rows{{{"p", "sp", "y", "split"}, split},
                                                                               {{"rp"}, gives_up | split},
                                                                               {{"n"}, as_its_total},
                                                                               {{"ph"}, split_or(hit)},
                                                                               {{"ps"}, split_or(stand)},
                                                                               {{"pd"}, split_or(doubles | hit)},
                                                                               {{"yn"}, split_or(as_its_total)}};
    std::string code = squeezed(cell(column));
    std::erase(code, '/');
    for (const auto* codes : {&any_row, &pair_rows}) {
      for (const auto& [names, plays] : *codes) {
        if (std::ranges::count(names, code) > 0 && (is_pair || codes == &any_row)) {
          return static_cast<Plays>(plays);
        }
      }
    }
    fail(column,
         fmt::format("{}; write H, S, Dh, Ds, Rh or Rs{}",
                     code.empty() ? "there is no play here" : in_quotes(cell(column)) + " is no play for this hand",
                     is_pair ? ", or P, Ph or Rp" : ""));
  }

 private:
  const House& house_;
  std::string label_;
  TableReader reader_;
};

// The dealer's card over each column, or 0. It is empty unless the row has several of them and no plays.
std::vector<unsigned> dealer_columns(const ChartTable& table) {
  std::vector<unsigned> cards{0};
  for (std::size_t column = 1; column < table.width(); ++column) {
    const std::string text = squeezed(table.cell(column));
    cards.push_back(text == "1" || text == "11" ? ace : card_named(text));
  }
  if (std::ranges::count(cards, 0U) + 4 > std::ssize(cards)) {
    return {};
  }
  for (const unsigned card : chart_order) {
    if (const auto count = std::ranges::count(cards, card); count != 1) {
      table.fail(0, fmt::format("this heading has {} for the dealer's {}; give one each for 2 to 10 and A",
                                counted(static_cast<std::uint64_t>(count), "column"), card_name(card)));
    }
  }
  return cards;
}

using ChartRows = std::array<std::optional<ByCard<Plays>>, chart_rows>;

// The row's label is in the column `first`.
void add_chart_rows(ChartRows& rows, const ChartTable& table, const std::vector<unsigned>& columns, std::size_t first,
                    Section section) {
  const std::size_t shift = table.width() == columns.size() + 1 && card_named(table.cell(first + 1)) != 0 ? 1 : 0;
  for (const std::size_t row : table.rows(first, first + 1 + shift, section)) {
    if (rows[row]) {
      table.fail(first, row_name(row) + " has a row already; keep one");
    }
    ByCard<Plays>& plays = rows[row].emplace();
    for (std::size_t column = 0; column < columns.size(); ++column) {
      plays[columns[column]] = columns[column] == 0 ? 0 : table.advice(column + shift, is_pair_row(row));
    }
  }
}

Chart chart_of(const ChartRows& rows, const std::string& label) {
  Chart chart{};
  for (std::size_t row = 0; row < chart_rows; ++row) {
    const std::optional<ByCard<Plays>>& plays = rows[row];
    // These two are pairs, so most charts leave them out.
    if (!plays && row != hard_row(4) && row != soft_row(12)) {
      throw InputError(
          fmt::format("{}: the chart has no row for {}; add one, or cover it with a range such as '5-8' or '17+'",
                      label, row_name(row)));
    }
    for (const unsigned up : chart_order) {
      chart[up][row] = plays ? (*plays)[up] : only(Play::hit);
    }
  }
  return chart;
}

// It reads up to the heading, which may be below a title and have its columns in any order.
std::array<std::size_t, 5> find_index_columns(ChartTable& table, const std::string& label) {
  constexpr std::array headings{"hand", "dealer", "index", "atorabove", "below"};
  while (table.next()) {
    const std::vector<std::string> names = mapped(table.cells(), squeezed);
    if (std::ranges::all_of(headings, [&](const char* name) { return std::ranges::count(names, name) == 1; })) {
      std::array<std::size_t, headings.size()> columns{};
      std::ranges::transform(headings, columns.begin(), [&](const char* name) {
        return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
      });
      return columns;
    }
  }
  throw InputError(label + ": index plays need the heading hand,dealer,index,at or above,below");
}

}  // namespace

unsigned card_named(std::string_view name) {
  const std::string text = lower_case(name);
  if (text == "10" || text == "ace") {
    return text == "10" ? ten : ace;
  }
  const std::size_t place = text.size() == 1 ? std::string_view("a23456789tjqk").find(text) : std::string_view::npos;
  return place == std::string_view::npos ? 0 : std::min(static_cast<unsigned>(place) + 1, ten);
}

Chart read_chart(const NamedText& file, const House& house) {
  ChartTable table(file, house);
  ChartRows rows;
  std::vector<unsigned> columns;
  Section section = Section::hard;
  while (table.next()) {
    const std::vector<std::size_t> filled = table.filled();
    const std::string label = squeezed(table.cell(filled.front()));
    const std::vector<unsigned> heading = dealer_columns(table);
    // A heading or a title may name a section, whose rows can then be plain numbers.
    if (!heading.empty() || columns.empty() || (filled.size() == 1 && !rows_named(label, section))) {
      columns = heading.empty() ? columns : heading;
      section = section_named(label).value_or(section);
    } else {
      add_chart_rows(rows, table, columns, filled.front(), section);
    }
  }
  if (columns.empty()) {
    throw InputError(file.label + ": a chart needs a heading with the dealer's cards, as in hand,2,3,4,5,6,7,8,9,10,A");
  }
  return chart_of(rows, file.label);
}

std::vector<IndexPlay> read_indices(const NamedText& file, const House& house) {
  ChartTable table(file, house);
  const auto [hand, dealer, count, above, below] = find_index_columns(table, file.label);
  std::map<std::tuple<std::size_t, unsigned, int>, IndexPlay> plays;
  while (table.next()) {
    // A hand such as A,8 that is not in quotes pushes the later cells along.
    const std::size_t shift = hand < above && number_in(squeezed(table.cell(above))) ? 1 : 0;
    const auto place = [shift, first = hand](std::size_t column) { return column + (column > first ? shift : 0); };
    const unsigned up = card_named(table.cell(place(dealer)));
    const std::optional<int> index = number_in(squeezed(table.cell(place(count))));
    if (up == 0) {
      table.fail(place(dealer), "write the dealer's card as 2 to 10 or A; insurance has its own key, player.insurance");
    }
    if (!index || *index < -max_index || *index > max_index) {
      table.fail(place(count), fmt::format("write the index as a whole number from -{0} to {0}", max_index));
    }
    for (const std::size_t row : table.rows(hand, hand + shift + 1, Section::hard)) {
      const IndexPlay play{row, up, *index, table.advice(place(above), is_pair_row(row)),
                           table.advice(place(below), is_pair_row(row))};
      if (!plays.try_emplace({row, up, *index}, play).second) {
        table.fail(hand,
                   fmt::format("{} against {} has this index already; keep one row", row_name(row), card_name(up)));
      }
    }
  }
  if (plays.empty()) {
    throw InputError(file.label + ": there is no play below the heading; add a row, such as 16,10,0,S,H");
  }
  return mapped(plays, [](const auto& entry) { return entry.second; });
}

}  // namespace longrun::blackjack
