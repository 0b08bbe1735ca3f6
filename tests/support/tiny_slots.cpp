#include "tests/support/tiny_slots.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pcg_random.hpp>
#include <string_view>
#include <vector>

namespace longrun {
namespace {

// A and B pay, E is blank, W and V may be wild, S scatters, X is the mystery and M the multiplier symbol.
class TinySlotWriter {
 public:
  TinySlotWriter(std::uint64_t seed, bool has_features, bool is_rich)
      : random_(seed, 11),
        has_features_(has_features),
        is_rich_(is_rich),
        reels_(has_features || is_rich ? 2 : 3 + random_(2)),
        rows_(has_features && is_rich ? 1 + (random_(4) / 3) : 1 + random_(2)),
        method_(one_of({"lines", "lines", "lines", "ways", "pay_anywhere", "clusters"})) {}

  std::string write() {
    std::string text = "format = 1\ngame = 'slot'\ngroups = { G = ['A', 'B'] }\n";
    text += fmt::format("bet = {}\n", one_of({"1", "2", "0.5"}));
    text += sometimes(is_crowded() ? 9 : 4, fmt::format("max_win = {}\n", one_of({"4", "20"})));
    text += window_text();
    text += spin_text(false);
    text += has_features_ ? features_text() : "";
    // Rules may name only symbols that some reel has.
    return text +
           fmt::format("[features.unused]\nkind = 'spins'\nreels = {}\n",
                       list_of(reels_, [] { return "['A', 'B', 'E', 'S', 'X', 'M']"; })) +
           "wild = false\n[bets.unused]\ncost = 1\nwild = false\n" +
           fmt::format("reels = {}\n", list_of(reels_, [] { return "['W', 'V']"; }));
  }

 private:
  bool one_in(unsigned count) { return random_(count) == 0; }
  std::string sometimes(unsigned count, const std::string& text) { return one_in(count) ? text : ""; }
  // Rich features have so many paths already that they seldom get further draws.
  [[nodiscard]] bool is_crowded() const { return is_rich_ && has_features_; }
  std::string one_of(const std::vector<std::string>& choices) {
    return choices[random_(static_cast<unsigned>(choices.size()))];
  }

  template <class Item>
  static std::string list_of(std::size_t count, Item item) {
    std::vector<std::string> items;
    while (items.size() < count) {
      items.push_back(fmt::format("{}", item()));
    }
    return fmt::format("[{}]", fmt::join(items, ", "));
  }

  std::string strips(std::string_view separator, unsigned stops) {
    std::string_view symbols = method_ == "ways" ? "AABESSM" : "AABEWWVSSXM";
    const std::string text = "reels = " + list_of(reels_, [&] {
                               const std::string strip = list_of(stops, [&] {
                                 return fmt::format("'{}'", symbols[random_(static_cast<unsigned>(symbols.size()))]);
                               });
                               symbols = "AABEWWVSSXM";
                               return strip;
                             });
    const std::string weights = list_of(reels_, [&] { return list_of(stops, [&] { return 1 + random_(2); }); });
    return text + sometimes(8, fmt::format("{}weights = {}", separator, weights));
  }

  std::string reels_text(unsigned stops) {
    if (is_crowded() || !one_in(5)) {
      return strips("\n", stops) + '\n';
    }
    return fmt::format("reel_sets = {}\n", list_of(2, [&] { return fmt::format("{{ {} }}", strips(", ", 2)); }));
  }

  std::string pattern() {
    const std::string match =
        list_of(reels_, [&] { return one_of({"'*'", "'*'", "'A'", "'B'", "'G'", "'G'", "'W'"}); });
    const std::string order = one_of({"", ", any_order = true", ", same = [1, 2]"});
    return fmt::format("{{ match = {}, pay = {}{} }}", match, 1 + random_(9), order);
  }

  std::string window_text() {
    const bool draws_heights = (method_ == "ways" || method_ == "pay_anywhere") && !is_crowded() && one_in(3);
    std::string text = draws_heights ? "heights = { 1 = 1, 2 = 1 }\n" : fmt::format("rows = {}\n", rows_);
    if (method_ != "lines") {
      return text + method_ + " = true\n";
    }
    text += fmt::format("lines = {}\n",
                        list_of(1 + random_(3), [&] { return list_of(reels_, [&] { return 1 + random_(rows_); }); }));
    text += sometimes(2, "direction = 'both'\n");
    return text + sometimes(2, fmt::format("patterns = {}\n", list_of(1 + random_(2), [&] { return pattern(); })));
  }

  std::string pays_text() {
    const bool may_fall = one_in(3);
    std::vector<std::string> rows;
    for (const char symbol : std::string(method_ != "clusters" && one_in(2) ? "ABWV" : "AB")) {
      std::vector<std::string> pays;
      for (unsigned count = 1 + random_(2), pay = 0; count <= reels_; ++count) {
        pay = (may_fall ? 0 : pay) + random_(5);
        pays.push_back(fmt::format("{} = {}", count, pay));
      }
      rows.push_back(fmt::format("{} = {{ {} }}", symbol, fmt::join(pays, ", ")));
    }
    return fmt::format("pays = {{ {} }}\n", fmt::join(rows, ", "));
  }

  std::string wild(char symbol, bool may_stick) {
    const std::string by_reel = list_of(reels_, [&] { return 1 + random_(3); });
    std::string text = fmt::format("{{ symbol = '{}', multiplier = {}", symbol,
                                   one_of({"1", "2", by_reel, is_crowded() ? "3" : "{ 1 = 1, 3 = 1 }"}));
    text += sometimes(4, ", except = ['A']");
    text += sometimes(4, ", expand = true");
    return text + sometimes(is_crowded() ? 12 : 2, may_stick ? ", sticky = true" : "") + " }";
  }

  // Each key is always restated, since a feature's other keys may not go with what it would inherit.
  std::string rich_text(bool tumbles) {
    const auto or_false = [&](const char* key, bool fits, unsigned rarity, const std::string& value) {
      return fmt::format("{} = {}\n", key, fits && one_in(rarity) ? value : "false");
    };
    const bool is_ways = method_ == "ways";
    std::string text = or_false("independent", !tumbles, has_features_ ? 6 : 3, "true");
    text +=
        or_false("top_row", is_ways || method_ == "pay_anywhere", 2,
                 one_of({"{ strip = ['A', 'S', 'E'], on_reels = [1, 2] }", "{ strip = ['W', 'X'], on_reels = [2] }"}));
    text += or_false("split", is_ways, 2, "{ E = { symbol = 'A', times = 3 } }");
    const std::string symbol = one_of({"S", "A", is_crowded() ? "G" : "W", "G"});
    const std::string values = one_of({"1.5", is_crowded() ? "2" : "0", "{ 0 = 1, 2 = 1 }", "{ 1 = 1, 3 = 1 }"});
    const std::string collector = one_of({"", ", collector = 'A'", ", collector = 'S'"});
    text += fmt::format("cash = {{ symbol = '{}', values = {}{} }}\n", symbol, values, collector);
    text += or_false("cash_multiplier", !collector.empty(), 2, "2");
    text += or_false("cell_multipliers", tumbles && !is_ways, 2, "{ steps = [2, 3] }");
    return text +
           or_false("modifiers", true, 4,
                    one_of({"{ kind = 'place', symbol = { A = 1, S = 1 }, count = 1, chance = '1/2' }",
                            "{ kind = 'place', symbol = 'B', count = 2 }",
                            "{ kind = 'replace', from = 'E', symbol = { A = 1, B = 1 } }",
                            "{ kind = 'block', symbol = 'A', size = [1, 1] }", "{ kind = 'nudge', symbol = 'A' }"}));
  }

  std::string meter_text() {
    const std::string symbol = one_of({"A", "E", "G"});
    const std::string first = one_of({"spins = 1", "multiplier = 5",
                                      "spins = 1, pays = { B = { 1 = 2 } }, split = false, expanding_symbol = false"});
    const std::string second =
        one_of({"spins = 1", "spins = 1, triggers = false", "scatter = { symbol = 'E', pays = { 1 = 1 } }"});
    return fmt::format("meter = {{ symbol = '{}', queued = {}, levels = [{{ at = 1, {} }}, {{ at = 2, {} }}] }}\n",
                       symbol, one_in(2), first, second);
  }

  std::string spin_text(bool is_feature) {
    const bool tumbles = one_in(4);
    std::string text = reels_text(is_crowded() ? 2 : (is_feature ? 2 : 3) + random_(2));
    text += pays_text();
    text += fmt::format("wild = [{}", wild('W', is_feature && !tumbles));
    text += sometimes(2, ", " + wild('V', is_feature && !tumbles)) + "]\n";
    text += fmt::format("wild_combine = '{}'\n", one_of({"largest", "product", "sum"}));
    text += sometimes(2, fmt::format("scatter = {{ symbol = '{}', pays = {{ 2 = 1 }} }}\n", one_of({"S", "S", "V"})));
    text += sometimes(
        4, fmt::format("mystery = {{ symbol = 'X', reveals = {{ A = 1, {} = 1 }} }}\n", one_of({"S", "B", "W"})));
    text += sometimes(
        4, fmt::format("multiplier_symbol = {{ symbol = 'M', values = {{ 2 = 1, 5 = 1 }}, keep = {} }}\n", one_in(2)));
    text += sometimes(4, fmt::format("multiplier = {}\n", one_of({"2", is_crowded() ? "3" : "{ 1 = 1, 3 = 1 }"})));
    const std::string multipliers = one_of({"step = 0", "step = 2", "multipliers = [1, 2, 5]"});
    const bool keeps = !one_in(3);
    text += is_rich_ ? rich_text(tumbles) : "";
    const std::string refills = is_rich_ ? sometimes(2, ", reels = [['E', 'A'], ['B', 'E', 'S']]") : "";
    return text + (tumbles ? fmt::format("tumble = {{ {}{}, keep = {}, scatters = '{}' }}\n", multipliers, refills,
                                         keeps, one_of({"last", "each"}))
                           : "tumble = false\n");
  }

  std::string trigger(const std::string& feature) {
    const std::string count = one_of({"cells", "reels", method_ == "lines" ? "lines" : "cells"});
    const std::string symbol = is_rich_ ? one_of({"S", "G", "G"}) : one_of({"S", "S", "E", "W"});
    return fmt::format(
        "{{ symbol = '{}', feature = '{}', count = '{}', {} }}", symbol, feature, count,
        one_of({"awards = { 1 = 1, 2 = 2 }", "awards = { 1 = 2 }", "awards = { 1 = 1 }, on_reels = [2]"}));
  }

  std::string features_text() {
    const bool spins_come_first = one_in(2);
    std::string text = fmt::format("triggers = [{}", trigger(spins_come_first ? "free" : "bonus"));
    text += sometimes(4, ", " + trigger("bonus")) + "]\n[jackpots.top]\nseed = 7\n";
    text += "[features.free]\nkind = 'spins'\nmax_spins = 3\n" + spin_text(true);
    text += sometimes(3, method_ == "lines" ? "expanding_symbol = { A = 1, B = 1 }\n" : "");
    text += sometimes(2, fmt::format("triggers = [{}]\n", trigger(spins_come_first && one_in(2) ? "bonus" : "free")));
    text += is_rich_ && !one_in(3) ? meter_text() : "";
    const std::string kind = is_rich_ ? "hold" : one_of({"wheel", "pick", "hold"});
    text += fmt::format("[features.bonus]\nkind = '{}'\nprizes = [{{ pay = 0{} }}, {{ jackpot = 'top'{} }}", kind,
                        kind == "pick" ? ", copies = 2" : "", sometimes(2, kind == "pick" ? ", ends = true" : ""));
    text +=
        is_rich_
            ? one_of({"", "", ", { pay = 1, effect = 'double' }", ", { pay = 1, jackpot = 'top', effect = 'collect' }"})
            : "";
    text += spins_come_first || is_rich_ ? "]\n" : ", { pay = 0.5, feature = 'free', award = 1 }]\n";
    text += kind == "hold" ? "full_pay = 3\nstart_cells = 1\n" : "";
    text +=
        kind == "hold"
            ? fmt::format("chance = {}\n",
                          is_rich_ ? one_of({"'1/2'", "['1/2', '1/3']", "['0/1', '1/2']", "['1/2', '1/1']"}) : "'1/2'")
            : "";
    return text + fmt::format("[bets.buy]\ncost = 3\nfeature = '{}'\naward = 2\n", one_of({"free", "free", "bonus"}));
  }

  pcg32 random_;
  bool has_features_;
  bool is_rich_;
  unsigned reels_;
  unsigned rows_;
  std::string method_;
};

}  // namespace

std::string tiny_spin_slot(std::uint64_t seed, bool is_rich) { return TinySlotWriter(seed, false, is_rich).write(); }
std::string tiny_feature_slot(std::uint64_t seed, bool is_rich) { return TinySlotWriter(seed, true, is_rich).write(); }

}  // namespace longrun
