// Each half of a byte counts one symbol, so one look-up and one sum count a cell for two.
//
// payers.cpp reads this file once for each instruction set.

#include <algorithm>
#include <vector>

#include "games/slot/fast/lanes/payers.hpp"
#include "games/slot/fast/lanes/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {

class AnywherePayer final : public Payer {
 public:
  explicit AnywherePayer(const Layout& layout) : layout_(layout), rows_(layout.mode.pays.rows) {
    for (std::size_t rule = 0; rule < rows_.size(); rule += 2) {
      pairs_.push_back(layout.table([&](Symbol symbol) {
        const bool counts_for_next = rule + 1 < rows_.size() && layout.counting_for(rule + 1)[symbol];
        return (layout.counting_for(rule)[symbol] ? 1U : 0U) | (counts_for_next ? 0x10U : 0U);
      }));
    }
    pairs_.resize(hwy::RoundUpTo(pairs_.size(), pairs_together));
    for (const PayRow& row : rows_) {
      least_.push_back(least_count(row.by_count));
    }
    for (std::size_t group = 0; group < layout.groups(); ++group) {
      members_.push_back(layout.members(group));
      naturals_.push_back(layout.table([&](Symbol symbol) {
        return layout.rule_bits(group, [&](std::size_t rule) { return rows_[rule].symbol == symbol; });
      }));
    }
    members_.resize(hwy::RoundUpTo(members_.size(), 2));
    list_small_pays();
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
    const bool pays_in_vectors = !small_pays_.empty() && batch.wins == nullptr;
    std::fill_n(batch.credits, pays_in_vectors ? 0 : batch.count, 0);
    for (std::size_t lane = 0; lane < batch.count; lane += width) {
      count_symbols(batch, lane);
      if (pays_in_vectors) {
        pay_in_vectors(batch, lane);
      }
      for (std::size_t group = 0; !pays_in_vectors && group < naturals_.size(); ++group) {
        pay_group(batch, lane, group);
      }
      for (std::size_t group = 0; layout_.mode.tumble.in_use() && group < layout_.groups(); group += 2) {
        mark(batch, lane, group);
      }
    }
    Credits* const HWY_RESTRICT credits = batch.credits;
    for (std::size_t lane = 0, count = pays_in_vectors ? batch.count : 0; lane < count; ++lane) {
      credits[lane] = totals_.at(lane);
    }
  }

 private:
  static constexpr std::size_t half_byte = 15;
  // This many share each load of a cell.
  static constexpr std::size_t pairs_together = 5;

  void count_symbols(const Batch& batch, std::size_t lane) {
    for (std::size_t pair = 0; pair < pairs_.size(); pair += pairs_together) {
      if (layout_.symbol_count <= slice_size) {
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

    HWY_INLINE void add(Bytes symbols) { both += is_short ? look_up.in_first_slice(symbols) : look_up(symbols); }
    HWY_INLINE void hand_in(Stored* counts, bool is_first) const {
      store((is_first ? zeros() : load(counts[0])) + (both & each(half_byte)), counts[0]);
      store((is_first ? zeros() : load(counts[1])) + hn::ShiftRight<4>(both), counts[1]);
    }
  };

  template <bool is_short>
  HWY_INLINE void count_pairs(const Batch& batch, std::size_t lane, std::size_t first) {
    const Plane* const window = batch.paying;
    const ByteTable* const tables = &pairs_[first];
    Stored* const counts = &counts_[2 * first];
    for (std::size_t start = 0, cells = layout_.cells(); start < cells; start += half_byte) {
      PairCount<is_short> a{Lookup(tables[0]), zeros()};
      PairCount<is_short> b{Lookup(tables[1]), zeros()};
      PairCount<is_short> c{Lookup(tables[2]), zeros()};
      PairCount<is_short> d{Lookup(tables[3]), zeros()};
      PairCount<is_short> e{Lookup(tables[4]), zeros()};
      for (const Plane& cell : std::span(window + start, std::min(half_byte, cells - start))) {
        const Bytes symbols = load(cell, lane);
        a.add(symbols);
        b.add(symbols);
        c.add(symbols);
        d.add(symbols);
        e.add(symbols);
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
    for (std::size_t cell = 0; cell < layout_.cells(); ++cell) {
      found |= look_up(load(batch.paying[cell], lane));
    }
    return found;
  }

  // Shuffles can pay if each row's pays soon stop changing, and all the rows together pay little.
  void list_small_pays() {
    Credits most = 0;
    bool suits = width > 1 && !multiplies_;
    for (std::size_t rule = 0; rule < rows_.size(); ++rule) {
      const std::span pays = std::span(rows_[rule].by_count).subspan(least_[rule]);
      PayList& list = small_pays_.emplace_back();
      for (std::size_t more = 0; more < pays.size(); ++more) {
        if (more < slice_size) {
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

  void pay_in_vectors(const Batch& batch, std::size_t lane) {
    Amounts total{zeros(), zeros()};
    for (std::size_t group = 0; group < naturals_.size(); ++group) {
      const Bytes shown = layout_.mode.wilds.in_use() ? natural_rules(batch, lane, group) : each(UINT8_MAX);
      Bytes paid = zeros();
      for (std::size_t rule = group * group_rules; rule < std::min((group + 1) * group_rules, least_.size()); ++rule) {
        // A count below the least leaves the top bit.
        const Bytes bit = each(1U << (rule % group_rules));
        const Bytes more = load(counts_[rule]) - each(least_[rule]);
        const Bytes fails = (more & each(0x80)) | ones_where(is_zero(shown & bit));
        const Amounts pay = small_pays_[rule].at(hn::Min(more, each(slice_size - 1)) | fails);
        total.add(pay);
        paid |= hn::IfThenZeroElse(is_zero(pay.low | pay.high), bit);
      }
      store(paid, paid_[group]);
    }
    totals_.set(lane, total);
  }

  void pay_group(Batch& batch, std::size_t lane, std::size_t group) {
    const std::size_t first_rule = group * group_rules;
    Bytes rules = zeros();
    for (std::size_t rule = first_rule; rule < std::min(first_rule + group_rules, least_.size()); ++rule) {
      rules |= hn::IfThenElseZero(at_least(load(counts_[rule]), each(least_[rule])), each(1U << (rule - first_rule)));
    }
    if (layout_.mode.wilds.in_use()) {
      rules &= natural_rules(batch, lane, group);
    }
    Stored& paid = paid_[group];
    store(rules, paid);
    for (Stored chosen; any_set(rules); rules = rules ^ load(chosen)) {
      store(lowest_bit(rules), chosen);
      for (const std::size_t place : lanes_where(is_set(rules))) {
        const std::size_t rule = first_rule + *SetLanes{chosen[place]};
        Credits pay = rows_[rule].by_count[counts_[rule][place]];
        pay = multiplies_ && pay > 0 ? multiplied(pay, rule, batch, lane + place) : pay;
        batch.add_win(lane + place, rule, counts_[rule][place], pay);
        paid[place] ^= pay == 0 ? chosen[place] : std::uint8_t{0};
      }
    }
  }

  Credits multiplied(Credits pay, std::size_t rule, Batch& batch, std::size_t lane) const {
    const ByteTable& members = members_[rule / group_rules];
    Cells cells;
    for (std::size_t reel = 0; reel < layout_.reels; ++reel) {
      unsigned rows = 0;
      for (std::size_t row = 0; row < layout_.rows; ++row) {
        rows |= ((members.bytes[batch.paying[(reel * layout_.rows) + row][lane]] >> (rule % group_rules)) & 1U) << row;
      }
      cells |= Cells::in_rows(reel, rows);
    }
    std::uint64_t joined = 0;
    for (const std::size_t cell : layout_.has_varied_wilds ? cells : Cells()) {
      const Tile tile = batch.tile(layout_, reel_of(cell), row_of(cell), lane);
      joined = layout_.mode.wilds.join(joined, tile.symbol == rows_[rule].symbol ? 0 : tile.value);
    }
    pay = saturated_product(pay, Wilds::factor(joined));
    return layout_.multiplies_cells ? saturated_product(pay, batch.win_on_cells(layout_, lane, cells)) : pay;
  }

  // Marks the cells of this group's wins and the next one's.
  void mark(Batch& batch, std::size_t lane, std::size_t group) const {
    const Lookup first(members_[group]);
    const Lookup second(members_[group + 1]);
    const Bytes first_paid = load(paid_[group]);
    const Bytes second_paid = load(paid_[group + 1]);
    const Plane* const window = batch.paying;
    Plane* const won = batch.won.data();
#pragma GCC unroll 2
    for (std::size_t cell = 0, cells = layout_.cells(); cell < cells; ++cell) {
      const Bytes symbols = load(window[cell], lane);
      const Bytes wins = (first(symbols) & first_paid) | (second(symbols) & second_paid);
      store(load(won[cell], lane) | wins, won[cell], lane);
    }
  }

  const Layout& layout_;
  const std::vector<PayRow>& rows_;
  /// Whether a win's multiplier depends on its cells.
  bool multiplies_ = layout_.has_varied_wilds || layout_.multiplies_cells;
  std::vector<ByteTable> pairs_;
  std::vector<ByteTable> members_;
  std::vector<ByteTable> naturals_;
  std::vector<std::size_t> least_;
  /// For each row, its pays from its least count on. It is empty if they do not suit.
  std::vector<PayList> small_pays_;
  AmountPlanes totals_;
  std::array<Stored, max_symbols + (2 * pairs_together)> counts_;
  /// For each group, the rules that have paid.
  std::array<Stored, max_groups + 1> paid_{};
};

}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
