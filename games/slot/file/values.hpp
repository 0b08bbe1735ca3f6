#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "games/file/file_value.hpp"
#include "games/slot/file/symbol_names.hpp"
#include "games/slot/model/drawn.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::slot {

// Readers of the kinds of value that several keys share.

/// A value for each count from 0 up. In a file, a count with no entry takes the next lower entry, unless that is a
/// range such as 4-5.
using ByCount = std::vector<std::uint64_t>;

/// The counts that can come up, and why no more can, as in "the game has 5 reels".
struct CountLimit {
  std::size_t count = 0;
  std::string reason;
  /// A table that a feature inherits may go on past the counts that its own window has room for.
  bool allows_more = false;
};

ByCount read_by_count(const FileValue& table, const CountLimit& limit,
                      const std::function<std::uint64_t(const FileValue&)>& read_value);

inline constexpr std::size_t max_drawn_values = 1000;
/// A weight may have four decimals, so it is read as a count of this many parts.
inline constexpr std::uint32_t weight_parts = 10'000;

struct WholeWeights {
  std::vector<std::uint32_t> weights;
  /// The least power of ten that made them whole.
  std::uint32_t scale = 1;
};

std::uint64_t read_weight_parts(const FileValue& weight);
/// Refuses weights that come to 0, or to 2^32 or more once they are whole. `subject` is as in "these weights".
WholeWeights whole_weights(std::span<const std::uint64_t> parts, std::string_view subject, const FileValue& source);

/// A whole number from 1 to `limit`, or a table of such numbers with their weights.
Drawn read_drawn(const FileValue& value, std::uint32_t limit);
/// A symbol, or a table of symbols with their weights.
Drawn read_drawn_symbol(const FileValue& value, const SymbolNames& names);
/// Draws each value by the weight beside it.
Drawn weighted_values(std::span<const std::pair<std::uint32_t, const FileValue*>> weights, const FileValue& source);
/// Refuses weights that add up to 0 or to 2^32 or more, blaming `source`.
Drawn checked_drawn(std::vector<Drawn::Entry> entries, const FileValue& source);
/// The table's `weight`, or 1.
std::uint32_t read_weight(const FileValue& table);

/// One value for all reels, or a list with one for each.
std::vector<Drawn> read_drawn_by_reel(const FileValue& value, std::size_t reel_count, std::uint32_t limit);
/// At least `min_count` different reels, from 0, in rising order.
std::vector<std::size_t> read_reel_numbers(const FileValue& list, std::size_t reel_count, std::size_t min_count);
/// The cells of the reels in the table's `on_reels`, or of all reels if it has none.
Cells read_on_reels(const FileValue& table, std::size_t reel_count, std::size_t min_count = 1);

/// The key of an entry in a table of amounts with their weights.
Fraction amount_in_key(const std::string& key, const FileValue& entry);
/// A fraction or a percentage from 0 to 1, in quotes. `example` shows one.
Fraction read_share(const FileValue& value, std::string_view example);
/// A share whose denominator is small enough for one draw.
Fraction read_chance(const FileValue& value);

/// A list's items or a table's entries. There are none if `value` is null or of another kind.
std::span<const FileValue> children_of(const FileValue* value, FileValue::Kind kind);
/// A list's items, or else the value alone.
std::span<const FileValue> one_or_more(const FileValue& value, std::size_t least = 0, std::size_t most = SIZE_MAX);
/// Whether some text under this key passes the test, however deep it lies in `value`.
bool any_text_of_key(const FileValue& value, std::string_view key, const std::function<bool(const FileValue&)>& test);
/// The one table of [key], or each of [[key]]. There are none if `value` is null.
std::span<const FileValue> one_or_more_tables(const FileValue* value, std::size_t limit);
/// False if the table lacks the key.
bool read_switch(const FileValue& table, std::string_view key);

/// Like `FileValue::allow_only`, but it throws StrayKeyError.
void allow_in_table(const FileValue& table, const std::vector<std::string>& keys);

/// A table has an entry that it cannot read. The reader of the whole machine knows the keys that belong further up, and
/// gives a better message if this is one of them.
class StrayKeyError : public InputError {
 public:
  StrayKeyError(const InputError& error, const FileValue& stray, std::string nearest = "")
      : InputError(error), entry(&stray), nearest_key(std::move(nearest)) {}

  const FileValue* entry;
  /// A key of its own table that it may be a typo for.
  std::string nearest_key;
};

}  // namespace longrun::slot
