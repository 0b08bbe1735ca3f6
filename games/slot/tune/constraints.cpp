#include "games/slot/tune/constraints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"
#include "games/slot/file/strips.hpp"

namespace longrun::slot::tune {
namespace {

std::size_t gap_violations(const std::vector<Symbol>& stops, const SymbolSet& symbols, std::size_t gap) {
  std::vector<std::size_t> places;
  for (std::size_t stop = 0; stop < stops.size(); ++stop) {
    if (symbols[stops[stop]]) {
      places.push_back(stop);
    }
  }
  std::size_t missed = 0;
  for (std::size_t place = 0; place < places.size() && places.size() > 1; ++place) {
    missed += CountRange{.least = gap}.miss((places[(place + 1) % places.size()] + stops.size() - places[place]) %
                                            stops.size());
  }
  return missed;
}

// A stack may run over the end of the strip.
std::size_t stack_violations(const std::vector<Symbol>& stops, Symbol symbol, CountRange sizes) {
  const auto start = static_cast<std::size_t>(
      std::ranges::find_if(stops, [&](Symbol other) { return other != symbol; }) - stops.begin());
  std::size_t missed = 0;
  std::size_t run = 0;
  for (std::size_t step = 1; step <= stops.size(); ++step) {
    if (stops[(start + step) % stops.size()] == symbol) {
      ++run;
    } else if (run > 0) {
      missed += sizes.miss(std::exchange(run, 0));
    }
  }
  return missed + (run > 0 ? sizes.miss(run) : 0);
}

std::vector<std::size_t> symbol_counts(const Reel& reel, std::size_t symbol_count) {
  std::vector<std::size_t> counts(symbol_count);
  for (std::size_t stop = 0; stop < reel.symbols.size(); ++stop) {
    counts[reel.symbols[stop]] += reel.weights.empty() ? 1 : reel.weights[stop];
  }
  return counts;
}

ReelLimits limits_shown(const ReelLayout& layout, std::size_t number, bool keeps_scatters_apart) {
  const Reel& reel = layout.first_reels()[number];
  const ReelLayout::Place& place = layout.places()[number];
  ReelLimits limits{.is_left_alone = !place.is_in_reach, .length = {reel.symbols.size(), reel.symbols.size()}};
  for (const std::size_t count : symbol_counts(reel, layout.machine().symbols.size())) {
    limits.counts.push_back(count > 0 ? CountRange{.least = 1} : CountRange{.most = 0});
  }
  const SymbolSet counted = counted_symbols(layout.machine());
  for (std::size_t symbol = 0; symbol < limits.counts.size(); ++symbol) {
    const SymbolSet one = SymbolSet().set(symbol);
    if (counted[symbol] && (keeps_scatters_apart || gap_violations(reel.symbols, one, place.rows) == 0)) {
      limits.gaps.emplace_back(one, place.rows);
    }
  }
  return limits;
}

class ConstraintReader {
 public:
  ConstraintReader(const ReelLayout& layout, std::string place, std::string_view line)
      : layout_(layout), place_(std::move(place)), rest_(line) {}

  void apply(std::vector<ReelLimits>& limits) {
    const std::vector<std::string> kinds{"length", "count", "stack", "apart", "leave"};
    const std::string kind = lower_case(rest_.substr(0, rest_.find_first_of(" \t")));
    if (std::ranges::find(kinds, kind) == kinds.end()) {
      fail(unknown_name("constraint", kind, kinds));
    }
    rest_.remove_prefix(std::min(rest_.size(), kind.size()));
    const bool names_reels = rest_.find(" on ") != std::string_view::npos;
    const std::vector<std::size_t> chosen = take_reels();
    const CountRange range = kind == "leave" ? CountRange() : take_range();
    const std::optional<Symbol> symbol = take_symbol(kind != "length" && kind != "leave", kind != "length");
    for (const std::size_t number : chosen) {
      ReelLimits& reel = limits[number];
      if (names_reels && kind != "leave") {
        reel.is_left_alone = !layout_.places()[number].is_in_reach;
      }
      if (kind == "length") {
        set_length(number, range, reel);
      } else if (!symbol) {
        reel.is_left_alone = true;
      } else if (kind == "count") {
        const std::size_t scale = layout_.first_reels()[number].weight_scale;
        reel.counts[*symbol] = {.least = std::min(range.least, SIZE_MAX / scale) * scale,
                                .most = std::min(range.most, SIZE_MAX / scale) * scale};
      } else if (kind == "stack") {
        set_stack(number, *symbol, range, reel);
      } else if (kind == "apart") {
        std::erase_if(reel.gaps, [&](const auto& gap) { return gap.first[*symbol]; });
        reel.gaps.emplace_back(SymbolSet().set(*symbol), range.least);
      } else {
        reel.kept.set(*symbol);
      }
    }
  }

 private:
  [[noreturn]] void fail(const std::string& message) const { throw InputError(place_ + ": " + message); }

  void set_length(std::size_t number, CountRange range, ReelLimits& reel) const {
    if (layout_.places()[number].has_fixed_length || !layout_.first_reels()[number].weights.empty()) {
      fail("a weighted reel keeps its stops; leave this out, or name other reels with 'on'");
    }
    reel.length = {.least = std::max(range.least, layout_.places()[number].rows),
                   .most = std::min(range.most, max_stops)};
  }

  // Scatters are kept out of one window by default, which no stack of them could be.
  void set_stack(std::size_t number, Symbol symbol, CountRange range, ReelLimits& reel) const {
    reel.stacks[symbol] = range;
    if (range.least > 1 && counted_symbols(layout_.machine())[symbol]) {
      std::erase(reel.gaps, std::pair(SymbolSet().set(symbol), layout_.places()[number].rows));
    }
  }

  // Without "on 1,2" it is about every reel, and with it about those reels of every set.
  std::vector<std::size_t> take_reels() {
    const std::size_t on = rest_.rfind(" on ");
    std::vector<std::uint64_t> reels;
    for (std::string_view list = on == std::string_view::npos ? "" : rest_.substr(on + 4); !list.empty();) {
      const std::string_view word = list.substr(0, list.find(','));
      list.remove_prefix(std::min(list.size(), word.size() + 1));
      reels.push_back(parse_count(trimmed(word)).value_or(0) - 1);
      if (std::ranges::count(layout_.places(), reels.back(), &ReelLayout::Place::reel) == 0) {
        fail(fmt::format("there is no reel {}; number them from 1, as in 'on 2,3'", in_quotes(trimmed(word))));
      }
    }
    rest_ = trimmed(rest_.substr(0, on));
    std::vector<std::size_t> chosen;
    for (std::size_t number = 0; number < layout_.places().size(); ++number) {
      if (reels.empty() || std::ranges::count(reels, layout_.places()[number].reel) > 0) {
        chosen.push_back(number);
      }
    }
    return chosen;
  }

  CountRange take_range() {
    const std::size_t start = rest_.find_last_of(" \t") + 1;
    const std::string_view word = rest_.substr(start);
    rest_ = trimmed(rest_.substr(0, start));
    const std::size_t dots = word.find("..");
    const std::string_view high = dots == std::string_view::npos ? word : word.substr(dots + 2);
    const std::optional<std::uint64_t> least = dots == 0 ? 0 : parse_count(word.substr(0, dots));
    const std::optional<std::uint64_t> most = high.empty() && dots != 0 ? SIZE_MAX : parse_count(high);
    if (!least || !most || *least > *most) {
      fail(fmt::format("{} is not a number or a range; write it like 3, 1..3, ..3 or 1..", in_quotes(word)));
    }
    return {.least = *least, .most = *most};
  }

  [[nodiscard]] std::optional<Symbol> take_symbol(bool is_needed, bool is_allowed) const {
    const std::vector<std::string>& symbols = layout_.machine().symbols;
    const auto found = std::ranges::find(symbols, rest_);
    if (rest_.empty() ? is_needed : !is_allowed) {
      fail("write it like 'length 60..80', 'count WILD 1..3 on 2,3', 'stack A ..2', 'apart BONUS 4' or 'leave WILD'");
    }
    if (!rest_.empty() && found == symbols.end()) {
      fail(unknown_name("symbol", rest_, symbols));
    }
    return rest_.empty() ? std::nullopt : std::optional(static_cast<Symbol>(found - symbols.begin()));
  }

  const ReelLayout& layout_;
  std::string place_;
  std::string_view rest_;
};

}  // namespace

std::size_t ReelLimits::violations(const Reel& reel) const {
  std::size_t missed = length.miss(reel.symbols.size());
  for (std::size_t symbol = 0; const std::size_t count : symbol_counts(reel, counts.size())) {
    missed += counts[symbol++].miss(count);
  }
  for (const auto& [symbol, sizes] : stacks) {
    missed += stack_violations(reel.symbols, symbol, sizes);
  }
  for (const auto& [symbols, gap] : gaps) {
    missed += gap_violations(reel.symbols, symbols, gap);
  }
  return missed;
}

SymbolSet counted_symbols(const Machine& machine) {
  SymbolSet symbols;
  for (const Mode* mode : machine.modes()) {
    symbols |= mode->scatters.symbols();
    std::ranges::for_each(mode->triggers.list, [&](const Trigger& trigger) { symbols |= trigger.symbols; });
    symbols |= mode->carried_meter.symbols;
  }
  return symbols;
}

std::vector<ReelLimits> read_limits(const ReelLayout& layout, const std::vector<LabelledText>& constraints,
                                    bool keeps_scatters_apart) {
  std::vector<ReelLimits> limits;
  while (limits.size() < layout.places().size()) {
    const bool is_paid = layout.places()[limits.size()].table.empty();
    limits.push_back(limits_shown(layout, limits.size(), keeps_scatters_apart && is_paid));
  }
  for (const auto& [label, text] : constraints) {
    for (std::size_t number = 0; const std::string& line : lines_in(text)) {
      ++number;
      if (!trimmed(line).empty() && !trimmed(line).starts_with('#')) {
        ConstraintReader(layout, line == text ? label : fmt::format("{}:{}", label, number), trimmed(line))
            .apply(limits);
      }
    }
  }
  return limits;
}

}  // namespace longrun::slot::tune
