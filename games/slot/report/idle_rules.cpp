#include "games/slot/report/idle_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

constexpr std::string_view never_wins = "can never win: the reels cannot show it, or another win always beats it";

using Modes = std::vector<const ModeSolution*>;
using Kind = Combination::Kind;

bool ever_wins(const Modes& modes, Kind kind, std::size_t rule, std::size_t least_count, std::size_t max_count) {
  return std::ranges::any_of(modes, [&](const ModeSolution* solved) {
    if (!solved->hits) {
      return true;
    }
    const auto found = solved->hits->lower_bound({.kind = kind, .rule = rule, .count = least_count, .multiplier = 0});
    return found != solved->hits->end() && found->first.kind == kind && found->first.rule == rule &&
           found->first.count <= max_count;
  });
}

std::vector<std::size_t> idle_entries(const Modes& modes, Kind kind, std::size_t rule,
                                      std::span<const std::uint64_t> pays) {
  std::vector<std::size_t> idle;
  for (const auto& [first, last] : paying_ranges(pays)) {
    if (!ever_wins(modes, kind, rule, first, last)) {
      idle.push_back(first);
    }
  }
  return idle;
}

bool is_on_a_reel(const Modes& modes, Symbol symbol) {
  return std::ranges::any_of(modes, [&](const ModeSolution* solved) {
    return std::ranges::any_of(solved->mode->strips(),
                               [&](const Strip& strip) { return std::ranges::count(strip.symbols(), symbol) > 0; });
  });
}

Symbol first_of(const SymbolSet& symbols) {
  Symbol symbol = 0;
  while (!symbols[symbol]) {
    ++symbol;
  }
  return symbol;
}

class IdleRules {
 public:
  explicit IdleRules(const Solution& solution) : machine_(solution.machine), all_{&solution.base} {
    if (solution.free) {
      all_.push_back(&*solution.free);
    }
    // A rule that both modes share is idle only if it is idle in both.
    const Mode& last = all_.back()->mode->rules();
    for (const Modes& modes : machine_.base().pays == last.pays ? std::vector<Modes>{all_} : apart()) {
      check_runs(modes);
    }
    for (const Modes& modes : machine_.base().scatters == last.scatters ? std::vector<Modes>{all_} : apart()) {
      for (const Scatter& scatter : modes.front()->mode->rules().scatters.list) {
        warn(modes, first_of(scatter.symbols), idle_entries(modes, Kind::scatter, 0, scatter.pays));
      }
    }
    for (std::size_t rule = 0; rule < machine_.base().patterns.list.size(); ++rule) {
      if (!ever_wins(all_, Kind::pattern, rule, 0, 0)) {
        warnings_.push_back(idle_pattern_warning(machine_.base().patterns.list[rule].name));
      }
    }
    if (solution.free && solution.trigger_chance() == 0) {
      warnings_.emplace_back("free spins can never be won: the reels cannot show enough scatters");
    }
  }

  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  [[nodiscard]] std::vector<Modes> apart() const { return {Modes{all_.front()}, Modes{all_.back()}}; }

  void check_runs(const Modes& modes) {
    const std::vector<PayRow>& pays = modes.front()->mode->pays();
    for (std::size_t rule = 0; rule < pays.size(); ++rule) {
      warn(modes, pays[rule].symbol, idle_entries(modes, Kind::run, rule, pays[rule].by_count));
    }
  }

  // The reader has already warned of a symbol that is on no reel.
  void warn(const Modes& modes, Symbol symbol, const std::vector<std::size_t>& counts) {
    if (!counts.empty() && is_on_a_reel(all_, symbol)) {
      warnings_.push_back(
          idle_pay_warning(modes.front() == all_.front() ? "" : "free-spin ", counts, machine_.symbols[symbol]));
    }
  }

  const Machine& machine_;
  Modes all_;
  std::vector<std::string> warnings_;
};

}  // namespace

std::vector<std::string> idle_rule_warnings(const Solution& solution) { return IdleRules(solution).warnings(); }

std::vector<std::pair<std::size_t, std::size_t>> paying_ranges(std::span<const std::uint64_t> pays) {
  std::vector<std::pair<std::size_t, std::size_t>> ranges;
  for (std::size_t first = 0, last = 0; first < pays.size(); first = ++last) {
    while (last + 1 < pays.size() && pays[last + 1] == pays[first]) {
      ++last;
    }
    if (pays[first] > 0) {
      ranges.emplace_back(first, last);
    }
  }
  return ranges;
}

std::string idle_pay_warning(std::string_view sort, const std::vector<std::size_t>& counts, const std::string& symbol) {
  return fmt::format("the {}pay for {} of {} {}", sort, fmt::join(counts, " or "), in_quotes(symbol), never_wins);
}

std::string idle_pattern_warning(const std::string& name) {
  return fmt::format("the pattern {} {}", in_quotes(name), never_wins);
}

}  // namespace longrun::slot
