#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace longrun {

/// An instruction set for the kernels. It changes the speed of a run, never its result.
enum class Isa : std::uint8_t { scalar, sse4, avx2, avx512, neon };

/// The sets that this build can run on this processor, slowest first. `Isa::scalar` is always there.
const std::vector<Isa>& available_isas();

Isa best_isa();

std::string_view isa_name(Isa isa);

/// Throws InputError for a name that is unknown or not available here.
Isa parse_isa(std::string_view name);

}  // namespace longrun
