// The input is the XML of a sheet, its styles, its shared texts and the list of sheets, with a form feed between them.

#include <fmt/format.h>
#include <unistd.h>
#include <zip.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "analysis/tables/table_reader.hpp"
#include "analysis/tables/workbook.hpp"
#include "longrun/engine/errors.hpp"
#include "tests/fuzz/targets.hpp"

namespace longrun::fuzz {
namespace {

constexpr std::size_t max_fuzzed_sheet_bytes = 50'000;
constexpr std::string_view root_relations = R"(<r Type="officeDocument" Target="book"/>)";
constexpr std::string_view book_relations =
    R"(<r Id="1" Type="worksheet" Target="sheet"/><r Id="2" Type="chartsheet" Target="chart"/>)"
    R"(<r Id="3" Type="worksheet" Target="texts"/><r Type="styles" Target="styles"/>)"
    R"(<r Type="sharedStrings" Target="texts"/>)";

void save_workbook(const std::filesystem::path& path, std::string_view bytes) {
  std::vector<std::pair<const char*, std::string>> parts{{"_rels/.rels", std::string(root_relations)},
                                                         {"_rels/book.rels", std::string(book_relations)}};
  for (const char* name : {"sheet", "styles", "texts", "book"}) {
    const std::string_view xml = bytes.substr(0, bytes.find('\f'));
    bytes.remove_prefix(std::min(bytes.size(), xml.size() + 1));
    parts.emplace_back(name, xml);
  }
  if (parts.back().second.empty()) {
    parts.back().second = R"(<sheet name="A" id="1"/>)";
  }
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  promise(archive != nullptr, "the temporary folder can be written");
  for (auto& [name, xml] : parts) {
    xml = fmt::format("<part>{}</part>", xml);
    const zip_int64_t index = zip_file_add(archive, name, zip_source_buffer(archive, xml.data(), xml.size(), 0), 0);
    zip_set_file_compression(archive, static_cast<zip_uint64_t>(index), ZIP_CM_STORE, 0);
  }
  promise(zip_close(archive) == 0, "the temporary folder can be written");
}

}  // namespace

void workbooks(std::string_view bytes) {
  const char* range = (take_options(bytes) & 1U) != 0 ? "#B2:C4" : "";
  std::filesystem::path path = std::filesystem::temp_directory_path() / fmt::format("longrun-fuzz-{}.xlsx", getpid());
  const std::unique_ptr<std::filesystem::path, void (*)(std::filesystem::path*)> remover(
      &path, [](std::filesystem::path* file) { unlink(file->c_str()); });
  save_workbook(path, bytes);

  const std::string csv = sheet_as_csv(path.string() + range, max_fuzzed_sheet_bytes).value_or("\"");
  promise(csv.size() <= max_fuzzed_sheet_bytes, "a sheet keeps to its limit");
  try {
    TableReader reader(bytes_of(csv), "sheet", {.encoding = "UTF-8", .delimiter = ',', .has_comments = false});
    for (std::size_t width = 0; reader.next(); width = reader.cells().size()) {
      promise(width == 0 || width == reader.cells().size(), "every row is as wide as the others");
      promise(reader.row_text().find('\n') == std::string_view::npos, "a row is a line");
    }
  } catch (const InputError& error) {
    promise(false, error.what());
  }
}

}  // namespace longrun::fuzz
