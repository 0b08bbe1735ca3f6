#pragma once

// The limits that only a whole machine can be held to. Each check throws InputError, blaming `source`.

#include "games/file/file_value.hpp"
#include "games/slot/machine.hpp"

namespace longrun::slot {

inline constexpr std::int64_t max_mean_free_spins = 10'000;

void check_largest_win(const Machine& machine, const Mode& mode, const FileValue& source);

void check_free_spins_end(const Machine& machine, const Mode& free, const FileValue& source);

}  // namespace longrun::slot
