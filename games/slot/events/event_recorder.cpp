#include "games/slot/events/events.hpp"

#include <fmt/format.h>

#include <utility>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

// A window takes some kilobytes, so a round that is shown must be far shorter than one that is only played.
constexpr std::size_t max_steps_shown = 100'000;

class EventRecorder final : public RoundObserver, public ScriptObserver {
 public:
  EventRecorder(const SlotGame& game, const AskUser& ask) : game_(game), ask_(ask) { round_.list.reserve(16); }

  RoundEvents take(const RoundResult& result) {
    for (std::size_t place = 0; place < game_.growing().size(); ++place) {
      const GrowingJackpot& jackpot = game_.growing()[place];
      const auto [age, length, paid] = result.carried->pots[place];
      add(JackpotEvent{
          .jackpot = jackpot.place, .size = paid > 0 ? paid : jackpot.size_after(age), .is_won = paid > 0});
      round_.jackpots += paid;
      on_pay(paid);
    }
    return std::move(round_);
  }

  void on_feature_start(const Award& award) {
    features_.push_back({.feature = award.feature, .credits_before = round_.credits});
    add(FeatureStartEvent{award});
  }

  void on_feature_end() {
    add(FeatureEndEvent{.feature = features_.back().feature,
                        .credits = round_.credits - features_.back().credits_before});
    features_.pop_back();
  }

  void on_step(std::uint64_t number, std::uint64_t total) {
    count_step();
    windows_in_step_ = 0;
    add(StepEvent{.number = number, .total = total});
  }

  void on_spin_start(const Mode& mode) {
    mode_ = &mode;
    cause_ = WindowEvent::Cause::spin;
  }
  void on_spin_end(const SpinResult& result) { add(SpinEndEvent{result}); }

  void on_pay(Credits credits) {
    round_.credits += credits;
    if (credits > 0) {
      add(PayEvent{.credits = credits, .total = round_.credits});
    }
  }

  void on_meter(const Spins& /*feature*/, const Spins::Progress& progress, std::uint32_t added) {
    if (added > 0) {
      add(MeterEvent{.feature = features_.back().feature, .added = added, .count = progress.count});
    }
  }
  void on_level(const Spins& /*feature*/, const Spins::Progress& progress) {
    add(LevelEvent{.feature = features_.back().feature, .level = progress.level});
  }

  void on_landed_prize(const HeldWindow& hold, std::size_t cell) {
    const Prize::Effect effect = hold.prizes[cell]->effect;
    if (effect == Prize::Effect::none) {
      return;
    }
    EffectEvent event{.coin = held_prize(hold, cell)};
    for (const std::size_t other : effect == Prize::Effect::adds_row ? Cells() : hold.valued - Cells::only(cell)) {
      event.cells |= hold.pays[other] > 0 ? Cells::only(other) : Cells();
    }
    round_.list.emplace_back(std::move(event));
  }

  // The effects of a respin's coins have come already, but a player sees the coins first.
  void on_hold(const HeldWindow& hold) {
    HoldEvent event{.window = hold.window, .held = hold.held, .taken = hold.taken, .respins_left = hold.respins_left};
    for (const std::size_t cell : hold.valued) {
      event.prizes.push_back(held_prize(hold, cell));
    }
    features_.back().holds.push_back(first_win_);
    features_.back().without_prize = hold.held;
    put_before_wins(std::move(event));
  }
  void on_full_window(Credits pay) { add(FullWindowEvent{pay}); }

  std::size_t on_choice(const PrizeChoice& feature) {
    RoundTrace::Choice choice{.advised = feature.taken(), .values = feature.values};
    const MachineWords wording = game_.machine().words();
    for (const Prize& prize : feature.prizes.list) {
      choice.options.push_back(prize.words(wording));
    }
    return choose(choice);
  }

  std::size_t choose(const RoundTrace::Choice& choice) override {
    const auto [taken, words] = ask_ ? ask_(round_, choice) : std::pair(choice.advised, std::string());
    if (!words.empty()) {
      add(MessageEvent{words});
    }
    return taken;
  }

  void on_prize(const Prize& prize) {
    OpenFeature& feature = features_.back();
    if (feature.holds.empty()) {
      add(PrizeEvent{.prize = prize});
      return;
    }
    const std::size_t cell = *feature.without_prize.begin();
    feature.without_prize -= Cells::only(cell);
    // A plain hold draws its prizes at its end, but a player sees each as its cell is taken.
    for (const std::size_t place : feature.holds) {
      if (auto& hold = std::get<HoldEvent>(round_.list[place]);
          hold.held.contains(cell) && hold.prizes.size() < hold.held.count()) {
        hold.prizes.push_back({.cell = cell, .prize = prize});
      }
    }
    add(PrizeEvent{.prize = prize, .cell = cell});
  }

  void on_win(const Spin& /*spin*/, const Win& win) override { round_.list.emplace_back(WinEvent{win}); }

  void on_award(const Spin& spin, const Award& award, std::size_t symbols_counted) override {
    AwardEvent event{.award = award, .symbols_counted = symbols_counted};
    for (const std::size_t cell : award.cells) {
      event.symbols.set(spin.window.symbol(cell));
    }
    round_.list.emplace_back(event);
  }

  void on_modifier(const Spin& spin, std::size_t place, const ReelState& before, Cells changed) override {
    if (cause_ == WindowEvent::Cause::spin) {
      std::unique_ptr<Board> landed = board_of(spin, before);
      landed->sticky -= changed;
      add(WindowEvent{.cause = std::exchange(cause_, WindowEvent::Cause::modifier), .board = std::move(landed)});
    }
    add(ModifierEvent{.modifier = &mode_->modifiers.list[place], .place = place, .cells = changed});
    modified_ = round_.list.size();
    add(WindowEvent{.cause = cause_, .board = board_of(spin, spin)});
  }

  // The rules show a window after its wins, but a player sees it first.
  void on_window(const Spin& spin) override {
    if (++windows_in_step_ > 1) {
      count_step();
    }
    if (cause_ == WindowEvent::Cause::modifier) {
      std::get<WindowEvent>(round_.list[modified_]).board = board_of(spin, spin);
    } else {
      put_before_wins(WindowEvent{.cause = cause_, .board = board_of(spin, spin)});
    }
    if (spin.multiplier > 1) {
      put_before_wins(MultiplierEvent{.source = MultiplierEvent::Source::spin, .value = spin.multiplier});
    }
    if (spin.window_multiplier > 1) {
      put_before_wins(MultiplierEvent{.source = MultiplierEvent::Source::tumble, .value = spin.window_multiplier});
    }
    if (spin.closing_multiplier > 1) {
      add(MultiplierEvent{
          .source = MultiplierEvent::Source::symbols, .value = spin.closing_multiplier, .wins = spin.symbol_credits});
    }
    if (!spin.is_last_window) {
      add(TumbleEvent{spin.won});
      cause_ = WindowEvent::Cause::tumble;
    } else if (const CarriedMeter& meter = mode_->carried_meter; meter.in_use() && spin.meter != nullptr) {
      const CarriedMeterEvent event{.added = spin.window.showing(meter.symbols).count(), .count = *spin.meter};
      add(event);
      if (event.fills()) {
        add(AwardEvent{.award = {.feature = meter.feature, .count = meter.award}});
      }
    }
  }

  void on_script_window(const Mode& mode) override {
    mode_ = &mode;
    cause_ = WindowEvent::Cause::script;
    first_win_ = round_.list.size();
  }
  void on_script_line(std::string line) override { add(MessageEvent{std::move(line)}); }
  void on_script_pay(Credits credits) override { add(ScriptWinEvent{credits}); }
  void on_script_award(const Award& award) override { add(AwardEvent{.award = award}); }
  void on_script_event(std::string name, std::string json) override {
    add(CustomEvent{.name = std::move(name), .json = std::move(json)});
  }

 private:
  struct OpenFeature {
    std::size_t feature = 0;
    Credits credits_before = 0;
    /// The places of a hold's events, and its cells that have yet to be given their prizes.
    std::vector<std::size_t> holds;
    Cells without_prize;
  };

  void add(Event event) {
    round_.list.push_back(std::move(event));
    first_win_ = round_.list.size();
  }

  void put_before_wins(Event event) {
    round_.list.insert(round_.list.begin() + static_cast<std::ptrdiff_t>(first_win_++), std::move(event));
  }

  static HeldPrize held_prize(const HeldWindow& hold, std::size_t cell) {
    HeldPrize held{.cell = cell, .prize = hold.won_in(cell)};
    held.prize.effect = hold.prizes[cell] != nullptr ? hold.prizes[cell]->effect : Prize::Effect::none;
    return held;
  }

  void count_step() {
    if (++steps_ > max_steps_shown) {
      throw InputError(
          fmt::format("there are more than {} steps, which are too many to show", with_commas(max_steps_shown)));
    }
  }

  [[nodiscard]] std::unique_ptr<Board> board_of(const Spin& spin, const ReelState& reels) const {
    auto board = std::make_unique_for_overwrite<Board>();
    static_cast<ReelState&>(*board) = reels;
    board->mode = mode_;
    board->tumbles = spin.tumbles;
    board->covered = spin.covered;
    board->revealed = spin.revealed;
    if (spin.cell_multipliers.marked().any()) {
      board->cell_multipliers = spin.cell_multipliers;
    }
    if (spin.memory != nullptr) {
      board->sticky = spin.memory->sticky_cells;
      if (mode_->expanding_symbol.in_use()) {
        board->expanding_symbol = spin.memory->expanding_symbol;
      }
    }
    return board;
  }

  const SlotGame& game_;
  const AskUser& ask_;
  RoundEvents round_;
  std::vector<OpenFeature> features_;
  const Mode* mode_ = nullptr;
  /// This is why the next window comes.
  WindowEvent::Cause cause_ = WindowEvent::Cause::spin;
  /// The places of the first event that belongs after the next window or hold, and of the last window that a modifier
  /// made.
  std::size_t first_win_ = 0;
  std::size_t modified_ = 0;
  std::size_t steps_ = 0;
  std::size_t windows_in_step_ = 0;
};

}  // namespace

RoundEvents record_round(const SlotGame& game, Draws& draws, std::span<const std::uint32_t> stops, const AskUser& ask) {
  EventRecorder recorder(game, ask);
  return recorder.take(game.play_round({.draws = draws, .observer = &recorder, .given_stops = stops}, recorder));
}

}  // namespace longrun::slot
