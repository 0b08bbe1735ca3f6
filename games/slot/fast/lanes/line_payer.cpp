// The lines that vectors cannot pay are read by an automaton, which learns from the rules as new lines come up.

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "games/slot/fast/lanes/payers.hpp"
#include "games/slot/play/line_signature.hpp"

namespace longrun::slot::lanes {
namespace {

// It reads lines from one side. Beginnings that have the same signature share a state, which keeps it small.
class LearningAutomaton {
 public:
  LearningAutomaton(const Layout& layout, bool from_right) : layout_(layout), from_right_(from_right) {
    for (std::size_t symbol = 0; layout.carried_wilds.any() && symbol < layout.symbol_count; ++symbol) {
      letters_.emplace_back().fill(static_cast<std::uint16_t>(symbol));
    }
    for (const std::size_t symbol : members_of(layout.carried_wilds)) {
      for (const Drawn& multiplier : mode_.wilds.of(static_cast<Symbol>(symbol)).multipliers) {
        for (const Drawn::Entry& entry : multiplier.entries()) {
          if (symbol < letters_.size() && entry.value <= max_carried && letters_[symbol][entry.value] == symbol) {
            letters_[symbol][entry.value] = static_cast<std::uint16_t>(letter_count_++);
          }
        }
      }
    }
    WinBound bound;
    mode_.lines.bound(bound, mode_);
    sums_fit_ = bound.symbol_wins <= max_round_win;
    steps_.assign(start() + letter_count_, unknown);
  }

  void pay(const Line& line, std::span<const std::uint16_t> lanes, Batch& batch) {
    Path path{};
    for (std::size_t place = 0; place < line.size(); ++place) {
      path[place] = (reel_at(place) * layout_.rows) + line[reel_at(place)];
    }
    Words ends;
    const bool is_summed = sums_fit_ && batch.wins == nullptr && !layout_.multiplies_cells;
    const bool is_known = walk(path, lanes, batch, is_summed ? batch.credits : unread_.data(), ends);
    for (std::size_t item = 0; (!is_known || !is_summed) && item < lanes.size(); ++item) {
      if (ends[item] == unknown && !may_learn()) {
        pay_by_rules(line, path, batch, lanes[item]);
      } else if (ends[item] == unknown || !is_summed) {
        ends[item] = ends[item] == unknown ? learn(line, path, batch, lanes[item]) : ends[item];
        add_each_win(wins_[ends[item]], line, batch, lanes[item]);
      }
    }
    for (std::size_t place = 0; !batch.won.empty() && place < line.size(); ++place) {
      Plane& won = batch.won[path[place]];
      const Answer* const answers = answers_.data();
      const unsigned bit = 1U << reel_at(place);
      for_each_listed(lanes, [&](std::size_t item, std::size_t lane) {
        won[lane] |= static_cast<std::uint8_t>((answers[ends[item]].reels & bit) != 0);
      });
    }
  }

 private:
  /// A line's planes, in the order of reading.
  using Path = std::array<std::size_t, max_reels>;

  using Wins = std::array<LineWin, 2>;

  /// What those come to together.
  struct Answer {
    Credits pay = 0;
    unsigned reels = 0;
  };

  /// Every step from this state leads back to it.
  static constexpr std::uint32_t unknown = 0;
  /// An automaton that grows past this learns no more.
  static constexpr std::size_t max_words = std::size_t{1} << 22U;
  /// Once it has worked out so many words of signatures, it learns only one in so many new lines.
  static constexpr std::size_t eager_words = std::size_t{1} << 18U;
  static constexpr std::size_t lines_for_lesson = 32;

  [[nodiscard]] std::size_t reel_at(std::size_t place) const { return from_right_ ? layout_.reels - 1 - place : place; }
  [[nodiscard]] std::size_t start() const { return letter_count_; }

  // Learning a line takes dozens of times as long as paying it, and with many multipliers few lines come up twice.
  bool may_learn() {
    return steps_.size() + kept_words_ < max_words &&
           (signed_words_ < eager_words || ++new_lines_ % lines_for_lesson == 0);
  }

  [[nodiscard]] std::array<Tile, max_reels> tiles_on(const Line& line, const Batch& batch, std::size_t lane) const {
    std::array<Tile, max_reels> tiles;
    for (std::size_t place = 0; place < line.size(); ++place) {
      tiles[place] = batch.tile(layout_, reel_at(place), line[reel_at(place)], lane);
    }
    return tiles;
  }

  [[gnu::noinline]] void pay_by_rules(const Line& line, const Path& path, Batch& batch, std::size_t lane) const {
    std::array<Tile, max_reels> tiles = tiles_on(line, batch, lane);
    const Wins wins = ask_rules(std::span(tiles).first(line.size()));
    add_each_win(wins, line, batch, lane);
    for (std::size_t place = 0; !batch.won.empty() && place < line.size(); ++place) {
      batch.won[path[place]][lane] |=
          static_cast<std::uint8_t>(((wins[0].reels | wins[1].reels) >> reel_at(place)) & 1U);
    }
  }

  // Adds the pays of the lines whose ends are known, and returns whether all are.
  template <std::size_t reels = 1>
  bool walk(const Path& path, std::span<const std::uint16_t> lanes, const Batch& batch, Credits* credits,
            Words& ends) const {
    if constexpr (reels < max_reels) {
      if (layout_.reels != reels) {
        return walk<reels + 1>(path, lanes, batch, credits, ends);
      }
    }
    std::array<const Symbol*, reels> symbols{};
    std::array<const std::uint8_t*, reels> values{};
    for (std::size_t place = 0; place < reels; ++place) {
      symbols[place] = batch.paying[path[place]].data();
      values[place] = letters_.empty() ? nullptr : batch.paying_values[path[place]].data();
    }
    const auto read = [&, first = start(), steps = steps_.data(), answers = answers_.data()](auto letter_at) {
      std::size_t least = 1;
      for_each_listed(lanes, [&](std::size_t item, std::size_t lane) {
        std::size_t state = first;
        for (std::size_t place = 0; place < reels; ++place) {
          state = steps[state + letter_at(place, lane)];
        }
        credits[lane] += answers[state].pay;
        ends[item] = static_cast<std::uint32_t>(state);
        least = std::min(least, state);
      });
      return least != unknown;
    };
    if (letters_.empty()) {
      return read([&](std::size_t place, std::size_t lane) { return symbols[place][lane]; });
    }
    return read([&, letters = letters_.data()](std::size_t place, std::size_t lane) {
      return letters[symbols[place][lane]][values[place][lane]];
    });
  }

  [[gnu::noinline]] std::uint32_t learn(const Line& line, const Path& path, const Batch& batch, std::size_t lane) {
    std::array<Tile, max_reels> tiles = tiles_on(line, batch, lane);
    auto state = static_cast<std::uint32_t>(start());
    for (std::size_t place = 0; place < line.size(); ++place) {
      const Symbol symbol = tiles[place].symbol;
      const std::size_t step =
          state + (letters_.empty() ? symbol : letters_[symbol][batch.paying_values[path[place]][lane]]);
      if (steps_[step] == unknown) {
        const std::uint32_t next = state_after(std::span(tiles).first(place + 1));
        steps_[step] = next;
      }
      state = steps_[step];
    }
    return state;
  }

  std::uint32_t state_after(std::span<Tile> tiles) {
    std::u32string signature =
        line_signature(mode_, tiles, from_right_ ? LineReading::right_alone : LineReading::left_and_whole);
    signature.push_back(static_cast<char32_t>(tiles.size()));
    if (!from_right_ && (mode_.tumble.in_use() || layout_.multiplies_cells)) {
      sign_order(tiles, signature);
    }
    const bool is_whole = tiles.size() == layout_.reels;
    const auto [known, is_new] = states_.try_emplace(signature, is_whole ? answers_.size() : steps_.size());
    signed_words_ += signature.size();
    kept_words_ += is_new ? signature.size() : 0;
    if (is_new && is_whole) {
      const auto& [left, right] = wins_.emplace_back(ask_rules(tiles));
      answers_.push_back(
          {.pay = saturated_sum(left.combination.pay, right.combination.pay), .reels = left.reels | right.reels});
    } else if (is_new) {
      steps_.resize(steps_.size() + letter_count_, unknown);
    }
    return known->second;
  }

  // A signature does not say which cells a pattern in any order takes.
  void sign_order(std::span<const Tile> tiles, std::u32string& signature) const {
    for (const Pattern& pattern : mode_.patterns.list) {
      for (const Tile& tile : tiles.first(pattern.any_order ? tiles.size() : 0)) {
        char32_t items = 0;
        std::ranges::for_each(pattern.match,
                              [&](const SymbolSet& item) { items += items + (item[tile.symbol] ? 1 : 0); });
        signature.append({items, mode_.wilds.is_wild(tile.symbol) ? tile.symbol : char32_t{no_symbol}, tile.value});
      }
    }
  }

  // A line that is one run is paid from the left, whichever side wins.
  [[nodiscard]] Wins ask_rules(std::span<Tile> tiles) const {
    if (from_right_) {
      std::ranges::reverse(tiles);
    }
    Wins wins = line_wins(mode_, tiles);
    const bool is_run = mode_.lines.both_directions && is_one_run(mode_, tiles);
    for (bool is_right = false; LineWin & win : wins) {
      const bool is_ours = from_right_ == (std::exchange(is_right, true) && !is_run);
      win = is_ours && win.combination.pay > 0 ? win : LineWin();
    }
    return wins;
  }

  void add_each_win(const Wins& wins, const Line& line, Batch& batch, std::size_t lane) const {
    for (const auto& [won, reels] : wins) {
      const Credits win = layout_.multiplies_cells && won.pay > 0
                              ? saturated_product(won.pay, batch.win_on_cells(layout_, lane, cells_of(line, reels)))
                              : won.pay;
      batch.credits[lane] = saturated_sum(batch.credits[lane], win);
      batch.list_win(lane, won, win);
    }
  }

  const Layout& layout_;
  const Mode& mode_ = layout_.mode;
  bool from_right_;
  /// Whether a window's lines can be added up with no watch for overflow.
  bool sums_fit_ = false;
  /// A symbol is its own letter, unless wilds carry values. Letters are then by symbol and by value.
  std::vector<std::array<std::uint16_t, max_carried + 1>> letters_;
  std::size_t letter_count_ = layout_.symbol_count;
  /// The next state is at a state plus a letter. A line's last step gives a place in the other two.
  std::vector<std::uint32_t> steps_;
  std::vector<Answer> answers_ = std::vector<Answer>(1);
  std::vector<Wins> wins_ = std::vector<Wins>(1);
  /// Sums go here if each win has to be added by itself.
  std::vector<Credits> unread_ = std::vector<Credits>(batch_lanes);
  std::unordered_map<std::u32string, std::uint32_t> states_;
  std::size_t kept_words_ = 0;
  std::size_t signed_words_ = 0;
  std::size_t new_lines_ = 0;
};

// Without a payer of runs, `may_win` has a bit for each line from each side, and all of those lines are read.
class LinePayer final : public Payer {
 public:
  LinePayer(const Layout& layout, const Passes& passes, std::unique_ptr<Payer> runs)
      : layout_(layout), passes_(passes), runs_(std::move(runs)) {
    for (std::size_t side = 0; side < layout.line_sieves.size(); ++side) {
      sides_.emplace_back(layout, side == 1);
    }
  }

  [[nodiscard]] std::size_t sieve_planes() const override { return runs_ ? 1 : sides_.size() * planes_; }
  [[nodiscard]] bool pays_from_sieve() const override { return !runs_; }

  void sift(Batch& batch) override {
    std::ranges::for_each(batch.may_win, [&](Plane& plane) { std::fill_n(plane.begin(), batch.count, 0); });
    if (runs_) {
      runs_->sift(batch);
    }
    for (std::size_t side = 0; !runs_ && side < sides_.size(); ++side) {
      passes_.sift_lines(layout_, layout_.line_sieves[side], batch, &batch.may_win[side * planes_]);
    }
  }

  void pay(Batch& batch) override {
    if (runs_) {
      runs_->pay(batch);
    } else {
      std::fill_n(batch.credits, batch.count, 0);
    }
    for (std::size_t side = 0; (!runs_ || !batch.cued_lines.empty()) && side < sides_.size(); ++side) {
      for (std::size_t plane = 0; plane < planes_; ++plane) {
        pay_lines(side, plane, batch);
      }
    }
  }

 private:
  void pay_lines(std::size_t side, std::size_t plane, Batch& batch) {
    const Plane& sifted = runs_ ? batch.cued_lines[plane] : batch.may_win[(side * planes_) + plane];
    const Plane& cued = batch.cued_lines.empty() ? sifted : batch.cued_lines[plane];
    Plane lines;
    std::uint8_t any = 0;
    for (std::size_t lane = 0, count = batch.count; lane < count; ++lane) {
      any |= lines[lane] = (sifted[lane] | cued[lane]) & (batch.cued[lane] == 0 ? UINT8_MAX : 0);
    }
    LaneList list;
    for (const std::size_t bit : SetBits{any}) {
      sides_[side].pay(layout_.mode.lines.paths[(plane * plane_lines) + bit],
                       passes_.list_bit(lines, bit, batch.count, list), batch);
    }
  }

  const Layout& layout_;
  const Passes& passes_;
  std::unique_ptr<Payer> runs_;
  std::size_t planes_ = layout_.line_planes();
  std::vector<LearningAutomaton> sides_;
};

}  // namespace

std::unique_ptr<Payer> make_line_payer(const Layout& layout, const Passes& passes, std::unique_ptr<Payer> runs) {
  return std::make_unique<LinePayer>(layout, passes, std::move(runs));
}

}  // namespace longrun::slot::lanes
