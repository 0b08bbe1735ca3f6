#include "engine/support/encoding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <span>
#include <utility>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

// ICU gives this confidence to a multi-byte encoding that the bytes merely do not contradict.
constexpr std::int32_t confidence_without_evidence = 10;
// ICU takes a few Western or Russian words for these too often, so they are read only on request.
constexpr std::array<std::string_view, 8> unreliable_encodings{
    "ISO-8859-2", "windows-1250", "ISO-8859-9", "windows-1254", "ISO-8859-8", "windows-1255", "KOI8-R", "IBM42"};

// ICU reads only a few kilobytes and weighs them evenly, so the words that tell encodings apart must fill them.
std::string detection_sample(std::string_view opening, std::string_view part) {
  std::set<std::string_view> words;
  while (!part.empty()) {
    const std::string_view word(part.begin(), std::ranges::find_if(part, is_word_break));
    if (std::ranges::any_of(word, [](unsigned char byte) { return byte >= 0x80; })) {
      words.insert(word);
    }
    part.remove_prefix(std::min(part.size(), word.size() + 1));
  }
  return fmt::format("{0} {1} {1} {1} {1} ", opening, fmt::to_string(fmt::join(words, " ")));
}

}  // namespace

std::optional<std::string> name_encoding(std::string_view opening, std::string_view part) {
  const std::string sample = detection_sample(opening, part);
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), sample.data(), static_cast<std::int32_t>(sample.size()), &status);
  std::int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  for (const UCharsetMatch* match : std::span(matches, static_cast<std::size_t>(count))) {
    const std::string_view name = ucsdet_getName(match, &status);
    // Windows-1252 is ISO 8859-1 with more characters, such as a euro sign that comes after the sample.
    if (name == "ISO-8859-1" || name == "windows-1252") {
      return "windows-1252";
    }
    if (ucsdet_getConfidence(match, &status) > confidence_without_evidence &&
        std::ranges::none_of(unreliable_encodings, [&](std::string_view other) { return name.starts_with(other); })) {
      return std::string(name);
    }
  }
  return std::nullopt;
}

Utf8Converter::Utf8Converter(std::string encoding) : encoding_(std::move(encoding)), converter_(nullptr, ucnv_close) {
  UErrorCode status = U_ZERO_ERROR;
  converter_.reset(ucnv_open(encoding_.c_str(), &status));
  ucnv_setToUCallBack(converter_.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  if (status > U_ZERO_ERROR) {
    throw InputError(fmt::format("unknown encoding {}; give {} a name such as utf-8, utf-16le or windows-1251",
                                 in_quotes(encoding_), option_words("encoding")));
  }
}

bool Utf8Converter::convert(std::string_view bytes, bool is_last, std::string& text) {
  // A byte gives at most two units, and the converter may hold a few bytes from the last call.
  units_.resize(std::max(units_.size(), (2 * bytes.size()) + 64));
  const char* in = bytes.data();
  char16_t* out = units_.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(converter_.get(), &out, out + units_.size(), &in, in + bytes.size(), nullptr,
                 static_cast<UBool>(is_last), &status);
  icu::UnicodeString(units_.data(), static_cast<std::int32_t>(out - units_.data())).toUTF8String(text);
  return status <= U_ZERO_ERROR;
}

}  // namespace longrun
