#include "games/slot/mechanics/carried_meter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/support/text.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

void CarriedMeter::read(const ModeKeys& keys, const Mode& /*mode*/) {
  constexpr std::int64_t max_meter = 100'000;
  const FileValue* table = keys.role == ModeKeys::Role::paid_spin ? keys.find("meter") : nullptr;
  if (table == nullptr) {
    return;
  }
  if (const FileValue* levels = table->find("levels")) {
    levels->fail("only a feature's meter has levels; write it as [features.NAME.meter]");
  }
  allow_in_table(*table, {"symbol", "at", "feature", "award"});
  symbols = keys.file.symbols.symbol_or_group(table->require("symbol", R"("COIN")"));
  at = static_cast<std::uint32_t>(table->require("at", "100").whole(1, max_meter));
  feature = keys.file.feature(table->require("feature", R"("free")"));
  award = static_cast<std::uint32_t>(table->require("award", "10").whole(1, max_award));
}

void CarriedMeter::check(const ModeKeys& keys, const Mode& mode) const {
  const FileValue& table = *keys.find("meter");
  if (mode.script.in_use()) {
    table.fail("a spin that a script plays has no one last window to count; remove the meter or the script");
  }
  if (std::ranges::none_of(mode.symbols_shown(), [&](const SymbolSet& shown) { return (shown & symbols).any(); })) {
    table.find("symbol")->fail("the paid spin never shows this symbol, so the meter cannot fill; put it on a reel");
  }
}

std::string CarriedMeter::digest(const DigestText& text) const {
  return fmt::format("carried meter {} at {} feature {} award {}\n", text.symbols(symbols), at, feature, award);
}

std::string CarriedMeter::words(const MachineWords& wording, const Mode& mode) const {
  return fmt::format(
      "Each {} {} adds 1 to a meter that is kept from round to round. At {} or more it gives {}, and goes back to 0\n",
      wording.any_of(symbols), mode.tumble.in_use() ? "that is left after the tumbles" : "in view", with_commas(at),
      wording.award(feature, award));
}

void CarriedMeter::close(Spin& spin, const Mode& /*mode*/) const {
  // The symbols do not become the award's cells, since most of those that filled the meter are long gone.
  if (spin.meter != nullptr && add(*spin.meter, spin.window.showing(symbols).count())) {
    spin.awards.push_back({.feature = feature, .count = award});
  }
}

Mode only_counting(Mode mode) {
  mode.meter.symbols = std::exchange(mode.carried_meter, {}).symbols;
  return mode;
}

}  // namespace longrun::slot
