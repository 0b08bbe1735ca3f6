#include "games/slot/exact/endless_features.hpp"

#include <fmt/format.h>

#include "engine/support/text.hpp"
#include "games/slot/exact/hits.hpp"

namespace longrun::slot {

std::optional<EndlessFeature> find_endless_feature(const Machine& machine) {
  if (!is_classic(machine) || machine.features.empty()) {
    return std::nullopt;
  }
  constexpr std::string_view fix = "award fewer spins, put fewer scatters on their reels, or set retrigger = false";
  const ClassicMode base(machine, machine.base());
  const Fraction more_per_spin = mean_award({machine, *free_mode(machine)});
  if (more_per_spin >= 1) {
    return EndlessFeature{
        .message = fmt::format("these free spins would never end on average, since each wins {:.3g} more; {}",
                               more_per_spin.get_d(), fix)};
  }
  const std::vector<Integer> windows = scatter_counts(base);
  Integer triggers = 0;
  Integer spins = 0;
  for (std::size_t scatters = 0; scatters < windows.size(); ++scatters) {
    if (const std::uint32_t award = base.award(scatters); award > 0) {
      triggers += windows[scatters];
      spins += windows[scatters] * award;
    }
  }
  if (const Fraction length = triggers == 0 ? Fraction(0) : ratio(spins, triggers) / (1 - more_per_spin);
      length > max_award) {
    return EndlessFeature{
        .message = fmt::format("these free spins would last {:.0f} spins on average, and the limit is {}; {}",
                               length.get_d(), with_commas(max_award), fix)};
  }
  return std::nullopt;
}

}  // namespace longrun::slot
