// Every line is paid in every lane, with no branch that depends on chance. A line's symbol is its first that is not
// wild, and shuffles look up what each further cell of its run changes in its pay.

#include <algorithm>
#include <vector>

#include "games/slot/fast/lanes/lane_payer.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/slot/fast/lanes/run_payer.cpp"
#include <hwy/foreach_target.h>

#include "games/slot/fast/lanes/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {
namespace {

#if LONGRUN_VECTOR_TARGET
// A cell's code is its row of the paytable, or one of these, for which a shuffle gives 0.
constexpr std::uint8_t blank_code = 0x80;
constexpr std::uint8_t wild_code = 0xff;

class VectorRunPayer final : public RunPayer {
 public:
  explicit VectorRunPayer(const Faces& faces) : faces_(faces), rows_(faces.mode.pays.rows), least_(faces.reels) {
    const Wilds& wilds = faces.mode.wilds;
    codes_ = faces.table([&](const Tile& tile) {
      const auto row = std::ranges::find(rows_, tile.symbol, &PayRow::symbol);
      const auto code = row == rows_.end() ? blank_code : static_cast<unsigned>(row - rows_.begin());
      return blank_code ^ (wilds.is_wild(tile.symbol) ? wild_code : code);
    });
    special_wilds_ = faces.table([&](const Tile& tile) {
      const auto stands_in = [&](const PayRow& row) {
        return wilds.is_wild(row.symbol) || wilds.stands_in(tile.symbol, row.symbol);
      };
      return wilds.is_wild(tile.symbol) && (tile.value > 1 || !std::ranges::all_of(rows_, stands_in));
    });
    has_special_wilds_ = std::ranges::max(special_wilds_.bytes) != 0;
    for (const PayRow& row : rows_) {
      std::size_t& least = wilds.is_wild(row.symbol) ? least_wilds_ : least_;
      least = std::min(least, least_count(row.by_count));
    }
    add_side(false);
    if (faces.mode.lines.both_directions) {
      add_side(true);
    }
  }

  bool pay(Batch& batch, Plane& unpaid) override { return pay_with<1>(batch, unpaid); }

 private:
  static constexpr std::size_t usual_least = 3;

  struct Cell {
    Stored code;
    /// 255 unless it is wild.
    Stored is_natural;
    Stored won;
  };

  struct LineCells {
    std::array<Cell*, max_reels> cells{};
    /// What it has won, for the list of wins: the row of the paytable and the length of the run, which is 0 for no win.
    Stored rule;
    Stored length;
  };

  struct Side {
    /// For each cell of a run, the bits that it changes in each row's pay.
    std::array<PayList, max_reels> changes{};
    std::vector<LineCells> lines;
  };

  void add_side(bool from_right) {
    Side& side = sides_.emplace_back();
    const std::size_t reels = faces_.reels;
    for (std::size_t rule = 0; rule < rows_.size(); ++rule) {
      Credits before = 0;
      for (std::size_t place = 0; place < reels; ++place) {
        // A run that covers every reel pays only from the left.
        const Credits pay = from_right && place + 1 == reels ? 0 : rows_[rule].by_count[place + 1];
        const Credits shown = std::min<Credits>(pay, UINT16_MAX);
        side.changes[place].set(rule, shown ^ before);
        before = shown;
      }
    }
    for (const Line& path : faces_.mode.lines.paths) {
      LineCells& line = side.lines.emplace_back();
      for (std::size_t place = 0; place < reels; ++place) {
        const std::size_t reel = from_right ? reels - 1 - place : place;
        line.cells[place] = &cells_[(reel * faces_.rows) + path[reel]];
      }
    }
  }

  template <std::size_t reels>
  bool pay_with(Batch& batch, Plane& unpaid) {
    if constexpr (reels < max_reels) {
      if (faces_.reels != reels) {
        return pay_with<reels + 1>(batch, unpaid);
      }
    }
    const bool pays_early = least_ < usual_least;
    const bool marks = faces_.mode.tumble.in_use();
    const bool lists = batch.wins != nullptr;
    Bytes any_left = zeros();
    for (std::size_t lane = 0; lane < batch.count; lane += width) {
      Bytes left = read_cells(batch, lane);
      Amounts total{zeros(), zeros()};
      for (Side& side : sides_) {
        for (LineCells& line : side.lines) {
          total.add(pay_line<reels>(side, line, left, pays_early, marks, lists));
        }
      }
      // A window that wins too much is paid again. The cells that it has marked are the right ones.
      left |= ones_where(total.high == each(UINT8_MAX));
      store(left, unpaid, lane);
      any_left |= left;
      hand_in(total, left, batch, lane);
    }
    return any_set(any_left);
  }

  // Returns 255 for the windows in which a wild may do more than stand in.
  Bytes read_cells(const Batch& batch, std::size_t lane) {
    const Plane* const window = batch.paying;
    const std::size_t cells = faces_.cells();
    const Lookup code_of(codes_);
    for (std::size_t cell = 0; cell < cells; ++cell) {
      const Bytes code = code_of(load(window[cell], lane)) ^ each(blank_code);
      store(code, cells_[cell].code);
      store(ones_where(code != each(wild_code)), cells_[cell].is_natural);
      store(zeros(), cells_[cell].won);
    }
    Bytes special = zeros();
    const Lookup is_special(special_wilds_);
    for (std::size_t cell = 0; has_special_wilds_ && cell < cells; ++cell) {
      special |= is_special(load(window[cell], lane));
    }
    for (std::size_t side = 0; least_wilds_ <= faces_.reels && side < sides_.size(); ++side) {
      for (const LineCells& line : sides_[side].lines) {
        Bytes has_natural = zeros();
        for (const Cell* const cell : std::span(line.cells).first(least_wilds_)) {
          has_natural |= load(cell->is_natural);
        }
        special |= hn::Not(has_natural);
      }
    }
    return ones_where(is_set(special));
  }

  template <std::size_t reels>
  static HWY_INLINE Amounts pay_line(const Side& side, LineCells& line, Bytes left, bool pays_early, bool marks,
                                     bool lists) {
    Bytes symbol = load(line.cells[reels - 1]->code);
    for (std::size_t place = reels - 1; place-- > 0;) {
      symbol = (symbol | load(line.cells[place]->is_natural)) & load(line.cells[place]->code);
    }
    // For each cell, this is the symbol while the run lasts, and has its top bit from where the run ends.
    std::array<Bytes, reels> run;
    run[0] = symbol | left;
    for (std::size_t place = 1; place < reels; ++place) {
      const Cell& cell = *line.cells[place];
      run[place] = run[place - 1] | hn::IfThenZeroElse(load(cell.code) == symbol, load(cell.is_natural));
    }
    Amounts pay{zeros(), zeros()};
    for (std::size_t place = std::min(reels, usual_least - 1); place < reels; ++place) {
      pay.flip(side.changes[place].at(run[place]));
    }
    for (std::size_t place = 0; pays_early && place < std::min(reels, usual_least - 1); ++place) {
      pay.flip(side.changes[place].at(run[place]));
    }
    if (!marks && !lists) {
      return pay;
    }
    const Bytes wins = hn::IfThenZeroElse(is_zero(pay.low | pay.high), each(blank_code));
    for (std::size_t place = 0; place < reels; ++place) {
      Stored& won = line.cells[place]->won;
      store(load(won) | hn::AndNot(run[place], wins), won);
    }
    if (lists) {
      Bytes length = zeros();
      for (const Bytes reached : run) {
        length -= ones_where(reached == symbol);
      }
      store(symbol, line.rule);
      store(hn::IfThenZeroElse(is_zero(wins), length), line.length);
    }
    return pay;
  }

  void hand_in(const Amounts& total, Bytes left, Batch& batch, std::size_t lane) const {
    Amounts{hn::AndNot(left, total.low), hn::AndNot(left, total.high)}.store_credits(&batch.credits[lane]);
    for (std::size_t cell = 0, cells = faces_.mode.tumble.in_use() ? faces_.cells() : 0; cell < cells; ++cell) {
      store(load(cells_[cell].won), batch.won[cell], lane);
    }
    for (std::size_t side = 0; batch.wins != nullptr && side < sides_.size(); ++side) {
      for (const LineCells& line : sides_[side].lines) {
        list_wins(line, left, batch, lane);
      }
    }
  }

  // A listing's neighbouring lanes differ only on their last reel, so they are listed together if they win alike.
  HWY_INLINE void list_wins(const LineCells& line, Bytes left, const Batch& batch, std::size_t lane) const {
    const std::uint64_t* const weights = batch.wins->weights;
    const Bytes rules = load(line.rule);
    const Bytes lengths = hn::AndNot(left, load(line.length));
    for (std::uint64_t rest = bits_of(is_set(lengths)); rest != 0;) {
      const std::size_t rule = line.rule[*SetBits{rest}];
      const std::size_t length = line.length[*SetBits{rest}];
      const std::uint64_t alike = bits_of(hn::And(rules == each(rule), lengths == each(length)));
      rest ^= alike;
      std::uint64_t weight = weights == nullptr ? hwy::PopCount(alike) : 0;
      for (const std::size_t place : SetBits{weights == nullptr ? 0 : alike}) {
        weight += weights[batch.spin_of(lane + place)];
      }
      batch.wins->add({.kind = Combination::Kind::run, .rule = rule, .count = length}, rows_[rule].by_count[length],
                      batch.tumbles, weight);
    }
  }

  const Faces& faces_;
  const std::vector<PayRow>& rows_;
  /// The shortest runs that pay: of a symbol, and of wilds alone.
  std::size_t least_;
  std::size_t least_wilds_ = SIZE_MAX;
  /// The codes differ from these by `blank_code`, so that a cell with no face is blank.
  FaceTable codes_;
  /// The wilds that multiply, or do not stand for every symbol that pays.
  FaceTable special_wilds_;
  bool has_special_wilds_ = false;
  std::vector<Side> sides_;
  std::array<Cell, max_cells> cells_{};
};

std::unique_ptr<RunPayer> run_payer(const Faces& faces) { return std::make_unique<VectorRunPayer>(faces); }
#else
// Without vectors, the tree is quicker.
std::unique_ptr<RunPayer> run_payer(const Faces& /*faces*/) { return nullptr; }
#endif

}  // namespace
}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longrun::slot::lanes {

std::unique_ptr<RunPayer> make_run_payer(const Faces& faces, Isa isa) {
  // Where a longer run may pay less, a run may stop short at a wild.
  const std::vector<PayRow>& rows = faces.mode.pays.rows;
  const bool suits = !faces.mode.patterns.in_use() && rows.size() <= FaceTable::slice_size &&
                     std::ranges::all_of(rows, [&](const PayRow& row) {
                       return std::ranges::is_sorted(std::span(row.by_count).first(faces.reels + 1));
                     });
  return suits ? LONGRUN_LANES_FOR_ISA(isa, run_payer)(faces) : nullptr;
}

}  // namespace longrun::slot::lanes
#endif
