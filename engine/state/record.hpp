#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/run/blocks.hpp"

namespace longrun {

/// Named values in order, as state files and messages between ranks hold them. Each is written as its key, a space,
/// its length in bytes, a space, the bytes and a line end. The readers throw InputError for a missing or bad value.
class Record {
 public:
  Record() = default;
  explicit Record(std::string_view bytes);

  Record& put(const std::string& key, std::string value);
  Record& put(const std::string& key, std::uint64_t value) { return put(key, std::to_string(value)); }
  Record& put(const std::string& key, const Segments& segments);
  Record& put(const TallyShape& shape);

  [[nodiscard]] bool has(const std::string& key) const { return !all(key).empty(); }
  [[nodiscard]] std::vector<std::string> all(const std::string& key) const;
  [[nodiscard]] std::string text(const std::string& key) const;
  [[nodiscard]] std::uint64_t number(const std::string& key) const;
  [[nodiscard]] Segments segments(const std::string& key) const;
  [[nodiscard]] TallyShape shape() const;

  [[nodiscard]] std::string bytes() const;

 private:
  std::vector<std::pair<std::string, std::string>> entries_;
};

}  // namespace longrun
