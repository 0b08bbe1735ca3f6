#include "games/slot/events/events.hpp"

#include <array>
#include <ranges>
#include <string_view>

#include "analysis/tables/json_writer.hpp"

namespace longrun::slot {
namespace {

std::string_view kind_of_win(const Win& win, const Mode& mode) {
  switch (win.combination.kind) {
    case Combination::Kind::scatter:
      return "scatter";
    case Combination::Kind::expanding_symbol:
      return "expanding_symbol";
    case Combination::Kind::cash:
      return "cash";
    default:
      break;
  }
  if (win.line || win.ways > 0) {
    return win.line ? "line" : "ways";
  }
  return mode.clusters.in_use() ? "cluster" : "anywhere";
}

class EventJson {
 public:
  EventJson(const Machine& machine, std::string& text) : machine_(machine), json_(text) {}

  void write_round(const RoundEvents& round, const Bet& bet) {
    json_.value(json_.list(std::views::iota(std::size_t{0}, round.list.size() + 2), [&](std::size_t index) {
      json_.value(json_.object([&] {
        json_.field("index", index);
        if (index == 0) {
          type("round_start").field("bet", bet.name).field("cost", amount(bet.cost));
          json_.field("base_bet", amount(machine_.bet));
        } else if (index <= round.list.size()) {
          std::visit([this](const auto& event) { this->write(event); }, round.list[index - 1]);
        } else {
          type("round_end").field("amount", amount(round.credits));
          json_.field_if(round.credits - round.jackpots == machine_.max_win, "max_win", true);
        }
      }));
    }));
  }

 private:
  // These two write their values when they are called.
  struct Amount {
    JsonWriter& json;
    Credits credits;
    Credits credit;

    void operator()() const {
      credits % credit == 0 ? json.value(credits / credit)
                            : json.value(RawJson{MachineWords::decimal(credits, credit)});
    }
  };

  template <class WriteMore>
  struct CellList {
    JsonWriter& json;
    Cells cells;
    WriteMore write_more;

    void operator()() const {
      json.value(json.list(cells, [&](std::size_t cell) {
        json.value(json.object([&] {
          json.field("reel", reel_of(cell)).field("row", row_of(cell));
          write_more(cell);
        }));
      }));
    }
  };

  struct NothingMore {
    void operator()(std::size_t /*cell*/) const {}
  };

  JsonWriter& type(std::string_view name) { return json_.field("type", name); }
  Amount amount(Credits credits) { return {.json = json_, .credits = credits, .credit = machine_.credit}; }
  template <class WriteMore = NothingMore>
  CellList<WriteMore> cell_list(Cells cells, WriteMore write_more = {}) {
    return {.json = json_, .cells = cells, .write_more = write_more};
  }
  [[nodiscard]] const std::string& feature_name(std::size_t feature) const { return machine_.features[feature].name; }

  void write_symbols(std::string_view key, const Window& window) {
    json_.field(key, json_.list(std::views::iota(std::size_t{0}, window.cells().reel_count()), [&](std::size_t reel) {
      json_.value(json_.list(window.column(reel),
                             [&](std::size_t cell) { json_.value(machine_.symbols[window.symbol(cell)]); }));
    }));
  }

  void write_names(const SymbolSet& symbols) {
    json_.field("symbols",
                json_.list(members_of(symbols), [&](std::size_t symbol) { json_.value(machine_.symbols[symbol]); }));
  }

  void write_stops(const Board& board) {
    const Mode& mode = *board.mode;
    json_.field_if(mode.reels.sets.size() > 1, "reel_set", board.reel_set + 1);
    if (board.tumbles > 0) {
      return;
    }
    if (!mode.independent.in_use()) {
      json_.field("stops", json_.list(std::span(board.stops).first(mode.reel_count()),
                                      [&](std::uint32_t stop) { json_.value(stop + 1); }));
    }
    json_.field_if(mode.top_row.in_use(), "top_row_stop", board.top_row_stop + 1);
  }

  void write(const WindowEvent& event) {
    constexpr std::array<std::string_view, 4> causes{"spin", "tumble", "modifier", "script"};
    const Board& board = *(board_ = event.board.get());
    const Window& window = board.window;
    const auto write_cells = [&](std::string_view key, Cells cells, auto... write_more) {
      json_.field_if(cells.any(), key, cell_list(cells, write_more...));
    };
    type("window").field("cause", causes[static_cast<std::size_t>(event.cause)]);
    write_symbols("symbols", window);
    if (board.covered) {
      write_symbols("expanded", *board.covered);
    }
    write_stops(board);
    write_cells("top_row", window.top_row());
    write_cells("multipliers", window.multiplying() & window.cells(),
                [&](std::size_t cell) { json_.field("value", window.value(cell)); });
    write_cells("cash", window.with_cash(),
                [&](std::size_t cell) { json_.field("amount", amount(window.cash(cell))); });
    write_cells("cell_multipliers", board.cell_multipliers.marked(),
                [&](std::size_t cell) { json_.field("value", board.cell_multipliers.at(cell)); });
    write_cells("revealed", board.revealed);
    write_cells("sticky", board.sticky);
    if (board.expanding_symbol) {
      json_.field("expanding_symbol", machine_.symbols[*board.expanding_symbol]);
    }
  }

  void write(const WinEvent& event) {
    const Win& win = event.win;
    const Combination& won = win.combination;
    const Mode& mode = *board_->mode;
    type("win").field("kind", kind_of_win(win, mode));
    if (won.kind == Combination::Kind::pattern) {
      json_.field("pattern", mode.patterns.list[won.rule].name);
    } else if (won.kind == Combination::Kind::scatter) {
      write_names(mode.scatters.list[won.rule].symbols);
    } else if (won.kind != Combination::Kind::cash) {
      json_.field("symbol", machine_.symbols[mode.pays.rows[won.rule].symbol]);
    }
    json_.field_if(won.count > 0, "count", won.count).field_if(win.line.has_value(), "line", win.line.value_or(0) + 1);
    json_.field_if(win.from_right, "from_right", true).field_if(win.ways > 0, "ways", win.ways);
    json_.field_if(won.multiplier > 1, "wild_multiplier", won.multiplier);
    json_.field_if(win.cell_multiplier > 1, "cell_multiplier", win.cell_multiplier);
    json_.field_if(won.kind == Combination::Kind::cash && mode.cash.multiplier > 1, "cash_multiplier",
                   mode.cash.multiplier);
    json_.field("cells", cell_list(win.cells)).field("amount", amount(win.credits));
  }

  void write(const StepEvent& event) {
    type("step").field("number", event.number).field_if(event.total > 0, "total", event.total);
  }

  void write(const ModifierEvent& event) {
    const std::string_view kind = std::visit([](const auto& rules) { return rules.kind_name; }, event.modifier->kind);
    type("modifier").field("number", event.place + 1).field("kind", kind);
    json_.field("cells", cell_list(event.cells));
  }

  void write(const MultiplierEvent& event) {
    constexpr std::array<std::string_view, 3> sources{"spin", "tumble", "symbols"};
    type("multiplier").field("source", sources[static_cast<std::size_t>(event.source)]).field("value", event.value);
    json_.field_if(event.source == MultiplierEvent::Source::symbols, "wins", amount(event.wins));
  }

  void write(const AwardEvent& event) {
    type("award").field("feature", feature_name(event.award.feature)).field("award", event.award.count);
    json_.field("cells", cell_list(event.award.cells));
  }

  void write(const TumbleEvent& event) { type("tumble").field("cells", cell_list(event.cells)); }
  void write(const SpinEndEvent& event) { type("spin_end").field("amount", amount(event.result.credits)); }
  void write(const PayEvent& event) {
    type("pay").field("amount", amount(event.credits)).field("total", amount(event.total));
  }

  void write(const FeatureStartEvent& event) {
    const Feature& feature = machine_.features[event.award.feature];
    type("feature_start").field("feature", feature.name).field("kind", feature.kind_name());
    json_.field("award", event.award.count);
  }

  void write(const FeatureEndEvent& event) {
    type("feature_end").field("feature", feature_name(event.feature)).field("amount", amount(event.credits));
  }

  void write_prize(const Prize& prize) {
    json_.field("amount", amount(prize.pay));
    if (prize.jackpot) {
      json_.field("jackpot", machine_.jackpots[*prize.jackpot].name);
    }
    if (prize.award) {
      json_.field("feature", feature_name(prize.award->feature)).field("award", prize.award->count);
    }
    constexpr std::array<std::string_view, 4> effects{"", "double", "collect", "add_row"};
    json_.field_if(prize.effect != Prize::Effect::none, "effect", effects[static_cast<std::size_t>(prize.effect)]);
  }

  void write(const EffectEvent& event) {
    type("effect").field("reel", reel_of(event.coin.cell)).field("row", row_of(event.coin.cell));
    write_prize(event.coin.prize);
    json_.field("cells", cell_list(event.cells));
  }

  void write(const MeterEvent& event) {
    type("meter").field("feature", feature_name(event.feature)).field("added", event.added).field("count", event.count);
  }

  void write(const CarriedMeterEvent& event) {
    type("carried_meter").field("added", event.added).field("count", event.count);
  }

  void write(const JackpotEvent& event) {
    type("jackpot").field("jackpot", machine_.jackpots[event.jackpot].name).field("amount", amount(event.size));
    json_.field_if(event.is_won, "won", true);
  }

  void write(const LevelEvent& event) {
    const Spins::Level& level = std::get<Spins>(machine_.features[event.feature].kind).levels[event.level - 1];
    type("level").field("feature", feature_name(event.feature)).field("level", event.level).field("spins", level.spins);
  }

  void write(const PrizeEvent& event) {
    type("prize").field_if(event.prize.place < max_prizes, "number", event.prize.place + 1);
    if (event.cell) {
      json_.field("reel", reel_of(*event.cell)).field("row", row_of(*event.cell));
    }
    write_prize(event.prize);
  }

  void write(const HoldEvent& event) {
    type("hold").field("heights", json_.list(event.window.reels(), [&](std::size_t reel) {
      json_.value((event.window & Cells::column(reel)).count());
    }));
    json_.field("held", cell_list(event.held, [&](std::size_t cell) {
                  json_.field_if(event.taken.contains(cell), "new", true);
                  if (const auto held = std::ranges::find(event.prizes, cell, &HeldPrize::cell);
                      held != event.prizes.end()) {
                    write_prize(held->prize);
                  }
                }));
    json_.field("respins_left", event.respins_left);
  }

  void write(const FullWindowEvent& event) { type("full_window").field("amount", amount(event.pay)); }
  void write(const MessageEvent& event) { type("message").field("text", event.text); }
  void write(const ScriptWinEvent& event) { type("script_win").field("amount", amount(event.credits)); }
  void write(const CustomEvent& event) { type("custom").field("name", event.name).field("data", RawJson{event.json}); }

  const Machine& machine_;
  JsonWriter json_;
  /// The latest window.
  const Board* board_ = nullptr;
};

}  // namespace

void write_events_json(const RoundEvents& round, const Machine& machine, const Bet& bet, std::string& text) {
  EventJson(machine, text).write_round(round, bet);
}

}  // namespace longrun::slot
