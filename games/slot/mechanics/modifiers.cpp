#include "games/slot/mechanics/modifiers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "engine/support/text.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {
namespace {

// A spin has a bit for each.
constexpr std::size_t max_modifiers = 32;

std::span<const FileValue> modifier_tables(const ModeKeys& keys) {
  return one_or_more_tables(keys.find("modifiers"), max_modifiers);
}

template <class... Kinds>
void choose_kind(const FileValue& name, std::variant<Kinds...>& kind) {
  kind = std::array{std::variant<Kinds...>(Kinds())...}[name.choice({std::string(Kinds::kind_name)...})];
}

// A symbol may be on no reel if a modifier puts it in. Some rule must name it too, so that a slip is still refused.
void declare_put_symbols(const FileValue& given, SlotFile& file) {
  const std::vector<std::string> named = names_in_rules(file.game.root);
  const bool is_table = given.kind() == FileValue::Kind::table;
  for (const FileValue& entry : is_table ? std::span(given.entries()) : std::span(&given, 1)) {
    if (const std::string name = is_table ? entry.key() : symbol_name(entry); std::ranges::count(named, name) > 0) {
      file.symbols.add(name, entry);
    }
  }
}

std::uint32_t times_it_acts(const Drawn& chance) { return chance.largest() == 1 ? chance.entries().front().weight : 0; }

// It adds to what the reels can show, and to the part of that which a sync can copy.
void show_modified(const Modifier& modifier, const Mode& mode, ReelSymbols& shown, ReelSymbols& copied) {
  const auto reveal = [&](ReelSymbols& symbols) {
    if (mode.mystery.in_use()) {
      mode.mystery.show(symbols, mode);
    }
  };
  reveal(copied);
  std::visit([&](const auto& kind) { kind.show(copied); }, modifier.kind);
  if (std::holds_alternative<SyncModifier>(modifier.kind)) {
    std::ranges::transform(shown, copied, shown.begin(), std::bit_or());
  } else {
    std::visit([&](const auto& kind) { kind.show(shown); }, modifier.kind);
  }
  reveal(shown);
  reveal(copied);
  // A script may move any symbol down from the top row.
  copied = std::holds_alternative<ScriptModifier>(modifier.kind) ? shown : copied;
}

}  // namespace

std::vector<const SpinScript*> Modifiers::scripts() const {
  std::vector<const SpinScript*> found;
  for (const Modifier& modifier : list) {
    if (const auto* scripted = std::get_if<ScriptModifier>(&modifier.kind)) {
      found.push_back(&scripted->script);
    }
  }
  return found;
}

void Modifiers::declare(const ModeKeys& keys) {
  for (const FileValue& table : modifier_tables(keys)) {
    AnyModifierKind& kind = list.emplace_back().kind;
    choose_kind(table.require("kind", R"("place")"), kind);
    if (auto* scripted = std::get_if<ScriptModifier>(&kind)) {
      scripted->script.declare({keys.file, table, ModeKeys::Role::feature});
    } else if (table.find("symbol") != nullptr && !std::holds_alternative<NudgeModifier>(kind)) {
      declare_put_symbols(*table.find("symbol"), keys.file);
    }
  }
}

void Modifiers::read(const ModeKeys& keys, const Mode& mode) {
  if (!in_use()) {
    return;
  }
  spared = mode.scatters.symbols();
  for (const Trigger& trigger : mode.triggers.list) {
    spared |= trigger.symbols;
  }
  for (auto modifier = list.begin(); const FileValue& table : modifier_tables(keys)) {
    std::visit([&](auto& kind) { kind.read(table, keys, mode); }, modifier->kind);
    if (const FileValue* given = table.find("chance")) {
      const Fraction chance = read_chance(*given);
      const auto times = static_cast<std::uint32_t>(chance.get_num().get_ui());
      const auto out_of = static_cast<std::uint32_t>(chance.get_den().get_ui());
      modifier->chance = Drawn({{.value = 1, .weight = times}, {.value = 0, .weight = out_of - times}});
    }
    ++modifier;
  }
}

std::string Modifiers::digest(const DigestText& text) const {
  std::string digest;
  for (const Modifier& modifier : list) {
    digest += std::visit(
        [&]<class Kind>(const Kind& kind) {
          return fmt::format("modifier {} chance {} {}\n", Kind::kind_name, DigestText::drawn(modifier.chance),
                             kind.digest(text));
        },
        modifier.kind);
  }
  return digest;
}

std::string Modifiers::words(const MachineWords& wording, const Mode& mode) const {
  std::string words;
  for (const auto& [chance, kind] : list) {
    const std::string when = chance == Drawn(1) ? "every spin"
                                                : fmt::format("{} in {}", counted(times_it_acts(chance), "spin"),
                                                              with_commas(chance.total_weight()));
    words += fmt::format("{} {}, {}\n", words.empty() ? "Before the window pays, on" : "Then, on", when,
                         std::visit([&](const auto& known) { return known.words(wording); }, kind));
  }
  const bool only_nudges = list.size() == 1 && std::holds_alternative<NudgeModifier>(list.front().kind);
  if (const SymbolSet kept = spared | mode.sticky_wilds.symbols; kept.any() && !only_nudges) {
    words += fmt::format("No symbol is put over {}\n", wording.any_of(kept));
  }
  return words;
}

// A script may give a wild or a multiplier symbol any value.
void Modifiers::bound(WinBound& bound, const Mode& /*mode*/) const {
  bound.scatter_wins += has_script() ? max_round_win : 0;
}

void Modifiers::show(ReelSymbols& shown, const Mode& mode) const {
  // A sync copies only what is below the top row in the first window, where a refill shows only if it has stuck.
  ReelSymbols below;
  mode.reels.show(below, mode);
  if (mode.sticky_wilds.in_use()) {
    mode.refills.show(below, mode);
  }
  // A wild that one modifier puts in may stick, and so be there for an earlier one on the next spin.
  ReelSymbols landed = shown;
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    ReelSymbols copied = below;
    shown = landed;
    for (const Modifier& modifier : list) {
      show_modified(modifier, mode, shown, copied);
    }
    for (std::size_t reel = 0; reel < below.size(); ++reel) {
      const SymbolSet stuck = copied[reel] & mode.sticky_wilds.symbols & ~below[reel];
      has_grown = has_grown || stuck.any();
      below[reel] |= stuck;
      landed[reel] |= stuck;
    }
  }
}

std::vector<Cue> Modifiers::cues(const Mode& /*mode*/) const {
  std::vector<Cue> all;
  all.reserve(list.size());
  for (const Modifier& modifier : list) {
    all.push_back({.sightings = std::visit([](const auto& kind) { return kind.sightings(); }, modifier.kind),
                   .chance = modifier.chance});
  }
  return all;
}

void Modifiers::open(Spin& spin, const Mode& /*mode*/) const {
  for (unsigned place = 0; const Modifier& modifier : list) {
    spin.due_modifiers |= modifier.chance.draw(spin.draws) << place++;
  }
}

}  // namespace longrun::slot
