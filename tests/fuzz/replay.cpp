// Stands in for libFuzzer: gives the target each file of a folder once.

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "engine/support/text_file.hpp"

// NOLINTNEXTLINE(readability-identifier-naming,readability-redundant-declaration)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

// NOLINTNEXTLINE(bugprone-exception-escape): an exception fails the test, as it would stop the fuzzer.
int main(int argc, char** argv) {
  int files = 0;
  for (const char* folder : std::span(argv, static_cast<std::size_t>(argc)).subspan(1)) {
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
      const std::string bytes = longrun::read_file(entry.path(), std::size_t{1} << 20U);
      LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
      ++files;
    }
  }
  return files > 0 ? 0 : 1;
}
