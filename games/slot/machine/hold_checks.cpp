#include "games/slot/machine/hold_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

void check_hold_window(const Hold& hold, const Mode& paid, const FileValue& table) {
  if (paid.heights.are_drawn()) {
    table.fail("a hold is played in the paid spin's window, so it does not go with 'heights'; use 'rows'");
  }
  if (const std::size_t cells = paid.heights.cells().count(); hold.start_cells > cells) {
    table.find("start_cells")->fail(fmt::format("the window has {}; hold no more than that", counted(cells, "cell")));
  }
  if (hold.listed_reels > 0 && hold.listed_reels != paid.reel_count()) {
    table.find("chance")->fail(
        fmt::format("this lists {}, but the window has {}; give one for each reel, or one for all",
                    counted(hold.listed_reels, "chance"), counted(paid.reel_count(), "reel")));
  }
  for (std::size_t reel = 0; reel < paid.reel_count(); ++reel) {
    if (paid.heights.rows(reel) > hold.row_limit) {
      table.find("max_rows")
          ->fail(fmt::format("this counts all of a reel's rows, and reel {} starts with {}; raise it", reel + 1,
                             paid.heights.rows(reel)));
    }
  }
}

}  // namespace

void fit_hold(Machine& machine, std::size_t place, const FileValue& table) {
  Hold* hold = std::get_if<Hold>(&machine.features[place].kind);
  if (hold == nullptr) {
    return;
  }
  for (const Bet& bet : machine.bets) {
    if (machine.features_in_reach(bet)[place]) {
      check_hold_window(*hold, bet.paid_spin, table);
    }
  }
  const bool is_scripted = is_started_by_script(machine, place);
  bool needs_starting_prizes = is_scripted || hold->start_cells > 0U;
  for (const Mode* mode : machine.modes()) {
    SymbolSet starting = is_scripted ? ~SymbolSet() : SymbolSet();
    for (const Trigger& trigger : mode->triggers.list) {
      starting |= trigger.feature == place ? trigger.symbols : SymbolSet();
    }
    if ((starting & mode->cash.symbols).any()) {
      hold->largest_cash = std::max(hold->largest_cash.value_or(0), mode->cash.amounts.back());
    }
    needs_starting_prizes = needs_starting_prizes || (starting & ~mode->cash.symbols).any();
  }
  if (needs_starting_prizes && !hold->starting_prizes) {
    table.find("prizes")->fail("a starting cell without cash draws a prize that has no 'effect'; add one such prize");
  }
}

}  // namespace longrun::slot
