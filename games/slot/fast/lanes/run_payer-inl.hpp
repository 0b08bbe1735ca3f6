// Pays the runs on lines. Every line is paid in every lane that the sieve lets through, with no branch that depends on
// chance. A line's symbol is its first that is not wild, and shuffles look up what each further cell of its run changes
// in its pay.
//
// payers.cpp reads this file once for each instruction set.

#include <algorithm>
#include <optional>
#include <vector>

#include "games/slot/fast/lanes/payers.hpp"
#include "games/slot/fast/lanes/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {

/// A sum of 32 bits in each lane, of amounts times bytes.
class Products {
 public:
  // A constructor that the compiler wrote would not be for this instruction set.
  HWY_INLINE Products() : sums_{hn::Zero(Word()), hn::Zero(Word()), hn::Zero(Word()), hn::Zero(Word())} {}

  HWY_INLINE void add(const Amounts& amounts, Bytes factors) {
    add(hn::ZipLower(Half(), amounts.low, amounts.high), hn::ZipLower(Half(), factors, zeros()), 0);
    add(hn::ZipUpper(Half(), amounts.low, amounts.high), hn::ZipUpper(Half(), factors, zeros()), 2);
  }

  // Zips work within each slice, so each sum has a quarter of every slice's lanes.
  HWY_INLINE void copy_to(std::uint32_t* words) const {
    constexpr std::size_t quarter = slice_size / 4;
    for (std::size_t part = 0; part < sums_.size(); ++part) {
      std::array<std::uint32_t, width / 4> sums;
      hn::StoreU(sums_[part], Word(), sums.data());
      for (std::size_t slice = 0; slice < width / slice_size; ++slice) {
        std::copy_n(&sums[slice * quarter], quarter, words + (slice * slice_size) + (part * quarter));
      }
    }
  }

  /// The products of two vectors of bytes, up to 255.
  static HWY_INLINE Bytes saturated(Bytes first, Bytes second) {
    const auto byte = hn::Set(Half(), UINT8_MAX);
    const auto a = hn::BitCast(Half(), first);
    const auto b = hn::BitCast(Half(), second);
    const auto odd = hn::Min(hn::ShiftRight<8>(a) * hn::ShiftRight<8>(b), byte);
    return hn::BitCast(ByteTag(), hn::Min((a & byte) * (b & byte), byte) | hn::ShiftLeft<8>(odd));
  }

 private:
  using Half = hn::Repartition<std::uint16_t, ByteTag>;
  using Word = hn::Repartition<std::uint32_t, ByteTag>;

  HWY_INLINE void add(hn::Vec<Half> amounts, hn::Vec<Half> factors, std::size_t part) {
    sums_[part] += hn::ZipLower(Word(), amounts * factors, hn::MulHigh(amounts, factors));
    sums_[part + 1] += hn::ZipUpper(Word(), amounts * factors, hn::MulHigh(amounts, factors));
  }

  std::array<hn::Vec<Word>, 4> sums_;
};

class RunPayer final : public Payer {
 public:
  explicit RunPayer(const Layout& layout) : layout_(layout), rows_(layout.mode.pays.rows), least_(layout.reels) {
    // The rows of one reading have the same wilds, or none. A wild's own row is cued.
    std::vector<std::vector<std::size_t>> sets;
    for (std::size_t rule = 0; rule < rows_.size(); ++rule) {
      const PayRow& row = rows_[rule];
      if (wilds_.is_wild(row.symbol)) {
        continue;
      }
      least_ = std::min(least_, least_count(row.by_count));
      const auto set = std::ranges::find_if(sets, [&](const std::vector<std::size_t>& rules) {
        const SymbolSet wilds = wilds_for(rules);
        return rules.size() < slice_size && (wilds.none() || wilds_for(rule).none() || wilds == wilds_for(rule));
      });
      (set == sets.end() ? sets.emplace_back() : *set).push_back(rule);
    }
    for (std::size_t side = 0; side < layout.line_sieves.size(); ++side) {
      std::ranges::for_each(sets, [&](const std::vector<std::size_t>& rules) { add_reading(rules, side == 1); });
    }
    for (std::size_t reel = 0; layout.has_varied_wilds && reel < layout.reels; ++reel) {
      fixed_.push_back(layout.fixed_multipliers(reel));
    }
    for (std::size_t wilds = 0; wilds <= max_reels; ++wilds) {
      by_wilds_[wilds] = static_cast<std::uint8_t>(std::min<std::uint64_t>(wilds_.largest_factor(wilds), UINT8_MAX));
    }
    store(each(blank_code), cells_.back().code);
    store(each(UINT8_MAX), cells_.back().is_natural);
  }

  void sift(Batch& batch) override {
    for (const LineSieve& sieve : layout_.line_sieves) {
      if (layout_.symbol_count > slice_size) {
        sift_from_side(sieve, batch);
      } else {
        sieve.open_runs.size() == 1 ? sift_few_symbols<1>(sieve, batch) : sift_few_symbols<2>(sieve, batch);
      }
    }
  }

  void pay(Batch& batch) override {
    single_wins_.clear();
    layout_.has_varied_wilds ? pay_padded<true>(batch) : pay_padded<false>(batch);
    Credits* const HWY_RESTRICT credits = batch.credits;
    const std::uint32_t unit = layout_.run_unit;
    for (std::size_t lane = 0, count = batch.count; lane < count; ++lane) {
      credits[lane] = Credits{totals_[lane]} * unit;
    }
    std::ranges::for_each(single_wins_, [&](const SingleWin& win) { pay_singly(win, batch); });
  }

 private:
  // A cell's code is its place among the rows of a reading, or one of these, for which a shuffle gives 0.
  static constexpr std::uint8_t blank_code = 0x80;
  static constexpr std::uint8_t wild_code = 0xff;
  static constexpr std::size_t usual_high = 3;

  struct Cell {
    Stored code;
    /// It is 255 unless the cell is wild.
    Stored is_natural;
    /// It is 0 unless the cell is a varied wild that multiplies.
    Stored multiplier;
    Stored won;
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
    std::vector<std::size_t> rules;
    /// The codes differ from these by `blank_code`, so that a cell with no symbol is blank.
    ByteTable codes;
    /// For each cell of a run, the bits that it changes in each row's pay.
    std::array<PayList, max_reels> changes{};
    bool may_start_wild = false;
    /// If the wilds do not stand for some rows, this has 255 for their codes.
    std::optional<std::array<std::uint8_t, slice_size>> takes_no_wild;
    std::vector<Path> paths;
  };

  // A win whose multiplier may not fit a byte, or any multiplied win of varied wilds if wins are added up.
  struct SingleWin {
    const Path* path;
    std::size_t lane;
    std::size_t rule;
    std::size_t length;
  };

  // What the lines of a vector of lanes have won so far: without multipliers, the part of that which has a wild, and
  // with multipliers.
  struct Sums {
    Amounts plain;
    Amounts with_wilds;
    Products multiplied;
  };

  // What does not change from one line to the next.
  struct Needs {
    /// The first places of a run that change its pay, and the high byte of that.
    std::size_t first_paid;
    std::size_t first_high;
    bool multiplies;
    bool marks;
    bool lists;
    bool skips;
  };

  // These two add to what `may_win` has. Where one shuffle looks up a cell, that is quicker than keeping what it found.
  template <std::size_t bytes>
  void sift_few_symbols(const LineSieve& sieve, Batch& batch) const {
    std::array<std::array<Bytes, start_cells>, bytes> tables;
    std::array<const Plane*, start_cells> columns{};
    for (std::size_t place = 0; place < start_cells; ++place) {
      columns[place] = batch.paying + (sieve.reels[place] * layout_.rows);
      for (std::size_t byte = 0; byte < bytes; ++byte) {
        tables[byte][place] = hn::LoadDup128(ByteTag(), sieve.open_runs[byte][place].bytes.data());
      }
    }
    Plane& may_win = batch.may_win[0];
    for (std::size_t first = 0, count = batch.count; first < count; first += turn_lanes) {
      Turn found = turn_of_zeros();
      for (const auto& [a, b, c] : sieve.starts) {
        for (std::size_t part = 0, lane = first; part < turn_vectors; ++part, lane += width) {
          for (const auto& table : tables) {
            found[part] |= hn::TableLookupBytesOr0(table[0], load(columns[0][a], lane)) &
                           hn::TableLookupBytesOr0(table[1], load(columns[1][b], lane)) &
                           hn::TableLookupBytesOr0(table[2], load(columns[2][c], lane));
          }
        }
      }
      for (std::size_t part = 0; part < turn_vectors; ++part) {
        store(load(may_win, first + (part * width)) | found[part], may_win, first + (part * width));
      }
    }
  }

  void sift_from_side(const LineSieve& sieve, Batch& batch) const {
    std::array<std::array<Turn, max_rows>, start_cells> cells;
    const Plane* const window = batch.paying;
    const std::size_t rows = layout_.rows;
    Plane& may_win = batch.may_win[0];
    for (std::size_t first = 0, count = batch.count; first < count; first += turn_lanes) {
      Turn found = turn_of_zeros();
      for (const auto& tables : sieve.open_runs) {
        for (std::size_t place = 0; place < start_cells; ++place) {
          look_up_column(tables[place], {window + (sieve.reels[place] * rows), rows}, first, cells[place].data());
        }
        for (const auto [a, b, c] : sieve.starts) {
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

  [[nodiscard]] SymbolSet wilds_for(std::size_t rule) const { return wilds_.standing_for(rows_[rule].symbol); }
  [[nodiscard]] SymbolSet wilds_for(const std::vector<std::size_t>& rules) const {
    SymbolSet wilds;
    std::ranges::for_each(rules, [&](std::size_t rule) { wilds |= wilds_for(rule); });
    return wilds;
  }

  void add_reading(const std::vector<std::size_t>& rules, bool from_right) {
    const std::size_t reels = layout_.reels;
    const SymbolSet wilds = wilds_for(rules);
    Reading& reading = readings_.emplace_back();
    reading.rules = rules;
    reading.codes = layout_.table([&](Symbol symbol) {
      const auto row = std::ranges::find(rules, symbol, [&](std::size_t rule) { return rows_[rule].symbol; });
      const auto code = row == rules.end() ? blank_code : static_cast<unsigned>(row - rules.begin());
      return blank_code ^ (wilds[symbol] ? wild_code : code);
    });
    reading.may_start_wild = (layout_.shown[from_right ? reels - 1 : 0] & wilds).any();
    for (std::size_t code = 0; code < rules.size(); ++code) {
      if (wilds_for(rules[code]) != wilds) {
        (reading.takes_no_wild ? *reading.takes_no_wild : reading.takes_no_wild.emplace())[code] = UINT8_MAX;
      }
      Credits before = 0;
      for (std::size_t place = 0; place < reels; ++place) {
        // A run that covers every reel pays only from the left.
        const Credits pay = from_right && place + 1 == reels ? 0 : rows_[rules[code]].by_count[place + 1];
        const Credits shown = std::min<Credits>(pay / layout_.run_unit, UINT16_MAX);
        first_high_ = shown > UINT8_MAX ? std::min(first_high_, place) : first_high_;
        reading.changes[place].set(code, shown ^ std::exchange(before, shown));
      }
    }
    add_paths(reading, from_right);
  }

  void add_paths(Reading& reading, bool from_right) {
    const std::size_t reels = layout_.reels;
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

  // A line is made up to one of a few lengths with blank cells, so that its loops unroll.
  template <bool joins>
  void pay_padded(Batch& batch) {
    if (layout_.reels <= 5) {
      pay_lanes<5, joins>(batch);
    } else if (layout_.reels <= 7) {
      pay_lanes<7, joins>(batch);
    } else {
      pay_lanes<max_reels, joins>(batch);
    }
  }

  template <std::size_t reels, bool joins>
  void pay_lanes(Batch& batch) {
    const Needs needs{.first_paid = least_ - 1,
                      .first_high = first_high_,
                      .multiplies = !joins && layout_.wild_multiplier > 1,
                      .marks = layout_.mode.tumble.in_use(),
                      .lists = batch.wins != nullptr,
                      .skips = !batch.cued_lines.empty()};
    const Plane* const cued_lines = batch.cued_lines.data();
    for (std::size_t lane = 0, count = batch.count; lane < count; lane += width) {
      Sums sums{.plain = {zeros(), zeros()}, .with_wilds = {zeros(), zeros()}};
      if constexpr (joins) {
        read_multipliers(batch, lane);
      }
      for (Reading& reading : readings_) {
        read_cells(reading, batch, lane);
        for (std::size_t line = 0; Path & path : reading.paths) {
          const Bytes cued = needs.skips ? load(cued_lines[line++ / plane_lines], lane) : zeros();
          pay_line<reels, joins>(reading, path, needs, cued, lane, sums);
        }
      }
      if constexpr (!joins) {
        sums.multiplied.add(sums.plain, each(1));
        sums.multiplied.add(sums.with_wilds, each(layout_.wild_multiplier - 1));
      }
      sums.multiplied.copy_to(&totals_[lane]);
      hand_in(sums.plain.high == each(UINT8_MAX), batch, lane);
    }
  }

  HWY_INLINE void read_multipliers(const Batch& batch, std::size_t lane) {
    const bool carries = layout_.carried_wilds.any();
    for (std::size_t reel = 0, rows = layout_.rows; reel < fixed_.size(); ++reel) {
      const Lookup fixed(fixed_[reel]);
      for (std::size_t cell = reel * rows; cell < (reel + 1) * rows; ++cell) {
        Bytes multiplier = fixed(load(batch.paying[cell], lane));
        if (carries) {
          multiplier = hn::IfThenElse(is_zero(multiplier), load(batch.paying_values[cell], lane), multiplier);
        }
        store(hn::IfThenZeroElse(multiplier == each(1), multiplier), cells_[cell].multiplier);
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
  }

  template <std::size_t reels, bool joins>
  HWY_INLINE void pay_line(const Reading& reading, Path& path, Needs needs, Bytes cued, std::size_t lane, Sums& sums) {
    const std::array<Bytes, reels> run = run_on<reels>(path, reading);
    Amounts pay{zeros(), zeros()};
    for (std::size_t place = 0; place < reels; ++place) {
      if (place >= std::min(needs.first_high, usual_high)) {
        pay.flip(reading.changes[place].at(run[place]));
      } else if (place >= needs.first_paid) {
        pay.low ^= reading.changes[place].at(run[place]).low;
      }
    }
    Bytes has_no_wild = each(UINT8_MAX);
    if (needs.multiplies) {
      for (std::size_t place = 0; place < reels; ++place) {
        has_no_wild &= run[place] | load(path.cells[place]->is_natural);
      }
    }
    if (needs.skips) {
      pay = pay.unless(is_set(cued & load(path.bit)));
    }
    for (std::size_t place = 0; needs.marks && place < reels; ++place) {
      Stored& won = path.cells[place]->won;
      store(load(won) | hn::AndNot(run[place], hn::IfThenZeroElse(pay.is_nothing(), each(blank_code))), won);
    }
    if constexpr (joins) {
      const Bytes factor = hn::IfThenZeroElse(pay.is_nothing(), factor_on(path, run));
      if (const Flags is_single = at_least(factor, each(needs.lists ? 2 : UINT8_MAX)); bits_of(is_single) != 0)
          [[unlikely]] {
        list_single_wins(reading, path, run[0], hn::IfThenElseZero(is_single, length_of(run)), lane);
        pay = pay.unless(is_single);
      }
      sums.multiplied.add(pay, factor);
    }
    sums.plain.add(pay);
    if (needs.multiplies) {
      sums.with_wilds.add(pay.unless(has_no_wild == each(UINT8_MAX)));
    }
    if (needs.lists) {
      store(run[0], path.rule);
      store(hn::IfThenZeroElse(pay.is_nothing(), length_of(run) | hn::AndNot(has_no_wild, each(blank_code))),
            path.length);
    }
  }

  template <std::size_t reels>
  static HWY_INLINE Bytes length_of(const std::array<Bytes, reels>& run) {
    Bytes length = zeros();
    for (const Bytes reached : run) {
      length -= ones_where(reached == run[0]);
    }
    return length;
  }

  // What the wilds of a run multiply it by, as in `Wilds::join`, up to 255.
  template <std::size_t reels>
  [[nodiscard]] HWY_INLINE Bytes factor_on(const Path& path, const std::array<Bytes, reels>& run) const {
    std::array<Bytes, reels> multipliers;
    for (std::size_t place = 0; place < reels; ++place) {
      multipliers[place] = hn::IfThenElseZero(run[place] == run[0], load(path.cells[place]->multiplier));
    }
    Bytes joined = multipliers[0];
    if (shares_multiplier_) {
      joined = zeros();
      for (const Bytes multiplier : multipliers) {
        joined += hn::Min(multiplier, each(1));
      }
      return shuffle(by_wilds_.data(), joined);
    }
    if (wilds_.combine == Wilds::Combine::product) {
      joined = hn::Max(joined, each(1));
      for (std::size_t place = 1; place < reels; ++place) {
        joined = Products::saturated(joined, hn::Max(multipliers[place], each(1)));
      }
      return joined;
    }
    const bool sums = wilds_.combine == Wilds::Combine::sum;
    for (std::size_t place = 1; place < reels; ++place) {
      joined = sums ? hn::SaturatedAdd(joined, multipliers[place]) : hn::Max(joined, multipliers[place]);
    }
    return hn::Max(joined, each(1));
  }

  HWY_NOINLINE void list_single_wins(const Reading& reading, const Path& path, Bytes codes, Bytes lengths,
                                     std::size_t lane) {
    Stored code;
    Stored length;
    store(codes, code);
    store(lengths, length);
    for (const std::size_t place : lanes_where(is_set(lengths))) {
      single_wins_.push_back({&path, lane + place, reading.rules[code[place]], length[place]});
    }
  }

  void pay_singly(const SingleWin& win, const Batch& batch) const {
    if (batch.cued[win.lane] != 0) {
      return;
    }
    std::uint64_t joined = 0;
    for (const Cell* cell : std::span(win.path->cells).first(win.length)) {
      const auto plane = static_cast<std::uint32_t>(cell - cells_.data());
      joined = wilds_.join(joined, batch.tile(layout_, plane / layout_.rows, plane % layout_.rows, win.lane).value);
    }
    batch.add_win(win.lane, win.rule, win.length, saturated_product(rows_[win.rule].by_count[win.length], joined));
  }

  // For each cell, this gives the code of the line's symbol while the run lasts, and 255 from where the run ends.
  template <std::size_t reels>
  static HWY_INLINE std::array<Bytes, reels> run_on(const Path& path, const Reading& reading) {
    const bool may_start_wild = reading.may_start_wild;
    Bytes symbol = load(path.cells[may_start_wild ? reels - 1 : 0]->code);
    for (std::size_t place = reels - 1; may_start_wild && place-- > 0;) {
      symbol = (symbol | load(path.cells[place]->is_natural)) & load(path.cells[place]->code);
    }
    std::array<Bytes, reels> run;
    run[0] = symbol;
    if (reading.takes_no_wild) {
      const Bytes ends_at_wild = shuffle(reading.takes_no_wild->data(), symbol);
      for (std::size_t place = 0; place < reels; ++place) {
        const Cell& cell = *path.cells[place];
        run[place] = run[std::max<std::size_t>(place, 1) - 1] |
                     hn::IfThenZeroElse(load(cell.code) == symbol, load(cell.is_natural) | ends_at_wild);
      }
      return run;
    }
    for (std::size_t place = 1; place < reels; ++place) {
      const Cell& cell = *path.cells[place];
      run[place] = run[place - 1] | hn::IfThenZeroElse(load(cell.code) == symbol, load(cell.is_natural));
    }
    return run;
  }

  void hand_in(Flags is_too_much, Batch& batch, std::size_t lane) {
    for (const std::size_t place : lanes_where(is_too_much)) {
      batch.hand_over(lane + place);
      totals_[lane + place] = 0;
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
      const Combination won{.kind = Combination::Kind::run, .rule = reading.rules[code], .count = length % blank_code};
      const Credits pay = rows_[won.rule].by_count[won.count];
      batch.wins->add(won, length < blank_code ? pay : pay * layout_.wild_multiplier, batch.tumbles, weight);
    }
  }

  const Layout& layout_;
  const std::vector<PayRow>& rows_;
  const Wilds& wilds_ = layout_.mode.wilds;
  /// The shortest run that pays.
  std::size_t least_;
  std::size_t first_high_ = max_reels;
  std::vector<Reading> readings_;
  /// The last of them is blank.
  std::array<Cell, max_cells + 1> cells_{};
  /// There is one for each reel if the wilds vary.
  std::vector<ByteTable> fixed_;
  /// If the wilds all have one multiplier, a table says what so many of them come to.
  bool shares_multiplier_ = wilds_.shared_multiplier > 1;
  std::array<std::uint8_t, slice_size> by_wilds_{};
  Words totals_{};
  std::vector<SingleWin> single_wins_;
};

}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
