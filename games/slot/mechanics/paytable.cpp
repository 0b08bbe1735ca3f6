#include "games/slot/mechanics/paytable.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/slot/file/values.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {
namespace {

Symbol symbol_of_row(const FileValue& row, SymbolNames& names) {
  return names.add(std::string(trimmed(row.key())), row);
}

bool is_on_reels(const Mode& mode, Symbol symbol) {
  for (std::size_t reel = 0; reel < mode.reel_count(); ++reel) {
    if (mode.reels.symbols_on_reel(reel)[symbol]) {
      return true;
    }
  }
  return false;
}

}  // namespace

void Paytable::add_symbols(const ModeKeys& keys) {
  if (const FileValue* table = keys.find("pays")) {
    std::ranges::for_each(table->entries(), [&](const FileValue& row) { symbol_of_row(row, keys.file.symbols); });
  }
}

void Paytable::read(const ModeKeys& keys, const Mode& mode) {
  const FileValue* table = keys.find("pays");
  if (table == nullptr) {
    return;
  }
  const bool counts_cells = pays_by(keys, "pay_anywhere") || pays_by(keys, "clusters");
  const CountLimit limit = counts_cells ? mode.heights.cell_limit(keys.is_inherited("pays"))
                                        : CountLimit{.count = mode.reel_count(),
                                                     .reason = "the game has " + counted(mode.reel_count(), "reel"),
                                                     .allows_more = keys.is_inherited("pays")};
  for (const FileValue& entry : table->entries()) {
    PayRow row{.symbol = symbol_of_row(entry, keys.file.symbols)};
    if (std::ranges::find(rows, row.symbol, &PayRow::symbol) != rows.end()) {
      entry.fail("this symbol is listed twice; give it one row");
    }
    try {
      row.by_count = read_by_count(entry, limit, [&](const FileValue& pay) { return keys.file.amounts.credits(pay); });
    } catch (const InputError& error) {
      if (is_on_reels(mode, row.symbol)) {
        throw;
      }
      throw StrayKeyError(error, entry);
    }
    if (row.largest() > 0) {
      while (row.by_count[row.least] == 0) {
        ++row.least;
      }
      row.never_falls = std::ranges::is_sorted(row.by_count);
      for (std::size_t length = std::min(row.least, paid_by_length.size()); length <= paid_by_length.size(); ++length) {
        paid_by_length[length - 1] |= folded_bit(row.symbol);
      }
      row_numbers[row.symbol] = static_cast<std::uint8_t>(rows.size() + 1);
      rows.push_back(std::move(row));
    }
  }
}

std::string Paytable::digest(const DigestText& text) const {
  std::string digest;
  for (const PayRow& row : rows) {
    digest += fmt::format("pays {}{}\n", text.symbol(row.symbol), DigestText::steps(row.by_count));
  }
  return digest;
}

std::string Paytable::words(const MachineWords& wording, const Mode& mode) const {
  const bool is_from_the_left = mode.ways.in_use() || (mode.lines.in_use() && !mode.lines.both_directions);
  std::string words;
  for (const PayRow& row : rows) {
    words += fmt::format("{}{} pays {}\n", wording.symbols[row.symbol], is_from_the_left ? " from the left" : "",
                         MachineWords::by_count(row.by_count, wording.credit));
  }
  return words;
}

// The way of paying knows how many of these wins a window has room for.
void Paytable::bound(WinBound& /*bound*/, const Mode& /*mode*/) const {}

}  // namespace longrun::slot
