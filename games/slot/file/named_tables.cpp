#include "games/slot/file/named_tables.hpp"

#include <algorithm>
#include <set>

#include "engine/support/text.hpp"
#include "games/slot/file/csv_tables.hpp"
#include "games/slot/file/pay_columns.hpp"
#include "games/slot/file/sheet_cells.hpp"
#include "games/slot/file/strips.hpp"
#include "games/slot/file/values.hpp"
#include "games/slot/model/limits.hpp"

namespace longrun::slot {
namespace {

using ValueKind = FileValue::Kind;

// A spin's keys, as far as its tables depend on them. Values of the wrong kind are left for their readers to refuse.
class SpinOutline {
 public:
  SpinOutline(const FileValue& spin, const GameFile& file) : spin_(spin), file_(file) {}

  [[nodiscard]] WindowSize window() const { return {.reels = reel_count(), .rows = rows()}; }
  [[nodiscard]] WindowSize window_in_rules() const { return {.reels = reels_in_rules(), .rows = rows()}; }

  [[nodiscard]] std::vector<ScatterInRules> scatters() const {
    std::vector<std::string> wilds;
    for (const FileValue& wild : tables("wild")) {
      std::ranges::move(members(wild.find("symbol")), std::back_inserter(wilds));
    }
    std::vector<ScatterInRules> found;
    for (const FileValue& scatter : tables("scatter")) {
      for (const std::string& name : members(scatter.find("symbol"))) {
        found.push_back({.symbol = name, .pays = scatter.find("pays"), .is_wild = std::ranges::count(wilds, name) > 0});
      }
    }
    return found;
  }

  // With one row in view, a run over every reel is any such count.
  [[nodiscard]] std::uint64_t least_count_anywhere() const {
    if (is_set("pay_anywhere")) {
      return 0;
    }
    return rows() == 1 ? reel_count() : UINT64_MAX;
  }

 private:
  [[nodiscard]] bool is_set(std::string_view key) const {
    const FileValue* value = find(key);
    return value != nullptr && (value->kind() != ValueKind::truth || value->truth());
  }

  [[nodiscard]] const FileValue* find(std::string_view key) const {
    return spin_.find(key) != nullptr ? spin_.find(key) : file_.root.find(key);
  }

  [[nodiscard]] std::span<const FileValue> tables(std::string_view key) const {
    const FileValue* value = find(key);
    const bool has_tables = value != nullptr && (value->kind() == ValueKind::table || value->kind() == ValueKind::list);
    return one_or_more_tables(has_tables ? value : nullptr, SIZE_MAX);
  }

  [[nodiscard]] std::vector<std::string> members(const FileValue* symbol_or_group) const {
    if (symbol_or_group == nullptr) {
      return {};
    }
    const FileValue* groups = file_.root.find("groups");
    const FileValue* group = groups != nullptr ? groups->find(symbol_name(*symbol_or_group)) : nullptr;
    std::vector<std::string> names;
    std::ranges::transform(group != nullptr ? std::span(group->list(1, max_symbols)) : std::span(symbol_or_group, 1),
                           std::back_inserter(names), symbol_name);
    return names;
  }

  [[nodiscard]] std::size_t reels_in_rules() const {
    if (const std::span<const FileValue> lines = children_of(find("lines"), ValueKind::list); !lines.empty()) {
      return children_of(&lines.front(), ValueKind::list).size();
    }
    for (const FileValue& pattern : children_of(find("patterns"), ValueKind::list)) {
      if (pattern.kind() == ValueKind::table) {
        return children_of(pattern.find("match"), ValueKind::list).size();
      }
    }
    std::uint64_t longest_run = 0;
    for (const FileValue& row : children_of(find("pays"), ValueKind::table)) {
      for (const FileValue& pay : children_of(&row, ValueKind::table)) {
        const PaidCounts counts = counts_in(pay.key()).value_or(PaidCounts());
        longest_run = std::max(longest_run, counts.last.value_or(counts.first));
      }
    }
    return is_set("pay_anywhere") || is_set("clusters") ? 0 : longest_run;
  }

  [[nodiscard]] std::size_t reel_count() const {
    const FileValue& owner = spin_.find("reels") != nullptr || spin_.find("reel_sets") != nullptr ? spin_ : file_.root;
    const FileValue* sets = owner.find("reel_sets");
    const FileValue& set = sets != nullptr && sets->kind() == ValueKind::list ? sets->list(1, SIZE_MAX).front() : owner;
    SymbolNames names;
    return read_strips(set.require("reels", R"("reels.csv")"), owner, file_, names).size();
  }

  [[nodiscard]] std::size_t rows() const {
    const FileValue* given = find("rows");
    if (given == nullptr || given->kind() == ValueKind::truth) {
      return find("heights") != nullptr ? max_rows : 1;
    }
    std::int64_t tallest = 1;
    for (const FileValue& height : one_or_more(*given, 1)) {
      tallest =
          height.kind() == ValueKind::table ? std::int64_t{max_rows} : std::max(tallest, height.whole(1, max_rows));
    }
    return static_cast<std::size_t>(tallest);
  }

  const FileValue& spin_;
  const GameFile& file_;
};

void gather_reel_cells(const FileValue& value, const GameFile& file, bool is_in_reels, std::set<std::string>& names) {
  is_in_reels = is_in_reels || value.key() == "reels";
  if (value.kind() == ValueKind::table || value.kind() == ValueKind::list) {
    for (const FileValue& item : children_of(&value, value.kind())) {
      gather_reel_cells(item, file, is_in_reels, names);
    }
  } else if (value.kind() == ValueKind::text && value.key() == "reels") {
    names.merge(cells_in(file.read_named_file(value), Comments::included));
  } else if (value.kind() == ValueKind::text || (value.kind() == ValueKind::whole && is_in_reels)) {
    // A symbol that only a rule names, such as one that a mystery reveals, comes into view too.
    names.insert(caseless(symbol_name(value)));
  }
}

Fraction credits_staked(const FileValue& root) {
  const FileValue* bet = root.find("bet");
  const FileValue* lines = root.find("lines");
  const bool has_lines = lines != nullptr && lines->kind() == ValueKind::list;
  const Fraction credits =
      bet != nullptr ? bet->amount(INT64_MAX) : Fraction(has_lines ? lines->list(0, SIZE_MAX).size() : 1);
  return credits > 0 ? credits : Fraction(1);
}

using TableReading = std::function<FileValue(const FileValue& path, const FileValue& spin)>;

FileValue with_tables_of_key(const GameFile& file, std::string_view key, const TableReading& read) {
  const auto with_table = [&](const FileValue& spin) {
    return spin.with_entries([&](const FileValue& entry) {
      return entry.key() == key && entry.kind() == ValueKind::text ? read(entry, spin) : entry;
    });
  };
  return with_table(file.root).with_entries([&](const FileValue& entry) {
    if (entry.key() == "features" || entry.key() == "bets") {
      return entry.with_entries(with_table);
    }
    return entry.key() == "free_spins" ? with_table(entry) : entry;
  });
}

// Without `outline`, the game as a first reading gives it, a scatter's row is read as any other.
FileValue with_pay_tables(const GameFile& file, const GameFile* outline) {
  std::optional<std::set<std::string>> on_reels;
  const auto is_on_reels = [&](std::string_view name) {
    if (!on_reels) {
      gather_reel_cells(file.root, file, false, on_reels.emplace());
    }
    return on_reels->contains(caseless(name));
  };
  return with_tables_of_key(file, "pays", [&](const FileValue& path, const FileValue& table) {
    const SpinOutline spin(table, outline != nullptr ? *outline : file);
    PayContext context{.is_on_reels = is_on_reels,
                       .least_count_anywhere = [&] { return spin.least_count_anywhere(); },
                       .asks_in_doubt = !file.is_of_saved_run};
    if (outline != nullptr) {
      context.scatters = spin.scatters();
      context.bet = credits_staked(outline->root);
      context.multiplies_credits = context.bet == 1 || outline->root.find("lines") != nullptr;
    }
    return pays_in_csv(file.read_named_file(path), path.text(), context);
  });
}

FileValue with_line_tables(const GameFile& file) {
  return with_tables_of_key(file, "lines", [&](const FileValue& path, const FileValue& spin) {
    return lines_in_csv(file.read_named_file(path), path.text(), SpinOutline(spin, file).window());
  });
}

}  // namespace

// The lines need the reels, which are told from their headings by the symbols of the pays. A scatter's row of those
// needs the bet, which may be the number of lines, so the pays are first read without their scatters.
FileValue with_named_tables(const GameFile& file) {
  const FileValue first_reading = with_line_tables(file.with_root(with_pay_tables(file, nullptr)));
  const GameFile outline = file.with_root(first_reading);
  return with_line_tables(file.with_root(with_pay_tables(file, &outline)));
}

WindowSize window_in_rules(const FileValue& spin, const GameFile& file) {
  return SpinOutline(spin, file).window_in_rules();
}

}  // namespace longrun::slot
