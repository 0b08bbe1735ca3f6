#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace longrun {

/// Throws InputError, naming `option`, if the file cannot be written or is one of `inputs`.
void check_output_path(const std::filesystem::path& path, std::string_view option,
                       const std::vector<std::filesystem::path>& inputs);

}  // namespace longrun
