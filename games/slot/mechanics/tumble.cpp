#include "games/slot/mechanics/tumble.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "engine/support/text.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

void Tumble::read(const ModeKeys& keys, const Mode& /*mode*/) {
  const FileValue* table = keys.find("tumble");
  is_on = table != nullptr;
  if (!is_on || table->kind() == FileValue::Kind::truth) {
    return;
  }
  if (table->kind() != FileValue::Kind::table) {
    table->fail("write tumble = true, or a table such as { multipliers = [1, 2, 3] }");
  }
  allow_in_table(*table, {"multipliers", "step", "keep", "scatters", "reels"});
  const FileValue* listed = table->find("multipliers");
  if (const FileValue* given = table->find("step")) {
    if (listed != nullptr) {
      given->fail("'step' is a short way to list multipliers; keep either 'step' or 'multipliers'");
    }
    step = static_cast<std::uint32_t>(given->whole(0, max_multiplier));
  } else if (listed != nullptr) {
    multipliers.clear();
    for (const FileValue& item : listed->list(1, max_tumbles)) {
      multipliers.push_back(static_cast<std::uint32_t>(item.whole(1, max_multiplier)));
    }
    while (multipliers.size() > 1 && multipliers.back() == multipliers[multipliers.size() - 2]) {
      multipliers.pop_back();
    }
  }
  keeps = read_switch(*table, "keep") && keys.role == ModeKeys::Role::feature && (step > 0 || multipliers.size() > 1);
  const FileValue* scatters = table->find("scatters");
  counts_each_window = scatters != nullptr && scatters->choice({"last", "each"}) == 1;
}

std::string Tumble::digest(const DigestText& /*text*/) const {
  return fmt::format("tumble {} step {}{}{}\n", fmt::join(multipliers, ","), step, keeps ? " kept" : "",
                     counts_each_window ? " each" : "");
}

std::string Tumble::words(const MachineWords& /*wording*/, const Mode& /*mode*/) const {
  std::string words =
      fmt::format("After a win its symbols go and others drop in; scatters and triggers count on {} window\n",
                  counts_each_window ? "each" : "the last");
  if (step > 0) {
    words += fmt::format("The multiplier starts at 1 and rises by {} with each tumble", step);
  } else if (multipliers != std::vector<std::uint32_t>{1}) {
    words += fmt::format("Window by window, wins are multiplied by {}", fmt::join(multipliers, ", then "));
  } else {
    return words;
  }
  return words + (keeps ? ", and this carries on from spin to spin\n" : "\n");
}

void Tumble::bound(WinBound& bound, const Mode& /*mode*/) const {
  const std::uint64_t last = multiplier_after(max_tumbles * (keeps ? max_round_steps : 1));
  bound.symbol_factor *= std::max<std::uint64_t>(last, std::ranges::max(multipliers));
  bound.factor *= max_tumbles;
}

void Tumble::fill(Spin& spin, const Mode& /*mode*/) const {
  spin.window_multiplier = multiplier_after(keeps ? spin.memory->tumbles : spin.tumbles);
}

void Tumble::drop(Spin& spin, const Mode& mode) const {
  if (++spin.tumbles == max_tumbles) {
    refuse_endless();
  }
  if (keeps) {
    ++spin.memory->tumbles;
  }
  spin.landed = spin.window.remove(spin.won);
  for (std::size_t reel = 0; const Strip& strip : mode.reels.sets[spin.reel_set]) {
    const auto gaps = static_cast<std::uint32_t>(std::popcount(spin.landed.rows_on(reel)));
    std::uint32_t& stop = spin.stops[reel++];
    // A strip may be shorter than its reel is high.
    while (stop < gaps) {
      stop += static_cast<std::uint32_t>(strip.size());
    }
    stop -= gaps;
  }
}

void Tumble::refuse_endless() {
  throw RoundLimitError(
      fmt::format("a spin has tumbled {} times, so it may never end; break up the long stacks on the reels",
                  with_commas(max_tumbles)));
}

}  // namespace longrun::slot
