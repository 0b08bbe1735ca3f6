#pragma once

#include <filesystem>

namespace longrun {

/// The cores that this process's control groups, of version 1 or 2, let it keep busy, or `max_threads` if they set no
/// quota. `root` is the folder that holds proc and sys.
unsigned cores_in_quota(const std::filesystem::path& root);

}  // namespace longrun
