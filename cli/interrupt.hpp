#pragma once

#include <stop_token>

namespace longrun::cli {

std::stop_token signal_token();

/// From now on SIGINT and SIGTERM stop `signal_token()`, which it returns. A repeat, a second or more later, ends the
/// program.
std::stop_token stop_on_signal();

/// The signal that was caught, or 0.
int caught_signal();

}  // namespace longrun::cli
