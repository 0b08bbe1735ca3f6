#include "games/slot/machine/machine_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "engine/support/text.hpp"
#include "games/slot/file/values.hpp"
#include "games/slot/machine/classic.hpp"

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

// Finds the cash that may start the feature at this place, if it is a hold, and refuses it unless it fits the window
// of each bet that can reach it. `table` is the feature's.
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

// In TOML, a key that is written below a [table] belongs to that table.
[[noreturn]] void refuse_misplaced(const FileValue& entry, const std::string& other_fix) {
  const std::string& path = entry.path();
  if (path.starts_with("bets.") && entry.key() == "max_win") {
    entry.fail("a bet has no cap of its own; a max_win above the first [table] of the file caps every bet");
  }
  const bool may_be_restated =
      std::ranges::count(mode_key_names(), entry.key()) > 0 &&
      (path.starts_with("bets.") || path.starts_with("features.") || path.starts_with("free_spins."));
  entry.fail(fmt::format(
      "{} does not belong to this table; move it {}above the first [table] of the file{}", in_quotes(entry.key()),
      may_be_restated ? "straight under the heading of the spins that it is for, or " : "", other_fix));
}

// The keys of a slot's top level, besides those that every game has.
std::vector<std::string> top_level_key_names() {
  std::vector<std::string> keys{"bet", "max_win", "groups", "free_spins", "features", "jackpots", "bets"};
  std::ranges::move(mode_key_names(), std::back_inserter(keys));
  return keys;
}

// Throws InputError with the fix if the entry is a key that belongs further up.
void refuse_if_misplaced(const StrayKeyError& error) {
  if (is_top_level_key(error.entry->key())) {
    refuse_misplaced(*error.entry, error.nearest_key.empty()
                                       ? ""
                                       : fmt::format("; or did you mean {}?", in_quotes(error.nearest_key)));
  }
}

// Refuses a key of a spin that has been read as a row of [pays], unless the machine is classic and has no [features].
void refuse_keys_among_pays(const Machine& machine, const FileValue& root, const std::vector<const FileValue*>& spins) {
  if (is_classic(machine) && root.find("features") == nullptr) {
    return;
  }
  const SymbolSet shown = symbols_shown(machine);
  for (const FileValue* spin : spins) {
    const FileValue* pays = spin->find("pays");
    if (pays == nullptr || pays->kind() != FileValue::Kind::table) {
      continue;
    }
    for (const FileValue& row : pays->entries()) {
      const auto symbol =
          static_cast<std::size_t>(std::ranges::find(machine.symbols, row.key()) - machine.symbols.begin());
      if (is_top_level_key(row.key()) && !shown[symbol] && !is_named_by_script(machine, row.key())) {
        refuse_misplaced(row, "; or if it is a symbol, put it on a reel");
      }
    }
  }
}

using Role = ModeKeys::Role;

constexpr std::size_t max_name_bytes = 100;

void allow_spin_keys_and(const FileValue& table, std::vector<std::string> keys) {
  std::ranges::move(mode_key_names(), std::back_inserter(keys));
  allow_in_table(table, keys);
}

// Gives the tables [key.NAME], in the order of the file.
std::span<const FileValue> named_tables(const FileValue& root, const std::string& key, std::size_t limit) {
  const FileValue* all = root.find(key);
  if (all == nullptr) {
    return {};
  }
  if (all->entries().size() > limit) {
    all->entries()[limit].fail(fmt::format("a game has at most {} {}; remove some", limit, key));
  }
  for (const FileValue& table : all->entries()) {
    if (table.kind() != FileValue::Kind::table || trimmed(table.key()).empty() || table.key().size() > max_name_bytes) {
      table.fail(fmt::format("write each of the {0} as a table [{0}.NAME], with a name of 1 to {1} bytes", key,
                             max_name_bytes));
    }
  }
  return all->entries();
}

class MachineReader {
 public:
  MachineReader(const GameFile& game, Credits credit)
      : root_(game.root), free_spins_(root_.find("free_spins")), file_{.game = game, .amounts = Amounts(credit)} {
    machine_.credit = credit;
  }

  Machine read() {
    file_.game.allow_only(top_level_key_names());

    add_bet(root_, "base");
    add_features();
    for (const FileValue& table : named_tables(root_, "bets", max_bets)) {
      add_bet(table, table.key());
    }
    file_.symbols.read_groups(root_.find("groups"));
    machine_.symbols = file_.symbols.list();
    machine_.symbol_places = file_.symbols.places();

    read_stakes();
    read_jackpots();
    for (std::size_t place = 0; place < machine_.bets.size(); ++place) {
      read_bet(*bet_tables_[place], machine_.bets[place]);
    }
    for (std::size_t place = 0; place < machine_.features.size(); ++place) {
      read_feature(*feature_tables_[place], machine_.features[place]);
    }
    check_whole();
    return std::move(machine_);
  }

  [[nodiscard]] Credits credit_needed() const { return file_.amounts.scale_needed(); }

 private:
  // A reel lost from a CSV must not pass for a design, so a spin with another number of reels must have its own pays.
  void declare(const FileValue& table, Role role, Mode& mode) {
    declare_symbols({file_, table, role}, mode);
    if (mode.reel_count() != machine_.base().reel_count() && (table.find("pays") == nullptr || &table == free_spins_)) {
      table.find(table.find("reels") != nullptr ? "reels" : "reel_sets")
          ->fail(fmt::format("these spins have {}, but the base game has {}; give both the same number{}",
                             counted(mode.reel_count(), "reel"), machine_.base().reel_count(),
                             &table == free_spins_ ? "" : ", or give these their own pays"));
    }
  }

  void add_bet(const FileValue& table, const std::string& name) {
    if (&table != &root_ && name == "base") {
      table.fail("'base' is the name of the plain bet; give this one another");
    }
    bet_tables_.push_back(&table);
    Bet& bet = machine_.bets.emplace_back(Bet{.name = name});
    if (!is_bought(table)) {
      declare(table, Role::paid_spin, bet.paid_spin);
    }
  }

  void add_features() {
    if (free_spins_ != nullptr) {
      add_feature(*free_spins_, Spins());
    }
    for (const FileValue& table : named_tables(root_, "features", max_named_features)) {
      if (free_spins_ != nullptr && table.key() == free_spins_->key()) {
        table.fail("[free_spins] already has this name; keep one of the two tables");
      }
      add_feature(table, AllFeatureKinds::named(table.require("kind", R"("spins")")));
    }
  }

  void add_feature(const FileValue& table, AllFeatureKinds::Variant kind) {
    feature_tables_.push_back(&table);
    file_.feature_names.push_back(table.key());
    Feature& feature = machine_.features.emplace_back(Feature{.name = table.key(), .kind = std::move(kind)});
    if (Spins* spins = std::get_if<Spins>(&feature.kind)) {
      allow_spin_keys_and(table, &table == free_spins_ ? std::vector<std::string>{"awards", "retrigger", "max_spins"}
                                                       : std::vector<std::string>{"kind", "max_spins"});
      declare(table, Role::feature, spins->mode);
      if (spins->mode.script.in_use()) {
        table.find("script")->fail(R"(free spins take no script; for a feature in Lua write kind = "script")");
      }
      spins->declare_levels({file_, table, Role::feature});
    } else if (Scripted* script = std::get_if<Scripted>(&feature.kind)) {
      allow_spin_keys_and(table, {"kind"});
      static_cast<void>(table.require("script", R"("bonus.lua")").text());
      declare(table, Role::feature, script->mode);
    }
  }

  void read_stakes() {
    const ModeKeys keys(file_, root_, Role::paid_spin);
    keys.allow_one_of(pay_method_keys);
    for (const char* method : {"ways", "pay_anywhere", "clusters"}) {
      if (pays_by(keys, method) && root_.find("bet") == nullptr) {
        root_.find(method)->fail("a game without lines must give its 'bet'; add the credits staked, as in bet = 25");
      }
    }
    const FileValue* lines = keys.find("lines");
    const bool has_lines = lines != nullptr && lines->kind() == FileValue::Kind::list;
    machine_.bet = file_.amounts.read_bet(root_.find("bet"), has_lines ? lines->list(1, max_lines).size() : 1);
    if (const FileValue* cap = root_.find("max_win")) {
      machine_.max_win = file_.amounts.stake(*cap);
    }
  }

  void read_jackpots() {
    for (const FileValue& table : named_tables(root_, "jackpots", max_jackpots)) {
      allow_in_table(table, {"seed", "contribution", "must_hit_by"});
      const FileValue* contribution = table.find("contribution");
      machine_.jackpots.push_back(
          {.name = table.key(),
           .seed = file_.amounts.bets(table.require("seed", "100")),
           .contribution = contribution != nullptr ? read_share(*contribution, R"("0.5%")") : 0});
      if (table.find("must_hit_by") != nullptr) {
        read_must_hit_by(table, machine_.jackpots.back());
      }
      file_.jackpot_names.push_back(table.key());
      file_.jackpot_seeds.push_back(
          machine_.jackpots.back().must_hit_by ? std::nullopt : std::optional(machine_.jackpots.back().seed));
    }
  }

  void read_must_hit_by(const FileValue& table, Jackpot& jackpot) {
    const FileValue& limit = *table.find("must_hit_by");
    const FileValue& share = table.require("contribution", R"("0.5%")");
    if (limit.amount(max_spin_win) <= table.find("seed")->amount(max_spin_win)) {
      limit.fail("the jackpot grows from its seed to this size; write more than the seed, in bets");
    }
    if (jackpot.contribution == 0 || Fraction(jackpot.contribution * 1'000'000).get_den() != 1) {
      share.fail(
          R"(this jackpot is won by growing; write a percentage above 0 with up to four decimals, as in "0.5%")");
    }
    jackpot.must_hit_by = file_.amounts.bets(limit);
    // The unit must be fine enough for what each stake adds.
    for (const FileValue* bet : bet_tables_) {
      const Fraction cost = bet == &root_ ? Fraction(1) : bet->require("cost", "100").amount(max_spin_win);
      file_.amounts.bets(jackpot.contribution * cost, share);
    }
  }

  [[nodiscard]] static bool is_bought(const FileValue& table) {
    return table.find("feature") != nullptr || table.find("award") != nullptr;
  }

  void read_bet(const FileValue& table, Bet& bet) {
    bet.cost = &table == &root_ ? machine_.bet : file_.amounts.stake(table.require("cost", "100"));
    if (is_bought(table)) {
      allow_in_table(table, {"cost", "feature", "award"});
      bet.bought = read_award(table, file_);
      bet.paid_spin = machine_.base();
      return;
    }
    if (&table != &root_) {
      allow_spin_keys_and(table, {"cost", "feature", "award"});
    }
    ModeKeys keys(file_, table, Role::paid_spin);
    keys.free_spins = keys.is_top_level() || keys.is_inherited("triggers") ? free_spins_ : nullptr;
    read_inheriting(table.path(), "[" + table.path() + "]", [&] { read_mode(keys, bet.paid_spin); });
  }

  void read_feature(const FileValue& table, Feature& feature) {
    ModeKeys keys(file_, table, Role::feature);
    keys.free_spins = &table == free_spins_ && read_switch(table, "retrigger") ? free_spins_ : nullptr;
    read_inheriting(table.path(), "[" + table.path() + "]",
                    [&] { std::visit([&](auto& kind) { kind.read(keys); }, feature.kind); });
  }

  void check_whole() {
    const Mode& base = machine_.base();
    if (root_.find("pays") == nullptr && !base.patterns.in_use() && !base.scatters.in_use() && !base.script.in_use() &&
        machine_.features.empty()) {
      root_.fail("this game has no wins; add [pays], [[patterns]] or a [scatter]");
    }
    for (std::size_t place = 0; place < machine_.features.size(); ++place) {
      fit_hold(machine_, place, *feature_tables_[place]);
    }
    refuse_keys_among_pays(machine_, root_, bet_tables_);
    refuse_keys_among_pays(machine_, root_, feature_tables_);
    if (is_classic(machine_)) {
      check_largest_win(base, root_);
      if (const Mode* free = free_mode(machine_)) {
        check_largest_win(*free, *feature_tables_.front());
      }
    }
  }

  // A classic machine's kernels and solver do not watch for overflow. Other machines are held to the limit in play.
  void check_largest_win(const Mode& mode, const FileValue& table) const {
    if (const Integer bound = largest_spin_win(mode); bound > max_spin_win) {
      const FileValue* source = table.find(table.find("pays") != nullptr ? "pays" : "patterns");
      (source != nullptr ? *source : table)
          .fail(fmt::format("with every multiplier, one spin might win {:.2g} credits, and the limit is {}; lower the "
                            "pays or multipliers",
                            ratio(bound, machine_.credit).get_d(), with_commas(max_spin_win / machine_.credit)));
    }
  }

  const FileValue& root_;
  const FileValue* free_spins_;
  SlotFile file_;
  Machine machine_;
  std::vector<const FileValue*> bet_tables_;
  std::vector<const FileValue*> feature_tables_;
};

}  // namespace

bool is_top_level_key(const std::string& name) {
  return name == "name" || std::ranges::count(top_level_key_names(), name) > 0;
}

Machine read_machine(const GameFile& file) {
  try {
    MachineReader in_whole_credits(file, 1);
    Machine machine = in_whole_credits.read();
    return in_whole_credits.credit_needed() == 1 ? machine
                                                 : MachineReader(file, in_whole_credits.credit_needed()).read();
  } catch (const StrayKeyError& error) {
    refuse_if_misplaced(error);
    throw;
  }
}

}  // namespace longrun::slot
