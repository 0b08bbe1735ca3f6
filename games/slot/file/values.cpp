#include "games/slot/file/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <set>

#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

// Gives 0 for a key that is not a number above 0 in plain digits.
std::size_t number_in_key(std::string_view key) {
  const std::size_t number = plain_number<std::size_t>(key).value_or(0);
  return key == std::to_string(number) ? number : 0;
}

using WeightedValues = std::vector<std::pair<std::uint32_t, const FileValue*>>;

template <class ReadKey>
WeightedValues weighted_keys(const FileValue& table, ReadKey read_key) {
  if (table.entries().size() > max_drawn_values) {
    table.fail(fmt::format("a table of weights has at most {} entries", with_commas(max_drawn_values)));
  }
  WeightedValues entries;
  for (const FileValue& entry : table.entries()) {
    entries.emplace_back(read_key(entry), &entry);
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

std::uint64_t read_weight_parts(const FileValue& weight) {
  return weight.kind() == FileValue::Kind::decimal
             ? Integer(weight.amount(UINT32_MAX) * weight_parts).get_ui()
             : static_cast<std::uint64_t>(weight.whole(0, UINT32_MAX)) * weight_parts;
}

WholeWeights whole_weights(std::span<const std::uint64_t> parts, std::string_view subject, const FileValue& source) {
  std::uint32_t unit = weight_parts;
  while (std::ranges::any_of(parts, [&](std::uint64_t weight) { return weight % unit != 0; })) {
    unit /= 10;
  }
  WholeWeights whole{.scale = weight_parts / unit};
  const std::uint64_t total = std::accumulate(parts.begin(), parts.end(), std::uint64_t{0}) / unit;
  if (total == 0 || total > UINT32_MAX) {
    source.fail(fmt::format("{} add up to {}{}; make their total from 1 to {}{}", subject,
                            with_commas(total / whole.scale), decimals_of(total, whole.scale),
                            with_commas(UINT32_MAX / whole.scale),
                            whole.scale > 1 ? ", or give them fewer decimals" : ""));
  }
  std::ranges::transform(parts, std::back_inserter(whole.weights),
                         [&](std::uint64_t weight) { return static_cast<std::uint32_t>(weight / unit); });
  return whole;
}

Drawn weighted_values(std::span<const std::pair<std::uint32_t, const FileValue*>> weights, const FileValue& source) {
  std::vector<std::uint64_t> parts;
  std::ranges::transform(weights, std::back_inserter(parts),
                         [](const auto& entry) { return read_weight_parts(*entry.second); });
  std::vector<Drawn::Entry> entries;
  for (const std::uint32_t weight : whole_weights(parts, "these weights", source).weights) {
    entries.push_back({.value = weights[entries.size()].first, .weight = weight});
  }
  return Drawn(std::move(entries));
}

Drawn read_drawn(const FileValue& value, std::uint32_t limit) {
  if (value.kind() != FileValue::Kind::table) {
    return Drawn(static_cast<std::uint32_t>(value.whole(1, limit)));
  }
  WeightedValues entries = weighted_keys(value, [&](const FileValue& entry) {
    const std::size_t number = number_in_key(entry.key());
    if (number == 0 || number > limit || entry.kind() == FileValue::Kind::table) {
      entry.fail(fmt::format("write whole numbers from 1 to {}, each with its weight, as in {{ 2 = 60, 3 = 40 }}",
                             with_commas(limit)));
    }
    return static_cast<std::uint32_t>(number);
  });
  std::ranges::sort(entries, {}, &WeightedValues::value_type::first);
  return weighted_values(entries, value);
}

Drawn read_drawn_symbol(const FileValue& value, const SymbolNames& names) {
  if (value.kind() == FileValue::Kind::text || value.kind() == FileValue::Kind::whole) {
    return Drawn(names.symbol(value));
  }
  if (value.kind() != FileValue::Kind::table) {
    value.fail("write each symbol with its weight, as in { A = 1, B = 1 }");
  }
  return weighted_values(weighted_keys(value, [&](const FileValue& entry) { return names.symbol(entry.key(), entry); }),
                         value);
}

Drawn checked_drawn(std::vector<Drawn::Entry> entries, const FileValue& source) {
  std::vector<std::uint64_t> parts;
  std::ranges::transform(entries, std::back_inserter(parts),
                         [](const Drawn::Entry& entry) { return std::uint64_t{entry.weight} * weight_parts; });
  whole_weights(parts, "these weights", source);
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

Cells read_on_reels(const FileValue& table, std::size_t reel_count, std::size_t min_count) {
  const FileValue* listed = table.find("on_reels");
  if (listed == nullptr) {
    return Cells::first_reels(reel_count);
  }
  Cells cells;
  for (const std::size_t reel : read_reel_numbers(*listed, reel_count, min_count)) {
    cells |= Cells::column(reel);
  }
  return cells;
}

Fraction amount_in_key(const std::string& key, const FileValue& entry) {
  const bool is_plain = key.find_first_not_of("0123456789.") == std::string::npos;
  const std::optional<Decimal> amount = is_plain ? parse_decimal(key) : std::nullopt;
  if (!amount || Fraction(amount->value * weight_parts).get_den() != 1) {
    entry.fail(R"(write amounts in bets, with up to four decimals, each with its weight, as in { "0.5" = 9, 20 = 1 })");
  }
  return amount->value;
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

Fraction read_chance(const FileValue& value) {
  Fraction chance = read_share(value, R"("1/12" or "8%")");
  if (chance.get_den() > UINT32_MAX) {
    value.fail("this chance has too many digits; write it with at most nine");
  }
  return chance;
}

std::span<const FileValue> children_of(const FileValue* value, FileValue::Kind kind) {
  if (value == nullptr || value->kind() != kind) {
    return {};
  }
  return kind == FileValue::Kind::table ? value->entries() : value->list(0, SIZE_MAX);
}

std::span<const FileValue> one_or_more(const FileValue& value, std::size_t least, std::size_t most) {
  return value.kind() == FileValue::Kind::list ? std::span(value.list(least, most)) : std::span(&value, 1);
}

bool any_text_of_key(const FileValue& value, std::string_view key, const std::function<bool(const FileValue&)>& test) {
  if (value.kind() == FileValue::Kind::table || value.kind() == FileValue::Kind::list) {
    return std::ranges::any_of(children_of(&value, value.kind()),
                               [&](const FileValue& child) { return any_text_of_key(child, key, test); });
  }
  return value.kind() == FileValue::Kind::text && value.key() == key && test(value);
}

std::span<const FileValue> one_or_more_tables(const FileValue* value, std::size_t limit) {
  return value != nullptr ? one_or_more(*value, 0, limit) : std::span<const FileValue>();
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
