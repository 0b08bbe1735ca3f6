#pragma once

#include <atomic>

namespace longrun::cli {

const std::atomic<bool>& stop_flag();

/// From now on SIGINT and SIGTERM set `stop_flag()`, which it returns. A repeat, a second or more later, ends the
/// program.
const std::atomic<bool>& stop_on_signal();

/// The signal that was caught, or 0.
int caught_signal();

}  // namespace longrun::cli
