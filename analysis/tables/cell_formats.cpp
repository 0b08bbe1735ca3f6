#include "analysis/tables/cell_formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "engine/support/text.hpp"

namespace longrun {
namespace {

constexpr std::size_t max_padded_digits = 30;
// A fourth section is for text.
constexpr std::size_t max_number_sections = 3;

// One section of a format's code, in lower case.
struct SectionCode {
  // These are the characters that are obeyed.
  std::string letters;
  // This is the text that is shown as it is, before the number and after it.
  std::string before;
  std::string after;
  std::string condition;
  bool counts_elapsed_time = false;

  void show(std::string_view text) { (letters.empty() ? before : after) += text; }

  // Brackets hold a condition, a unit of elapsed time, a colour or a currency.
  void read_brackets(std::string_view text) {
    if (text.find_first_of("<=>") == 0) {
      condition = text;
    } else if (!text.empty() && text.find_first_not_of("hms") == std::string_view::npos) {
      counts_elapsed_time = true;
    }
  }

  [[nodiscard]] bool has_any(std::string_view some) const { return letters.find_first_of(some) != std::string::npos; }

  [[nodiscard]] bool shows_only_digits() const {
    return letters.find_first_not_of("0#?") == std::string::npos && trimmed(after).empty() &&
           trimmed(before).find_first_not_of("0123456789") == std::string_view::npos &&
           letters.size() + before.size() <= max_padded_digits;
  }
};

// Text in quotes or after a backslash is shown and not obeyed. An underscore or a star makes a gap of the next one.
std::vector<SectionCode> section_codes(std::string_view code) {
  std::vector<SectionCode> sections(1);
  for (std::size_t at = 0; at < code.size(); ++at) {
    SectionCode& section = sections.back();
    const char letter = code[at];
    if (letter == '"' || letter == '[') {
      const std::size_t end = std::min(code.find(letter == '"' ? '"' : ']', at + 1), code.size());
      const std::string_view text = code.substr(at + 1, end - at - 1);
      letter == '"' ? section.show(text) : section.read_brackets(text);
      at = end;
    } else if (letter == '\\' || letter == ' ') {
      section.show(code.substr(letter == ' ' ? at : ++at, 1));
    } else if (letter == '_' || letter == '*') {
      ++at;
    } else if (letter != ';') {
      section.letters += letter;
    } else if (sections.size() < max_number_sections) {
      sections.emplace_back();
    } else {
      break;
    }
  }
  // The section for text comes last, however few there are.
  if (sections.size() > 1 && sections.back().has_any("@")) {
    sections.pop_back();
  }
  return sections;
}

// Two sections part the negative numbers from the rest, and a third is for zero.
std::string_view usual_condition(std::size_t place, std::size_t count) {
  if (place + 1 == count) {
    return "";
  }
  if (place == 1) {
    return "<0";
  }
  return count == 2 ? ">=0" : ">0";
}

std::string clock_text(std::chrono::seconds time) {
  const std::chrono::hh_mm_ss clock(time);
  return fmt::format("{}{:02}:{:02}:{:02}", clock.is_negative() ? "-" : "", clock.hours().count(),
                     clock.minutes().count(), clock.seconds().count());
}

}  // namespace

CellFormat CellFormat::built_in(std::uint64_t id) {
  CellFormat format;
  if (id == 46) {
    format.kind_ = Kind::duration;
  } else if ((id >= 18 && id <= 21) || id == 45 || id == 47) {
    format.kind_ = Kind::time_of_day;
  } else if ((id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)) {
    format.kind_ = Kind::date;
  } else if (id == 22) {
    format.kind_ = Kind::date_and_time;
  }
  return format;
}

CellFormat CellFormat::of_code(std::string_view code) {
  const std::vector<SectionCode> codes = section_codes(lower_case(code));
  const SectionCode& first = codes.front();
  const bool has_time = first.has_any("hs");
  CellFormat format;
  if (first.counts_elapsed_time) {
    format.kind_ = Kind::duration;
  } else if (first.has_any(has_time ? "yd" : "ymd")) {
    format.kind_ = has_time ? Kind::date_and_time : Kind::date;
  } else if (has_time) {
    format.kind_ = Kind::time_of_day;
  }
  for (const SectionCode& part : codes) {
    const std::string_view condition =
        part.condition.empty() ? usual_condition(format.sections_.size(), codes.size()) : part.condition;
    const std::string_view comparison =
        condition.substr(0, std::min<std::size_t>(condition.find_first_not_of("<=>"), 2));
    Section& section = format.sections_.emplace_back();
    section.comparison = comparison;
    section.bound = plain_number<double>(trimmed(condition.substr(comparison.size()))).value_or(0);
    if (part.shows_only_digits()) {
      section.fixed_digits = trimmed(part.before);
      const auto zeros = static_cast<std::size_t>(std::ranges::count(part.letters, '0'));
      section.min_digits = std::max<std::size_t>(zeros, part.letters.empty() && !section.fixed_digits.empty() ? 0 : 1);
    }
  }
  return format;
}

bool CellFormat::Section::holds_for(double value) const {
  const char unequal = value < bound ? '<' : '>';
  return comparison.empty() || comparison.find(value == bound ? '=' : unequal) != std::string::npos;
}

std::string CellFormat::text_of_whole(double value) const {
  const auto whole = static_cast<std::int64_t>(value);
  const auto section = std::ranges::find_if(sections_, [&](const Section& some) { return some.holds_for(value); });
  if (whole < 0 || section == sections_.end()) {
    return std::to_string(whole);
  }
  return section->fixed_digits + (section->min_digits > 0 ? fmt::format("{:0{}}", whole, section->min_digits) : "");
}

std::string CellFormat::text_of(double value, bool counts_days_from_1904) const {
  constexpr double days_to_year_10000 = 2'958'466;
  if (kind_ == Kind::number || (value < 0 && kind_ != Kind::duration) || std::abs(value) >= days_to_year_10000) {
    if (value == std::floor(value) && std::abs(value) < 1e18) {
      return text_of_whole(value);
    }
    // With a fourth decimal, 1.125 cannot be taken for thousands.
    const std::string text = fmt::format("{:.15g}", value);
    return text.size() > 4 && text[text.size() - 4] == '.' ? text + '0' : text;
  }
  namespace chrono = std::chrono;
  const chrono::seconds elapsed(std::llround(value * 86'400));
  if (kind_ == Kind::duration) {
    return clock_text(elapsed);
  }
  const chrono::sys_days first_day = counts_days_from_1904 ? chrono::year(1904) / 1 / 1 : chrono::year(1899) / 12 / 30;
  const chrono::year_month_day day(chrono::floor<chrono::days>(first_day + elapsed));
  const std::string date = fmt::format("{}-{:02}-{:02}", int(day.year()), unsigned(day.month()), unsigned(day.day()));
  const std::string time = clock_text(first_day + elapsed - chrono::sys_days(day));
  if (kind_ == Kind::date_and_time) {
    return date + 'T' + time;
  }
  return kind_ == Kind::date ? date : time;
}

}  // namespace longrun
