#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/tables/cell_formats.hpp"
#include "analysis/tables/xml_archive.hpp"

namespace longrun {

/// Gathers a cell's text. It comes in runs, which a guide to its pronunciation may follow.
class TextRuns {
 public:
  void on_start(std::string_view name) { is_guide_ = is_guide_ || name == "rPh"; }
  void on_end(std::string_view name, const std::string& text);

  /// The text so far, without escapes and with a space for each control character.
  std::string take();

 private:
  std::string text_;
  bool is_guide_ = false;
};

/// The list of a workbook's sheets, and what they share. Its methods throw InputError.
class WorkbookParts {
 public:
  explicit WorkbookParts(const std::filesystem::path& path);

  /// The part of the archive that holds a sheet. With no name, it is the only sheet in view that has cells.
  std::string part_of_sheet(const std::string& name);

  XmlArchive archive;
  std::vector<CellFormat> formats;
  std::vector<std::string> shared_texts;
  bool counts_days_from_1904 = false;
  /// A program that cannot calculate wrote it, so its formulas have no values, or placeholders.
  bool has_stale_formulas = false;

 private:
  struct SheetEntry {
    std::string name;
    std::string id;
    bool is_hidden = false;
  };
  struct Relation {
    std::string type;
    std::string part;
  };

  void read_relations(const std::filesystem::path& folder, const std::string& file);
  void read_sheet_list(const std::string& part);
  void read_formats(const std::string& part);
  void read_shared_texts(const std::string& part);
  std::string part_of_only_sheet();
  bool has_cells(const std::string& part);
  void check_count(std::size_t count, std::size_t limit, const char* things) const;

  std::string label_;
  std::vector<SheetEntry> sheets_;
  std::map<std::string, std::string> part_of_type_;
  std::map<std::string, Relation> relation_of_id_;
};

}  // namespace longrun
