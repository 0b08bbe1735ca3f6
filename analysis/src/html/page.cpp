#include <fmt/format.h>

#include "analysis/src/html/markup.hpp"
#include "analysis/src/html/style_sheet.hpp"
#include "longrun/analysis/writers.hpp"

namespace longrun {
namespace html {
namespace {

std::string titled(const std::string& title, const Grid& grid) {
  return grid.rows.empty() ? "" : element("h2", title) + table_of(grid, title);
}

std::string sections_of(const Findings& findings, double confidence) {
  std::string markup = titled("Figures", metrics_grid(findings, confidence)) + titled("Checks", checks_grid(findings)) +
                       titled("Outcomes", outcomes_grid(findings, findings.outcomes.size()));
  for (const Table& table : findings.tables) {
    markup += table.title.empty() ? "" : titled(table.title, table_grid(table));
  }
  for (const std::string& note : findings.notes) {
    markup += element("p", note, "note");
  }
  return markup;
}

}  // namespace
}  // namespace html

std::string to_html(const Report& report) {
  using namespace html;
  std::string body = element("h1", headline(report)) + element("p", verdict_sentence(report), "verdict") +
                     sections_of(report, confidence_of(report));
  for (const Part& part : report.parts) {
    body += element("h2", part.name) + sections_of(part, confidence_of(report));
  }
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{}<style>{}</style></head>
<body><main>
{}</main></body></html>
)",
                     element("title", headline(report)), style_sheet, body);
}

}  // namespace longrun
