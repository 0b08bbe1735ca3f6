#include "games/slot/report/unsolved_reader.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/stats/win_sample.hpp"
#include "games/slot/report/amount_sample.hpp"

namespace longrun::slot {
namespace {

class UnsolvedReader final : public TallyReader {
 public:
  explicit UnsolvedReader(const Machine& machine)
      : cap_(useful_cap(machine)), has_free_spins_(!machine.features.empty()) {
    for (const Mode* mode : machine.modes()) {
      known_win_ = std::max(known_win_, largest_named_win(*mode));
    }
  }

  [[nodiscard]] Sample sample(const Measure& measure, const Tally& tally) const override {
    if (measure.is_event) {
      return sample_of(measure, tally);
    }
    const auto largest = static_cast<double>(tally.largest.win);
    const double positives = to_integer(tally.sums.at(has_free_spins_ ? feature_sum : base_hit_sum)).get_d();
    return win_sample(measure, tally, cap_ ? Ceiling{.value = *cap_} : assumed_ceiling(positives, largest, known_win_));
  }

  void complete(Report& /*report*/, const Model& /*expected*/, const Tally& /*tally*/, double /*level*/,
                double /*confidence*/) const override {}

  [[nodiscard]] bool lists_every_prize() const override { return true; }

 private:
  std::optional<double> cap_;
  bool has_free_spins_;
  double known_win_ = 0;
};

}  // namespace

std::shared_ptr<const TallyReader> make_unsolved_reader(const SlotGame& game) {
  return std::make_shared<UnsolvedReader>(game.machine());
}

}  // namespace longrun::slot
