#include "games/slot/report/rounds/scenes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

// Past these, a wheel's sectors and a pick's prizes are left to the words.
constexpr std::size_t max_steps_with_prizes = 1000;
constexpr std::size_t max_picks_shown = 30;

class SceneMaker {
 public:
  SceneMaker(const SlotGame& game, const MachineWords& wording) : game_(game), wording_(wording) {}

  std::vector<Step> make(const RoundEvents& round) {
    if (!game_.bet().bought) {
      add_step("Spin");
    }
    for (const Event& event : round.list) {
      std::visit([this](const auto& typed) { this->tell(typed); }, event);
    }
    return std::move(steps_);
  }

 private:
  struct OpenFeature {
    Award award;
    Credits credits_before = 0;
    bool is_announced = false;
    /// A hold's last window, or the prizes that have been picked.
    Faces held;
    std::vector<Face> picked;
    /// It has no levels unless the feature has a meter.
    RoundTrace::Meter meter;
  };

  /// The plain amounts of held cells so far, and the places of their step (from 1), line and win.
  struct HeldSum {
    std::size_t step = 0;
    std::size_t line = 0;
    std::size_t win = 0;
    std::string terms;
    Credits credits = 0;
  };

  void tell(const FeatureStartEvent& event) {
    features_.push_back({.award = event.award, .credits_before = credits_});
    step_is_current_ = false;
    if (const auto* spins = std::get_if<Spins>(&feature().kind)) {
      RoundTrace::Meter& meter = features_.back().meter;
      meter.label = wording_.any_of(spins->mode.meter.symbols);
      std::ranges::transform(spins->levels, std::back_inserter(meter.levels), &Spins::Level::at);
    }
  }

  void tell(const FeatureEndEvent& event) {
    say(fmt::format("The {} won {} in all", wording_.awards(event.feature), wording_.amount(event.credits)));
    features_.pop_back();
    step_is_current_ = false;
  }

  void tell(const StepEvent& event) {
    script_windows_ = 0;
    if (!features_.empty()) {
      add_step(titled(
          fmt::format("{} {}{}", noun(), event.number, event.total > 0 ? fmt::format(" of {}", event.total) : "")));
    } else if (event.number > 1) {
      add_step(fmt::format("Spin, step {}", event.number));
    }
  }

  void tell(const WindowEvent& event) {
    using Cause = WindowEvent::Cause;
    const Board& board = *(board_ = event.board.get());
    is_scripted_ = event.cause == Cause::script;
    spin_multiplier_ = tumble_multiplier_ = 1;
    if (event.cause == Cause::spin || (is_scripted_ && ++script_windows_ == 1)) {
      spin_title_ = step().title;
    } else if (event.cause == Cause::tumble) {
      add_step(fmt::format("{}, tumble {}", spin_title_, board.tumbles)).kind = RoundTrace::StepKind::tumble;
    } else if (is_scripted_) {
      add_step(fmt::format("{}, window {}", spin_title_, script_windows_));
    } else {
      add_step(fmt::format("{}, modifier {}", spin_title_, modifier_->place + 1)).kind = RoundTrace::StepKind::modifier;
    }
    step().faces = faces_of(board, wording_);
    const bool is_first = board.tumbles == 0 && event.cause != Cause::modifier;
    if (event.cause == Cause::modifier) {
      say(modifier_in_words(*modifier_, board, wording_));
      for (const std::size_t cell : modifier_->cells) {
        face_at(cell).is_changed = true;
      }
    }
    for (std::size_t reel = 0; is_first && !board.mode->independent.in_use() && reel < board.mode->reel_count();
         ++reel) {
      step().chance += fmt::format("{} {}", reel == 0 ? "stops" : "", board.stops[reel] + 1);
    }
    if (is_first && board.mode->top_row.in_use()) {
      step().chance += fmt::format("{}top row stop {}", step().chance.empty() ? "" : ", ", board.top_row_stop + 1);
    }
    std::ranges::move(window_in_words(board, is_first, wording_), std::back_inserter(step().events));
    window_step_ = steps_.size();
  }

  void tell(const ModifierEvent& event) { modifier_ = &event; }

  void tell(const MultiplierEvent& event) {
    const Mode& mode = *board_->mode;
    step().multiplier = saturated_product(step().multiplier, event.value);
    if (event.source == MultiplierEvent::Source::tumble) {
      tumble_multiplier_ = event.value;
    } else if (event.source == MultiplierEvent::Source::symbols) {
      say(fmt::format("The {} of {} multiplies {} by {}", mode.multiplier_symbol.keeps ? "running total" : "sum",
                      wording_.symbols[mode.multiplier_symbol.symbol.value_or(0)], wording_.amount(event.wins),
                      event.value));
      add_window_win(saturated_product(event.wins, event.value - 1));
    } else if (mode.multiplier.value.is_fixed()) {
      spin_multiplier_ = event.value;
    } else if (board_->tumbles == 0) {
      say(fmt::format("The multiplier drawn is x{}", event.value));
    }
  }

  void tell(const WinEvent& event) {
    const Win& win = event.win;
    std::string text = win_in_words(win, *board_, wording_);
    if (spin_multiplier_ > 1) {
      text += fmt::format(" ({}spins pay x{})", features_.empty() ? "" : "free ", spin_multiplier_);
    }
    RoundTrace::Win& shown = light(std::move(text), win.cells);
    shown.expands = win.combination.kind == Combination::Kind::expanding_symbol;
    if (win.line) {
      const Line& line = board_->mode->lines.paths[*win.line];
      shown.line.assign(line.begin(), line.end());
    }
    add_window_win(win.credits);
  }

  void tell(const AwardEvent& event) {
    std::string text = award_in_words(event, board_, wording_);
    if (event.symbols.any() && window_step_ == steps_.size() && !(event.award.cells - board_->window.cells()).any()) {
      light(std::move(text), event.award.cells);
    } else {
      say(std::move(text));
    }
  }

  void tell(const TumbleEvent& /*event*/) {
    if (tumble_multiplier_ > 1) {
      say(fmt::format("The tumble multiplier is x{}", tumble_multiplier_));
    }
  }

  void tell(const SpinEndEvent& event) {
    const SpinResult& result = event.result;
    if (result.tumbles > 0) {
      say(fmt::format("The spin won {} with {}", wording_.amount(result.credits), counted(result.tumbles, "tumble")));
    }
    if (!features_.empty() && result.credits > 0) {
      say("The feature's total is " + wording_.amount(credits_ + result.credits - features_.back().credits_before));
    }
  }

  void tell(const PayEvent& event) {
    credits_ = event.total;
    unpaid_ = 0;
    show_totals();
  }

  void tell(const MeterEvent& event) {
    say(meter_in_words(event, std::get<Spins>(feature().kind), features_.back().meter.level));
    features_.back().meter.count = event.count;
    show_totals();
  }

  void tell(const CarriedMeterEvent& event) {
    const CarriedMeter& meter = game_.bet().paid_spin.carried_meter;
    const std::string symbols = wording_.any_of(meter.symbols);
    if (event.fills()) {
      say(fmt::format("{} of {}: the meter is full, and goes back to 0", event.added, symbols));
    } else {
      say(event.added > 0
              ? fmt::format("{} of {}: the meter is at {} of {}", event.added, symbols, event.count, meter.at)
              : fmt::format("The meter stays at {} of {}", event.count, meter.at));
    }
    RoundTrace::Meter& shown = step().meters.emplace_back();
    shown.label = symbols;
    shown.levels = {meter.at};
    shown.count = event.fills() ? meter.at : event.count;
  }

  // It belongs to the round's last step, whatever feature that was of.
  void tell(const JackpotEvent& event) {
    const std::string name = in_quotes(wording_.jackpots[event.jackpot]);
    const std::string size = wording_.amount(event.size);
    steps_.back().events.push_back(event.is_won ? fmt::format("Won the jackpot {} of {}", name, size)
                                                : fmt::format("The jackpot {} is at {}", name, size));
  }

  void tell(const LevelEvent& event) {
    say(fmt::format("Level {} starts. {}", event.level,
                    fmt::join(std::get<Spins>(feature().kind).level_words(event.level, wording_), ". ")));
    step().wins.push_back({.text = step().events.back()});
    features_.back().meter.level = event.level;
    show_totals();
  }

  void tell(const EffectEvent& event) {
    say(effect_in_words(event, wording_));
    RoundTrace::Win& shown = step().wins.emplace_back(RoundTrace::Win{.text = step().events.back()});
    for (const std::size_t cell : event.cells | Cells::only(event.coin.cell)) {
      shown.cells.emplace_back(row_of(cell), reel_of(cell));
      step().faces[row_of(cell)][reel_of(cell)].is_changed |=
          event.coin.prize.effect == Prize::Effect::doubles && cell != event.coin.cell;
    }
  }

  void tell(const HoldEvent& event) {
    step().faces = features_.back().held = faces_of(event, wording_);
    step().kind = RoundTrace::StepKind::respin;
    say(fmt::format(
        "{} of {} held{}", event.held.count(), counted(event.window.count(), "cell"),
        event.held == event.window ? "" : fmt::format(", with {} left", counted(event.respins_left, "respin"))));
  }

  void tell(const FullWindowEvent& event) {
    say("The window is full" + (event.pay > 0 ? ", which pays " + wording_.amount(event.pay) : ""));
  }

  void tell(const PrizeEvent& event) {
    if (event.cell) {
      pay_held_cell(*event.cell, event.prize);
      return;
    }
    say("Won " + event.prize.words(wording_));
    if (steps_.size() > max_steps_with_prizes) {
      return;
    }
    if (const Pick* pick = std::get_if<Pick>(&feature().kind)) {
      show_pick(*pick, event.prize);
    } else {
      const bool is_wheel = std::holds_alternative<Wheel>(feature().kind);
      step().kind = is_wheel ? RoundTrace::StepKind::wheel : RoundTrace::StepKind::pick;
      for (const Prize& prize : feature().prizes()) {
        step().prizes.emplace_back(face_of(prize, wording_)).wins = prize.place == event.prize.place;
      }
    }
  }

  // The plain amounts of a step share a line and a win. A jackpot or a feature has its own.
  void pay_held_cell(std::size_t cell, Prize prize) {
    Step& shown = step();
    shown.kind = RoundTrace::StepKind::respin;
    if (shown.faces.empty()) {
      shown.faces = features_.back().held;
    }
    prize.effect = Prize::Effect::none;
    std::string text =
        fmt::format("The cell on reel {}, row {} wins {}", reel_of(cell) + 1, row_of(cell) + 1, prize.words(wording_));
    const bool is_plain = !prize.jackpot && !prize.award;
    if (is_plain && held_sum_.step == steps_.size()) {
      held_sum_.terms += " + " + wording_.in_credits(prize.pay);
      held_sum_.credits = saturated_sum(held_sum_.credits, prize.pay);
      RoundTrace::Win& win = shown.wins[held_sum_.win];
      win.cells.emplace_back(row_of(cell), reel_of(cell));
      win.text = shown.events[held_sum_.line] = fmt::format("{} held cells win {} = {}", win.cells.size(),
                                                            held_sum_.terms, wording_.amount(held_sum_.credits));
      return;
    }
    if (is_plain) {
      held_sum_ = {.step = steps_.size(),
                   .line = shown.events.size(),
                   .win = shown.wins.size(),
                   .terms = wording_.in_credits(prize.pay),
                   .credits = prize.pay};
    }
    shown.events.push_back(text);
    shown.wins.push_back({.text = std::move(text), .cells = {{row_of(cell), reel_of(cell)}}});
  }

  void show_pick(const Pick& pick, const Prize& prize) {
    std::vector<Face>& picked = features_.back().picked;
    if (picked.size() == max_picks_shown) {
      picked.clear();
    }
    picked.emplace_back(face_of(prize, wording_)).is_held = true;
    step().kind = RoundTrace::StepKind::pick;
    step().prizes = picked;
    step().prizes.back().wins = true;
    step().prizes.resize(std::min<std::size_t>(pick.total_copies, max_picks_shown));
  }

  void tell(const MessageEvent& event) { say(event.text); }
  void tell(const CustomEvent& event) { say(custom_event_words(event.name, event.json)); }

  void tell(const ScriptWinEvent& event) {
    say("The script pays " + wording_.amount(event.credits));
    unpaid_ = saturated_sum(unpaid_, event.credits);
    show_totals();
  }

  // A script makes what it likes of its windows' wins.
  void add_window_win(Credits credits) {
    unpaid_ = saturated_sum(unpaid_, is_scripted_ ? 0 : credits);
    show_totals();
  }

  void show_totals() {
    const Credits credits = std::max(credits_, std::min(saturated_sum(credits_, unpaid_), game_.machine().max_win));
    steps_.back().round_total = wording_.amount(credits);
    if (!features_.empty()) {
      steps_.back().feature_total = wording_.amount(credits - features_.back().credits_before);
    }
    for (const OpenFeature& open : features_) {
      if (!open.meter.levels.empty()) {
        steps_.back().meters = {open.meter};
      }
    }
  }

  Face& face_at(std::size_t cell) { return step().faces[face_row(cell, board_->window.top_row())][reel_of(cell)]; }
  void say(std::string text) { step().events.push_back(std::move(text)); }

  RoundTrace::Win& light(std::string text, Cells cells) {
    say(text);
    RoundTrace::Win& win = step().wins.emplace_back(RoundTrace::Win{.text = std::move(text)});
    for (const std::size_t cell : cells) {
      win.cells.emplace_back(face_row(cell, board_->window.top_row()), reel_of(cell));
      face_at(cell).wins = true;
    }
    return win;
  }

  Step& add_step(std::string title) {
    Step& added = steps_.emplace_back(Step{.title = std::move(title)});
    step_is_current_ = true;
    if (!features_.empty()) {
      const Award& award = features_.back().award;
      added.feature = wording_.features[award.feature];
      added.feature_depth = features_.size();
      if (!std::exchange(features_.back().is_announced, true)) {
        added.award = wording_.award(award.feature, award.count);
      }
    }
    show_totals();
    return added;
  }

  // The step for what the innermost feature does next.
  Step& step() {
    return step_is_current_ ? steps_.back() : add_step(features_.empty() ? "Spin" : titled(noun() + "s"));
  }

  [[nodiscard]] const Feature& feature() const { return game_.machine().features[features_.back().award.feature]; }
  [[nodiscard]] const std::string& noun() const { return wording_.award_nouns[features_.back().award.feature]; }

  [[nodiscard]] std::string titled(std::string_view words) const {
    if (std::ranges::count(wording_.award_nouns, noun()) > 1) {
      return fmt::format("{}: {}", in_quotes(wording_.features[features_.back().award.feature]), words);
    }
    return static_cast<char>(words.front() - 'a' + 'A') + std::string(words.substr(1));
  }

  const SlotGame& game_;
  const MachineWords& wording_;
  std::vector<Step> steps_;
  std::vector<OpenFeature> features_;
  /// It is false once a feature has begun or ended since the last step.
  bool step_is_current_ = false;
  /// What the round has paid, and what it has won besides.
  Credits credits_ = 0;
  Credits unpaid_ = 0;
  HeldSum held_sum_;

  // These are of the latest window. The spin's multiplier is 1 unless it is fixed.
  const Board* board_ = nullptr;
  const ModifierEvent* modifier_ = nullptr;
  std::size_t window_step_ = 0;
  std::string spin_title_;
  std::uint64_t spin_multiplier_ = 1;
  std::uint64_t tumble_multiplier_ = 1;
  bool is_scripted_ = false;
  /// How many windows the script's present call has shown.
  std::size_t script_windows_ = 0;
};

}  // namespace

RoundTrace scenes_of(const RoundEvents& round, const SlotGame& game, const MachineWords& wording) {
  const Credits cost = game.bet().cost;
  RoundTrace trace{.steps = SceneMaker(game, wording).make(round),
                   .pay = ratio(round.credits, cost),
                   .hit = round.credits > 0,
                   .stake = ratio(cost, wording.credit)};
  trace.result = trace.hit
                     ? fmt::format("Won {} for a stake of {}.", wording.amount(round.credits), wording.in_credits(cost))
                     : fmt::format("No win: the {} is lost.", cost == wording.credit ? "token" : "stake");
  if (round.credits - round.jackpots == game.machine().max_win) {
    trace.result +=
        round.jackpots > 0 ? " That is max_win, with a jackpot on top." : " That is max_win, which ends the round.";
  }
  return trace;
}

}  // namespace longrun::slot
