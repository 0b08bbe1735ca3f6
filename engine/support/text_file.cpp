#include "engine/support/text_file.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

FileText decode_whole(std::string_view bytes, const std::string& label, const std::string& encoding) {
  TextDecoder decoder(bytes_of(bytes), label, encoding);
  FileText file;
  while (decoder.append_to(file.text)) {
  }
  file.detected_encoding = decoder.detected_encoding();
  return file;
}

}  // namespace

ByteSource open_file(const std::filesystem::path& path) {
  std::FILE* opened = std::fopen(path.c_str(), "rb");
  if (opened == nullptr) {
    throw InputError(
        fmt::format("cannot read {}: {}; check the path", path.string(), std::generic_category().message(errno)));
  }
  return [file = std::shared_ptr<std::FILE>(opened, &std::fclose),
          read = bytes_of(opened, path.string())](std::span<char> buffer) { return read(buffer); };
}

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const ByteSource read = open_file(path);
  std::string bytes;
  std::array<char, 16384> chunk{};
  while (const std::size_t count = read(chunk)) {
    bytes.append(chunk.data(), count);
    if (bytes.size() > max_bytes) {
      throw InputError(fmt::format("{} is over the limit of {} bytes; check that it is the right file", path.string(),
                                   with_commas(max_bytes)));
    }
  }
  return bytes;
}

std::string decode_text(std::string_view bytes, const std::string& label, const std::string& encoding) {
  return decode_whole(bytes, label, encoding).text;
}

FileText read_text_file(const std::filesystem::path& path, std::size_t max_bytes, const std::string& encoding) {
  return decode_whole(read_file(path, max_bytes), path.string(), encoding);
}

}  // namespace longrun
