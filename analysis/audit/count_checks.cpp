#include "analysis/audit/count_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/exact/bisect.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/stats/count_test.hpp"
#include "analysis/stats/distributions.hpp"
#include "analysis/stats/verdicts.hpp"
#include "engine/support/text.hpp"

namespace longrun {
namespace {

std::vector<FitCell> pair_cells(const OutcomeCounts& log, const std::vector<double>& probabilities,
                                const PairClasses& classes, const std::vector<std::size_t>& phases) {
  std::vector<FitCell> cells;
  std::ranges::transform(classes.names, std::back_inserter(cells),
                         [](const std::string& name) { return FitCell{.name = name}; });
  double included = 0;
  for (std::size_t first = 0; first < probabilities.size(); ++first) {
    for (std::size_t second = 0; second < probabilities.size(); ++second) {
      if (const std::optional<std::size_t> place = classes.class_of(first, second)) {
        included += probabilities[first] * probabilities[second];
        cells[*place].probability += probabilities[first] * probabilities[second];
        for (const std::size_t phase : phases) {
          cells[*place].count += log.pairs(phase, first, second);
        }
      }
    }
  }
  for (FitCell& cell : cells) {
    cell.probability = included > 0 ? cell.probability / included : 0;
  }
  return cells;
}

Check check_pair_cells(const std::vector<FitCell>& cells, const PairClasses& classes, double level) {
  if (cells.size() == 2) {
    return check_most_deviant("", {cells.front()}, cells.front().count + cells.back().count, level, "");
  }
  return check_fit("", pool_rare_cells(cells), level, classes.check_name);
}

}  // namespace

double detectable_share(double probability, std::uint64_t total, double tail) {
  const double expected = static_cast<double>(total) * probability;
  const double critical = std::ceil(first_true(expected, [&](double count) {
    return count > static_cast<double>(total) ||
           count_tails(static_cast<std::uint64_t>(std::ceil(count)), total, Exact::numeric(probability)).at_least <=
               tail;
  }));
  const double z = normal_upper_quantile(1 - detection_power);
  const double needed =
      first_true(critical, [&](double mean) { return mean - (z * std::sqrt(mean * (1 - probability))) >= critical; });
  return (needed / expected) - 1;
}

Check check_most_deviant(const std::string& name, const std::vector<FitCell>& cells, std::uint64_t total, double level,
                         const std::string& noun, std::size_t looked_at) {
  const auto looks = static_cast<double>(std::max(cells.size(), looked_at));
  Check check{.name = name,
              .method = looks == 1 ? "exact binomial" : fmt::format("exact binomial, the most deviant of {}", looks),
              .question = fmt::format("Does even the most unusual {} come up as often as chance allows?", noun)};
  const auto n = static_cast<double>(total);
  const double rarest = std::ranges::min(cells, {}, [](const FitCell& cell) {
                          return cell.probability > 0 ? cell.probability : 2;
                        }).probability;
  if (total == 0 || rarest <= 0 || 2 * looks * std::pow(rarest, n) > level) {
    check.detail = "too little data for any result to fail";
    return check;
  }
  // Many cells have few different counts.
  std::map<std::pair<std::uint64_t, double>, double> known;
  std::vector<double> p_values;
  std::ranges::transform(cells, std::back_inserter(p_values), [&](const FitCell& cell) {
    const auto [entry, is_new] = known.try_emplace({cell.count, cell.probability});
    if (is_new) {
      entry->second = count_tails(cell.count, total, Exact::numeric(cell.probability)).p_value();
    }
    return entry->second;
  });
  const auto least = std::ranges::min_element(p_values);
  const FitCell& deviant = cells[static_cast<std::size_t>(least - p_values.begin())];
  const double expected = n * deviant.probability;
  const double p_value = std::min(1.0, *least * looks);
  const double detectable = detectable_share(rarest, total, level / looks / 2);
  check.p_value = p_value;
  check.detectable_error = detectable;
  if (const double variance = expected * (1 - deviant.probability); variance > 0) {
    check.statistic = (static_cast<double>(deviant.count) - expected) / std::sqrt(variance);
  }
  check.detail = p_value <= level
                     ? fmt::format("{} came up {}, against {} expected", deviant.name, counted(deviant.count, "time"),
                                   expected < 1 ? show_rough(expected) : show_fixed(expected, 1))
                     : fmt::format("could have detected a bias of {}% in {}", show_rough(100 * detectable),
                                   noun.empty() ? "the chance of " + deviant.name : "any one " + noun);
  return check;
}

// Counts are whole, so even a perfect fit has some chance. Each set of counts stands for a unit cube about it, and the
// cubes of all that fit as well lie within half a diagonal of the log's distance. That ball's chance is the p-value.
Check check_evenness(const std::string& name, std::vector<FitCell> cells, double level, double variance_share) {
  constexpr double min_expected = 0.75;
  std::erase_if(cells, [](const FitCell& cell) { return cell.probability <= 0; });
  cells = pool_rare_cells(cells, min_expected);
  double total = 0;
  for (const FitCell& cell : cells) {
    total += static_cast<double>(cell.count);
  }
  Check check{.name = name,
              .method = "none",
              .detail = "too little data for any result to fail",
              .question = "Do the counts vary as much as chance makes them, and not fit too well?"};
  if (cells.size() < 2 || total == 0) {
    return check;
  }
  double statistic = 0;
  double squared_diagonal = 0;
  for (const FitCell& cell : cells) {
    const double expected = total * cell.probability;
    statistic += std::pow(static_cast<double>(cell.count) - expected, 2) / (expected * variance_share);
    squared_diagonal += 1 / (expected * variance_share);
  }
  const auto p_value_at = [&](double shown) {
    return chi_square_lower_tail(std::pow(std::sqrt(shown) + (std::sqrt(squared_diagonal) / 2), 2),
                                 static_cast<double>(cells.size() - 1));
  };
  if (p_value_at(0) > level) {
    return check;
  }
  const auto degrees = static_cast<double>(cells.size() - 1);
  const auto quantile = [&](double share) {
    return std::max(0.0, degrees + (std::sqrt(2 * degrees) * gamma_quantile(std::sqrt(8 / degrees), share, false)));
  };
  const double critical = std::pow(std::sqrt(quantile(std::min(level, 0.5))) - (std::sqrt(squared_diagonal) / 2), 2);
  const double detectable = critical / quantile(detection_power);
  check.method = "chi-square, lower tail";
  check.statistic = statistic;
  check.p_value = p_value_at(statistic);
  check.detectable_error = 1 - detectable;
  check.detail =
      check.p_value <= level
          ? fmt::format("the counts fit too well for chance: chi-square {} on {} of freedom", show_fixed(statistic, 2),
                        counted(cells.size() - 1, "degree"))
          : fmt::format("could have detected counts with {}% of the usual variance", show_rough(100 * detectable));
  return check;
}

PairClasses repeats_of(const std::string& noun, bool is_uniform) {
  return {.check_name = "repeats",
          .question = fmt::format("Does a {} follow itself as often as it should?", noun),
          .names = {"a repeat of the last " + noun, "another"},
          .class_of = [](std::size_t first, std::size_t second) -> std::size_t { return first == second ? 0 : 1; },
          .overlap_is_harmless = is_uniform};
}

Check check_pairs(const OutcomeCounts& log, const std::vector<double>& probabilities, const PairClasses& classes,
                  double level) {
  const std::vector<FitCell> both = pair_cells(log, probabilities, classes, {0, 1});
  if (std::ranges::all_of(both, [](const FitCell& cell) { return cell.count == 0; })) {
    return asking(classes.check_name, classes.question,
                  {.method = "none", .detail = "the log gives no outcomes in their order"});
  }
  if (classes.overlap_is_harmless) {
    return asking(classes.check_name, classes.question, check_pair_cells(both, classes, level));
  }
  const Check even = check_pair_cells(pair_cells(log, probabilities, classes, {0}), classes, level / 2);
  const Check odd = check_pair_cells(pair_cells(log, probabilities, classes, {1}), classes, level / 2);
  Check check = even.p_value.value_or(2) <= odd.p_value.value_or(2) ? even : odd;
  if (check.p_value) {
    check.p_value = std::min(1.0, 2 * *check.p_value);
    check.method += ", on every other pair";
    check.detail += *check.p_value <= level ? ", in every other pair" : "";
  }
  return asking(classes.check_name, classes.question, check);
}

}  // namespace longrun
