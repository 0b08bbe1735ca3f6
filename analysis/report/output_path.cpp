#include "analysis/report/output_path.hpp"

#include <algorithm>
#include <iterator>

#include "analysis/tables/workbook.hpp"
#include "engine/support/atomic_file.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {

void check_output_path(const std::filesystem::path& path, std::string_view option,
                       const std::vector<std::filesystem::path>& inputs) {
  check_writable(path);
  std::vector<std::filesystem::path> files;
  std::ranges::transform(inputs, std::back_inserter(files), file_of_table);
  if (is_one_of(path, files)) {
    throw InputError(option_words(option, path.string()) +
                     " would overwrite a file that this command reads; choose another name");
  }
}

}  // namespace longrun
