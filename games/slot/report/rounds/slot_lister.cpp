#include "games/slot/report/rounds/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "games/slot/play/counting.hpp"
#include "games/slot/play/reel_draws.hpp"
#include "games/slot/report/run/bet_model.hpp"

namespace longrun::slot {
namespace {

// The observer that notes a round's first window, and who won what.
struct RowObserver final : LastWinObserver {
  struct Share {
    std::uint64_t plays = 0;
    Credits credits = 0;
  };

  void on_feature_start(const Award& award) {
    open_features.push_back(award.feature);
    ++features[award.feature].plays;
  }
  void on_feature_end() { open_features.pop_back(); }
  void on_pay(Credits credits) {
    (open_features.empty() ? paid_spin : features[open_features.back()].credits) += credits;
  }

  void on_window(const Spin& spin) override {
    if (open_features.empty() && spin.tumbles == 0) {
      reel_set = spin.reel_set;
      stops = spin.stops;
      top_row_stop = spin.top_row_stop;
      heights = spin.window.heights();
      for (const std::size_t cell : spin.window.top_row()) {
        --heights[reel_of(cell)];
      }
    }
  }

  std::size_t reel_set = 0;
  std::array<std::uint32_t, max_reels> stops{};
  std::uint32_t top_row_stop = 0;
  std::array<std::uint8_t, max_reels> heights{};
  Credits paid_spin = 0;
  std::array<Share, max_features> features{};
  std::vector<std::size_t> open_features;
};

class SlotLister final : public RoundLister {
 public:
  explicit SlotLister(std::shared_ptr<const SlotGame> game) : game_(std::move(game)), machine_(game_->machine()) {
    const Mode& mode = game_->bet().paid_spin;
    if (!game_->bet().bought && !mode.script.in_use()) {
      reels_ = mode.reel_count();
      has_stops_ = !mode.independent.in_use();
      has_top_row_ = mode.top_row.in_use();
      has_reel_sets_ = mode.reels.sets.size() > 1;
      has_heights_ = mode.heights.are_drawn();
      has_tumbles_ = mode.tumble.in_use();
    }
  }

  [[nodiscard]] const Game& game() const override { return *game_; }

  [[nodiscard]] std::vector<std::string> outcome_names() const override {
    std::vector<std::string> names;
    names.reserve(game_->outcome_count());
    const MachineWords wording = machine_.words();
    for (std::size_t outcome = 0; outcome < game_->outcome_count(); ++outcome) {
      names.push_back(game_->counts_combinations() ? name_of(game_->combinations()[outcome], machine_.base(), wording)
                                                   : bucket_name(outcome));
    }
    return names;
  }

  [[nodiscard]] std::vector<RowColumn> own_columns() const override {
    std::vector<RowColumn> columns;
    const auto add_amount = [&](const std::string& name) { columns.push_back({name, RowColumn::Kind::real}); };
    const auto add_small = [&](const std::string& name, std::size_t largest) {
      columns.push_back({.name = name, .largest = static_cast<std::int64_t>(largest)});
    };
    const std::vector<std::vector<Strip>>& sets = game_->bet().paid_spin.reels.sets;
    columns.push_back({.name = "stake", .kind = RowColumn::Kind::real, .constant = in_credits(game_->bet().cost)});
    add_amount("win");
    if (has_reel_sets_) {
      add_small("reel_set", sets.size());
    }
    for (std::size_t reel = 0; has_stops_ && reel < reels_; ++reel) {
      const auto length = [&](const std::vector<Strip>& strips) { return strips[reel].size(); };
      add_small(fmt::format("stop_{}", reel + 1), length(*std::ranges::max_element(sets, {}, length)));
    }
    if (has_top_row_) {
      add_small("top_row_stop", game_->bet().paid_spin.top_row.strip->size());
    }
    for (std::size_t reel = 0; has_heights_ && reel < reels_; ++reel) {
      add_small(fmt::format("height_{}", reel + 1), max_rows);
    }
    if (has_tumbles_) {
      add_small("tumbles", max_tumbles);
    }
    if (!machine_.features.empty()) {
      add_amount("paid_spin_win");
    }
    for (const Feature& feature : machine_.features) {
      columns.push_back({std::string(feature_plays_prefix) + feature.name});
      add_amount("feature_win:" + feature.name);
    }
    if (game_->bet().has_meter()) {
      add_small("meter", game_->bet().paid_spin.carried_meter.at);
    }
    for (const GrowingJackpot& jackpot : game_->growing()) {
      add_amount("jackpot_win:" + machine_.jackpots[jackpot.place].name);
    }
    return columns;
  }

  void list(const RoundsToList& rounds, RowBatch& batch) const override {
    RowObserver seen;
    RulesPlayer player(*game_, rounds.draws, seen);
    list_each(rounds, batch, [&](RowCells own) { return row_of(player.play(), seen, own); });
  }

  [[nodiscard]] std::optional<std::uint32_t> byte_range() const override {
    const std::uint32_t cycle = game_->draws_by_round() ? 0 : byte_cycle(machine_);
    return cycle > 0 ? std::optional(cycle) : std::nullopt;
  }

  [[nodiscard]] std::unique_ptr<Draws> jump_to(std::uint64_t seed, std::uint64_t round) const override {
    return game_->draws_by_round() && !game_->carries() ? game_->draws_at(seed, round) : nullptr;
  }

  [[nodiscard]] std::optional<double> largest_pay(Block block, std::uint64_t rounds) const override {
    if (has_script(machine_)) {
      return std::nullopt;
    }
    Tally tally = game_->empty_tally();
    game_->make_kernel(best_isa())->play(block, rounds, tally);
    return in_bets(tally.largest.win);
  }

 private:
  // It takes the amounts from the observer, which is then ready for the next round.
  Listed row_of(const RoundResult& result, RowObserver& seen, RowCells own) const {
    own.real(in_credits(game_->bet().cost)).real(in_credits(result.credits));
    if (has_reel_sets_) {
      own.whole(seen.reel_set + 1);
    }
    for (std::size_t reel = 0; has_stops_ && reel < reels_; ++reel) {
      own.whole(seen.stops[reel] + 1);
    }
    if (has_top_row_) {
      own.whole(seen.top_row_stop + 1);
    }
    for (std::size_t reel = 0; has_heights_ && reel < reels_; ++reel) {
      own.whole(seen.heights[reel]);
    }
    if (has_tumbles_) {
      own.whole(result.paid_spin.tumbles);
    }
    if (!machine_.features.empty()) {
      own.real(in_credits(std::exchange(seen.paid_spin, 0)));
    }
    for (RowObserver::Share& share : std::span(seen.features).first(machine_.features.size())) {
      const auto [plays, credits] = std::exchange(share, {});
      own.whole(plays).real(in_credits(credits));
    }
    if (game_->bet().has_meter()) {
      own.whole(result.carried->meter);
    }
    for (std::size_t place = 0; place < game_->growing().size(); ++place) {
      own.real(in_credits(result.carried->pots[place].paid));
    }
    return {.pay = in_bets(result.credits), .outcome = game_->round_of(result, std::exchange(seen.won, {})).outcome};
  }

  [[nodiscard]] double in_credits(Credits amount) const {
    return static_cast<double>(amount) / static_cast<double>(machine_.credit);
  }
  [[nodiscard]] double in_bets(Credits amount) const {
    return static_cast<double>(amount) / static_cast<double>(game_->bet().cost);
  }

  std::shared_ptr<const SlotGame> game_;
  const Machine& machine_;
  // A bought feature has no paid spin, and a script may land any number of windows.
  std::size_t reels_ = 0;
  bool has_stops_ = false;
  bool has_top_row_ = false;
  bool has_reel_sets_ = false;
  bool has_heights_ = false;
  bool has_tumbles_ = false;
};

}  // namespace

std::shared_ptr<const RoundLister> make_lister(std::shared_ptr<const SlotGame> game) {
  return std::make_shared<SlotLister>(std::move(game));
}

}  // namespace longrun::slot
