#include "games/slot/fast/ways_payer.hpp"

#include <span>
#include <vector>

#include "games/slot/fast/candidates.hpp"

namespace longrun::slot {
namespace {

// What a column holds for one symbol fits in a byte: its naturals, plus this for each wild that stands in.
constexpr unsigned one_wild = 16;
static_assert(max_rows < one_wild);

// The tables of up to `group_size` paying symbols.
struct WaysGroup {
  std::span<const PayRow> runs;
  // For each reel and stop, the symbols that it does not rule out; as far as the last reel that can rule one out.
  std::vector<std::vector<std::uint32_t>> allowed;
  // For each reel, the column's byte at `stop * runs.size() + member`.
  std::vector<std::vector<std::uint8_t>> columns;
};

WaysGroup make_ways_group(const ClassicMode& mode, std::span<const PayRow> runs) {
  WaysGroup group{.runs = runs};
  for (std::size_t reel = 0; reel < mode.reel_count(); ++reel) {
    const Strip& strip = mode.strips()[reel];
    std::uint32_t paid_already = 0;
    for (std::size_t member = 0; member < runs.size(); ++member) {
      paid_already |= shortest_paying(runs[member], mode.reel_count()) <= reel ? 1U << member : 0;
    }
    std::vector<std::uint32_t> allowed(strip.size(), paid_already);
    std::vector<std::uint8_t>& columns = group.columns.emplace_back();
    columns.reserve(strip.size() * runs.size());
    for (std::size_t stop = 0; stop < strip.size(); ++stop) {
      std::array<std::uint8_t, max_symbols> shown{};
      for (std::size_t row = 0; row < mode.rows(); ++row) {
        ++shown[strip.at(stop, row)];
      }
      for (std::size_t member = 0; member < runs.size(); ++member) {
        const Symbol symbol = runs[member].symbol;
        const unsigned wilds =
            mode.wild() != nullptr && mode.wild()->stands_for[symbol] ? shown[mode.wild()->symbol] : 0U;
        columns.push_back(static_cast<std::uint8_t>(shown[symbol] + (wilds * one_wild)));
        allowed[stop] |= columns.back() != 0 ? 1U << member : 0;
      }
    }
    if (paid_already != first_members(runs.size())) {
      group.allowed.push_back(std::move(allowed));
    }
  }
  return group;
}

template <std::size_t depth>
void sift_ways(const WaysGroup& group, const BatchStops& stops, Candidates& candidates) {
  for (std::size_t spin = 0; spin < batch_spins; ++spin) {
    std::uint32_t members = first_members(group_size);
    for (std::size_t reel = 0; reel < depth; ++reel) {
      members &= group.allowed[reel][stops[reel][spin]];
    }
    candidates[spin] = members;
  }
}

class WaysPayer final : public Payer {
 public:
  explicit WaysPayer(const ClassicMode& mode) : reel_count_(mode.reel_count()), multiplier_(mode.multiplier()) {
    for (std::size_t first = 0; first < mode.pays().size(); first += group_size) {
      const std::size_t count = std::min(group_size, mode.pays().size() - first);
      groups_.push_back(make_ways_group(mode, std::span(mode.pays()).subspan(first, count)));
    }
    const bool compound = mode.compounds();
    wild_once_ = compound ? 1 : mode.wild_factor(1);
    for (std::size_t column = 1; column < factors_.size(); ++column) {
      factors_[column] = {.all = (column % one_wild) + (column / one_wild * (compound ? mode.wild_factor(1) : 1)),
                          .natural = static_cast<std::uint32_t>(column % one_wild),
                          .reels = 1};
    }
  }

  void pay(Isa /*isa*/, const BatchStops& stops, PerSpin<std::uint64_t>& credits) const override {
    Candidates candidates;
    for (const WaysGroup& group : groups_) {
      with_reel_count(group.allowed.size(), [&](auto depth) { sift_ways<depth()>(group, stops, candidates); });
      with_reel_count(reel_count_, [&](auto reel_count) {
        pay_candidates(candidates, credits, [&](std::size_t spin, std::size_t member) {
          return pay_symbol<reel_count()>(group, stops, spin, member);
        });
      });
    }
  }

 private:
  // What a column does to a run. The empty column, which also stands for every one after it, does nothing.
  struct Factors {
    std::uint64_t all = 1;
    std::uint32_t natural = 1;
    std::uint32_t reels = 0;
  };

  template <std::size_t reel_count>
  [[nodiscard]] std::uint64_t pay_symbol(const WaysGroup& group, const BatchStops& stops, std::size_t spin,
                                         std::size_t member) const {
    std::uint64_t all = 1;
    std::uint64_t natural = 1;
    std::size_t length = 0;
    std::size_t alive = 1;
    for (std::size_t reel = 0; reel < reel_count; ++reel) {
      const std::size_t column = group.columns[reel][(stops[reel][spin] * group.runs.size()) + member];
      const Factors& factors = factors_[column & (0 - alive)];
      all *= factors.all;
      natural *= factors.natural;
      alive = factors.reels;
      length += alive;
    }
    return group.runs[member].by_count[length] * multiplier_ * (natural + ((all - natural) * wild_once_));
  }

  std::size_t reel_count_;
  std::uint64_t multiplier_;
  // The multiplier of a way with any wild in it, unless `Factors::all` has compounded it already.
  std::uint64_t wild_once_ = 1;
  std::vector<WaysGroup> groups_;
  std::array<Factors, 256> factors_;
};

}  // namespace

std::unique_ptr<Payer> make_ways_payer(const ClassicMode& mode) { return std::make_unique<WaysPayer>(mode); }

}  // namespace longrun::slot
