#include "games/slot/tune/targets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <numeric>

#include "analysis/report/figures.hpp"
#include "analysis/stats/distributions.hpp"
#include "analysis/stats/tally_reader.hpp"
#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"
#include "games/slot/slot_rules.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot::tune {
namespace {

using FigureKind = Figure::Kind;

constexpr std::size_t max_variants = 32;

std::optional<double> value_of(const std::optional<Exact>& exact) {
  return exact ? std::optional(exact->value) : std::nullopt;
}

[[noreturn]] void refuse_target(std::string_view text, const std::string& fix) {
  throw InputError(fmt::format("{} {}: {}", option_words("target"), in_quotes(text), fix));
}

// What a target may name.
struct TargetNames {
  std::vector<std::string> bets;
  /// Only a slot has this list.
  std::optional<std::vector<std::string>> features;
};

std::size_t feature_named(std::string_view name, std::string_view text, const std::vector<std::string>& names) {
  const auto found = name.empty() && names.size() == 1 ? names.begin() : std::ranges::find(names, name);
  if (names.empty()) {
    refuse_target(text, "this game has no feature");
  }
  if (found == names.end()) {
    refuse_target(text, name.empty() ? fmt::format("name the feature, as in feature_odds:{}", printable(names.front()))
                                     : unknown_name("feature", name, names));
  }
  return static_cast<std::size_t>(found - names.begin());
}

// The bucket that starts at this many bets. A range from 0 leaves out the rounds that win nothing.
std::size_t bucket_from(std::string_view bets, std::string_view text) {
  const std::optional<std::uint64_t> start = parse_count(bets);
  const auto* edge = std::ranges::find(bucket_edges, start);
  if (start != 0 && edge == bucket_edges.end()) {
    refuse_target(text, fmt::format("write the range like win_chance:10..50 or win_chance:100.., with ends among 0, {}",
                                    fmt::join(bucket_edges, ", ")));
  }
  return start == 0 ? 1 : 2 + static_cast<std::size_t>(edge - bucket_edges.begin());
}

Figure figure_named(std::string_view name, std::string_view text, const TargetNames& names) {
  std::vector<std::string> kinds{"rtp", "hit_frequency", "std_dev"};
  if (names.features) {
    kinds.insert(kinds.end(), {"feature_odds", "feature_rtp", "win_chance"});
  }
  const std::string_view kind = name.substr(0, name.find(':'));
  const std::string_view detail = name.substr(std::min(name.size(), kind.size() + 1));
  const auto found = std::ranges::find(kinds, kind == "free_spin_rtp" ? "feature_rtp" : kind);
  Figure figure{.name = std::string(name), .kind = static_cast<FigureKind>(found - kinds.begin())};
  if (found == kinds.end() || (figure.kind <= FigureKind::std_dev && kind != name)) {
    const std::size_t dot = name.rfind('.');
    const bool names_bet = dot != std::string_view::npos && std::ranges::count(kinds, name.substr(dot + 1)) > 0;
    refuse_target(
        text, names_bet ? unknown_name("bet", name.substr(0, dot), names.bets) : unknown_name("figure", name, kinds));
  }
  if (figure.kind == FigureKind::win_chance) {
    const std::size_t dots = std::min(detail.find(".."), detail.size());
    figure.first_bucket = bucket_from(detail.substr(0, dots), text);
    figure.end_bucket =
        detail.ends_with("..") ? bucket_count : bucket_from(detail.substr(std::min(dots + 2, detail.size())), text);
    if (figure.first_bucket >= figure.end_bucket) {
      refuse_target(text, "the range is empty; write its lower end first");
    }
  } else if (figure.kind > FigureKind::std_dev) {
    figure.feature = feature_named(detail, text, *names.features);
    figure.feature_name = (*names.features)[figure.feature];
  }
  return figure;
}

double number_in(std::string_view word, const Figure& figure, std::string_view text) {
  const std::optional<Decimal> decimal = parse_decimal(trimmed(word));
  const double number = to_double(decimal ? decimal->value : parse_fraction(word).value_or(0));
  const bool is_share = figure.style() == Style::percent;
  const bool has_percent = word.find('%') != std::string_view::npos;
  // A share with no sign that is this large was surely meant as a percentage.
  if (!(number > 0) || !std::isfinite(number) || (is_share ? !has_percent && number >= 2 : has_percent)) {
    refuse_target(text, fmt::format("{} cannot be used; write a number above 0, such as {}", in_quotes(word),
                                    is_share ? "35.5%" : "130"));
  }
  return number;
}

double default_tolerance(const Figure& figure, double value) {
  if (figure.kind == FigureKind::rtp) {
    return 0.00005;
  }
  return figure.kind == FigureKind::hit_frequency ? 0.001 : 0.01 * value;
}

constexpr std::size_t no_bet_named = SIZE_MAX;

// Takes "buy." or "buy:" off the front of the name.
std::size_t take_bet(std::string_view& name, const std::vector<std::string>& bets) {
  std::size_t found = no_bet_named;
  for (std::size_t bet = 0; bet < bets.size(); ++bet) {
    if ((name.starts_with(bets[bet] + ".") || name.starts_with(bets[bet] + ":")) &&
        (found == no_bet_named || bets[bet].size() > bets[found].size())) {
      found = bet;
    }
  }
  name.remove_prefix(found == no_bet_named ? 0 : bets[found].size() + 1);
  return found;
}

// A target that lists several values gives one for each.
std::vector<Target> targets_in(std::string_view text, const TargetNames& names) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string_view::npos || equals == 0) {
    refuse_target(text, "write it like rtp=96%, feature_odds=130+-1 or std_dev<=5");
  }
  const char relation = text[equals - 1] == '<' || text[equals - 1] == '>' ? text[equals - 1] : '=';
  std::string_view name = trimmed(text.substr(0, relation == '=' ? equals : equals - 1));
  const std::size_t bet = take_bet(name, names.bets);
  const Figure figure = figure_named(trimmed(name), text, names);
  std::string_view values = text.substr(equals + 1);
  const std::size_t sign = std::min(values.find("+-"), values.find("±"));
  const bool has_tolerance = sign != std::string_view::npos;
  if (has_tolerance && relation != '=') {
    refuse_target(text, "a bound has no tolerance; keep one of the two");
  }
  const double tolerance = has_tolerance ? number_in(values.substr(sign + 2), figure, text) : 0;
  std::vector<Target> targets;
  for (values = values.substr(0, sign); targets.empty() || !values.empty();) {
    const std::string_view word = values.substr(0, values.find(','));
    values.remove_prefix(std::min(values.size(), word.size() + 1));
    if (!targets.empty() && word.size() == 3 && word.find_first_not_of("0123456789") == std::string_view::npos) {
      refuse_target(text, "this comma may mark thousands or separate values; write 1500, or 130, 150 with a space");
    }
    const double value = number_in(word, figure, text);
    if (has_tolerance && word.find('%') != std::string_view::npos && !trimmed(text).ends_with('%')) {
      refuse_target(text, "give the tolerance a % as well, as in 94%+-0.1% for 0.1 points");
    }
    Target& target = targets.emplace_back(Target{.figure = figure,
                                                 .bet = bet,
                                                 .value = std::string(trimmed(word)),
                                                 .low = relation == '<' ? -HUGE_VAL : value,
                                                 .high = relation == '>' ? HUGE_VAL : value,
                                                 .has_default_tolerance = !has_tolerance});
    target.set_tolerance(has_tolerance ? tolerance : default_tolerance(figure, value));
  }
  return targets;
}

// Lists go together if they are as long, and give the same figure to different bets.
void check_list(const std::vector<Target>& listed, const std::vector<Target>* earlier, std::string_view text) {
  if (listed.size() > max_variants ||
      (earlier != nullptr && (earlier->size() != listed.size() || earlier->front().bet == listed.front().bet ||
                              earlier->front().figure.name != listed.front().figure.name))) {
    refuse_target(text, fmt::format("only one target may list several values, and at most {}; another bet may list as "
                                    "many for the same figure",
                                    max_variants));
  }
}

// A return that names no bet is for each of the first `sharing` bets, unless that has one of its own.
std::vector<std::size_t> bets_meant(const Target& target, const std::vector<std::vector<Target>>& lists,
                                    std::size_t chosen, std::size_t sharing) {
  if (target.bet != no_bet_named || target.figure.kind != FigureKind::rtp || sharing == 0) {
    return {target.bet == no_bet_named ? chosen : target.bet};
  }
  std::vector<std::size_t> bets(sharing);
  std::iota(bets.begin(), bets.end(), 0);
  for (const std::vector<Target>& listed : lists) {
    if (const Target& own = listed.front(); own.figure.kind == FigureKind::rtp && std::isfinite(own.high - own.low)) {
      std::erase(bets, own.bet);
    }
  }
  return bets;
}

void add_target(std::vector<Target>& targets, const Target& added, bool comes_first, std::string_view text) {
  if (std::ranges::any_of(targets, [&](const Target& other) {
        return other.name == added.name && (other.low > added.high || other.high < added.low);
      })) {
    refuse_target(text, "an earlier target rules this out; for variants, list the values in one, as in rtp=94%,92%");
  }
  targets.insert(comes_first ? targets.begin() : targets.end(), added);
}

const Measure* measure_named(const Model& model, const std::string& name) {
  const auto found = std::ranges::find(model.measures, name, &Measure::name);
  return found != model.measures.end() ? &*found : nullptr;
}

Metric inverse_of(Metric chance) {
  const double share = chance.observed.value_or(0);
  const Interval interval = chance.interval.value_or(Interval());
  chance.observed = 1 / share;
  chance.standard_error = share > 0 ? chance.standard_error.value_or(0) / (share * share) : 0;
  chance.interval = interval.low > 0 ? std::optional(Interval{1 / interval.high, 1 / interval.low}) : std::nullopt;
  return chance;
}

}  // namespace

Style Figure::style() const {
  if (kind == Kind::feature_odds) {
    return Style::odds;
  }
  return kind == Kind::std_dev ? Style::number : Style::percent;
}

std::optional<double> Figure::exact(const BetFigures& figures, const Bet& bet, bool is_rough) const {
  const auto cost = static_cast<double>(bet.cost);
  const auto changed = [](std::optional<double> value, auto change) {
    return value ? std::optional(change(*value)) : std::nullopt;
  };
  const auto per_cost = [&](double credits) { return credits / cost; };
  switch (kind) {
    case Kind::rtp:
      return changed(value_of(is_rough ? figures.uncapped.mean : figures.mean), per_cost);
    case Kind::hit_frequency:
      return value_of(figures.hit_chance);
    case Kind::std_dev:
      return changed(value_of(figures.variance), [&](double variance) { return std::sqrt(variance) / cost; });
    case Kind::feature_odds: {
      const FeatureFigures& played = figures.uncapped.features[feature];
      return changed(value_of(is_rough ? played.plays : played.chance), [](double chance) { return 1 / chance; });
    }
    case Kind::feature_rtp:
      return changed(value_of(figures.uncapped.features[feature].credits), per_cost);
    case Kind::win_chance:
      break;
  }
  const auto add = [](double sum, const Exact& chance) { return sum + chance.value; };
  return figures.buckets.empty() ? std::nullopt
                                 : std::optional(std::accumulate(figures.buckets.data() + first_bucket,
                                                                 figures.buckets.data() + end_bucket, 0.0, add));
}

std::optional<double> Figure::exact(const Model& model) const {
  const Measure* measure = measure_named(model, kind == Kind::std_dev ? "rtp" : name);
  if (measure == nullptr || kind != Kind::std_dev) {
    return measure != nullptr ? value_of(measure->mean) : std::nullopt;
  }
  return measure->variance ? std::optional(std::sqrt(measure->variance->value)) : std::nullopt;
}

Metric Figure::observed(const Model& model, const Tally& tally, double confidence) const {
  const auto mean_of = [&](const Measure* measure) {
    if (measure == nullptr) {
      throw InputError(
          fmt::format("{} has no exact value here, and a run of this bet does not measure it; tune rtp "
                      "or another figure instead",
                      printable(name)));
    }
    return estimate_mean(*measure, sample_of(model, *measure, tally), confidence);
  };
  switch (kind) {
    case Kind::std_dev:
      return estimate_deviation(model.measures.front(), sample_of(model, model.measures.front(), tally), confidence);
    case Kind::feature_odds: {
      // A tally without parts has one feature, which it does not name.
      const Measure* own = measure_named(model, "feature_frequency:" + feature_name);
      return inverse_of(mean_of(own != nullptr ? own : measure_named(model, "feature_frequency")));
    }
    case Kind::feature_rtp:
      return mean_of(measure_named(model, "feature_rtp:" + feature_name));
    case Kind::win_chance: {
      Measure range{.is_event = true, .by_outcome = std::vector<Fraction>(bucket_count)};
      std::fill(range.by_outcome.data() + first_bucket, range.by_outcome.data() + end_bucket, 1);
      return estimate_mean(range, sample_of(range, tally), confidence);
    }
    default:
      return mean_of(measure_named(model, name));
  }
}

double Target::miss(double figure_value, double margin) const {
  return std::isnan(figure_value) ? HUGE_VAL
                                  : std::max(0.0, (std::max(low - figure_value, figure_value - high) / scale) + margin);
}

void Target::set_tolerance(double tolerance) {
  if (std::isfinite(low) && std::isfinite(high)) {
    low -= tolerance - scale;
    high += tolerance - scale;
  }
  scale = tolerance;
}

std::string Target::words() const {
  const auto shown = [&](double number) { return show_cell(number, figure.style()); };
  if (std::isinf(low) || std::isinf(high)) {
    return std::isinf(low) ? "at most " + shown(high) : "at least " + shown(low);
  }
  return shown(low) + " to " + shown(high);
}

std::string Target::label() const {
  // They are in the order of the kinds.
  constexpr std::array labels{"Return",      "Hit frequency",   "Standard deviation",
                              "Odds of {0}", "Return from {0}", "Chance of a hit of {1}"};
  const std::string range = figure.name.substr(figure.name.find(':') + 1);
  const std::size_t dots = std::min(range.find(".."), range.size());
  const std::string end = range.substr(std::min(dots + 2, range.size()));
  const std::string bets = range.substr(0, dots) + (end.empty() ? " bets or more" : " to under " + end + " bets");
  const std::string text =
      fmt::format(fmt::runtime(labels.at(static_cast<std::size_t>(figure.kind))), in_quotes(figure.feature_name), bets);
  return name == figure.name ? text : text + ", bet " + in_quotes(name.substr(0, name.size() - figure.name.size() - 1));
}

std::vector<std::string> bet_names(const Ruleset& rules) {
  return rules.bets().empty() ? std::vector<std::string>{"base"} : rules.bets();
}

std::vector<std::vector<Target>> read_targets(const std::vector<std::string>& texts, const Ruleset& rules,
                                              const std::string& bet) {
  if (texts.empty()) {
    throw InputError("there is nothing to tune to; give a target, as in " + option_words("target", "rtp=96%"));
  }
  TargetNames names{.bets = bet_names(rules)};
  if (rules.source.info.kind == "slot") {
    names.features = game_of(rules, "")->machine().words().features;
  }
  const auto place = static_cast<std::size_t>(std::ranges::find(names.bets, bet) - names.bets.begin());
  const std::size_t chosen = place < names.bets.size() ? place : 0;
  const bool is_for_all = place == names.bets.size() && bet == "all";
  if (place == names.bets.size() && !is_for_all && !bet.empty()) {
    throw InputError(unknown_name("bet", bet, names.bets));
  }

  std::vector<std::vector<Target>> lists;
  std::ranges::transform(texts, std::back_inserter(lists), [&](const auto& text) { return targets_in(text, names); });
  std::vector<std::vector<Target>> variants(1);
  const std::vector<Target>* first_list = nullptr;
  for (std::size_t number = 0; number < lists.size(); ++number) {
    const std::vector<Target>& listed = lists[number];
    if (listed.size() > 1) {
      check_list(listed, first_list, texts[number]);
      variants.resize(listed.size(), std::vector(variants.front()));
    }
    // The target that tells the variants apart comes first.
    bool comes_first = listed.size() > 1 && first_list == nullptr;
    first_list = comes_first ? &listed : first_list;
    for (const std::size_t own : bets_meant(listed.front(), lists, chosen, is_for_all ? names.bets.size() : 0)) {
      for (std::size_t variant = 0; variant < variants.size(); ++variant) {
        Target added = listed[std::min(variant, listed.size() - 1)];
        added.bet = own;
        added.name = (own == chosen ? "" : names.bets[own] + ".") + added.figure.name;
        add_target(variants[variant], added, comes_first, texts[number]);
      }
      comes_first = false;
    }
  }
  return variants;
}

}  // namespace longrun::slot::tune
