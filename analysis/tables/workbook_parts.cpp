#include "analysis/tables/workbook_parts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/support/encoding.hpp"
#include "engine/support/lists.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

constexpr std::size_t max_sheets = 10'000;
constexpr std::size_t max_cell_styles = 1'000'000;
constexpr std::size_t max_shared_texts = 10'000'000;
constexpr std::size_t text_escape_size = std::string_view("_x000D_").size();

// A workbook may write any unit of UTF-16 as "_x000D_", so an emoji takes two such escapes.
std::u16string take_escaped_units(std::string_view& text) {
  std::u16string units;
  while (text.size() >= text_escape_size && text.starts_with("_x") && text[text_escape_size - 1] == '_') {
    std::uint16_t unit = 0;
    const char* end = &text[text_escape_size - 1];
    if (std::from_chars(&text[2], end, unit, 16).ptr != end) {
      break;
    }
    units += static_cast<char16_t>(unit);
    text.remove_prefix(text_escape_size);
  }
  return units;
}

std::string without_escapes(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    if (const std::u16string units = take_escaped_units(text); !units.empty()) {
      append_as_utf8(units, plain);
    } else {
      plain += text.front();
      text.remove_prefix(1);
    }
  }
  std::ranges::replace_if(plain, [](unsigned char byte) { return byte < ' '; }, ' ');
  return plain;
}

}  // namespace

void TextRuns::on_end(std::string_view name, const std::string& text) {
  is_guide_ = is_guide_ && name != "rPh";
  if (name == "t" && !is_guide_) {
    text_ += without_escapes(text);
  }
}

std::string TextRuns::take() { return std::exchange(text_, {}); }

WorkbookParts::WorkbookParts(const std::filesystem::path& path) : archive(path), label_(path.string()) {
  read_relations("", "");
  const std::filesystem::path main = part_of_type_["officeDocument"];
  read_sheet_list(main.string());
  read_relations(main.parent_path(), main.filename().string());
  if (part_of_type_.contains("styles")) {
    read_formats(part_of_type_["styles"]);
  }
  if (part_of_type_.contains("sharedStrings")) {
    read_shared_texts(part_of_type_["sharedStrings"]);
  }
}

std::string WorkbookParts::part_of_sheet(const std::string& name) {
  if (name.empty()) {
    return part_of_only_sheet();
  }
  std::vector<std::string> names;
  std::vector<Relation> found;
  for (const SheetEntry& sheet : sheets_) {
    names.push_back(sheet.name);
    if (caseless(trimmed(sheet.name)) == caseless(trimmed(name))) {
      found.push_back(relation_of_id_[sheet.id]);
    }
  }
  if (found.size() != 1) {
    throw InputError(label_ + ": " + unknown_name("sheet", name, names));
  }
  if (found.front().type == "chartsheet") {
    throw InputError(fmt::format("{}: the sheet {} is a chart; name the one with the table", label_, in_quotes(name)));
  }
  return found.front().part;
}

std::string WorkbookParts::part_of_only_sheet() {
  std::vector<SheetEntry> tables;
  std::ranges::copy_if(sheets_, std::back_inserter(tables), [&](const SheetEntry& sheet) {
    return !sheet.is_hidden && relation_of_id_[sheet.id].type == "worksheet";
  });
  if (tables.size() > 1) {
    std::erase_if(tables, [&](const SheetEntry& sheet) { return !has_cells(relation_of_id_[sheet.id].part); });
  }
  if (tables.size() == 1) {
    return relation_of_id_[tables.front().id].part;
  }
  if (tables.empty()) {
    throw InputError(label_ + " has no sheet in view with anything in its cells; check that it is the right file");
  }
  const std::vector<std::string> names = mapped(tables, &SheetEntry::name);
  throw InputError(fmt::format("{0} has the sheets {1}; name one, as in {0}#{2}", label_,
                               in_quotes(fmt::to_string(fmt::join(names, ", "))), printable(names.front())));
}

// A cell that has only a style is empty.
bool WorkbookParts::has_cells(const std::string& part) {
  bool found = false;
  const auto on_end = [&](std::string_view name, const std::string& text) {
    found = found || ((name == "v" || name == "t" || name == "f") && !trimmed(text).empty());
  };
  archive.parse(part, {.on_end = on_end, .has_enough = [&] { return found; }});
  return found;
}

void WorkbookParts::read_relations(const std::filesystem::path& folder, const std::string& file) {
  archive.parse((folder / "_rels" / (file + ".rels")).string(), {.on_start = [&](const XmlElement& element) {
                  const std::string type(element["Type"].substr(element["Type"].rfind('/') + 1));
                  const std::string part = (folder / element["Target"]).lexically_normal().relative_path().string();
                  part_of_type_[type] = part;
                  relation_of_id_[std::string(element["Id"])] = {.type = type, .part = part};
                  check_count(relation_of_id_.size() + part_of_type_.size(), max_sheets, "parts");
                }});
}

void WorkbookParts::read_sheet_list(const std::string& part) {
  archive.parse(part, {.on_start = [&](const XmlElement& element) {
                  if (element.name() == "sheet") {
                    sheets_.push_back({.name = without_escapes(element["name"]),
                                       .id = std::string(element["id"]),
                                       .is_hidden = element["state"].ends_with("idden")});
                    check_count(sheets_.size(), max_sheets, "sheets");
                  }
                  counts_days_from_1904 = counts_days_from_1904 || is_xml_true(element["date1904"]);
                  has_stale_formulas = has_stale_formulas || is_xml_true(element["fullCalcOnLoad"]);
                }});
}

void WorkbookParts::read_formats(const std::string& part) {
  std::map<std::uint64_t, CellFormat> custom;
  bool is_in_cell_styles = false;
  const auto on_start = [&](const XmlElement& element) {
    const std::uint64_t id = plain_number<std::uint64_t>(element["numFmtId"]).value_or(0);
    is_in_cell_styles = is_in_cell_styles || element.name() == "cellXfs";
    if (element.name() == "numFmt") {
      custom.emplace(id, CellFormat::of_code(without_escapes(element["formatCode"])));
    } else if (element.name() == "xf" && is_in_cell_styles) {
      formats.push_back(custom.contains(id) ? custom[id] : CellFormat::built_in(id));
    }
    check_count(custom.size() + formats.size(), max_cell_styles, "styles");
  };
  archive.parse(part, {.on_start = on_start, .on_end = [&](std::string_view name, const std::string& /*text*/) {
                         is_in_cell_styles = is_in_cell_styles && name != "cellXfs";
                       }});
}

void WorkbookParts::read_shared_texts(const std::string& part) {
  TextRuns cell;
  archive.parse(part, {.on_start = [&](const XmlElement& element) { cell.on_start(element.name()); },
                       .on_end =
                           [&](std::string_view name, const std::string& text) {
                             cell.on_end(name, text);
                             if (name == "si") {
                               shared_texts.push_back(cell.take());
                               check_count(shared_texts.size(), max_shared_texts, "texts");
                             }
                           }});
}

void WorkbookParts::check_count(std::size_t count, std::size_t limit, const char* things) const {
  if (count > limit) {
    throw InputError(fmt::format("{} has more than {} {}; save the sheet as CSV", label_, with_commas(limit), things));
  }
}

}  // namespace longrun
