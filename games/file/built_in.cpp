#include "games/file/built_in.hpp"

#include <algorithm>

#include "embedded_data.hpp"

namespace longrun {

std::optional<std::string_view> built_in_file(std::string_view path) {
  for (const auto& [name, content] : embedded_data) {
    if (name == path) {
      return content;
    }
  }
  return std::nullopt;
}

std::vector<std::string> built_in_names(std::string_view folder, std::string_view extension) {
  std::vector<std::string> names;
  for (const auto& [path, content] : embedded_data) {
    if (path.starts_with(folder) && path.ends_with(extension)) {
      names.emplace_back(path.substr(folder.size(), path.size() - folder.size() - extension.size()));
    }
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace longrun
