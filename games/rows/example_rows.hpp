#pragma once

#include <cstdint>
#include <memory>

#include "longrun/analysis/rows.hpp"

namespace longrun {

/// Of some rounds, it keeps the first `examples` that have each outcome and that play each feature, and the `largest`
/// that pay most. They come in order, once all have been read.
std::unique_ptr<RowReader> example_rows(std::unique_ptr<RowReader> rounds, std::uint64_t examples,
                                        std::uint64_t largest);

}  // namespace longrun
