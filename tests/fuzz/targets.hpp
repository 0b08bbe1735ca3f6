#pragma once

// Each target takes any bytes. It may refuse them with InputError, and aborts if a promise is broken.

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace longrun::fuzz {

void tables(std::string_view bytes);
void logs(std::string_view bytes);
void counts(std::string_view bytes);
void bets(std::string_view bytes);
void commands(std::string_view bytes);
void slots(std::string_view bytes);
void workbooks(std::string_view bytes);

inline void promise(bool kept, const char* what) {
  if (!kept) {
    std::fprintf(stderr, "broken promise: %s\n", what);
    std::abort();
  }
}

/// Removes the first byte, which chooses a target's options.
inline unsigned take_options(std::string_view& bytes) {
  const unsigned options = bytes.empty() ? 0 : static_cast<unsigned char>(bytes.front());
  bytes.remove_prefix(bytes.empty() ? 0 : 1);
  return options;
}

}  // namespace longrun::fuzz
