#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "engine/support/text_decoder.hpp"

namespace longrun {

/// The source keeps the file open. Throws InputError if it cannot be read.
ByteSource open_file(const std::filesystem::path& path);

/// The bytes of a file. Throws InputError if it cannot be read or holds more than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Text as editors and spreadsheets save it, with any line ends, as UTF-8 with "\n". With no `encoding`, it is
/// detected. Throws InputError for an unknown encoding, and, naming `label` and the line, for bytes that are not text
/// in it.
std::string decode_text(std::string_view bytes, const std::string& label, const std::string& encoding = {});

struct FileText {
  std::string text;
  /// It is empty for UTF-8 and for an encoding that was given.
  std::string detected_encoding;
};

/// `read_file`, and then `decode_text`.
FileText read_text_file(const std::filesystem::path& path, std::size_t max_bytes, const std::string& encoding);

}  // namespace longrun
