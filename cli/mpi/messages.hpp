#pragma once

#include "engine/state/record.hpp"

namespace longrun::cli {

void send_record(int rank, const Record& record);

/// Sleeps while it waits, where MPI itself would keep a core busy.
Record receive_record(int rank);

}  // namespace longrun::cli
