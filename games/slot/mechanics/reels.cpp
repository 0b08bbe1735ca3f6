#include "games/slot/mechanics/reels.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/slot/file/strips.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t max_reel_sets = 100;

std::vector<Strip> weighted_strips(const FileValue& reels, const FileValue* weights, const ModeKeys& keys) {
  SlotFile& file = keys.file;
  if (!file.strips.contains(&reels)) {
    file.strips[&reels] = read_strips(reels, keys.table, file.game, file.symbols);
  }
  return weights != nullptr ? with_weights(file.strips[&reels], *weights, file.game, file.symbols)
                            : file.strips[&reels];
}

}  // namespace

SymbolSet Reels::symbols_on_reel(std::size_t reel) const {
  SymbolSet shown;
  for (const std::vector<Strip>& strips : sets) {
    shown |= strips[reel].symbol_set();
  }
  return shown;
}

void Reels::declare(const ModeKeys& keys) {
  constexpr std::string_view example = R"([["A", "B"], ["A", "B"]] or reels = "reels.csv")";
  // The rows of [pays] are numbered first, so that reports list symbols in their order.
  Paytable::add_symbols(keys);
  keys.allow_one_of({"reels", "reel_sets"});
  const FileValue* weights = keys.find("weights", {"reels", "reel_sets"});
  const FileValue* listed = keys.find("reel_sets", {"reels"});
  if (listed == nullptr) {
    const FileValue* reels = keys.find("reels", {"reel_sets"});
    sets = {weighted_strips(reels != nullptr ? *reels : keys.table.require("reels", example), weights, keys)};
    return;
  }
  if (weights != nullptr) {
    weights->fail("each of 'reel_sets' has its own weights; move these into the set that they belong to");
  }
  std::vector<Drawn::Entry> entries;
  for (const FileValue& set : listed->list(1, max_reel_sets)) {
    set.allow_only({"reels", "weights", "weight"});
    entries.push_back({.value = static_cast<std::uint32_t>(sets.size()), .weight = read_weight(set)});
    sets.push_back(weighted_strips(set.require("reels", example), set.find("weights"), keys));
    if (sets.back().size() != count_of_reels()) {
      set.fail(fmt::format("this set has {}, but the first has {}; give every set the same number",
                           counted(sets.back().size(), "reel"), count_of_reels()));
    }
  }
  choice = checked_drawn(std::move(entries), *listed);
}

// The strips bring in symbols, so `declare` has read them already.
void Reels::read(const ModeKeys& /*keys*/, const Mode& /*mode*/) {}

std::string Reels::digest(const DigestText& text) const {
  std::string digest = sets.size() > 1 ? fmt::format("reel sets {}\n", DigestText::drawn(choice)) : "";
  for (const std::vector<Strip>& strips : sets) {
    digest += sets.size() > 1 ? "set\n" : "";
    for (const Strip& strip : strips) {
      digest += fmt::format("reel{}\n", text.strip(strip));
    }
  }
  return digest;
}

std::string Reels::words(const MachineWords& /*wording*/, const Mode& /*mode*/) const {
  return sets.size() > 1 ? fmt::format("One of {} sets of reels is drawn for each spin\n", sets.size()) : "";
}

void Reels::bound(WinBound& /*bound*/, const Mode& /*mode*/) const {}

void Reels::show(ReelSymbols& shown, const Mode& /*mode*/) const {
  for (std::size_t reel = 0; reel < count_of_reels(); ++reel) {
    shown[reel] = symbols_on_reel(reel);
  }
}

void Reels::open(Spin& spin, const Mode& mode) const {
  if (!spin.given_stops.empty()) {
    std::ranges::copy(spin.given_stops, spin.stops.begin());
    return;
  }
  spin.reel_set = choice.draw(spin.draws);
  if (!mode.independent.in_use()) {
    std::ranges::transform(sets[spin.reel_set], spin.stops.begin(),
                           [&draws = spin.draws](const Strip& strip) { return strip.draw_stop(draws); });
  }
}

void Reels::fill(Spin& spin, const Mode& mode) const {
  const std::vector<Strip>& strips = sets[spin.reel_set];
  if (spin.tumbles == 0 && !mode.top_row.in_use()) {
    for (std::size_t reel = 0; const Strip& strip : strips) {
      spin.window.set_symbols(reel, strip.view_from(spin.stops[reel]));
      ++reel;
    }
    return;
  }
  for (const std::size_t cell : spin.landed - spin.window.top_row()) {
    const std::size_t reel = reel_of(cell);
    spin.window.set_symbol(cell, strips[reel].view_from(spin.stops[reel])[row_of(cell) - spin.window.first_row(reel)]);
  }
}

}  // namespace longrun::slot
