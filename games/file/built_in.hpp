#pragma once

// The files of data/ that are compiled in.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace longrun {

/// `path` is relative to data/.
std::optional<std::string_view> built_in_file(std::string_view path);

/// The names, in order, of the files that are `folder` + name + `extension`.
std::vector<std::string> built_in_names(std::string_view folder, std::string_view extension);

}  // namespace longrun
