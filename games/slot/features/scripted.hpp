#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "games/slot/features/prize.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

/// A feature that is written in Lua. Its mode has the script, and the rules of the windows that the script lands.
struct Scripted {
  static constexpr std::string_view kind_name = "script";
  static constexpr std::string_view award_noun = "step";

  Mode mode;

  void read(const ModeKeys& keys) { read_mode(keys, mode); }
  /// The mark keeps apart saved runs in which every award started the script afresh.
  [[nodiscard]] std::string digest(const DigestText& text) const {
    const bool retriggers = std::ranges::count(mode.started_features(), mode.script.own_feature.value_or(SIZE_MAX)) > 0;
    return mode_digest(mode, text) + (retriggers && mode.script.reads_award() ? "its award grows\n" : "");
  }
  [[nodiscard]] std::string words(const MachineWords& wording) const { return mode.script.words(wording, mode); }
  static std::span<const Prize> prize_list() { return {}; }

  template <class Round>
  void play(Round& round, const Award& award) const {
    round.play_script(mode, award);
  }
};

}  // namespace longrun::slot
