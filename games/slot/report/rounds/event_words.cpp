#include "games/slot/report/rounds/scenes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

struct ModifierWords {
  Cells cells;
  /// What the first of those cells now shows.
  const std::string& symbol;
  const MachineWords& wording;

  std::string operator()(const PlaceModifier& /*place*/) const {
    return fmt::format("{} is added to {}, on {}", symbol, counted(cells.count(), "cell"), MachineWords::reels(cells));
  }
  std::string operator()(const ReplaceModifier& replace) const {
    return fmt::format("Every {} turns into {}", wording.any_of(replace.from, " and "), symbol);
  }
  std::string operator()(const BlockModifier& block) const {
    return fmt::format("A block of {}, {} wide and {} high, lands on {}", symbol, block.width, block.height,
                       MachineWords::reels(cells));
  }
  std::string operator()(const SyncModifier& sync) const {
    return fmt::format("Reel {} is copied to {}", sync.source + 1, MachineWords::reels(cells));
  }
  std::string operator()(const NudgeModifier& nudge) const {
    return fmt::format("A nudge brings more of {} into view on {}", wording.symbols[nudge.symbol],
                       MachineWords::reels(cells));
  }
  std::string operator()(const ScriptModifier& /*script*/) const {
    return fmt::format("The script changes {} on {}", counted(cells.count(), "cell"), MachineWords::reels(cells));
  }
};

std::string collection_in_words(const Win& win, const Board& board, const MachineWords& wording) {
  const Cash& cash = board.mode->cash;
  std::vector<std::string> amounts;
  for (const std::size_t cell : board.window.with_cash()) {
    amounts.push_back(wording.in_credits(board.window.cash(cell)));
  }
  return fmt::format("{} collects {}{} and pays {}",
                     wording.symbols[board.window.symbol(*(win.cells & board.window.showing(cash.collectors)).begin())],
                     fmt::join(amounts, " + "), cash.multiplier > 1 ? fmt::format(", x{},", cash.multiplier) : "",
                     wording.amount(win.credits));
}

}  // namespace

std::vector<std::string> window_in_words(const Board& board, bool is_first, const MachineWords& wording) {
  const Mode& mode = *board.mode;
  std::vector<std::string> lines;
  if (is_first && mode.reels.sets.size() > 1) {
    lines.push_back(fmt::format("Reel set {} is drawn", board.reel_set + 1));
  }
  if (board.revealed.any() && mode.mystery.symbol && (is_first || board.tumbles > 0)) {
    lines.push_back(fmt::format("{} of {} turned into {}", board.revealed.count(),
                                wording.symbols[*mode.mystery.symbol], wording.symbols[board.mystery_symbol]));
  }
  if (is_first && board.expanding_symbol) {
    lines.push_back("The expanding symbol is " + wording.symbols[*board.expanding_symbol]);
  }
  if (board.covered) {
    const SymbolSet& wilds = mode.expanding_wilds.symbols;
    lines.push_back(
        fmt::format("{} covers {}", wording.any_of(wilds), MachineWords::reels(board.window.showing(wilds))));
  }
  return lines;
}

std::string modifier_in_words(const ModifierEvent& event, const Board& board, const MachineWords& wording) {
  const std::string& symbol = wording.symbols[board.window.symbol(*event.cells.begin())];
  return std::visit(ModifierWords{.cells = event.cells, .symbol = symbol, .wording = wording}, event.modifier->kind);
}

std::string win_in_words(const Win& win, const Board& board, const MachineWords& wording) {
  if (win.combination.kind == Combination::Kind::cash) {
    return collection_in_words(win, board, wording);
  }
  std::string text = name_of(win.combination, *board.mode, wording);
  if (win.ways > 0) {
    text += ", " + counted(win.ways, "way");
  } else if (win.line && board.mode->lines.paths.size() > 1) {
    text = fmt::format("Line {}: {}", *win.line + 1, text);
  }
  text += win.from_right ? ", from the right," : "";
  text += " pays " + wording.amount(win.credits);
  return win.cell_multiplier > 1 ? fmt::format("{}, with x{} from its cells", text, win.cell_multiplier) : text;
}

std::string effect_in_words(const EffectEvent& event, const MachineWords& wording) {
  const auto& [cell, prize] = event.coin;
  const std::string coin = fmt::format("The coin on reel {}, row {}", reel_of(cell) + 1, row_of(cell) + 1);
  const std::string others = counted(event.cells.count(), "other");
  if (prize.effect == Prize::Effect::collects) {
    return fmt::format("{} collects {}, which makes it {}", coin, others, wording.amount(prize.pay));
  }
  return prize.effect == Prize::Effect::doubles ? fmt::format("{} doubles {}", coin, others)
                                                : coin + " adds a row, if there is room for one";
}

std::string meter_in_words(const MeterEvent& event, const Spins& feature, std::size_t level) {
  const std::string rise = fmt::format("The meter rises by {} to {}", event.added, event.count);
  if (level < feature.levels.size() && event.count < feature.levels[level].at) {
    return fmt::format("{}; level {} is at {}", rise, level + 1, feature.levels[level].at);
  }
  return level < feature.levels.size() && feature.is_queued
             ? fmt::format("{}; level {} starts when no spins are left", rise, level + 1)
             : rise;
}

std::string award_in_words(const AwardEvent& event, const Board* board, const MachineWords& wording) {
  std::string won = "Won " + wording.award(event.award.feature, event.award.count);
  if (event.symbols.none() || board == nullptr) {
    return won;
  }
  return event.symbols == board->mode->scatters.symbols()
             ? fmt::format("{} for {}", won, counted(event.symbols_counted, "scatter"))
             : fmt::format("{} for {} of {}", won, event.symbols_counted, wording.any_of(event.symbols));
}

}  // namespace longrun::slot
