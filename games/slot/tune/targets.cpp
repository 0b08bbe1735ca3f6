#include "games/slot/tune/targets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>

#include "analysis/report/figures.hpp"
#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"
#include "games/slot/play/tally_layout.hpp"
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

std::size_t feature_named(std::string_view name, std::string_view text, const Machine& machine) {
  const std::vector<std::string> names = machine.words().features;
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

Figure figure_named(std::string_view name, std::string_view text, const Machine& machine) {
  const std::vector<std::string> kinds{"rtp", "hit_frequency", "std_dev", "feature_odds", "feature_rtp", "win_chance"};
  const std::string_view kind = name.substr(0, name.find(':'));
  const std::string_view detail = name.substr(std::min(name.size(), kind.size() + 1));
  const auto found = std::ranges::find(kinds, kind == "free_spin_rtp" ? "feature_rtp" : kind);
  Figure figure{.name = std::string(name), .kind = static_cast<FigureKind>(found - kinds.begin())};
  if (found == kinds.end() || (figure.kind <= FigureKind::std_dev && kind != name)) {
    refuse_target(text, unknown_name("figure", name, kinds));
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
    figure.feature = feature_named(detail, text, machine);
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

// A target that lists several values gives one for each.
std::vector<Target> targets_in(std::string_view text, const Machine& machine) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string_view::npos || equals == 0) {
    refuse_target(text, "write it like rtp=96%, feature_odds=130+-1 or std_dev<=5");
  }
  const char relation = text[equals - 1] == '<' || text[equals - 1] == '>' ? text[equals - 1] : '=';
  const Figure figure = figure_named(trimmed(text.substr(0, relation == '=' ? equals : equals - 1)), text, machine);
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
                                                 .value = std::string(trimmed(word)),
                                                 .low = relation == '<' ? -HUGE_VAL : value,
                                                 .high = relation == '>' ? HUGE_VAL : value,
                                                 .has_default_tolerance = !has_tolerance});
    target.set_tolerance(has_tolerance ? tolerance : default_tolerance(figure, value));
  }
  return targets;
}

std::pair<double, double> mean_and_error(double sum, double square_sum, double rounds) {
  const double mean = sum / rounds;
  return {mean, std::sqrt(std::max(0.0, (square_sum / rounds) - (mean * mean)) / rounds)};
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

std::pair<double, double> Figure::observed(const SlotGame& game, const Tally& tally) const {
  const auto rounds = static_cast<double>(tally.rounds);
  const auto cost = static_cast<double>(game.bet().cost);
  const auto sum = [&](std::size_t place) { return to_integer(tally.sums.at(place)).get_d(); };
  const auto share = [&](std::size_t first, std::size_t end) {
    const double hits = std::accumulate(tally.counts.data() + first, tally.counts.data() + end, 0.0);
    return mean_and_error(hits, hits, rounds);
  };
  const auto [rtp, rtp_error] = mean_and_error(sum(win_sum) / cost, sum(win_square_sum) / cost / cost, rounds);
  switch (kind) {
    case Kind::rtp:
      return {rtp, rtp_error};
    case Kind::hit_frequency:
      return share(1, bucket_count);
    case Kind::std_dev: {
      // No round's fourth power is more than its square times that of the largest win.
      const double largest = static_cast<double>(tally.largest.win) / cost;
      return {rtp_error * std::sqrt(rounds), largest / (2 * std::sqrt(rounds))};
    }
    case Kind::feature_odds: {
      const double played = sum(game.is_classic() ? feature_sum : game.layout().features[feature].rounds);
      return {rounds / played, rounds / played / std::sqrt(played)};
    }
    case Kind::feature_rtp: {
      if (game.is_classic()) {
        throw InputError("this game's free spins have no exact return to tune; tune rtp and feature_odds instead");
      }
      const TalliedAmount& credits = game.layout().features[feature].credits;
      return mean_and_error(sum(credits.sum) / cost, sum(credits.square_sum) / cost / cost, rounds);
    }
    case Kind::win_chance:
      break;
  }
  return share(first_bucket, end_bucket);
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

std::vector<std::vector<Target>> read_targets(const std::vector<std::string>& texts, const Machine& machine) {
  if (texts.empty()) {
    throw InputError("there is nothing to tune to; give a target, as in " + option_words("target", "rtp=96%"));
  }
  std::vector<std::vector<Target>> variants(1);
  for (const std::string& text : texts) {
    const std::vector<Target> listed = targets_in(text, machine);
    if (listed.size() > 1 && (variants.size() > 1 || listed.size() > max_variants)) {
      refuse_target(text, fmt::format("only one target may list several values, and at most {}", max_variants));
    }
    variants.resize(std::max(variants.size(), listed.size()), std::vector(variants.front()));
    for (std::size_t variant = 0; variant < variants.size(); ++variant) {
      const Target& added = listed[listed.size() > 1 ? variant : 0];
      if (std::ranges::any_of(variants[variant], [&](const Target& other) {
            return other.figure.name == added.figure.name && (other.low > added.high || other.high < added.low);
          })) {
        refuse_target(text,
                      "an earlier target rules this out; for variants, list the values in one, as in rtp=94%,92%");
      }
      // The target that tells the variants apart comes first.
      variants[variant].insert(listed.size() > 1 ? variants[variant].begin() : variants[variant].end(), added);
    }
  }
  return variants;
}

}  // namespace longrun::slot::tune
