// Every line is paid in every lane that the sieve lets through, with no branch that depends on chance. A line's symbol
// is its first that is not wild, and shuffles look up what each further cell of its run changes in its pay.
//
// payers.cpp reads this file once for each instruction set.

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include "games/slot/fast/lanes/payers.hpp"
#include "games/slot/fast/lanes/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {

/// A cell has a bit for each rule that it does not rule out, and a line may win if some bit is in all of its first few
/// cells.
class LineSieve {
 public:
  LineSieve(const Layout& layout, bool from_right) : rows_(layout.rows), bytes_(layout.groups() > 1 ? 2 : 1) {
    const std::array reels = layout.start_reels(from_right);
    for (std::size_t place = 0; place < start_cells; ++place) {
      tops_[place] = reels[place] * rows_;
      for (std::size_t byte = 0; byte < bytes_; ++byte) {
        tables_[byte][place] = layout.open_runs(place, byte);
      }
    }
    for (const Line& path : layout.mode.lines.paths) {
      const Start start{path[reels[0]], path[reels[1]], path[reels[2]]};
      if (std::ranges::find(starts_, start) == starts_.end()) {
        starts_.push_back(start);
      }
    }
  }

  /// Adds to what the plane has.
  void sift(const Batch& batch, Plane& may_win) const {
    std::array<std::array<Turn, max_rows>, start_cells> cells;
    const Plane* const window = batch.paying;
    const std::size_t rows = rows_;
    for (std::size_t first = 0, count = batch.count; first < count; first += turn_lanes) {
      Turn found = turn_of_zeros();
      for (std::size_t byte = 0; byte < bytes_; ++byte) {
        for (std::size_t place = 0; place < start_cells; ++place) {
          look_up_column(tables_[byte][place], {window + tops_[place], rows}, first, cells[place].data());
        }
        for (const auto [a, b, c] : starts_) {
          for (std::size_t part = 0; part < turn_vectors; ++part) {
            found[part] |= cells[0][a][part] & cells[1][b][part] & cells[2][c][part];
          }
        }
      }
      for (std::size_t part = 0; part < turn_vectors; ++part) {
        store(load(may_win, first + (part * width)) | found[part], may_win, first + (part * width));
      }
    }
  }

 private:
  using Start = std::array<std::uint8_t, start_cells>;

  static HWY_INLINE void look_up_column(const ByteTable& table, std::span<const Plane> column, std::size_t lane,
                                        Turn* bits) {
    const Lookup look_up(table);
    for (const Plane& cell : column) {
      for (std::size_t part = 0; part < turn_vectors; ++part) {
        (*bits)[part] = look_up(load(cell, lane + (part * width)));
      }
      ++bits;
    }
  }

  std::size_t rows_;
  std::size_t bytes_;
  std::array<std::size_t, start_cells> tops_{};
  /// For each byte, a table for each place in a line.
  std::array<std::array<ByteTable, start_cells>, 2> tables_;
  /// The rows on which lines start, each once.
  std::vector<Start> starts_;
};

/// Vectors cannot multiply bytes, so the even lanes and the odd ones are widened apart.
struct Widened {
  using Tag = hn::Repartition<std::uint16_t, ByteTag>;

  hn::Vec<Tag> even;
  hn::Vec<Tag> odd;

  static HWY_INLINE Widened of(Bytes low) { return of(low, zeros()); }
  static HWY_INLINE Widened of(Bytes low, Bytes high) {
    const auto lows = hn::BitCast(Tag(), low);
    const auto highs = hn::BitCast(Tag(), high);
    return {(lows & low_byte()) | hn::ShiftLeft<8>(highs), hn::ShiftRight<8>(lows) | hn::AndNot(low_byte(), highs)};
  }
  [[nodiscard]] HWY_INLINE Bytes low() const {
    return hn::BitCast(ByteTag(), (even & low_byte()) | hn::ShiftLeft<8>(odd));
  }
  [[nodiscard]] HWY_INLINE Bytes high() const {
    return hn::BitCast(ByteTag(), hn::ShiftRight<8>(even) | hn::AndNot(low_byte(), odd));
  }
  static HWY_INLINE hn::Vec<Tag> low_byte() { return hn::Set(Tag(), UINT8_MAX); }
};

/// A sum in each lane of amounts times bytes. It has 24 bits, which is enough if the amounts' own sum has 16.
struct MultipliedAmounts {
  Widened low;
  Widened high;

  static HWY_INLINE MultipliedAmounts none() { return {Widened::of(zeros()), Widened::of(zeros())}; }

  HWY_INLINE void add(const Amounts& amounts, Bytes factors) {
    const Widened amount = Widened::of(amounts.low, amounts.high);
    const Widened factor = Widened::of(factors);
    add(amount.even, factor.even, low.even, high.even);
    add(amount.odd, factor.odd, low.odd, high.odd);
  }

  using Part = hn::Vec<Widened::Tag>;
  static HWY_INLINE void add(Part amount, Part factor, Part& low_sum, Part& high_sum) {
    const Part product = amount * factor;
    const auto fits = hn::SaturatedAdd(low_sum, product) == low_sum + product;
    low_sum += product;
    high_sum += hn::MulHigh(amount, factor) + hn::IfThenZeroElse(fits, hn::Set(Widened::Tag(), 1));
  }
};

class LinePayer final : public Payer {
 public:
  explicit LinePayer(const Layout& layout) : layout_(layout), rows_(layout.mode.pays.rows), least_(layout.reels) {
    Credits common = 0;
    for (const PayRow& row : rows_) {
      common = std::accumulate(row.by_count.begin(), row.by_count.end(), common, std::gcd<Credits, Credits>);
      least_ = std::min(least_, least_count(row.by_count));
    }
    unit_ = static_cast<std::uint32_t>(std::gcd(common, largest_unit));
    for (std::size_t side = 0; side < (layout.mode.lines.both_directions ? 2U : 1U); ++side) {
      sieves_.emplace_back(layout, side == 1);
      for (std::size_t first_rule = 0; first_rule < rows_.size(); first_rule += slice_size) {
        add_reading(first_rule, side == 1);
      }
    }
    const bool multipliers_differ =
        layout.has_varied_wilds && layout.mode.wilds.multiplies && layout.wild_multiplier == 1;
    for (std::size_t reel = 0; multipliers_differ && reel < layout.reels; ++reel) {
      add_multipliers(reel);
    }
    if (multipliers_differ) {
      list_multipliers_by_count();
    }
    store(each(blank_code), cells_.back().code);
    store(each(UINT8_MAX), cells_.back().is_natural);
  }

  void sift(Batch& batch) override {
    std::fill_n(batch.may_win[0].begin(), batch.count, 0);
    for (const LineSieve& sieve : sieves_) {
      sieve.sift(batch, batch.may_win[0]);
    }
  }

  // A line is made up to one of a few lengths with blank cells, so that its loops unroll.
  void pay(Batch& batch) override {
    if (layout_.reels <= 5) {
      pay_lanes<5>(batch);
    } else if (layout_.reels <= 7) {
      pay_lanes<7>(batch);
    } else {
      pay_lanes<max_reels>(batch);
    }
    Credits* const HWY_RESTRICT credits = batch.credits;
    const std::size_t count = batch.count;
    const std::uint32_t unit = unit_;
    const std::uint32_t wilds_add = unit * (layout_.wild_multiplier - 1);
    for (std::size_t lane = 0; lane < count; ++lane) {
      credits[lane] = Credits{totals_.at(lane)} * unit;
    }
    for (std::size_t lane = 0; wilds_add > 0 && lane < count; ++lane) {
      credits[lane] += Credits{totals_with_wilds_.at(lane)} * wilds_add;
    }
    for (std::size_t lane = 0; !multipliers_.empty() && lane < count; ++lane) {
      credits[lane] += Credits{added_by_wilds_.at(lane) | (std::uint32_t{top_of_added_[lane]} << 16U)} * unit;
    }
  }

 private:
  // A cell's code is its row among 16 of the paytable, or one of these, for which a shuffle gives 0.
  static constexpr std::uint8_t blank_code = 0x80;
  static constexpr std::uint8_t wild_code = 0xff;
  static constexpr std::size_t usual_least = 3;
  static constexpr Credits largest_unit = 1'000'000;

  struct Cell {
    Stored code;
    /// It is 255 unless the cell is wild.
    Stored is_natural;
    Stored won;
    /// A varied wild's multiplier if that is above 1, and otherwise 0.
    Stored multiplier;
  };

  // What one reel's symbols multiply by: a fixed number, or else 255 in the second table if cells carry it.
  struct Multipliers {
    ByteTable fixed;
    ByteTable is_drawn;
  };

  struct Path {
    std::array<Cell*, max_reels> cells{};
    /// Every lane has the line's bit in its plane of `cued_lines`.
    Stored bit;
    /// What it has won, if wins are added up: its code, and its length, which has the top bit if it has a wild.
    Stored rule;
    Stored length;
  };

  // The lines from one side, for as many rows of the paytable as a shuffle can choose from.
  struct Reading {
    std::size_t first_rule = 0;
    /// The codes differ from these by `blank_code`, so that a cell with no symbol is blank.
    ByteTable codes;
    /// For each cell of a run, the bits that it changes in each row's pay.
    std::array<PayList, max_reels> changes{};
    /// It is not 0 for the rows whose wins with a varied wild are for the rules.
    std::array<std::uint8_t, slice_size> needs_rules{};
    bool may_start_wild = false;
    std::vector<Path> paths;
  };

  // What does not change from one line to the next.
  struct Needs {
    bool pays_early;
    bool multiplies;
    bool marks;
    bool lists;
    bool skips;
    bool cues_wilds;
    bool cues_wins;
    bool joins;
  };

  void add_multipliers(std::size_t reel) {
    const Wilds& wilds = layout_.mode.wilds;
    const auto draws = [&](Symbol symbol) { return layout_.carried_wilds[symbol]; };
    multipliers_.push_back({.fixed = layout_.table([&](Symbol symbol) {
                              return wilds.is_wild(symbol) && !draws(symbol)
                                         ? wilds.of(symbol).multipliers[reel].largest()
                                         : 0;
                            }),
                            .is_drawn = layout_.table([&](Symbol symbol) { return draws(symbol) ? UINT8_MAX : 0; })});
  }

  void list_multipliers_by_count() {
    const Wilds& wilds = layout_.mode.wilds;
    const auto largest = static_cast<std::uint32_t>(wilds.largest_factor(1));
    const auto is_one_or_largest = [&](const Drawn& multiplier) {
      return std::ranges::all_of(multiplier.entries(),
                                 [&](const Drawn::Entry& entry) { return entry.value == 1 || entry.value == largest; });
    };
    const auto suits = [&](const Wild& wild) { return std::ranges::all_of(wild.multipliers, is_one_or_largest); };
    if (std::ranges::all_of(wilds.list, suits)) {
      for (std::size_t count = 0; std::uint8_t& factor : by_count_.emplace()) {
        factor = static_cast<std::uint8_t>(std::min<std::uint64_t>(wilds.largest_factor(count++), UINT8_MAX));
      }
    }
  }

  // Whether the run that the vectors find for this symbol is right, and its cells' bytes have the wild's multipliers.
  [[nodiscard]] bool can_multiply(const Wild& wild, Symbol symbol) const {
    const bool is_hidden = layout_.mode.expanding_wilds.symbols[wild.symbol] && layout_.carried_wilds[wild.symbol];
    return wild.stands_for[symbol] && !is_hidden &&
           std::ranges::max(wild.multipliers, {}, &Drawn::largest).largest() <= UINT8_MAX;
  }

  void add_reading(std::size_t first_rule, bool from_right) {
    const std::size_t reels = layout_.reels;
    const Wilds& wilds = layout_.mode.wilds;
    const std::span rows = std::span(rows_).subspan(first_rule, std::min(slice_size, rows_.size() - first_rule));
    Reading& reading = readings_.emplace_back();
    reading.first_rule = first_rule;
    reading.codes = layout_.table([&](Symbol symbol) {
      const auto row = std::ranges::find(rows, symbol, &PayRow::symbol);
      const auto code = row == rows.end() ? blank_code : static_cast<unsigned>(row - rows.begin());
      return blank_code ^ (wilds.is_wild(symbol) ? wild_code : code);
    });
    reading.may_start_wild = (layout_.shown[from_right ? reels - 1 : 0] & wilds.symbols).any();
    for (std::size_t rule = 0; rule < rows.size(); ++rule) {
      const auto is_known = [&](const Wild& wild) { return can_multiply(wild, rows[rule].symbol); };
      reading.needs_rules[rule] = std::ranges::all_of(wilds.list, is_known) ? 0 : 1;
      Credits before = 0;
      for (std::size_t place = 0; place < reels; ++place) {
        // A run that covers every reel pays only from the left.
        const Credits pay = from_right && place + 1 == reels ? 0 : rows[rule].by_count[place + 1];
        const Credits shown = std::min<Credits>(pay / unit_, UINT16_MAX);
        reading.changes[place].set(rule, shown ^ std::exchange(before, shown));
      }
    }
    for (const Line& line : layout_.mode.lines.paths) {
      Path& path = reading.paths.emplace_back();
      path.bit.fill(static_cast<std::uint8_t>(1U << ((reading.paths.size() - 1) % plane_lines)));
      path.cells.fill(&cells_.back());
      for (std::size_t place = 0; place < reels; ++place) {
        const std::size_t reel = from_right ? reels - 1 - place : place;
        path.cells[place] = &cells_[(reel * layout_.rows) + line[reel]];
      }
    }
  }

  template <std::size_t reels>
  void pay_lanes(Batch& batch) {
    const Needs needs{.pays_early = least_ < usual_least,
                      .multiplies = layout_.wild_multiplier > 1,
                      .marks = layout_.mode.tumble.in_use(),
                      .lists = batch.wins != nullptr,
                      .skips = !batch.cued_lines.empty(),
                      .cues_wilds = layout_.has_varied_wilds,
                      .cues_wins = layout_.multiplies_cells,
                      .joins = !multipliers_.empty()};
    // The rules pay a line from both sides, so a first pass must find whether either side is for them.
    const std::size_t passes = (needs.cues_wilds || needs.cues_wins) && layout_.mode.lines.both_directions ? 2 : 1;
    for (std::size_t lane = 0, count = batch.count; lane < count; lane += width) {
      Amounts total{zeros(), zeros()};
      Amounts with_wilds = total;
      MultipliedAmounts added = MultipliedAmounts::none();
      for (std::size_t pass = 0; pass < passes; ++pass) {
        total = with_wilds = {zeros(), zeros()};
        added = MultipliedAmounts::none();
        pay_lines<reels>(batch, lane, needs, total, with_wilds, added);
      }
      if (needs.joins) {
        added_by_wilds_.set(lane, {added.low.low(), added.low.high()});
        store(added.high.low(), top_of_added_, lane);
      }
      const Flags is_too_much = total.high == each(UINT8_MAX);
      totals_.set(lane, total.unless(is_too_much));
      totals_with_wilds_.set(lane, with_wilds.unless(is_too_much));
      hand_in(is_too_much, batch, lane);
    }
  }

  template <std::size_t reels>
  HWY_INLINE void pay_lines(Batch& batch, std::size_t lane, Needs needs, Amounts& total, Amounts& with_wilds,
                            MultipliedAmounts& added) {
    Plane* const cued_lines = batch.cued_lines.data();
    for (Reading& reading : readings_) {
      read_cells(reading, batch, lane);
      std::size_t line = 0;
      for (Path& path : reading.paths) {
        Bytes cued = needs.skips ? load(cued_lines[line / plane_lines], lane) : zeros();
        pay_line<reels>(reading, path, needs, cued, total, with_wilds, added);
        if (needs.cues_wilds || needs.cues_wins) {
          store(cued, cued_lines[line / plane_lines], lane);
        }
        ++line;
      }
    }
  }

  HWY_INLINE void read_cells(const Reading& reading, const Batch& batch, std::size_t lane) {
    const Plane* const window = batch.paying;
    const Lookup code_of(reading.codes);
    for (std::size_t cell = 0, cells = layout_.cells(); cell < cells; ++cell) {
      const Bytes code = code_of(load(window[cell], lane)) ^ each(blank_code);
      store(code, cells_[cell].code);
      store(ones_where(code != each(wild_code)), cells_[cell].is_natural);
    }
    for (std::size_t reel = 0, cell = 0; reel < multipliers_.size(); ++reel) {
      const Lookup fixed(multipliers_[reel].fixed);
      const Lookup is_drawn(multipliers_[reel].is_drawn);
      for (std::size_t row = 0; row < layout_.rows; ++row, ++cell) {
        const Bytes symbol = load(window[cell], lane);
        const Bytes drawn = batch.carried.empty() ? zeros() : load(batch.carried[cell], lane);
        const Bytes multiplier = fixed(symbol) | (is_drawn(symbol) & drawn);
        store(hn::IfThenZeroElse(multiplier == each(1), multiplier), cells_[cell].multiplier);
      }
    }
  }

  template <std::size_t reels>
  HWY_INLINE void pay_line(const Reading& reading, Path& path, Needs needs, Bytes& cued, Amounts& total,
                           Amounts& with_wilds, MultipliedAmounts& added) const {
    const std::array<Bytes, reels> run = run_on<reels>(path, reading.may_start_wild);
    Amounts pay{zeros(), zeros()};
    for (std::size_t place = usual_least - 1; place < reels; ++place) {
      pay.flip(reading.changes[place].at(run[place]));
    }
    for (std::size_t place = 0; needs.pays_early && place < usual_least - 1; ++place) {
      pay.flip(reading.changes[place].at(run[place]));
    }
    Bytes has_no_wild = each(UINT8_MAX);
    if (needs.multiplies || needs.cues_wilds) {
      for (std::size_t place = 0; place < reels; ++place) {
        has_no_wild &= run[place] | load(path.cells[place]->is_natural);
      }
    }
    bool joins = false;
    Bytes multiplier = zeros();
    if (needs.cues_wilds) {
      const Bytes wins = hn::IfThenZeroElse(has_no_wild == each(UINT8_MAX), pay.low | pay.high);
      joins = needs.joins && any_set(wins);
      multiplier = joins ? joined<reels>(path, run) : multiplier;
      // Only the rules say what a multiplied win is made of, which a list of wins needs.
      const Bytes needs_rules = (needs.lists ? each(1) : shuffle(reading.needs_rules.data(), run[0])) |
                                ones_where(multiplier == each(UINT8_MAX));
      cued |= hn::IfThenZeroElse(is_zero(hn::Min(wins, needs_rules)), load(path.bit));
    }
    if (needs.cues_wins) {
      cued |= hn::IfThenZeroElse(is_zero(pay.low | pay.high), load(path.bit));
    }
    if (needs.skips) {
      pay = pay.unless(is_set(cued & load(path.bit)));
    }
    total.add(pay);
    if (needs.multiplies) {
      with_wilds.add(pay.unless(has_no_wild == each(UINT8_MAX)));
    }
    if (joins) {
      added.add(pay, hn::SaturatedSub(multiplier, each(1)));
    }
    const Flags loses = is_zero(pay.low | pay.high);
    for (std::size_t place = 0; needs.marks && place < reels; ++place) {
      Stored& won = path.cells[place]->won;
      store(load(won) | hn::AndNot(run[place], hn::IfThenZeroElse(loses, each(blank_code))), won);
    }
    if (needs.lists) {
      Bytes length = hn::AndNot(has_no_wild, each(blank_code));
      for (const Bytes reached : run) {
        length -= ones_where(reached == run[0]);
      }
      store(run[0], path.rule);
      store(hn::IfThenZeroElse(loses, length), path.length);
    }
  }

  // What the multipliers of a run's wilds come to, as in `Wilds::join`, or 255 if that may be too large for a byte.
  template <std::size_t reels>
  [[nodiscard]] HWY_INLINE Bytes joined(const Path& path, const std::array<Bytes, reels>& run) const {
    std::array<Bytes, reels> multipliers;
    for (std::size_t place = 0; place < reels; ++place) {
      multipliers[place] = hn::IfThenElseZero(run[place] == run[0], load(path.cells[place]->multiplier));
    }
    Bytes all = zeros();
    if (by_count_) {
      for (const Bytes multiplier : multipliers) {
        all += hn::Min(multiplier, each(1));
      }
      return shuffle(by_count_->data(), all);
    }
    if (combine_ != Wilds::Combine::product) {
      for (const Bytes multiplier : multipliers) {
        all = combine_ == Wilds::Combine::sum ? hn::SaturatedAdd(all, multiplier) : hn::Max(all, multiplier);
      }
      return all;
    }
    Widened product = Widened::of(each(1));
    for (const Bytes multiplier : multipliers) {
      const Widened factor = Widened::of(hn::Max(multiplier, each(1)));
      product = {at_most_255(product.even * factor.even), at_most_255(product.odd * factor.odd)};
    }
    return product.low();
  }

  static HWY_INLINE hn::Vec<Widened::Tag> at_most_255(hn::Vec<Widened::Tag> numbers) {
    return hn::Min(numbers, Widened::low_byte());
  }

  // For each cell, this gives the code of the line's symbol while the run lasts, and 255 from where the run ends.
  template <std::size_t reels>
  static HWY_INLINE std::array<Bytes, reels> run_on(const Path& path, bool may_start_wild) {
    Bytes symbol = load(path.cells[may_start_wild ? reels - 1 : 0]->code);
    for (std::size_t place = reels - 1; may_start_wild && place-- > 0;) {
      symbol = (symbol | load(path.cells[place]->is_natural)) & load(path.cells[place]->code);
    }
    std::array<Bytes, reels> run;
    run[0] = symbol;
    for (std::size_t place = 1; place < reels; ++place) {
      const Cell& cell = *path.cells[place];
      run[place] = run[place - 1] | hn::IfThenZeroElse(load(cell.code) == symbol, load(cell.is_natural));
    }
    return run;
  }

  void hand_in(Flags is_too_much, Batch& batch, std::size_t lane) {
    for (const std::size_t place : lanes_where(is_too_much)) {
      batch.hand_over(lane + place);
    }
    Cell* cell = cells_.data();
    for (Plane& won : batch.won) {
      store(load(cell->won), won, lane);
      store(zeros(), cell++->won);
    }
    for (std::size_t place = 0; batch.wins != nullptr && place < readings_.size(); ++place) {
      for (const Path& path : readings_[place].paths) {
        list_wins(readings_[place], path, hn::IfThenZeroElse(is_too_much, load(path.length)), batch, lane);
      }
    }
  }

  // Neighbouring lanes of an enumeration differ only on their last reel, so they are added together if they win alike.
  HWY_INLINE void list_wins(const Reading& reading, const Path& path, Bytes lengths, const Batch& batch,
                            std::size_t lane) const {
    const std::uint64_t* const weights = batch.wins->weights;
    for (std::uint64_t rest = bits_of(is_set(lengths)); rest != 0;) {
      const std::size_t code = path.rule[*SetLanes{rest}];
      const std::size_t length = path.length[*SetLanes{rest}];
      const std::uint64_t alike = bits_of(hn::And(load(path.rule) == each(code), lengths == each(length)));
      rest ^= alike;
      std::uint64_t weight = weights == nullptr ? hwy::PopCount(alike) : 0;
      for (const std::size_t place : SetLanes{weights == nullptr ? 0 : alike}) {
        weight += weights[batch.spin_of(lane + place)];
      }
      const Combination won{
          .kind = Combination::Kind::run, .rule = reading.first_rule + code, .count = length % blank_code};
      const Credits pay = rows_[won.rule].by_count[won.count];
      batch.wins->add(won, length < blank_code ? pay : pay * layout_.wild_multiplier, batch.tumbles, weight);
    }
  }

  const Layout& layout_;
  const std::vector<PayRow>& rows_;
  /// The shortest run that pays.
  std::size_t least_;
  /// Amounts are in this unit, which divides every pay, so that few windows win more than 16 bits hold.
  std::uint32_t unit_ = 1;
  std::vector<LineSieve> sieves_;
  std::vector<Reading> readings_;
  /// The last of them is blank.
  std::array<Cell, max_cells + 1> cells_{};
  AmountPlanes totals_;
  AmountPlanes totals_with_wilds_;
  /// There is one for each reel if varied wilds multiply.
  std::vector<Multipliers> multipliers_;
  Wilds::Combine combine_ = layout_.mode.wilds.combine;
  /// If the wilds that multiply all do so by one number, this has what so many of them come to.
  std::optional<std::array<std::uint8_t, slice_size>> by_count_;
  /// What the wilds add to the totals.
  AmountPlanes added_by_wilds_;
  Plane top_of_added_;
};

}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
