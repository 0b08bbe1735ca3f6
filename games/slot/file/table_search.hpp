#pragma once

// Reads a table, and if it is refused, looks through its sheet for the ranges that would not be.

#include <functional>
#include <string>

#include "games/slot/file/sheet.hpp"

namespace longrun::slot {

/// The sentence that ends a refusal. It offers the blocks of `whole` that `fits` takes without throwing.
std::string range_advice(const Sheet& whole, const SheetSource& source, const SheetError& refusal,
                         const std::function<bool(Sheet)>& fits);

/// What `read` makes of the source's cells. Throws InputError, which offers the ranges whose reading `is_likely`.
template <class Read, class Test>
auto read_table(const SheetSource& source, const Read& read, const Test& is_likely) {
  try {
    return read(Sheet(source).checked());
  } catch (const SheetError& refusal) {
    const auto try_block = [&](Sheet block) { return is_likely(read(std::move(block).checked())); };
    throw InputError(refusal.what() + range_advice(Sheet(source), source, refusal, try_block));
  }
}

template <class Read>
auto read_table(const SheetSource& source, const Read& read) {
  return read_table(source, read, [](const auto& /*content*/) { return true; });
}

}  // namespace longrun::slot
