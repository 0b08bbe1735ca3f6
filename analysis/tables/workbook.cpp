#include "analysis/tables/workbook.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <vector>

#include "analysis/tables/cell_formats.hpp"
#include "analysis/tables/cell_range.hpp"
#include "analysis/tables/xml_archive.hpp"
#include "engine/support/text.hpp"
#include "engine/support/text_file.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

constexpr std::string_view workbook_extension = ".xlsx";
constexpr std::size_t max_sheet_rows = 1'048'576;
constexpr std::size_t max_sheet_columns = 16'384;
constexpr std::size_t max_sheets = 10'000;
constexpr std::size_t max_cell_styles = 1'000'000;
constexpr std::size_t max_shared_texts = 10'000'000;

template <class Number>
std::optional<Number> parsed_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

bool is_switched_on(std::string_view attribute) { return attribute == "1" || attribute == "true"; }

// A cell's text comes in runs, which a guide to its pronunciation may follow.
class CellText {
 public:
  void on_start(std::string_view name) { is_guide_ = is_guide_ || name == "rPh"; }

  void on_end(std::string_view name, const std::string& text) {
    is_guide_ = is_guide_ && name != "rPh";
    if (name == "t" && !is_guide_) {
      text_ += text;
    }
  }

  // A workbook writes a control character as "_x000D_", and the underscore of such a text as "_x005F_".
  std::string take() {
    std::string plain;
    for (std::size_t at = 0; at < text_.size(); ++at) {
      const std::string_view code = std::string_view(text_).substr(at, 7);
      const bool is_escape = code == "_x005F_" || code == "_x000D_" || code == "_x000A_" || code == "_x0009_";
      const bool is_control = is_escape ? code != "_x005F_" : static_cast<unsigned char>(text_[at]) < ' ';
      plain += is_control ? ' ' : text_[at];
      at += is_escape ? code.size() - 1 : 0;
    }
    text_.clear();
    return plain;
  }

 private:
  std::string text_;
  bool is_guide_ = false;
};

class Workbook {
 public:
  explicit Workbook(const std::filesystem::path& path) : label_(path.string()), archive(path) {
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

  std::string part_of_sheet(const std::string& name) {
    std::vector<std::string> names;
    std::vector<const Sheet*> found;
    for (const Sheet& sheet : sheets_) {
      names.push_back(sheet.name);
      if (name.empty() ? !sheet.is_hidden : caseless(trimmed(sheet.name)) == caseless(trimmed(name))) {
        found.push_back(&sheet);
      }
    }
    if (names.empty()) {
      archive.fail("it has no sheets");
    }
    if (found.size() != 1) {
      throw InputError(name.empty() ? fmt::format("{0} has the sheets {1}; name one, as in {0}#{2}", label_,
                                                  in_quotes(fmt::format("{}", fmt::join(names, ", "))), names.front())
                                    : label_ + ": " + unknown_name("sheet", name, names));
    }
    return part_of_id_[found.front()->id];
  }

 private:
  struct Sheet {
    std::string name;
    std::string id;
    bool is_hidden = false;
  };

  void read_relations(const std::filesystem::path& folder, const std::string& file) {
    archive.parse((folder / "_rels" / (file + ".rels")).string(), {.on_start = [&](const XmlElement& element) {
                    const std::string_view type = element["Type"];
                    const std::string part = (folder / element["Target"]).lexically_normal().relative_path().string();
                    part_of_type_[std::string(type.substr(type.rfind('/') + 1))] = part;
                    part_of_id_[std::string(element["Id"])] = part;
                    check_count(part_of_id_.size() + part_of_type_.size(), max_sheets, "parts");
                  }});
  }

  void read_sheet_list(const std::string& part) {
    archive.parse(part, {.on_start = [&](const XmlElement& element) {
                    if (element.name() == "sheet") {
                      sheets_.push_back({.name = std::string(element["name"]),
                                         .id = std::string(element["id"]),
                                         .is_hidden = element["state"].ends_with("idden")});
                      check_count(sheets_.size(), max_sheets, "sheets");
                    }
                    counts_days_from_1904 = counts_days_from_1904 || is_switched_on(element["date1904"]);
                    has_stale_formulas = has_stale_formulas || is_switched_on(element["fullCalcOnLoad"]);
                  }});
  }

  void read_formats(const std::string& part) {
    std::map<std::uint64_t, CellFormat> custom;
    bool is_in_cell_styles = false;
    const auto on_start = [&](const XmlElement& element) {
      const std::uint64_t id = parsed_number<std::uint64_t>(element["numFmtId"]).value_or(0);
      is_in_cell_styles = is_in_cell_styles || element.name() == "cellXfs";
      if (element.name() == "numFmt") {
        custom.emplace(id, CellFormat::of_code(element["formatCode"]));
      } else if (element.name() == "xf" && is_in_cell_styles) {
        formats.push_back(custom.contains(id) ? custom[id] : CellFormat::built_in(id));
      }
      check_count(custom.size() + formats.size(), max_cell_styles, "styles");
    };
    archive.parse(part, {.on_start = on_start, .on_end = [&](std::string_view name, const std::string& /*text*/) {
                           is_in_cell_styles = is_in_cell_styles && name != "cellXfs";
                         }});
  }

  void read_shared_texts(const std::string& part) {
    CellText cell;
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

  void check_count(std::size_t count, std::size_t limit, const char* things) const {
    if (count > limit) {
      throw InputError(
          fmt::format("{} has more than {} {}; save the sheet as CSV", label_, with_commas(limit), things));
    }
  }

  std::string label_;
  std::vector<Sheet> sheets_;
  std::map<std::string, std::string> part_of_type_;
  std::map<std::string, std::string> part_of_id_;

 public:
  XmlArchive archive;
  std::vector<CellFormat> formats;
  std::vector<std::string> shared_texts;
  bool counts_days_from_1904 = false;
  /// A program that cannot calculate wrote it, so its formulas have no values, or placeholders.
  bool has_stale_formulas = false;
};

// Gives what a spreadsheet's own export would: every row from the first, each as wide as the widest.
class SheetExport {
 public:
  SheetExport(Workbook& book, std::string label, std::size_t max_bytes)
      : book_(book), label_(std::move(label)), max_bytes_(max_bytes) {}

  std::string csv_of(const std::string& part) {
    book_.archive.parse(part, {.on_start = [&](const XmlElement& element) { on_start(element); },
                               .on_end = [&](std::string_view name, const std::string& text) { on_end(name, text); }});
    std::size_t width = 1;
    for (const Row& row : rows_) {
      width = std::max(width, row.width);
    }
    check_size(cells_.size() + (rows_.size() * width));
    std::string csv;
    std::size_t start = 0;
    for (const Row& row : rows_) {
      csv.append(cells_, start, row.bytes).append(width - row.width, ',') += '\n';
      start += row.bytes;
    }
    return csv;
  }

 private:
  struct Row {
    std::size_t width = 1;
    std::size_t bytes = 0;
  };

  void on_start(const XmlElement& element) {
    text_.on_start(element.name());
    if (element.name() == "row") {
      row_ = next_place(parsed_number<std::size_t>(element["r"]).value_or(row_ + 1), row_, max_sheet_rows);
      column_ = 0;
    } else if (element.name() == "c") {
      const std::string_view letters = element["r"].substr(0, element["r"].find_first_of("0123456789")).substr(0, 4);
      std::size_t column = letters.empty() ? column_ + 1 : 0;
      for (const char letter : letters) {
        column = (26 * column) + (static_cast<unsigned char>(letter) % 32U);
      }
      column_ = next_place(column, column_, row_ > 0 ? max_sheet_columns : 0);
      type_ = element["t"];
      style_ = parsed_number<std::size_t>(element["s"]).value_or(0);
      value_.clear();
      has_formula_ = false;
    }
  }

  [[nodiscard]] std::size_t next_place(std::size_t place, std::size_t last, std::size_t limit) const {
    if (place <= last || place > limit) {
      book_.archive.fail("its cells are out of order");
    }
    return place;
  }

  void on_end(std::string_view name, const std::string& text) {
    text_.on_end(name == "v" && type_ == "str" ? "t" : name, text);
    has_formula_ = has_formula_ || name == "f";
    if (name == "v") {
      value_ = text;
    } else if (name == "c" && range_ && !range_->contains(column_ - 1, row_)) {
      text_.take();  // A fault outside the range does no harm.
    } else if (name == "c") {
      add_cell(cell_text());
    }
  }

  std::string cell_text() {
    if (has_formula_ && (book_.has_stale_formulas || (value_.empty() && type_ != "str"))) {
      throw InputError(
          fmt::format("{}:{}: the formula in column {} has not been calculated; open the workbook in a "
                      "spreadsheet and save it",
                      label_, row_, column_));
    }
    if (type_ == "inlineStr" || type_ == "str" || value_.empty()) {
      return text_.take();
    }
    if (type_ == "b") {
      return is_switched_on(value_) ? "TRUE" : "FALSE";
    }
    if (type_ == "e" || type_ == "d") {
      return printable(value_);
    }
    const double number = parsed_number<double>(trimmed(value_)).value_or(NAN);
    const std::size_t place = parsed_number<std::size_t>(value_).value_or(SIZE_MAX);
    if (!std::isfinite(number) || (type_ == "s" && place >= book_.shared_texts.size())) {
      book_.archive.fail(fmt::format("row {} has a damaged cell", row_));
    }
    const CellFormat format = style_ < book_.formats.size() ? book_.formats[style_] : CellFormat();
    return type_ == "s" ? book_.shared_texts[place] : format.text_of(number, book_.counts_days_from_1904);
  }

  void add_cell(const std::string& text) {
    if (text.empty()) {
      return;
    }
    rows_.resize(row_);
    Row& row = rows_.back();
    const std::size_t start = cells_.size();
    cells_.append(column_ - row.width, ',');
    const bool needs_quotes = text.find_first_of(",;|\"") != std::string::npos;
    cells_ += needs_quotes ? "\"" : "";
    for (const char letter : text) {
      cells_.append(letter == '"' ? 2 : 1, letter);
    }
    cells_ += needs_quotes ? "\"" : "";
    row = {.width = column_, .bytes = row.bytes + cells_.size() - start};
    check_size(cells_.size());
  }

  void check_size(std::size_t bytes) const {
    if (bytes > max_bytes_) {
      throw InputError(fmt::format("{} holds more than the limit of {} bytes; check that it is the right sheet", label_,
                                   with_commas(max_bytes_)));
    }
  }

  Workbook& book_;
  std::string label_;
  std::optional<CellRange> range_ = TablePath(label_).range;
  std::size_t max_bytes_;
  std::string cells_;
  std::vector<Row> rows_;

  // These are of the cell at hand, whose row and column count from 1.
  std::size_t row_ = 0;
  std::size_t column_ = 0;
  std::string type_;
  std::size_t style_ = 0;
  std::string value_;
  CellText text_;
  bool has_formula_ = false;
};

}  // namespace

std::filesystem::path file_of_table(const std::filesystem::path& path) {
  const std::filesystem::path table = TablePath(path.string()).table;
  const std::string name = table.filename().string();
  for (std::size_t mark = name.find('#'); mark != std::string::npos; mark = name.find('#', mark + 1)) {
    if (lower_case(name.substr(0, mark)).ends_with(workbook_extension)) {
      return path.parent_path() / name.substr(0, mark);
    }
  }
  return table;
}

std::optional<std::string> sheet_as_csv(const std::filesystem::path& path, std::size_t max_bytes) {
  const std::filesystem::path table = TablePath(path.string()).table;
  const std::filesystem::path file = file_of_table(path);
  if (lower_case(file.extension().string()) != workbook_extension) {
    return std::nullopt;
  }
  // Release 0.1 read a text file whatever its name.
  if (std::array<char, 2> start{}; file == table && (open_file(file)(start) < 2 || start != std::array{'P', 'K'})) {
    return std::nullopt;
  }
  open_file(file);  // Its message says why a file cannot be opened.
  Workbook book(file);
  const std::string name = table.filename().string().substr(file.filename().string().size());
  const std::string part = book.part_of_sheet(name.empty() ? name : name.substr(1));
  return SheetExport(book, path.string(), max_bytes).csv_of(part);
}

std::string read_text_or_sheet(const std::filesystem::path& path, std::size_t max_bytes, const std::string& encoding) {
  const std::optional<std::string> sheet = sheet_as_csv(path, max_bytes);
  return decode_text(sheet ? *sheet : read_file(file_of_table(path), max_bytes), path.string(),
                     sheet ? "UTF-8" : encoding);
}

}  // namespace longrun
