#include "engine/support/encoding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <uchardet.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <utility>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

// ICU gives this confidence to a multi-byte encoding that the bytes merely do not contradict.
constexpr std::int32_t confidence_without_evidence = 10;
// The detectors' other answers come too often for a Western word or two, which release 0.1 read as Windows-1252.
constexpr std::array<std::string_view, 7> trusted_answers{"UTF-8",    "UTF-16LE",     "UTF-16BE", "UTF-32LE",
                                                          "UTF-32BE", "WINDOWS-1251", "SHIFT_JIS"};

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

std::string answer_of_icu(std::string_view sample) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), sample.data(), static_cast<std::int32_t>(sample.size()), &status);
  const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
  return match != nullptr && ucsdet_getConfidence(match, &status) > confidence_without_evidence
             ? ucsdet_getName(match, &status)
             : "";
}

std::string answer_of_uchardet(std::string_view sample) {
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), sample.data(), sample.size());
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

void read_as_western(const void* /*context*/, UConverterToUnicodeArgs* arguments, const char* bytes, std::int32_t size,
                     UConverterCallbackReason reason, UErrorCode* status) {
  if (reason <= UCNV_IRREGULAR) {
    const icu::UnicodeString text(bytes, size, "windows-1252");
    *status = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(arguments, text.getBuffer(), text.length(), 0, status);
  }
}

}  // namespace

// Only ICU knows UTF-16 without a mark, and only uchardet knows a single Russian word.
std::string name_encoding(std::string_view opening, std::string_view part) {
  const std::string sample = detection_sample(opening, part);
  const std::array answers{answer_of_icu(sample), answer_of_uchardet(sample)};
  const auto* trusted = std::ranges::find_first_of(answers, trusted_answers);
  return trusted == answers.end() || *trusted == "UTF-8" ? "" : *trusted;
}

Utf8Converter::Utf8Converter(std::string encoding) : encoding_(std::move(encoding)), converter_(nullptr, ucnv_close) {
  UErrorCode status = U_ZERO_ERROR;
  converter_.reset(ucnv_open(encoding_.empty() ? "UTF-8" : encoding_.c_str(), &status));
  ucnv_setToUCallBack(converter_.get(), encoding_.empty() ? read_as_western : UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr,
                      nullptr, &status);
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
