#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "longrun/analysis/exact.hpp"

namespace longrun {

/// A value of a game file that knows where it stands. Each accessor throws InputError, naming the file, the line and
/// the key, if the value is not what was asked for.
class FileValue {
 public:
  enum class Kind : std::uint8_t { text, whole, decimal, truth, list, table, other };

  /// Where a value stands in a file that is not TOML, such as line 4 and "cell C4".
  struct Place {
    std::uint64_t line = 1;
    std::string name;
  };

  /// The top-level table of a TOML document. If the text was made from another file, `places` has one entry for each
  /// value below the top, in the order of the text, and `advice` ends each of their errors.
  static FileValue parse(std::string_view text, const std::string& label, std::span<const Place> places = {},
                         const std::string& advice = {});

  [[nodiscard]] Kind kind() const { return kind_; }
  /// Its key in the table that holds it.
  [[nodiscard]] const std::string& key() const { return key_; }

  [[nodiscard]] const std::string& text() const;
  [[nodiscard, gnu::cold]] std::int64_t whole(std::int64_t least, std::int64_t most) const;
  /// A number from 0 to `most` with up to four decimals, without rounding.
  [[nodiscard, gnu::cold]] Fraction amount(std::int64_t most) const;
  /// The value must be of that kind.
  [[nodiscard]] double decimal() const { return decimal_; }
  [[nodiscard, gnu::cold]] bool truth() const;
  /// The place in `names` of this text.
  [[nodiscard, gnu::cold]] std::size_t choice(const std::vector<std::string>& names) const;
  [[nodiscard, gnu::cold]] const std::vector<FileValue>& list(std::size_t least, std::size_t most) const;
  /// A table's values, in the order of the file.
  [[nodiscard, gnu::cold]] const std::vector<FileValue>& entries() const;

  /// A table with each value changed, under its own key. Any other kind of value stays as it is.
  [[nodiscard, gnu::cold]] FileValue with_entries(const std::function<FileValue(const FileValue&)>& change) const;

  /// Null if the table lacks the key.
  [[nodiscard]] const FileValue* find(std::string_view key) const;
  /// These read a key that may be left out, which leaves the setting as it is.
  void read_truth(std::string_view key, bool& setting) const {
    if (const FileValue* value = find(key)) {
      setting = value->truth();
    }
  }

  template <class Number>
  void read_whole(std::string_view key, Number& setting, std::int64_t least, std::int64_t most) const {
    if (const FileValue* value = find(key)) {
      setting = static_cast<Number>(value->whole(least, most));
    }
  }

  /// The names are in the order of the setting's values.
  template <class Enum>
  void read_choice(std::string_view key, Enum& setting, const std::vector<std::string>& names) const {
    if (const FileValue* value = find(key)) {
      setting = static_cast<Enum>(value->choice(names));
    }
  }

  /// `example` shows a value to write if the key is missing.
  [[nodiscard, gnu::cold]] const FileValue& require(std::string_view key, std::string_view example) const;
  [[gnu::cold]] void allow_only(const std::vector<std::string>& keys) const;

  /// Its keys from the top, such as "features.free".
  [[nodiscard]] const std::string& path() const { return origin_->path; }
  /// "game.toml:12: patterns.pay".
  [[nodiscard]] std::string place() const;
  [[noreturn]] void fail(std::string_view message) const;

 private:
  friend class FileValueBuilder;

  Kind kind_ = Kind::table;
  std::string key_;
  std::string text_;
  std::int64_t whole_ = 0;
  double decimal_ = 0;
  std::vector<FileValue> children_;

  struct Origin {
    std::string label;
    std::string path;
    std::string advice{};
  };
  // The items of a list share it.
  std::shared_ptr<const Origin> origin_;
  std::uint32_t line_ = 1;
  std::uint32_t column_ = 1;
};

}  // namespace longrun
