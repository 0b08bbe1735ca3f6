// Pays runs with plain wilds. Every line is paid in every lane that the sieve lets through, with no branch that depends
// on chance. A line's symbol is its first that is not wild, and shuffles look up what each further cell of its run
// changes in its pay.
//
// payers.cpp reads this file once for each instruction set.

#include <algorithm>
#include <numeric>
#include <vector>

#include "games/slot/fast/lanes/payers.hpp"
#include "games/slot/fast/lanes/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {

class RunPayer final : public Payer {
 public:
  explicit RunPayer(const Layout& layout) : layout_(layout), rows_(layout.mode.pays.rows), least_(layout.reels) {
    Credits common = 0;
    for (const PayRow& row : rows_) {
      common = std::accumulate(row.by_count.begin(), row.by_count.end(), common, std::gcd<Credits, Credits>);
      least_ = std::min(least_, least_count(row.by_count));
    }
    unit_ = static_cast<std::uint32_t>(std::gcd(common, largest_unit));
    for (std::size_t side = 0; side < layout.line_sieves.size(); ++side) {
      for (std::size_t first_rule = 0; first_rule < rows_.size(); first_rule += slice_size) {
        add_reading(first_rule, side == 1);
      }
    }
    store(each(blank_code), cells_.back().code);
    store(each(UINT8_MAX), cells_.back().is_natural);
  }

  void sift(Batch& batch) override {
    for (const LineSieve& sieve : layout_.line_sieves) {
      sift_from_side(sieve, batch);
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
  }

 private:
  // A cell's code is its row among 16 of the paytable, or one of these, for which a shuffle gives 0.
  static constexpr std::uint8_t blank_code = 0x80;
  static constexpr std::uint8_t wild_code = 0xff;
  static constexpr std::size_t usual_high = 3;
  static constexpr Credits largest_unit = 1'000'000;

  struct Cell {
    Stored code;
    /// It is 255 unless the cell is wild.
    Stored is_natural;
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
    std::size_t first_rule = 0;
    /// The codes differ from these by `blank_code`, so that a cell with no symbol is blank.
    ByteTable codes;
    /// For each cell of a run, the bits that it changes in each row's pay.
    std::array<PayList, max_reels> changes{};
    bool may_start_wild = false;
    std::vector<Path> paths;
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

  // Adds to what `may_win` has.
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
      Credits before = 0;
      for (std::size_t place = 0; place < reels; ++place) {
        // A run that covers every reel pays only from the left.
        const Credits pay = from_right && place + 1 == reels ? 0 : rows[rule].by_count[place + 1];
        const Credits shown = std::min<Credits>(pay / unit_, UINT16_MAX);
        first_high_ = shown > UINT8_MAX ? std::min(first_high_, place) : first_high_;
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
    const Needs needs{.first_paid = least_ - 1,
                      .first_high = first_high_,
                      .multiplies = layout_.wild_multiplier > 1,
                      .marks = layout_.mode.tumble.in_use(),
                      .lists = batch.wins != nullptr,
                      .skips = !batch.cued_lines.empty()};
    const Plane* const cued_lines = batch.cued_lines.data();
    for (std::size_t lane = 0, count = batch.count; lane < count; lane += width) {
      Amounts total{zeros(), zeros()};
      Amounts with_wilds = total;
      for (Reading& reading : readings_) {
        read_cells(reading, batch, lane);
        for (std::size_t line = 0; Path & path : reading.paths) {
          const Bytes cued = needs.skips ? load(cued_lines[line++ / plane_lines], lane) : zeros();
          pay_line<reels>(reading, path, needs, cued, total, with_wilds);
        }
      }
      const Flags is_too_much = total.high == each(UINT8_MAX);
      totals_.set(lane, total.unless(is_too_much));
      totals_with_wilds_.set(lane, with_wilds.unless(is_too_much));
      hand_in(is_too_much, batch, lane);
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

  template <std::size_t reels>
  HWY_INLINE void pay_line(const Reading& reading, Path& path, Needs needs, Bytes cued, Amounts& total,
                           Amounts& with_wilds) const {
    const std::array<Bytes, reels> run = run_on<reels>(path, reading.may_start_wild);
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
    total.add(pay);
    if (needs.multiplies) {
      with_wilds.add(pay.unless(has_no_wild == each(UINT8_MAX)));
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
  std::size_t first_high_ = max_reels;
  /// Amounts are in this unit, which divides every pay, so that few windows win more than 16 bits hold.
  std::uint32_t unit_ = 1;
  std::vector<Reading> readings_;
  /// The last of them is blank.
  std::array<Cell, max_cells + 1> cells_{};
  AmountPlanes totals_;
  AmountPlanes totals_with_wilds_;
};

}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
