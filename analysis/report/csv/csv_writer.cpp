#include "analysis/report/csv/csv_writer.hpp"

#include <fmt/format.h>

#include "analysis/report/report_tree.hpp"
#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"
#include "longrun/analysis/writers.hpp"

namespace longrun {

// A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
std::string csv_text(std::string_view raw) {
  std::string text = printable(raw);
  const std::string_view start = trimmed(text).substr(0, 1);
  if (start.find_first_of("=+-@") == 0 && !parse_fraction(text) && !parse_decimal(text)) {
    text.insert(0, "'");
  }
  if (text.find_first_of(",;\"") == std::string::npos && trimmed(text) == text) {
    return text;
  }
  std::string quoted = "\"";
  for (const char letter : text) {
    quoted.append(letter == '"' ? 2 : 1, letter);
  }
  return quoted + '"';
}

namespace {

class CsvRows {
 public:
  void add_sections(const std::string& part, const Json& tree) {
    for (const auto& [section, content] : tree.items()) {
      if (section == "parts") {
        for (const Json& branch : content) {
          add_sections(branch.at("name").get<std::string>(), branch);
        }
      } else if (section == "metrics") {
        for (const auto& [name, fields] : content.items()) {
          add_fields(part, section, name, fields);
        }
      } else if (content.is_array()) {
        add_list(part, section, content);
      } else if (content.is_object()) {
        add_fields(part, section, "", content);
      } else if (section != "name") {
        add(part, "report", "", section, content);
      }
    }
  }

  [[nodiscard]] const std::string& text() const { return text_; }

  // An entry without a name of its own goes by its place, from 1.
  void add_list(const std::string& part, const std::string& section, const Json& entries, std::uint64_t place = 0) {
    for (Json entry : entries) {
      const std::string number = std::to_string(++place);
      if (entry.is_object()) {
        const std::string name = entry.value("name", number);
        entry.erase("name");
        add_fields(part, section, name, entry);
      } else {
        add(part, section, number, "text", entry);
      }
    }
  }

 private:
  void add_fields(const std::string& part, const std::string& section, const std::string& name, const Json& fields) {
    for (const auto& [field, value] : fields.items()) {
      if (value.is_array()) {
        add(part, section, name, field + "_low", value.front());
        add(part, section, name, field + "_high", value.back());
      } else {
        add(part, section, name, field, value);
      }
    }
  }

  void add(std::string_view part, std::string_view section, std::string_view name, std::string_view field,
           const Json& value) {
    text_ += fmt::format("{},{},{},{},{}\n", csv_text(part), section, csv_text(name), csv_text(field),
                         value.is_string() ? csv_text(value.get<std::string>()) : value.dump());
  }

  std::string text_;
};

}  // namespace

std::string to_csv(const Report& report) {
  CsvRows rows;
  rows.add_sections("", report_tree(report));
  return std::string(csv_header) + rows.text();
}

std::string csv_lines(const Table& table, std::uint64_t rows_before) {
  Report report;
  report.tables = {table};
  CsvRows rows;
  rows.add_list("", table.key, report_tree(report).value(table.key, Json::array()), rows_before);
  return rows.text();
}

}  // namespace longrun
