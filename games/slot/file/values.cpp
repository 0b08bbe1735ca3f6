#include "games/slot/file/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <map>
#include <set>

#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"
#include "games/slot/file/stray_key.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t max_drawn_values = 1000;

// Gives 0 for a key that is not a number above 0 in plain digits.
std::size_t number_in_key(std::string_view key) {
  std::size_t number = 0;
  std::from_chars(key.data(), key.data() + key.size(), number);
  return key == std::to_string(number) ? number : 0;
}

template <class ReadKey>
std::vector<Drawn::Entry> weighted_keys(const FileValue& table, ReadKey read_key) {
  if (table.entries().size() > max_drawn_values) {
    table.fail(fmt::format("a table of weights has at most {} entries", with_commas(max_drawn_values)));
  }
  std::vector<Drawn::Entry> entries;
  for (const FileValue& entry : table.entries()) {
    const std::uint32_t value = read_key(entry);
    entries.push_back({.value = value, .weight = static_cast<std::uint32_t>(entry.whole(0, UINT32_MAX))});
  }
  return entries;
}

}  // namespace

ByCount read_by_count(const FileValue& table, const CountLimit& limit,
                      const std::function<std::uint64_t(const FileValue&)>& read_value) {
  if (table.kind() != FileValue::Kind::table) {
    table.fail("write a value for each count, as in { 3 = 10, 4 = 50, 5 = 125 }");
  }
  std::map<std::size_t, std::uint64_t> entries;
  std::set<std::size_t> range_ends;
  for (const FileValue& entry : table.entries()) {
    const std::string_view key = entry.key();
    const std::size_t dash = key.find('-');
    const std::size_t count = number_in_key(key.substr(0, dash));
    const std::size_t last = dash == std::string_view::npos ? count : number_in_key(key.substr(dash + 1));
    if (count == 0 || last < count) {
      throw StrayKeyError(InputError(fmt::format("{}: {} is not a count; write a number from 1 to {}", entry.place(),
                                                 in_quotes(entry.key()), limit.count)),
                          entry);
    }
    if (count > limit.count && !limit.allows_more) {
      entry.fail(fmt::format("{}; write a count from 1 to {}", limit.reason, limit.count));
    }
    const std::uint64_t value = read_value(entry);
    for (std::size_t covered = count; covered <= std::min(last, limit.count); ++covered) {
      if (!entries.emplace(covered, value).second) {
        entry.fail(fmt::format("the count {} has another entry; give each count one", covered));
      }
    }
    if (dash != std::string_view::npos) {
      range_ends.insert(last);
    }
  }
  ByCount values(limit.count + 1);
  for (std::size_t count = 1; count <= limit.count; ++count) {
    const std::uint64_t carried = range_ends.contains(count - 1) ? 0 : values[count - 1];
    values[count] = entries.contains(count) ? entries[count] : carried;
  }
  return values;
}

Drawn read_drawn(const FileValue& value, std::uint32_t limit) {
  if (value.kind() != FileValue::Kind::table) {
    return Drawn(static_cast<std::uint32_t>(value.whole(1, limit)));
  }
  std::vector<Drawn::Entry> entries = weighted_keys(value, [&](const FileValue& entry) {
    const std::size_t number = number_in_key(entry.key());
    if (number == 0 || number > limit || entry.kind() == FileValue::Kind::table) {
      entry.fail(fmt::format("write whole numbers from 1 to {}, each with its weight, as in {{ 2 = 60, 3 = 40 }}",
                             with_commas(limit)));
    }
    return static_cast<std::uint32_t>(number);
  });
  std::ranges::sort(entries, {}, &Drawn::Entry::value);
  return checked_drawn(std::move(entries), value);
}

Drawn read_drawn_symbol(const FileValue& table, const SymbolNames& names) {
  if (table.kind() != FileValue::Kind::table) {
    table.fail("write each symbol with its weight, as in { A = 1, B = 1 }");
  }
  return checked_drawn(weighted_keys(table, [&](const FileValue& entry) { return names.symbol(entry.key(), entry); }),
                       table);
}

Drawn checked_drawn(std::vector<Drawn::Entry> entries, const FileValue& source) {
  std::uint64_t total = 0;
  for (const Drawn::Entry& entry : entries) {
    total += entry.weight;
  }
  if (total == 0 || total > UINT32_MAX) {
    source.fail(fmt::format("these weights add up to {}; make their total from 1 to {}", with_commas(total),
                            with_commas(UINT32_MAX)));
  }
  return Drawn(std::move(entries));
}

std::uint32_t read_weight(const FileValue& table) {
  const FileValue* weight = table.find("weight");
  return weight != nullptr ? static_cast<std::uint32_t>(weight->whole(0, UINT32_MAX)) : 1;
}

std::vector<Drawn> read_drawn_by_reel(const FileValue& value, std::size_t reel_count, std::uint32_t limit) {
  std::vector<Drawn> by_reel;
  if (value.kind() != FileValue::Kind::list) {
    by_reel.assign(reel_count, read_drawn(value, limit));
    return by_reel;
  }
  const std::vector<FileValue>& items = value.list(0, SIZE_MAX);
  if (items.size() != reel_count) {
    value.fail(fmt::format("this has {}, but the game has {}; give one for each reel", counted(items.size(), "item"),
                           counted(reel_count, "reel")));
  }
  std::ranges::transform(items, std::back_inserter(by_reel),
                         [&](const FileValue& item) { return read_drawn(item, limit); });
  return by_reel;
}

std::vector<std::size_t> read_reel_numbers(const FileValue& list, std::size_t reel_count, std::size_t min_count) {
  std::set<std::size_t> reels;
  for (const FileValue& item : list.list(min_count, std::max(reel_count, min_count))) {
    const auto reel = static_cast<std::size_t>(item.whole(1, static_cast<std::int64_t>(reel_count)));
    if (!reels.insert(reel - 1).second) {
      item.fail(fmt::format("reel {} is listed twice; list each reel once", reel));
    }
  }
  return {reels.begin(), reels.end()};
}

Fraction read_share(const FileValue& value, std::string_view example) {
  std::optional<Fraction> share;
  if (value.kind() == FileValue::Kind::text) {
    const std::optional<Decimal> decimal = parse_decimal(value.text());
    share = decimal ? std::optional(decimal->value) : parse_fraction(value.text());
  } else if (value.kind() == FileValue::Kind::decimal || value.kind() == FileValue::Kind::whole) {
    share = value.amount(INT64_MAX);
  }
  if (!share || *share < 0 || *share > 1) {
    value.fail(fmt::format("write a share from 0 to 1, as in {}", example));
  }
  return *share;
}

std::span<const FileValue> one_or_more_tables(const FileValue* value, std::size_t limit) {
  if (value == nullptr) {
    return {};
  }
  return value->kind() == FileValue::Kind::list ? std::span(value->list(0, limit)) : std::span(value, 1);
}

bool read_switch(const FileValue& table, std::string_view key) {
  const FileValue* value = table.find(key);
  return value != nullptr && value->truth();
}

void allow_in_table(const FileValue& table, const std::vector<std::string>& keys) {
  for (const FileValue& entry : table.entries()) {
    if (std::ranges::find(keys, entry.key()) == keys.end()) {
      throw StrayKeyError(InputError(entry.place() + ": " + unknown_name("key", entry.key(), keys)), entry,
                          nearest_name(entry.key(), keys));
    }
  }
}

}  // namespace longrun::slot
