#include "games/file/file_value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {

const std::string& FileValue::text() const {
  if (kind_ != Kind::text) {
    fail("write this as text in quotes");
  }
  return text_;
}

std::int64_t FileValue::whole(std::int64_t least, std::int64_t most) const {
  // Programs write 2.0 for 2. A double holds 15 digits, so a larger one might not be the number that was typed.
  const bool is_whole_decimal = kind_ == Kind::decimal && std::abs(decimal_) < 1e15 && decimal_ == std::trunc(decimal_);
  const std::int64_t number = is_whole_decimal ? static_cast<std::int64_t>(decimal_) : whole_;
  if ((kind_ != Kind::whole && !is_whole_decimal) || number < least || number > most) {
    fail(fmt::format("write a whole number from {} to {}{}", least, with_commas(static_cast<std::uint64_t>(most)),
                     kind_ == Kind::text ? ", without quotes" : ""));
  }
  return number;
}

Fraction FileValue::amount(std::int64_t most) const {
  // A double holds 15 digits, so a larger number might not have the decimals that were typed.
  constexpr std::int64_t max_with_decimals = 100'000'000'000;
  constexpr unsigned ten_thousandths = 10'000;
  std::optional<Fraction> number = kind_ == Kind::whole ? std::optional<Fraction>(whole_) : std::nullopt;
  // The shortest text that gives the double is the one that was typed.
  if (const std::optional<Decimal> decimal =
          kind_ == Kind::decimal ? parse_decimal(fmt::format("{}", decimal_)) : std::nullopt) {
    number = decimal->value;
    most = std::min(most, max_with_decimals);
  }
  if (!number || *number < 0 || *number > most) {
    fail(fmt::format("write a number from 0 to {}{}", with_commas(static_cast<std::uint64_t>(most)),
                     kind_ == Kind::text ? ", without quotes" : ""));
  }
  if (ten_thousandths % number->get_den() != 0) {
    fail(fmt::format("{} has more than four decimals; round it to four", decimal_));
  }
  return *number;
}

bool FileValue::truth() const {
  if (kind_ != Kind::truth) {
    fail("write true or false, without quotes");
  }
  return whole_ != 0;
}

std::size_t FileValue::choice(const std::vector<std::string>& names) const {
  const auto found = std::ranges::find(names, text());
  if (found == names.end()) {
    fail(unknown_name("value", text_, names));
  }
  return static_cast<std::size_t>(found - names.begin());
}

const std::vector<FileValue>& FileValue::list(std::size_t least, std::size_t most) const {
  if (kind_ != Kind::list) {
    fail(kind_ == Kind::table ? fmt::format("this must be a list; start each entry with [[{}]]", origin_->path)
                              : "write this as a list in [ ]");
  }
  if (children_.size() < least || children_.size() > most) {
    fail(fmt::format("this list has {}; give it {}", counted(children_.size(), "item"),
                     least == most ? with_commas(most) : fmt::format("{} to {}", least, with_commas(most))));
  }
  return children_;
}

const std::vector<FileValue>& FileValue::entries() const {
  if (kind_ != Kind::table) {
    fail("write this as a table of keys and values, such as { key = value }");
  }
  return children_;
}

FileValue FileValue::with_entries(const std::function<FileValue(const FileValue&)>& change) const {
  FileValue changed = *this;
  for (std::size_t place = 0; kind_ == Kind::table && place < children_.size(); ++place) {
    changed.children_[place] = change(children_[place]);
    changed.children_[place].key_ = children_[place].key_;
  }
  return changed;
}

const FileValue* FileValue::find(std::string_view key) const {
  const auto found = std::ranges::find(entries(), key, &FileValue::key_);
  return found == children_.end() ? nullptr : &*found;
}

const FileValue& FileValue::require(std::string_view key, std::string_view example) const {
  const FileValue* found = find(key);
  if (found == nullptr) {
    fail(fmt::format("'{0}' is missing; add it, as in {0} = {1}", key, example));
  }
  return *found;
}

void FileValue::allow_only(const std::vector<std::string>& keys) const {
  for (const FileValue& entry : entries()) {
    if (std::ranges::find(keys, entry.key_) == keys.end()) {
      entry.fail(unknown_name("key", entry.key_, keys));
    }
  }
}

std::string FileValue::place() const {
  return fmt::format("{}:{}{}{}", origin_->label, line_, origin_->path.empty() ? "" : ": ", origin_->path);
}

void FileValue::fail(std::string_view message) const {
  throw InputError(fmt::format("{}: {}{}", place(), message, origin_->advice));
}

}  // namespace longrun
