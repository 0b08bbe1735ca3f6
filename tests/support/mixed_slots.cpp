#include "tests/support/mixed_slots.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <pcg_random.hpp>
#include <utility>
#include <vector>

namespace longrun {
namespace {

// A to D pay, E and F are blanks, W and V may be wild, S and P scatter, X is the mystery and M the multiplier symbol.
class MixedSlotWriter {
 public:
  MixedSlotWriter(std::uint64_t seed, bool is_rich)
      : random_(seed, 7), reels_(between(3, 5)), reveals_wild_(one_in(4)), is_rich_(is_rich) {}

  std::string write() {
    const Shape shape = any_shape();
    std::string text = fmt::format("format = 1\ngame = 'slot'\nbet = {}\n", one_of({"1", "5", "20", "2.5"}));
    text += sometimes(4, fmt::format("max_win = {}\n", one_of({"12.5", "40", "300"})));
    text += "groups.marks = ['S', 'P']\ngroups.tokens = ['P', 'F']\n";
    text += reels_text();
    text += spin_text(shape, false);
    text += fmt::format("triggers = [{}]\n", paid_triggers(shape));
    text += free_spins(shape);
    text += bonus(shape);
    text += "[jackpots.top]\nseed = 15\ncontribution = '1%'\n";
    text +=
        sometimes(2, fmt::format("[bets.buy]\ncost = 12.5\nfeature = '{}'\naward = 3\n", one_of({"free", "bonus"})));
    return text + sometimes(2, "[bets.ante]\ncost = 1.5\n" + reels_text());
  }

 private:
  enum class Method : std::uint8_t { lines, ways, anywhere, clusters };

  struct Shape {
    Method method = Method::lines;
    std::vector<unsigned> rows;
    bool draws_heights = false;
    bool tumbles = false;
  };

  unsigned between(unsigned low, unsigned high) { return low + random_(high - low + 1); }
  bool one_in(unsigned count) { return random_(count) == 0; }
  std::string sometimes(unsigned count, const std::string& text) { return one_in(count) ? text : ""; }
  std::string one_of(const std::vector<std::string>& choices) {
    return choices[random_(static_cast<unsigned>(choices.size()))];
  }

  template <class Item>
  static std::string list_of(std::size_t count, Item item) {
    std::vector<std::string> items(count);
    for (std::size_t place = 0; place < count; ++place) {
      items[place] = fmt::format("{}", item(place));
    }
    return fmt::format("[{}]", fmt::join(items, ", "));
  }

  Shape any_shape() {
    Shape shape{.method = static_cast<Method>(random_(4)), .tumbles = one_in(2)};
    shape.rows.assign(reels_, between(shape.method == Method::lines ? 2 : 3, 4));
    if (shape.method != Method::clusters && one_in(4)) {
      std::ranges::generate(shape.rows, [&] { return between(2, 4); });
    }
    shape.draws_heights = (shape.method == Method::ways || shape.method == Method::anywhere) && one_in(2);
    return shape;
  }

  // Blanks pile up in a window and so end its tumbles. The first reel has no wild, nor a symbol that may
  // reveal one, as ways forbid those.
  std::string strip(std::size_t reel) {
    std::string symbols =
        std::string("AAABBBCCCDDEEEFFSPM") + (reel > 0 ? "WV" : "") + (reel > 0 || !reveals_wild_ ? "X" : "");
    for (unsigned extra = random_(8); extra > 0; --extra) {
      symbols += "ABCDEF"[random_(6)];
    }
    pcg_extras::shuffle(symbols.begin(), symbols.end(), random_);
    lengths_.push_back(symbols.size());
    return list_of(symbols.size(), [&](std::size_t stop) { return fmt::format("'{}'", symbols[stop]); });
  }

  std::string strips(std::string_view separator) {
    lengths_.clear();
    const std::string text = "reels = " + list_of(reels_, [&](std::size_t reel) { return strip(reel); });
    const std::string weights = list_of(reels_, [&](std::size_t reel) {
      return list_of(lengths_[reel], [&](std::size_t stop) { return between(stop == 0 ? 1 : 0, 3); });
    });
    return text + sometimes(6, fmt::format("{}weights = {}", separator, weights));
  }

  std::string reels_text() {
    if (!one_in(4)) {
      return strips("\n") + '\n';
    }
    return fmt::format("reel_sets = {}\n", list_of(2, [&](std::size_t set) {
                         return fmt::format("{{ {}, weight = {} }}", strips(", "), set + 1);
                       }));
  }

  std::string window_text(const Shape& shape) {
    std::string text = shape.draws_heights ? "heights = { 2 = 1, 3 = 2, 4 = 1 }\n"
                                           : fmt::format("rows = [{}]\n", fmt::join(shape.rows, ", "));
    if (shape.method != Method::lines) {
      constexpr std::array keys{"", "ways", "pay_anywhere", "clusters"};
      return text + fmt::format("{} = true\npatterns = false\ndirection = false\n",
                                keys.at(static_cast<std::size_t>(shape.method)));
    }
    text += fmt::format("lines = {}\n", list_of(between(1, 9), [&](std::size_t /*line*/) {
                          return list_of(reels_, [&](std::size_t reel) { return between(1, shape.rows[reel]); });
                        }));
    text += fmt::format("direction = '{}'\n", one_of({"left", "left", "both"}));
    const std::string match =
        list_of(reels_, [](std::size_t reel) { return reel < 3 ? std::array{"'A'", "'B'", "'C'"}.at(reel) : "'*'"; });
    return text + (one_in(4)
                       ? fmt::format("patterns = [{{ match = {}, pay = 1.5, any_order = {} }}]\n", match, one_in(2))
                       : "patterns = false\n");
  }

  std::string pays_text(const Shape& shape) {
    const bool counts_cells = shape.method == Method::anywhere || shape.method == Method::clusters;
    std::vector<std::string> rows;
    for (const char symbol : std::string(shape.method != Method::clusters && one_in(3) ? "ABCDW" : "ABCD")) {
      const unsigned first = counts_cells ? between(4, 5) : std::min(between(2, 4), reels_ - 1);
      const unsigned pay = between(1, 12);
      rows.push_back(fmt::format("{} = {{ {} = {}, {} = {} }}", symbol, first, pay / 4.0, first + 1, between(1, 20)));
    }
    return fmt::format("pays = {{ {} }}\n", fmt::join(rows, ", "));
  }

  std::string wilds_text(bool may_stick) {
    const std::string wilds = list_of(between(0, 2), [&](std::size_t wild) {
      const std::string by_reel = list_of(reels_, [&](std::size_t /*reel*/) { return between(1, 3); });
      std::string text = fmt::format("{{ symbol = '{}', multiplier = {}", "WV"[wild],
                                     one_of({"1", "2", by_reel, "{ 1 = 2, 2 = 2, 5 = 1 }"}));
      text += sometimes(4, ", except = ['A']");
      text += sometimes(6, ", expand = true");
      return text + sometimes(2, may_stick ? ", sticky = true" : "") + " }";
    });
    return fmt::format("wild = {}\nwild_combine = '{}'\n", wilds, one_of({"largest", "product", "sum"}));
  }

  // The modifiers put no wild on the first reel, as ways forbid that.
  std::string modifiers_text(const Shape& shape, bool may_nudge) {
    std::vector<std::string> modifiers;
    const auto add = [&](bool fits, std::string_view keys) {
      if (fits && one_in(3)) {
        modifiers.push_back(fmt::format("{{ {}{} }}", keys, one_of({"", ", chance = '1/2'", ", chance = '1/9'"})));
      }
    };
    add(may_nudge, "kind = 'nudge', symbol = 'A'");
    add(true, "kind = 'place', symbol = { W = 2, X = 1, F = 1, S = 1 }, count = { 1 = 1, 3 = 1 }, on_reels = [2, 3]");
    add(!shape.draws_heights, "kind = 'block', symbol = { B = 1, M = 1, E = 1 }, size = [2, 2]");
    add(!shape.draws_heights && shape.rows[1] == shape.rows[2], "kind = 'sync', on_reels = [2, 3]");
    add(true, "kind = 'replace', from = 'D', symbol = { C = 1, F = 1 }");
    return fmt::format("modifiers = [{}]\n", fmt::join(modifiers, ", "));
  }

  // Each key is always restated, since a feature's other keys may not go with what it would inherit.
  std::string rich_text(const Shape& shape, bool may_stick) {
    const auto or_false = [&](const char* key, bool fits, const std::string& value) {
      return fmt::format("{} = {}\n", key, fits && one_in(2) ? value : "false");
    };
    const bool is_ways = shape.method == Method::ways;
    const bool is_independent = one_in(4);
    std::string text = fmt::format("independent = {}\n", is_independent);
    text += or_false("top_row", is_ways || shape.method == Method::anywhere,
                     fmt::format("{{ strip = {}, on_reels = [2, 3] }}", strip(1)));
    text += or_false("split", is_ways, "{ F = { symbol = 'A', times = 2 }, M = { symbol = 'B', times = 3 } }");
    const std::string cash_symbol = one_of({"F", "F", "A", "W", "tokens"});
    text += or_false("cash", true,
                     fmt::format("{{ symbol = '{}', values = {{ '0.5' = 3, 2 = 1.5 }}{} }}", cash_symbol,
                                 one_of({"", ", collector = 'V'", ", collector = 'M'"})));
    text +=
        or_false("cell_multipliers", !is_ways,
                 fmt::format("{{ steps = {}, keep = {} }}", one_of({"[2]", "[1, 2, 4]"}), !shape.tumbles || one_in(2)));
    return text + (one_in(2) ? modifiers_text(shape, !is_independent && !may_stick) : "modifiers = false\n");
  }

  std::string tumble_text() {
    const std::string multipliers = one_of({"step = 0", "step = 1", "multipliers = [1, 2, 5]"});
    const bool keeps = one_in(2);
    const std::string refills =
        is_rich_ && one_in(3) ? ", reels = " + list_of(reels_, [&](std::size_t reel) { return strip(reel); }) : "";
    return fmt::format("tumble = {{ {}{}, keep = {}, scatters = '{}' }}\n", multipliers, refills, keeps,
                       one_of({"last", "last", "each"}));
  }

  std::string spin_text(const Shape& shape, bool is_feature) {
    std::string text = window_text(shape);
    text += pays_text(shape);
    const bool may_stick = is_feature && !shape.tumbles && !shape.draws_heights;
    text += wilds_text(may_stick);
    text += is_rich_ ? rich_text(shape, may_stick) : "";
    text += fmt::format("scatter = {}\n", one_of({"false", "{ symbol = 'S', pays = { 2 = 0.25, 3 = 2 } }",
                                                  "[{ symbol = 'S' }, { symbol = 'P', pays = { 3 = 1 } }]",
                                                  "{ symbol = 'V', pays = { 2 = 1 } }",
                                                  "{ symbol = 'marks', pays = { 3 = 0.5, 4 = 2 } }"}));
    text += sometimes(2, fmt::format("mystery = {{ symbol = 'X', reveals = {{ A = 1, C = 2, E = 2, {} = 1 }} }}\n",
                                     reveals_wild_ ? "W" : one_of({"S", "M"})));
    text += sometimes(
        3, fmt::format("multiplier_symbol = {{ symbol = 'M', values = {{ 2 = 3, 10 = 1 }}, keep = {} }}\n", one_in(2)));
    text += sometimes(3, fmt::format("multiplier = {}\n", one_of({"2", "{ 1 = 3, 4 = 1 }"})));
    return text + (shape.tumbles ? tumble_text() : "tumble = false\n");
  }

  std::string paid_triggers(const Shape& shape) {
    const std::string count = one_of({"cells", "reels", shape.method == Method::lines ? "lines" : "cells"});
    const std::string symbol = one_of({"P", "P", "tokens"});
    const std::string on_reels = sometimes(3, ", on_reels = [1, 3]");
    return fmt::format(
        "{{ symbol = 'S', feature = 'free', awards = {{ 2 = 2, 3 = 4 }} }}, "
        "{{ symbol = '{}', feature = 'bonus', count = '{}', awards = {{ 2 = 2 }}{} }}",
        symbol, count, on_reels);
  }

  // A level that restates a whole spin has its keys on one line, as an inline table needs.
  std::string meter_text(Shape shape) {
    const std::string symbol = one_of({"F", "V", "tokens"});
    const bool is_queued = one_in(2);
    std::string first = one_in(2) ? reels_text() : "multiplier = 3\n";
    first.pop_back();
    std::ranges::replace(first, '\n', ',');
    std::ranges::generate(shape.rows, [&, rows = between(3, 4)] { return rows; });
    shape.tumbles = one_in(2);
    std::string second = spin_text(shape, true);
    // A top row may not come or go under stuck wilds or kept multipliers.
    const std::size_t top_row = second.find("top_row");
    second.erase(top_row, second.find('\n', top_row) + 1 - top_row).pop_back();
    std::ranges::replace(second, '\n', ',');
    return fmt::format(
        "meter = {{ symbol = '{}', queued = {}, levels = [{{ at = 1, {} }}, {{ at = 3, spins = 2, {} }}] }}\n", symbol,
        is_queued, first, second);
  }

  std::string hold_text() {
    if (!is_rich_ || one_in(3)) {
      return "chance = '1/5'\n";
    }
    return fmt::format("max_rows = 6\nchance = {}\n",
                       list_of(reels_, [&](std::size_t /*reel*/) { return one_of({"'1/5'", "'1/9'"}); }));
  }

  std::string free_spins(const Shape& paid) {
    const bool restates = !one_in(3);
    const bool has_own_shape = restates && one_in(3);
    const unsigned paid_reels = std::exchange(reels_, has_own_shape ? between(3, 5) : reels_);
    Shape shape = has_own_shape ? any_shape() : paid;
    shape.tumbles = shape.tumbles && !one_in(4);
    std::string text = "[features.free]\nkind = 'spins'\n" + sometimes(reels_ == paid_reels ? 2 : 1, reels_text());
    text += restates ? spin_text(shape, true) : "";
    text += is_rich_ && one_in(2) ? meter_text(shape) : "";
    reels_ = paid_reels;
    text += sometimes(3, shape.method == Method::lines ? "expanding_symbol = { A = 1, D = 2 }\n" : "");
    text += sometimes(3, "max_spins = 3\n");
    return text + sometimes(2,
                            "triggers = [{ symbol = 'S', count = 'reels', feature = 'free', awards = { 3 = 1 } }, "
                            "{ symbol = 'P', count = 'reels', feature = 'bonus', awards = { 3 = 1 } }]\n");
  }

  std::string bonus(const Shape& paid) {
    const std::string kind = one_of({"wheel", "pick", paid.draws_heights ? "pick" : "hold"});
    const std::string_view share = kind == "pick" ? "copies" : "weight";
    std::string effects;
    for (const char* effect : {"double", "collect", "add_row"}) {
      effects += is_rich_ && kind == "hold" ? sometimes(3, fmt::format(", {{ pay = 1, effect = '{}' }}", effect)) : "";
    }
    return fmt::format(
        "[features.bonus]\nkind = '{0}'\nprizes = [{{ pay = 0.5, {1} = 9 }}, {{ pay = 2, {1} = 3{2} }}, "
        "{{ jackpot = 'top' }}, {{ pay = 1, feature = 'free', award = 1 }}{4}]\n{3}",
        kind, share, kind == "pick" ? ", ends = true" : "",
        kind == "hold" ? hold_text() + "full_pay = 30\nstart_cells = 2\n" : "", effects);
  }

  pcg32 random_;
  unsigned reels_;
  bool reveals_wild_;
  bool is_rich_;
  std::vector<std::size_t> lengths_;
};

}  // namespace

std::string mixed_slot(std::uint64_t seed) { return MixedSlotWriter(seed, false).write(); }
std::string rich_slot(std::uint64_t seed) { return MixedSlotWriter(seed, true).write(); }

}  // namespace longrun
