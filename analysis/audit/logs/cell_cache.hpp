#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

namespace longrun {

inline constexpr std::size_t max_cached_cell_bytes = 24;

/// Remembers what short cells were found to mean. A log repeats a few numbers, amounts and names millions of times, so
/// the code that reads them can be thorough. The size is fixed, and a cell may push out another.
template <class Value>
class CellCache {
 public:
  /// It returns null if the cell is not remembered.
  [[nodiscard]] const Value* find(std::string_view cell) const {
    const Key key = key_of(cell);
    const Entry& entry = entries_[place_of(key)];
    return entry.key == key ? &entry.value : nullptr;
  }

  void remember(std::string_view cell, Value value) {
    if (cell.size() <= max_cached_cell_bytes) {
      const Key key = key_of(cell);
      entries_[place_of(key)] = {.key = key, .value = value};
    }
  }

  /// What `read(cell)` gives, which must depend on the cell alone.
  template <class Read>
  Value get(std::string_view cell, const Read& read) {
    if (const Value* known = find(cell)) {
      return *known;
    }
    const Value value = read(cell);
    remember(cell, value);
    return value;
  }

 private:
  static constexpr unsigned place_bits = 12;

  /// The start, the middle and the end overlap, and so hold every byte of a cell up to `max_cached_cell_bytes`.
  struct Key {
    std::uint64_t start = 0;
    std::uint64_t middle = 0;
    std::uint64_t end = 0;
    std::size_t size = SIZE_MAX;

    bool operator==(const Key&) const = default;
  };

  struct Entry {
    Key key;
    Value value{};
  };

  template <class Word>
  static Key key_in_words(std::string_view cell) {
    const auto word_at = [&](std::size_t at) -> std::uint64_t {
      Word word = 0;
      std::memcpy(&word, cell.data() + at, sizeof word);
      return word;
    };
    const std::size_t last = cell.size() - sizeof(Word);
    return {.start = word_at(0), .middle = word_at(last / 2), .end = word_at(last), .size = cell.size()};
  }

  static Key key_of(std::string_view cell) {
    if (cell.size() >= 4) {
      return cell.size() >= 8 ? key_in_words<std::uint64_t>(cell) : key_in_words<std::uint32_t>(cell);
    }
    return cell.empty() ? Key{.size = 0} : key_in_words<std::uint8_t>(cell);
  }

  static std::size_t place_of(const Key& key) {
    const std::uint64_t mixed = (key.start * 0x9e3779b97f4a7c15) + (key.middle * 0xbf58476d1ce4e5b9) +
                                (key.end * 0x94d049bb133111eb) + (key.size << 58U);
    return mixed >> (64 - place_bits);
  }

  std::vector<Entry> entries_ = std::vector<Entry>(std::size_t{1} << place_bits);
};

}  // namespace longrun
