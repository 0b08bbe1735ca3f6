#include "engine/state/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

constexpr std::uint64_t max_counts_recorded = std::uint64_t{1} << 24U;

[[noreturn]] void refuse_record(std::string_view what) { throw InputError(fmt::format("its {} cannot be read", what)); }

// The space after the number is taken too.
std::uint64_t take_number(std::string_view& text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  if (error != std::errc() || !(text.empty() || text.starts_with(' '))) {
    refuse_record("numbers");
  }
  text.remove_prefix(text.empty() ? 0 : 1);
  return value;
}

// The text has the rounds, the largest win and its round, each sum as three words from the lowest, and then the place
// and value of each count that is not 0. Each named count follows a mark, with its name's length and its name.
std::string tally_text(const Tally& tally) {
  std::string text =
      fmt::format("{} {} {} {}", tally.rounds, tally.largest.win, tally.largest.round, tally.sums.size());
  for (const WideSum& sum : tally.sums) {
    text += fmt::format(" {} {} {}", static_cast<std::uint64_t>(sum.low), static_cast<std::uint64_t>(sum.low >> 64U),
                        sum.high);
  }
  text += fmt::format(" {}", tally.counts.size());
  for (std::size_t place = 0; place < tally.counts.size(); ++place) {
    if (tally.counts[place] > 0) {
      text += fmt::format(" {} {}", place, tally.counts[place]);
    }
  }
  for (const auto& [name, count] : tally.named) {
    text += fmt::format(" #{} {} {}", count, name.size(), name);
  }
  return text;
}

Tally tally_of_text(std::string_view text) {
  Tally tally;
  tally.rounds = take_number(text);
  tally.largest.win = take_number(text);
  tally.largest.round = take_number(text);
  for (std::uint64_t left = take_number(text); left > 0; --left) {
    WideSum& sum = tally.sums.emplace_back();
    sum.low = take_number(text);
    sum.low |= Uint128{take_number(text)} << 64U;
    sum.high = take_number(text);
  }
  const std::uint64_t count_size = take_number(text);
  if (count_size > max_counts_recorded) {
    refuse_record("tally");
  }
  tally.counts.resize(count_size);
  while (!text.empty() && !text.starts_with('#')) {
    const std::uint64_t place = take_number(text);
    if (place >= count_size) {
      refuse_record("tally");
    }
    tally.counts[place] = take_number(text);
  }
  while (!text.empty()) {
    text.remove_prefix(1);
    const std::uint64_t count = take_number(text);
    const std::uint64_t size = take_number(text);
    if (size > text.size()) {
      refuse_record("tally");
    }
    tally.count_name(std::string(text.substr(0, size)), count);
    text.remove_prefix(std::min<std::size_t>(size + 1, text.size()));
  }
  return tally;
}

}  // namespace

Record::Record(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::size_t space = bytes.find(' ');
    if (space == std::string_view::npos) {
      refuse_record("entries");
    }
    const std::string_view key = bytes.substr(0, space);
    bytes.remove_prefix(space + 1);
    const std::uint64_t length = take_number(bytes);
    if (length >= bytes.size() || bytes[length] != '\n') {
      refuse_record("entries");
    }
    entries_.emplace_back(key, bytes.substr(0, length));
    bytes.remove_prefix(length + 1);
  }
}

Record& Record::put(const std::string& key, std::string value) {
  entries_.emplace_back(key, std::move(value));
  return *this;
}

Record& Record::put(const TallyShape& shape) {
  for (const auto& [key, parts] : {std::pair("counts", &shape.counts()), std::pair("sums", &shape.sums())}) {
    for (const TallyShape::Part& part : *parts) {
      put(key, fmt::format("{} {}", part.size, part.name));
    }
  }
  return *this;
}

Record& Record::put(const std::string& key, const Segments& segments) {
  for (const Tally& tally : segments) {
    put(key, tally_text(tally));
  }
  return *this;
}

std::vector<std::string> Record::all(const std::string& key) const {
  std::vector<std::string> values;
  for (const auto& [name, value] : entries_) {
    if (name == key) {
      values.push_back(value);
    }
  }
  return values;
}

std::string Record::text(const std::string& key) const {
  const std::vector<std::string> values = all(key);
  if (values.size() != 1) {
    refuse_record(key);
  }
  return values.front();
}

std::uint64_t Record::number(const std::string& key) const {
  const std::string value = text(key);
  std::string_view rest = value;
  return take_number(rest);
}

Segments Record::segments(const std::string& key) const {
  constexpr std::size_t max_segments = 64;
  Segments result;
  for (const std::string& value : all(key)) {
    if (result.size() == max_segments) {
      refuse_record(key);
    }
    result.push_back(tally_of_text(value));
  }
  return result;
}

TallyShape Record::shape() const {
  TallyShape shape;
  for (const auto& [key, add] :
       {std::pair("counts", &TallyShape::add_counts), std::pair("sums", &TallyShape::add_sums)}) {
    for (const std::string& part : all(key)) {
      std::string_view name = part;
      const std::uint64_t size = take_number(name);
      (shape.*add)(std::string(name), size);
    }
  }
  return shape;
}

std::string Record::bytes() const {
  std::string text;
  for (const auto& [key, value] : entries_) {
    text += fmt::format("{} {} {}\n", key, value.size(), value);
  }
  return text;
}

}  // namespace longrun
