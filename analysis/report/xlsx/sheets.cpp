#include "analysis/report/xlsx/sheets.hpp"

#include <algorithm>
#include <span>

#include "analysis/report/report_tree.hpp"
#include "analysis/report/report_view.hpp"

namespace longrun {
namespace {

Cell cell_of(const Json& value) {
  if (value.is_string()) {
    return value.get<std::string>();
  }
  if (value.is_boolean()) {
    return value.get<bool>();
  }
  if (value.is_number_integer()) {
    return value.get<std::int64_t>();
  }
  return value.get<double>();
}

class SheetBuilder {
 public:
  explicit SheetBuilder(const Report& report) {
    sheets_.push_back({.key = "summary", .columns = {{"section"}, {"field"}, {"value"}}});
    summarise("report", "heading", headline(report));
    if (const std::string notice = notice_of(report); !notice.empty()) {
      summarise("report", "notice", notice);
    }
    const Json tree = report_tree(report);
    add_sections("", report, tree);
    for (std::size_t place = 0; place < report.parts.size(); ++place) {
      add_sections(report.parts[place].name, report.parts[place], tree.at("parts").at(place));
    }
    for (const Table& sheet : std::span(sheets_).subspan(1)) {
      if (!sheet.title.empty()) {
        summarise("sheets", sheet.key, sheet.title);
      }
    }
  }

  std::vector<Table> take() { return std::move(sheets_); }

 private:
  void summarise(const std::string& section, const std::string& field, const Cell& value) {
    sheets_.front().rows.push_back({section, field, value});
  }

  void add_sections(const std::string& part, const Findings& findings, const Json& tree) {
    for (const auto& [section, content] : tree.items()) {
      if (section == "parts" || section == "name") {
        continue;
      }
      if (section == "metrics") {
        add_metrics(part, findings, content);
      } else if (content.is_object()) {
        for (const auto& [field, value] : content.items()) {
          summarise(section, field, cell_of(value));
        }
      } else if (content.is_array()) {
        add_list(part, findings, section, content);
      } else {
        summarise(part.empty() ? "report" : part, section, cell_of(content));
      }
    }
  }

  void add_metrics(const std::string& part, const Findings& findings, const Json& metrics) {
    for (const auto& [name, fields] : metrics.items()) {
      Json row = {{"name", name}, {"label", find_metric(findings, name)->label}};
      for (const auto& [field, value] : fields.items()) {
        if (value.is_array()) {
          row[field + "_low"] = value.front();
          row[field + "_high"] = value.back();
        } else {
          row[field] = value;
        }
      }
      add_row({.key = "metrics"}, part, row);
    }
  }

  void add_list(const std::string& part, const Findings& findings, const std::string& key, const Json& entries) {
    const auto table = std::ranges::find(findings.tables, key, &Table::key);
    const Table plain{.key = key};
    for (const Json& entry : entries) {
      if (entry.is_object()) {
        add_row(table != findings.tables.end() ? *table : plain, part, entry);
      } else {
        summarise(key, part, cell_of(entry));
      }
    }
  }

  void add_row(const Table& source, const std::string& part, const Json& fields) {
    auto sheet = std::ranges::find(sheets_, source.key, &Table::key);
    if (sheet == sheets_.end()) {
      sheet = sheets_.insert(sheet, {.key = source.key, .title = source.title, .columns = source.columns});
    }
    std::vector<Cell>& row = sheet->rows.emplace_back();
    const auto put = [&](const std::string& key, Cell cell) {
      const auto place =
          static_cast<std::size_t>(std::ranges::find(sheet->columns, key, &Column::key) - sheet->columns.begin());
      if (place == sheet->columns.size()) {
        sheet->columns.push_back({key});
      }
      row.resize(std::max(row.size(), place + 1));
      row[place] = std::move(cell);
    };
    if (!part.empty()) {
      put_part_column_first(*sheet);
      put("part", part);
    }
    for (const auto& [key, value] : fields.items()) {
      put(key, cell_of(value));
    }
  }

  static void put_part_column_first(Table& sheet) {
    if (sheet.columns.empty() || sheet.columns.front().key != "part") {
      sheet.columns.insert(sheet.columns.begin(), {"part"});
      std::ranges::for_each(sheet.rows, [](std::vector<Cell>& row) { row.emplace(row.begin()); });
    }
  }

  std::vector<Table> sheets_;
};

}  // namespace

std::vector<Table> report_sheets(const Report& report) { return SheetBuilder(report).take(); }

}  // namespace longrun
