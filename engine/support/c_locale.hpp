#pragma once

#include <clocale>

namespace longrun {

/// Puts this thread in the C locale for as long as it lasts. Lua and libxlsxwriter sort, read and write by the C
/// library's locale, which a host such as a Python program may have set. The host's own setting is never changed.
class CLocale {
 public:
  CLocale() : previous_(uselocale(plain())) {}
  CLocale(const CLocale&) = delete;
  CLocale& operator=(const CLocale&) = delete;
  ~CLocale() { uselocale(previous_); }

 private:
  static locale_t plain() {
    static auto* const locale = newlocale(LC_ALL_MASK, "C", nullptr);
    return locale;
  }

  locale_t previous_;
};

}  // namespace longrun
