#include "longrun/engine/isa.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <hwy/targets.h>

#include <array>
#include <string>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

struct IsaEntry {
  Isa isa;
  std::string_view name;
  std::int64_t highway_target;
};

constexpr std::array<IsaEntry, 5> isa_entries{{{Isa::scalar, "scalar", 0},
                                               {Isa::sse4, "sse4", HWY_SSE4},
                                               {Isa::avx2, "avx2", HWY_AVX2},
                                               {Isa::avx512, "avx512", HWY_AVX3},
                                               {Isa::neon, "neon", HWY_NEON}}};

}  // namespace

const std::vector<Isa>& available_isas() {
  static const std::vector<Isa> available = [] {
    const std::int64_t targets = hwy::SupportedTargets() & HWY_TARGETS;
    std::vector<Isa> found;
    for (const IsaEntry& entry : isa_entries) {
      if (entry.isa == Isa::scalar || (targets & entry.highway_target) != 0) {
        found.push_back(entry.isa);
      }
    }
    return found;
  }();
  return available;
}

Isa best_isa() { return available_isas().back(); }

std::string_view isa_name(Isa isa) { return isa_entries.at(static_cast<std::size_t>(isa)).name; }

Isa parse_isa(std::string_view name) {
  std::vector<std::string> names;
  for (const Isa isa : available_isas()) {
    if (isa_name(isa) == name) {
      return isa;
    }
    names.emplace_back(isa_name(isa));
  }
  throw InputError(fmt::format("{} is not an instruction set of this machine; use one of: {}", in_quotes(name),
                               fmt::join(names, ", ")));
}

}  // namespace longrun
