#pragma once

// Readers of the tables that say what wins. The machine's reels and rows must have been read.

#include <vector>

#include "games/slot/file/symbol_names.hpp"

namespace longrun::slot {

std::vector<RunPay> read_pays(const FileValue& table, const Machine& machine, SymbolNames& names);

std::vector<Pattern> read_patterns(const FileValue& list, const Machine& machine, const SymbolNames& names);

/// `stands_for` has every bit but the exceptions, until `settle_wild` cuts it down.
Wild read_wild(const FileValue& table, const SymbolNames& names);

/// To call once all symbols are known.
void settle_wild(Mode& mode, std::size_t symbol_count);

Scatter read_scatter(const FileValue& table, const Machine& machine, const SymbolNames& names);

std::vector<std::uint32_t> read_awards(const FileValue& table, const Machine& machine);

/// The table's `multiplier`, or 1.
std::uint64_t read_multiplier(const FileValue& table);

/// False if the table lacks the key.
bool read_switch(const FileValue& table, std::string_view key);

/// Like `FileValue::allow_only`, with the fix for a top-level key that was written below a [table].
void allow_in_table(const FileValue& table, const std::vector<std::string>& keys);

}  // namespace longrun::slot
