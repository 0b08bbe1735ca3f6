#include "games/slot/tune/knobs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <ranges>

#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"
#include "games/file/key_walk.hpp"
#include "games/script/game_scripts.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot::tune {
namespace {

using KnobKind = Knob::Kind;
using ValueKind = GameValue::Kind;

constexpr int amount_decimals = 4;

double with_decimals(double value, int decimals) {
  const double scale = std::pow(10, decimals);
  return std::round(value * scale) / scale;
}

// They go 1, 2, ... 20, 22, 24, 25, 26, ... 50, 55, ... 100, 110, and on in the same way.
const std::vector<double>& round_numbers() {
  static const std::vector<double> numbers = [] {
    std::vector<double> all{1, 2, 3, 4, 5, 6, 7, 8, 9};
    for (int power = 0; power < 17; ++power) {
      for (int lead = 10; lead < 100; ++lead) {
        if (lead <= 20 || lead % 5 == 0 || (lead < 50 && lead % 2 == 0)) {
          all.push_back(lead * std::pow(10, power));
        }
      }
    }
    return all;
  }();
  return numbers;
}

std::optional<std::vector<double>> round_pays(std::vector<double> pays, const Setting& setting, int decimals) {
  const std::vector<double>& numbers = round_numbers();
  const double scale = std::pow(10, decimals);
  const bool is_scaled = setting.turns.front() != 0;
  std::ptrdiff_t last = -1;
  for (std::size_t place = 0; place < pays.size(); ++place) {
    const double wanted = pays[place] * scale;
    auto near = std::min(std::ranges::lower_bound(numbers, wanted), numbers.end() - 1);
    near -= near != numbers.begin() && wanted - near[-1] < *near - wanted ? 1 : 0;
    last = std::max(near - numbers.begin(), is_scaled ? last + 1 : 0);
    const std::ptrdiff_t chosen = last + setting.steps[place];
    if (chosen < 0 || chosen >= std::ssize(numbers)) {
      return std::nullopt;
    }
    if (is_scaled || setting.steps[place] != 0) {
      pays[place] = numbers[static_cast<std::size_t>(chosen)] / scale;
    }
  }
  return std::ranges::adjacent_find(pays, std::greater_equal()) == pays.end() ? std::optional(pays) : std::nullopt;
}

double total_of(const std::vector<double>& weights) { return std::accumulate(weights.begin(), weights.end(), 0.0); }

// The file's own total with more noughts, as far as a draw has room for them.
double weights_total(const std::vector<double>& first, int digits) {
  double total = total_of(first);
  for (int digit = 1; digit < digits && total <= 2e8; ++digit) {
    total *= 10;
  }
  return total;
}

void add_key(Knob& knob, std::string path, const GameValue& given) {
  if (const double value = number_of(given).value_or(0); value != 0) {
    knob.keys.push_back({.path = std::move(path), .given = given, .value = knob.first.size()});
    knob.first.push_back(value);
  }
}

// Entries with a size share one dial, which shifts the weight to the larger ones. Each other entry has its own.
void add_weights(std::vector<Knob>& knobs, Knob knob, const std::vector<std::optional<double>>& sizes) {
  if (knob.first.size() < 2) {
    return;
  }
  std::vector<double> tilt(sizes.size());
  double least = HUGE_VAL;
  for (const std::optional<double>& size : sizes) {
    least = size.value_or(0) > 0 ? std::min(least, *size) : least;
  }
  const bool has_nought = std::ranges::count(sizes, 0.0) > 0;
  for (std::size_t place = 0; place < sizes.size(); ++place) {
    if (!sizes[place]) {
      knob.pulls.emplace_back(sizes.size())[place] = 1;
    } else if (*sizes[place] > 0) {
      tilt[place] = std::log(*sizes[place] / least) + (has_nought ? 1 : 0);
    }
  }
  if (const double most = std::ranges::max(tilt); most > 0) {
    std::ranges::for_each(tilt, [&](double& pull) { pull /= most; });
    knob.pulls.push_back(std::move(tilt));
  }
  if (!knob.pulls.empty()) {
    knobs.push_back(std::move(knob));
  }
}

// TOML reads an unquoted 0.5 as the key 5 in a table 0.
void add_drawn_entries(Knob& knob, std::vector<std::optional<double>>& sizes, const std::string& path,
                       const GameValue& table, const std::optional<std::string>& before) {
  for (const auto& [key, weight] : table.entries()) {
    const std::string own = fmt::format("{}.{}", path, quoted_key(key));
    if (weight.kind() == ValueKind::table) {
      add_drawn_entries(knob, sizes, own, weight, key + ".");
      continue;
    }
    const std::optional<Decimal> size = before ? parse_decimal(*before + key) : std::nullopt;
    add_key(knob, own, weight);
    sizes.resize(knob.first.size(), size ? std::optional(to_double(size->value)) : std::nullopt);
  }
}

void add_drawn(std::vector<Knob>& knobs, const std::string& path, const GameValue& value, bool is_of_numbers) {
  if (value.kind() == ValueKind::list) {
    for (std::size_t place = 0; place < value.items().size(); ++place) {
      add_drawn(knobs, fmt::format("{}[{}]", path, place), value.items()[place], is_of_numbers);
    }
  } else if (value.kind() == ValueKind::table) {
    Knob knob;
    std::vector<std::optional<double>> sizes;
    add_drawn_entries(knob, sizes, path, value, is_of_numbers ? std::optional<std::string>("") : std::nullopt);
    add_weights(knobs, std::move(knob), sizes);
  }
}

// A prize that only pays has that for its size.
void add_weighted_list(std::vector<Knob>& knobs, const std::string& path, const GameValue& list) {
  Knob knob;
  std::vector<std::optional<double>> sizes;
  for (std::size_t place = 0; place < list.items().size(); ++place) {
    const GameValue& item = list.items()[place];
    const GameValue* weight = entry_of(item, "weight");
    const GameValue* pay = entry_of(item, "pay");
    const bool is_plain = item.entries().size() == (weight != nullptr ? 1U : 0U) + (pay != nullptr ? 1U : 0U);
    add_key(knob, fmt::format("{}[{}].weight", path, place), weight != nullptr ? *weight : GameValue(1));
    sizes.resize(knob.first.size(), is_plain ? number_of(pay != nullptr ? *pay : GameValue(0)) : std::nullopt);
  }
  add_weights(knobs, std::move(knob), sizes);
}

std::vector<Knob> weight_knobs(const GameDefinition& game) {
  constexpr std::array of_numbers{"multiplier", "values", "heights", "count"};
  constexpr std::array of_symbols{"reveals", "expanding_symbol", "symbol"};
  std::vector<Knob> knobs;
  for_each_table(game, [&](const std::string& path, const GameValue& table) {
    const GameValue* kind = entry_of(table, "kind");
    const bool draws_prizes = kind != nullptr && (*kind == GameValue("wheel") || *kind == GameValue("hold"));
    for (const auto& [key, value] : table.entries()) {
      if (std::ranges::count(of_numbers, key) + std::ranges::count(of_symbols, key) > 0) {
        add_drawn(knobs, path + key, value, std::ranges::count(of_numbers, key) > 0);
      } else if (value.kind() == ValueKind::list && (key == "reel_sets" || (key == "prizes" && draws_prizes))) {
        add_weighted_list(knobs, path + key, value);
      }
    }
  });
  return knobs;
}

void add_pays(Knob& knob, const std::string& path, const GameValue& value) {
  if (value.kind() != ValueKind::table) {
    add_key(knob, path, value);
    return;
  }
  for (const auto& [key, entry] : value.entries()) {
    add_pays(knob, fmt::format("{}.{}", path, quoted_key(key)), entry);
  }
}

std::vector<Knob> pay_knobs(const GameDefinition& game) {
  Knob knob{.kind = KnobKind::pays};
  for_each_table(game, [&](const std::string& path, const GameValue& table) {
    const char* key = entry_of(table, "match") != nullptr || entry_of(table, "same") != nullptr ? "pay" : "pays";
    if (const GameValue* pays = entry_of(table, key)) {
      add_pays(knob, path + key, *pays);
    }
  });
  std::ranges::sort(knob.first);
  knob.first.erase(std::ranges::unique(knob.first).begin(), knob.first.end());
  for (Knob::Key& key : knob.keys) {
    const double pay = number_of(key.given).value_or(0);
    key.value = static_cast<std::size_t>(std::ranges::find(knob.first, pay) - knob.first.begin());
    while (knob.decimals < amount_decimals && with_decimals(pay, knob.decimals) != pay) {
      ++knob.decimals;
    }
  }
  knob.pulls.emplace_back(knob.first.size(), 1);
  return std::vector(knob.keys.empty() ? 0 : 1, knob);
}

std::vector<Knob> cost_knobs(const GameDefinition& game, const std::vector<std::string>& bets,
                             const std::vector<std::size_t>& tuned_bets) {
  std::vector<Knob> knobs;
  for (const std::size_t bet : tuned_bets) {
    const std::string path = fmt::format("bets.{}.cost", quoted_key(bets[bet]));
    Knob knob{.kind = KnobKind::cost, .pulls = {{1}}, .decimals = amount_decimals, .bet = bet};
    add_key(knob, path, game.get(path).value_or(0));
    knobs.insert(knobs.end(), knob.keys.size(), knob);
  }
  return knobs;
}

// "params.NAME" is that parameter of every script that has it, and a whole key path is that of one.
std::vector<Knob> parameter_knobs(const GameDefinition& game, const std::string& word) {
  std::vector<Knob> knobs;
  std::vector<std::string> known;
  for (const script::GameScript& script : script::scripts_of(game)) {
    for (const auto& [name, value] : script.parameters) {
      const std::string path = fmt::format("{}params.{}", script.table, quoted_key(name));
      known.push_back(path);
      if (word != path && word != "params." + name) {
        continue;
      }
      Knob& knob = knobs.emplace_back(Knob{.kind = KnobKind::parameter, .pulls = {{1}}, .decimals = 6});
      add_key(knob, path, value);
      if (knob.keys.empty()) {
        throw InputError(
            fmt::format("{} is {}, and only a number other than 0 can be scaled; start it from one with {}",
                        printable(path), printable(value.to_toml()), option_words("set")));
      }
    }
  }
  if (knobs.empty()) {
    throw InputError(fmt::format("{}: {}", option_words("vary", word),
                                 known.empty() ? "this game has no script with 'params'; leave it out"
                                               : unknown_name("parameter", word, known)));
  }
  return knobs;
}

std::vector<std::string> varied_words(const std::vector<std::string>& lists) {
  std::vector<std::string> words;
  for (const std::string& list : lists) {
    for (const auto piece : std::views::split(list, ',')) {
      const std::string word(trimmed(std::string_view(piece.begin(), piece.end())));
      words.insert(words.end(), std::ranges::count(words, word) == 0 ? 1 : 0, word);
    }
  }
  return words.empty() ? std::vector<std::string>{"strips"} : words;
}

}  // namespace

bool Setting::is_untouched() const {
  return std::ranges::count(turns, 0.0) == std::ssize(turns) && std::ranges::count(steps, 0) == std::ssize(steps);
}

Setting Knob::untouched() const {
  return {.turns = std::vector<double>(pulls.size()), .steps = std::vector<int>(is_coarse() ? first.size() : 0)};
}

std::optional<std::vector<double>> Knob::values(const Setting& setting) const {
  std::vector<double> found = first;
  if (setting.is_untouched()) {
    return found;
  }
  for (std::size_t dial = 0; dial < pulls.size(); ++dial) {
    for (std::size_t place = 0; place < found.size(); ++place) {
      found[place] *= std::exp(setting.turns[dial] * pulls[dial][place]);
    }
  }
  if (kind == Kind::pays) {
    return round_pays(std::move(found), setting, decimals);
  }
  if (kind == Kind::weights) {
    const double scale = weights_total(first, setting.digits) / total_of(found);
    std::ranges::for_each(found, [&](double& weight) { weight = std::max(1.0, std::round(weight * scale)); });
    return found;
  }
  const int kept = std::min(decimals, setting.digits - 1);
  const double step = setting.steps.empty() ? 0 : setting.steps.front() * std::pow(10, -decimals);
  found.front() = with_decimals(found.front() + step, kept);
  return found.front() * first.front() > 0 ? std::optional(found) : std::nullopt;
}

std::vector<GameValue> Knob::written(const Setting& setting, bool for_search) const {
  const std::vector<double> found = values(setting).value_or(first);
  const bool is_scaled = for_search && kind == Kind::weights;
  const double scale =
      weights_total(first, Setting::most_digits) / weights_total(first, setting.is_untouched() ? 1 : setting.digits);
  std::vector<GameValue> all;
  for (const Key& key : keys) {
    const double value = is_scaled ? std::max(1.0, std::round(found[key.value] * scale)) : found[key.value];
    // Lua tells 2 from 2.0, so a parameter that was a decimal stays one.
    const bool is_whole = value == std::round(value) && std::abs(value) < 0x1p62 &&
                          (kind != Kind::parameter || key.given.kind() == ValueKind::whole);
    const GameValue number = is_whole ? GameValue(static_cast<std::int64_t>(value)) : GameValue(value);
    all.push_back(value == first[key.value] ? key.given : number);
  }
  return all;
}

Varied read_varied(const std::vector<std::string>& words, const GameDefinition& game,
                   const std::vector<std::string>& bets, const std::vector<std::size_t>& tuned_bets,
                   std::vector<std::string>& warnings) {
  const bool is_slot = game.get("game") == GameValue("slot");
  Varied varied;
  std::vector<std::string> lacks;
  const auto add = [&](const std::vector<Knob>& knobs, const char* lack) {
    std::ranges::copy_if(knobs, std::back_inserter(varied.knobs), [&](const Knob& knob) {
      return std::ranges::none_of(varied.knobs,
                                  [&](const Knob& other) { return other.keys[0].path == knob.keys[0].path; });
    });
    lacks.insert(lacks.end(), knobs.empty() ? 1 : 0, lack);
  };
  for (const std::string& word : varied_words(words)) {
    if (word.find("params.") != std::string::npos) {
      add(parameter_knobs(game, word), "");
    } else if (!is_slot) {
      throw InputError(fmt::format("a game in Lua has no {} to tune; name a parameter, as in {}", in_quotes(word),
                                   option_words("vary", "params.NAME")));
    } else if (word == "strips") {
      varied.strips = true;
    } else if (word == "cost") {
      add(cost_knobs(game, bets, tuned_bets), "no bet with a target has a cost to vary");
    } else if (word == "weights") {
      add(weight_knobs(game), "the game has no prizes, drawn values or reel sets with weights to vary");
    } else if (word == "pays") {
      add(pay_knobs(game), "the game has no pays to vary");
    } else {
      throw InputError(fmt::format("{}: {}", option_words("vary"),
                                   unknown_name("word", word, {"strips", "cost", "weights", "pays", "params.NAME"})));
    }
  }
  if (!varied.strips && varied.knobs.empty()) {
    throw InputError(fmt::format("{}; give {} something else, such as strips, or name the bets with {}",
                                 fmt::join(lacks, ", and "), option_words("vary"), option_words("bet", "all")));
  }
  warnings.insert(warnings.end(), lacks.begin(), lacks.end());
  std::ranges::stable_sort(varied.knobs, {}, &Knob::kind);
  return varied;
}

}  // namespace longrun::slot::tune
