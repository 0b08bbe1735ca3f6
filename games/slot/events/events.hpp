#pragma once

// What happens in a slot's round. The words of `play`, the scenes that the browser draws and the JSON of
// data/events.schema.json are all made from these, which refer to the machine's rules.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

/// All that there is to see of one window.
struct Board : ReelState {
  const Mode* mode = nullptr;
  std::uint32_t tumbles = 0;
  /// The window as wins see it, where that differs.
  std::optional<Window> covered;
  Cells revealed;
  Cells sticky;
  MultiplierGrid cell_multipliers;
  std::optional<Symbol> expanding_symbol;

  [[nodiscard]] const Window& paying_window() const { return covered ? *covered : window; }
};

/// A feature's spin, turn, pick or respin begins, or a call of a script.
struct StepEvent {
  std::uint64_t number = 0;
  /// It is 0 if there is no set number.
  std::uint64_t total = 0;
};

struct WindowEvent {
  enum class Cause : std::uint8_t { spin, tumble, modifier, script };

  Cause cause = Cause::spin;
  std::unique_ptr<Board> board;
};

/// The next window has these cells changed.
struct ModifierEvent {
  const Modifier* modifier = nullptr;
  /// Its place in the spin's list.
  std::size_t place = 0;
  Cells cells;
};

/// It is in the latest window.
struct WinEvent {
  Win win;
};

struct MultiplierEvent {
  /// The first two are in the wins that follow. The multiplier symbols act on the spin's wins so far.
  enum class Source : std::uint8_t { spin, tumble, symbols };

  Source source = Source::spin;
  std::uint64_t value = 1;
  /// What the multiplier symbols multiply.
  Credits wins = 0;
};

struct AwardEvent {
  Award award;
  /// These are empty if a script has given it.
  SymbolSet symbols;
  std::size_t symbols_counted = 0;
};

/// These cells go, and the next window shows what has fallen.
struct TumbleEvent {
  Cells cells;
};

struct SpinEndEvent {
  SpinResult result;
};

/// The round's win grows, by what the cap leaves of a spin's win or a prize.
struct PayEvent {
  Credits credits = 0;
  Credits total = 0;
};

struct FeatureStartEvent {
  Award award;
};

struct FeatureEndEvent {
  std::size_t feature = 0;
  /// It includes what the features that it started have won.
  Credits credits = 0;
};

/// A spin has added to its feature's meter.
struct MeterEvent {
  std::size_t feature = 0;
  std::uint32_t added = 0;
  std::uint64_t count = 0;
};

/// This level of a feature's meter, from 1, holds from the next spin on.
struct LevelEvent {
  std::size_t feature = 0;
  std::size_t level = 0;
};

/// The paid spin has added to the meter that is kept between rounds. If that filled it, the count is 0 again.
struct CarriedMeterEvent {
  std::size_t added = 0;
  std::uint32_t count = 0;

  [[nodiscard]] bool fills() const { return added > 0 && count == 0; }
};

/// A jackpot with `must_hit_by` has grown to this size.
struct JackpotEvent {
  std::size_t jackpot = 0;
  Credits size = 0;
  bool is_won = false;
};

struct PrizeEvent {
  Prize prize;
  /// The held cell that has it, if one does.
  std::optional<std::size_t> cell;
};

/// What a held cell is worth, after the effects so far.
struct HeldPrize {
  std::size_t cell = 0;
  Prize prize;
};

/// A prize that has just landed in a hold has had its effect.
struct EffectEvent {
  HeldPrize coin;
  /// The cells that it has doubled or collected.
  Cells cells;
};

/// A hold's window, at its start and after each respin.
struct HoldEvent {
  Cells window;
  Cells held;
  Cells taken;
  std::uint32_t respins_left = 0;
  /// A cell has none if the cap ended the round before its prize was given.
  std::vector<HeldPrize> prizes;
};

struct FullWindowEvent {
  Credits pay = 0;
};

/// A line that a script prints.
struct MessageEvent {
  std::string text;
};

/// A script has won this much, which is paid when its call ends.
struct ScriptWinEvent {
  Credits credits = 0;
};

/// What a script gives to `game:emit`.
struct CustomEvent {
  std::string name;
  std::string json;
};

using Event = std::variant<StepEvent, WindowEvent, ModifierEvent, WinEvent, MultiplierEvent, AwardEvent, TumbleEvent,
                           SpinEndEvent, PayEvent, FeatureStartEvent, FeatureEndEvent, MeterEvent, LevelEvent,
                           PrizeEvent, EffectEvent, HoldEvent, FullWindowEvent, MessageEvent, ScriptWinEvent,
                           CustomEvent, CarriedMeterEvent, JackpotEvent>;

struct RoundEvents {
  std::vector<Event> list;
  /// The round's win, after the cap, and the part of it that growing jackpots pay on top of that.
  Credits credits = 0;
  Credits jackpots = 0;
};

/// Is given a round so far and a choice in it. It gives the option to take, and any words to tell of that.
using AskUser = std::function<std::pair<std::size_t, std::string>(const RoundEvents&, const RoundTrace::Choice&)>;

/// Plays a round by the rules, with any stops that are given for its paid spin. The game must outlive the result.
/// Throws InputError for a round that is too long to show.
RoundEvents record_round(const SlotGame& game, Draws& draws, std::span<const std::uint32_t> stops = {},
                         const AskUser& ask = {});

/// Appends a round's events as a JSON list, which fits data/events.schema.json.
void write_events_json(const RoundEvents& round, const Machine& machine, const Bet& bet, std::string& text);

}  // namespace longrun::slot
