#include "engine/support/encoding.hpp"

#include <fmt/format.h>
#include <uchardet.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "longrun/engine/wording.hpp"

namespace longrun {

std::string detect_encoding(std::string_view bytes) {
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

std::string detected_encoding_note(std::string_view file, std::string_view encoding) {
  return fmt::format("{} is not UTF-8, and was read as {}; if names look wrong, save it as UTF-8 or give {}", file,
                     encoding, option_words("encoding"));
}

void append_as_utf8(std::u16string_view units, std::string& text) {
  icu::UnicodeString(units.data(), static_cast<std::int32_t>(units.size())).toUTF8String(text);
}

std::optional<Utf8Converter> Utf8Converter::from(std::string encoding) {
  UErrorCode status = U_ZERO_ERROR;
  Handle handle(ucnv_open(encoding.c_str(), &status), ucnv_close);
  ucnv_setToUCallBack(handle.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  if (encoding.empty() || status > U_ZERO_ERROR) {
    return std::nullopt;
  }
  return Utf8Converter(std::move(encoding), std::move(handle));
}

bool Utf8Converter::convert(std::string_view bytes, bool is_last, std::string& text) {
  // A byte gives at most two units, and the converter may hold a few bytes from the last call.
  units_.resize(std::max(units_.size(), (2 * bytes.size()) + 64));
  const char* in = bytes.data();
  char16_t* out = units_.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(converter_.get(), &out, out + units_.size(), &in, in + bytes.size(), nullptr,
                 static_cast<UBool>(is_last), &status);
  append_as_utf8({units_.data(), out}, text);
  return status <= U_ZERO_ERROR;
}

}  // namespace longrun
