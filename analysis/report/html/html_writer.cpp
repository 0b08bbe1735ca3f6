#include <fmt/format.h>

#include "analysis/report/figures.hpp"
#include "analysis/report/glossary.hpp"
#include "analysis/report/html/markup.hpp"
#include "analysis/report/html/sections.hpp"
#include "analysis/report/html/style_sheet.hpp"
#include "analysis/report/verdict_words.hpp"
#include "longrun/analysis/writers.hpp"

namespace longrun {
namespace html {
namespace {

constexpr std::size_t max_failures_listed = 8;

std::string page_title(const Report& report) {
  if (!report.game.name.empty()) {
    return report.game.name;
  }
  return report.title.empty() ? "Longrun" : report.title;
}

std::string page_header(const Report& report) {
  const bool has_both = !report.title.empty() && !report.game.name.empty();
  return fmt::format("<header>{}{}{}</header>\n",
                     element("p", has_both ? "Longrun · " + report.title : "Longrun report", "brand"),
                     element("h1", page_title(report)), element("p", subtitle(report), "terms"));
}

std::string failure_list(const Report& report) {
  std::string items;
  std::size_t count = 0;
  const auto add = [&](const Findings& findings, const std::string& prefix) {
    for (const Check& check : findings.checks) {
      if (check.verdict == Verdict::fail && ++count <= max_failures_listed) {
        items += element("li", prefix + label_of(check) + ": " + check.detail);
      }
    }
  };
  add(report, "");
  for (const Part& part : report.parts) {
    add(part, part.name + ", ");
  }
  return items.empty() ? "" : "<ul>" + items + "</ul>";
}

std::string verdict_box(const Report& report) {
  if (!report.verdict) {
    return "";
  }
  const std::string sentence = verdict_sentence(report);
  const std::size_t word_end = sentence.find(':');
  const std::string retest = retest_command(report);
  return fmt::format("<div class=\"verdict {}\"><strong>{}</strong>{}{}{}</div>\n", verdict_name(*report.verdict),
                     escaped(sentence.substr(0, word_end)), escaped(sentence.substr(word_end)), failure_list(report),
                     retest.empty() ? "" : element("p", "To settle it, run:") + element("pre", retest));
}

std::string narration_block(std::string_view narration) {
  std::string lines;
  while (!narration.empty()) {
    const std::size_t end = std::min(narration.find('\n'), narration.size());
    lines += escaped(narration.substr(0, end)) + '\n';
    narration.remove_prefix(std::min(end + 1, narration.size()));
  }
  return lines.empty() ? "" : "<pre>" + lines + "</pre>\n";
}

std::string page_footer(const Report& report) {
  std::string markup;
  if (const std::string command = show_cell(find_field(report.execution, "command"), Style::text); !command.empty()) {
    markup = fmt::format("<h2>To reproduce this report</h2>\n<pre id=\"command\">{}</pre>\n", escaped(command));
  }
  const std::string execution = execution_sentence(report);
  return fmt::format("{}<footer>{}{}</footer>\n", markup,
                     element("p", fmt::format("Longrun {}{}{}.", version(), execution.empty() ? "" : ", ", execution)),
                     element("p", report.game.digest.empty() ? "" : "Digest of the rules: " + report.game.digest));
}

std::string page_body(const Report& report) {
  std::string warnings;
  for (const std::string& warning : report.warnings) {
    warnings += element("p", "Warning: " + warning, "warning");
  }
  return page_header(report) + verdict_box(report) + warnings + narration_block(report.narration) +
         sections_of(report) + page_footer(report);
}

}  // namespace
}  // namespace html

std::string to_html(const Report& report) {
  const std::string title = headline(report);
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
{}<style>{}</style></head>
<body><main>
{}</main></body></html>
)",
                     html::element("title", title.empty() ? html::page_title(report) : title), html::style_sheet,
                     html::page_body(report));
}

}  // namespace longrun
