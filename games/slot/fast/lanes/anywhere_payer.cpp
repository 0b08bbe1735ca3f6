// Each half of a byte counts one symbol, so one look-up and one sum count a cell for two.

#include <algorithm>
#include <vector>

#include "games/slot/fast/lanes/lane_payer.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/slot/fast/lanes/anywhere_payer.cpp"
#include <hwy/foreach_target.h>

#include "games/slot/fast/lanes/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {
namespace {

class AnywherePayer final : public LanePayer {
 public:
  explicit AnywherePayer(const Faces& faces)
      : faces_(faces), rows_(faces.mode.pays.rows), multiplies_(faces.mode.wilds.largest_factor(1) > 1) {
    for (std::size_t rule = 0; rule < rows_.size(); rule += 2) {
      pairs_.push_back(faces.table([&](const Tile& tile) {
        const bool counts_for_next = rule + 1 < rows_.size() && faces.counts_for(tile, rule + 1);
        return (faces.counts_for(tile, rule) ? 1U : 0U) | (counts_for_next ? 0x10U : 0U);
      }));
    }
    pairs_.resize(hwy::RoundUpTo(pairs_.size(), pairs_together));
    are_short_ = std::ranges::all_of(pairs_, [](const FaceTable& table) { return table.slices == 1; });
    for (const PayRow& row : rows_) {
      least_.push_back(least_count(row.by_count));
    }
    for (std::size_t group = 0; group < faces.groups(); ++group) {
      members_.push_back(faces.members(group));
      naturals_.push_back(faces.table([&](const Tile& tile) {
        return faces.rule_bits(group, [&](std::size_t rule) { return rows_[rule].symbol == tile.symbol; });
      }));
    }
    members_.resize(hwy::RoundUpTo(members_.size(), 2));
#if LONGRUN_VECTOR_TARGET
    list_small_pays();
#endif
  }

  void sift(Batch& batch) override {
    for (std::size_t lane = 0; lane < batch.count; lane += width) {
      count_symbols(batch, lane);
      Bytes found = zeros();
      for (std::size_t rule = 0; rule < least_.size(); ++rule) {
        found |= hn::SaturatedSub(load(counts_[rule]), each(least_[rule] - 1));
      }
      store(found, batch.may_win[0], lane);
    }
  }

  void pay(Batch& batch) override {
    for (std::size_t lane = 0; lane < batch.count; lane += width) {
      count_symbols(batch, lane);
      pay_counts(batch, lane);
      for (std::size_t group = 0; faces_.mode.tumble.in_use() && group < faces_.groups(); group += 2) {
        mark(batch, lane, group);
      }
    }
  }

 private:
  static constexpr std::size_t half_byte = 15;
  // This many share each load of a cell.
  static constexpr std::size_t pairs_together = 5;

  void count_symbols(const Batch& batch, std::size_t lane) {
    for (std::size_t pair = 0; pair < pairs_.size(); pair += pairs_together) {
      if (are_short_) {
        count_pairs<true>(batch, lane, pair);
      } else {
        count_pairs<false>(batch, lane, pair);
      }
    }
  }

  // A count of two symbols that is in progress.
  template <bool is_short>
  struct PairCount {
    Lookup look_up;
    Bytes both;

    HWY_INLINE void add(Bytes faces) { both += is_short ? look_up.in_first_slice(faces) : look_up(faces); }
    HWY_INLINE void hand_in(Stored* counts, bool is_first) const {
      store((is_first ? zeros() : load(counts[0])) + (both & each(half_byte)), counts[0]);
      store((is_first ? zeros() : load(counts[1])) + hn::ShiftRight<4>(both), counts[1]);
    }
  };

  template <bool is_short>
  HWY_INLINE void count_pairs(const Batch& batch, std::size_t lane, std::size_t first) {
    const Plane* const window = batch.paying;
    const FaceTable* const tables = &pairs_[first];
    Stored* const counts = &counts_[2 * first];
    for (std::size_t start = 0, cells = faces_.cells(); start < cells; start += half_byte) {
      PairCount<is_short> a{Lookup(tables[0]), zeros()};
      PairCount<is_short> b{Lookup(tables[1]), zeros()};
      PairCount<is_short> c{Lookup(tables[2]), zeros()};
      PairCount<is_short> d{Lookup(tables[3]), zeros()};
      PairCount<is_short> e{Lookup(tables[4]), zeros()};
      for (const Plane& cell : std::span(window + start, std::min(half_byte, cells - start))) {
        const Bytes faces = load(cell, lane);
        a.add(faces);
        b.add(faces);
        c.add(faces);
        d.add(faces);
        e.add(faces);
      }
      a.hand_in(counts, start == 0);
      b.hand_in(counts + 2, start == 0);
      c.hand_in(counts + 4, start == 0);
      d.hand_in(counts + 6, start == 0);
      e.hand_in(counts + 8, start == 0);
    }
  }

  // The group's rules whose own symbols show.
  [[nodiscard]] Bytes natural_rules(const Batch& batch, std::size_t lane, std::size_t group) const {
    const Lookup look_up(naturals_[group]);
    Bytes found = zeros();
    for (std::size_t cell = 0; cell < faces_.cells(); ++cell) {
      found |= look_up(load(batch.paying[cell], lane));
    }
    return found;
  }

#if LONGRUN_VECTOR_TARGET
  // Shuffles can pay if no wild multiplies, each row's pays soon stop changing, and all the rows together pay little.
  void list_small_pays() {
    Credits most = 0;
    bool suits = !multiplies_;
    for (std::size_t rule = 0; rule < rows_.size(); ++rule) {
      const std::span pays = std::span(rows_[rule].by_count).subspan(least_[rule]);
      PayList& list = small_pays_.emplace_back();
      for (std::size_t more = 0; more < pays.size(); ++more) {
        if (more < PayList::size) {
          list.set(more, pays[more]);
        } else {
          suits = suits && pays[more] == pays[more - 1];
        }
      }
      most += std::ranges::max(rows_[rule].by_count);
    }
    if (!suits || most > Amounts::largest_whole) {
      small_pays_.clear();
    }
  }

  void pay_in_vectors(Batch& batch, std::size_t lane) {
    Amounts total{zeros(), zeros()};
    for (std::size_t group = 0; group < naturals_.size(); ++group) {
      const Bytes shown = faces_.mode.wilds.in_use() ? natural_rules(batch, lane, group) : each(UINT8_MAX);
      Bytes paid = zeros();
      for (std::size_t rule = group * group_rules; rule < std::min((group + 1) * group_rules, least_.size()); ++rule) {
        // A count below the least leaves the top bit.
        const Bytes bit = each(1U << (rule % group_rules));
        const Bytes more = load(counts_[rule]) - each(least_[rule]);
        const Bytes fails = (more & each(0x80)) | ones_where(is_zero(shown & bit));
        const Amounts pay = small_pays_[rule].at(hn::Min(more, each(PayList::size - 1)) | fails);
        total.add(pay);
        paid |= hn::IfThenZeroElse(is_zero(pay.low | pay.high), bit);
      }
      store(paid, paid_[group]);
    }
    total.store_credits(&batch.credits[lane]);
  }
#endif

  void pay_counts(Batch& batch, std::size_t lane) {
#if LONGRUN_VECTOR_TARGET
    if (!small_pays_.empty() && batch.wins == nullptr) {
      pay_in_vectors(batch, lane);
      return;
    }
#endif
    for (std::size_t group = 0; group < naturals_.size(); ++group) {
      pay_group(batch, lane, group);
    }
  }

  void pay_group(Batch& batch, std::size_t lane, std::size_t group) {
    const std::size_t first_rule = group * group_rules;
    Bytes rules = zeros();
    for (std::size_t rule = first_rule; rule < std::min(first_rule + group_rules, least_.size()); ++rule) {
      rules |= hn::IfThenElseZero(at_least(load(counts_[rule]), each(least_[rule])), each(1U << (rule - first_rule)));
    }
    if (faces_.mode.wilds.in_use()) {
      rules &= natural_rules(batch, lane, group);
    }
    Stored& paid = paid_[group];
    store(rules, paid);
    for (Stored chosen; any_set(rules); rules = rules ^ load(chosen)) {
      store(lowest_bit(rules), chosen);
      for (const std::size_t place : lanes_where(is_set(rules))) {
        const std::size_t rule = first_rule + *SetBits{chosen[place]};
        if (!pay_rule(batch, lane + place, rule, counts_[rule][place])) {
          paid[place] ^= chosen[place];
        }
      }
    }
  }

  HWY_INLINE bool pay_rule(Batch& batch, std::size_t lane, std::size_t rule, std::size_t count) const {
    const Credits pay = rows_[rule].by_count[count];
    if (pay > 0) {
      batch.add_win(lane, rule, count, multiplies_ ? saturated_product(pay, wild_factor(batch, lane, rule)) : pay);
    }
    return pay > 0;
  }

  [[nodiscard]] std::uint64_t wild_factor(const Batch& batch, std::size_t lane, std::size_t rule) const {
    const std::size_t group = rule / group_rules;
    std::uint64_t joined = 0;
    for (std::size_t cell = 0; cell < faces_.cells(); ++cell) {
      const Face face = batch.paying[cell][lane];
      const unsigned stands_for = members_[group].bytes[face] ^ naturals_[group].bytes[face];
      if (((stands_for >> (rule % group_rules)) & 1U) != 0) {
        joined = faces_.mode.wilds.join(joined, faces_[face].value);
      }
    }
    return Wilds::factor(joined);
  }

  // Marks the cells of this group's wins and the next one's.
  void mark(Batch& batch, std::size_t lane, std::size_t group) const {
    const Lookup first(members_[group]);
    const Lookup second(members_[group + 1]);
    const Bytes first_paid = load(paid_[group]);
    const Bytes second_paid = load(paid_[group + 1]);
    const Plane* const window = batch.paying;
#pragma GCC unroll 2
    for (std::size_t cell = 0, cells = faces_.cells(); cell < cells; ++cell) {
      const Bytes faces = load(window[cell], lane);
      const Bytes wins = (first(faces) & first_paid) | (second(faces) & second_paid);
      store(load(batch.won[cell], lane) | wins, batch.won[cell], lane);
    }
  }

  const Faces& faces_;
  const std::vector<PayRow>& rows_;
  bool multiplies_;
  bool are_short_ = false;
  std::vector<FaceTable> pairs_;
  std::vector<FaceTable> members_;
  std::vector<FaceTable> naturals_;
  std::vector<std::size_t> least_;
#if LONGRUN_VECTOR_TARGET
  /// For each row, its pays from its least count on. It is empty if they do not suit.
  std::vector<PayList> small_pays_;
#endif
  std::array<Stored, max_symbols + (2 * pairs_together)> counts_;
  /// For each group, the rules that have paid.
  std::array<Stored, max_groups + 1> paid_{};
};

std::unique_ptr<LanePayer> anywhere_payer(const Faces& faces) { return std::make_unique<AnywherePayer>(faces); }

}  // namespace
}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longrun::slot::lanes {

std::unique_ptr<LanePayer> make_anywhere_payer(const Faces& faces, Isa isa) {
  return LONGRUN_LANES_FOR_ISA(isa, anywhere_payer)(faces);
}

}  // namespace longrun::slot::lanes
#endif
