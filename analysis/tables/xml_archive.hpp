#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct zip;

namespace longrun {

inline bool is_xml_true(std::string_view text) { return text == "1" || text == "true"; }

/// An element's start. Names are given without their namespace prefixes.
class XmlElement {
 public:
  XmlElement(std::string_view name, const char** attributes) : name_(name), attributes_(attributes) {}

  [[nodiscard]] std::string_view name() const { return name_; }
  /// Empty if there is no such attribute.
  [[nodiscard]] std::string_view operator[](std::string_view attribute) const;

 private:
  std::string_view name_;
  const char** attributes_;
};

struct XmlHandler {
  std::function<void(const XmlElement&)> on_start = [](const XmlElement&) {};
  /// Is given the element's name, and the text since the last start or end of an element.
  std::function<void(std::string_view, const std::string&)> on_end = [](std::string_view, const std::string&) {};
  /// Once it is true, the rest of the part may go unread.
  std::function<bool()> has_enough = [] { return false; };
};

/// The zip archive of XML parts that an .xlsx file is. Its methods throw InputError if it is damaged or too large.
class XmlArchive {
 public:
  static constexpr std::uint64_t max_unpacked_bytes = std::uint64_t{512} << 20U;

  explicit XmlArchive(const std::filesystem::path& path);

  /// The limit on size is for all the parts that are read.
  void parse(const std::string& part, const XmlHandler& handler);

  [[noreturn]] void fail(std::string_view fault) const;

 private:
  std::string label_;
  std::shared_ptr<zip> archive_;
  std::uint64_t bytes_left_ = max_unpacked_bytes;
};

}  // namespace longrun
