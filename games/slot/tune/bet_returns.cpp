#include "games/slot/tune/bet_returns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/report/figures.hpp"
#include "analysis/report/glossary.hpp"
#include "analysis/report/table_cells.hpp"
#include "analysis/stats/claims.hpp"
#include "analysis/stats/distributions.hpp"
#include "analysis/stats/verdicts.hpp"
#include "engine/support/text.hpp"

namespace longrun::slot::tune {
namespace {

Claim edge_claim() { return {.metric = "rtp", .value = "<= 100%"}; }

Check edge_check_of(const Metric& rtp) { return check_claims({edge_claim()}, {rtp}).front(); }

bool rests_on_assumed_ceiling(const Metric& rtp) { return rtp.assumed_end == IntervalEnd::high; }

// No run can prove the edge of such a bet, and this one has shown that none is likely to refute it.
bool has_unprovable_edge(const Metric& rtp) {
  return rests_on_assumed_ceiling(rtp) && rtp.interval && rtp.interval->high <= 1;
}

bool is_return_settled(const BetReview& review) {
  constexpr double max_interval_width = 0.04;
  const std::optional<Interval>& interval = review.rtp.interval;
  return (review.keeps_edge != Verdict::skipped || has_unprovable_edge(review.rtp)) &&
         (review.rtp.exact || (interval && interval->high - interval->low <= max_interval_width));
}

bool is_settled(const BetReview& review) {
  return is_return_settled(review) && std::ranges::none_of(review.checks, is_unanswered);
}

// Its interval is stretched to the level of the other checks.
void take_confirmed_return(const Metric& confirmed, BetReview& review) {
  const double stretch = confidence_z(1 - CheckOptions().alpha) / confidence_z(CheckOptions().confidence);
  const Verdict verdict = verdict_on({.low = -HUGE_VAL, .high = 1, .scale = 1}, confirmed, stretch);
  review.rtp = confirmed;
  review.rtp.name = "rtp";
  review.keeps_edge = verdict == Verdict::pass && rests_on_assumed_ceiling(confirmed) ? Verdict::skipped : verdict;
}

void take_answers(const Report& played, BetReview& review) {
  if (!review.rtp.exact && !is_return_settled(review)) {
    review.rtp = played.metrics.front();
    review.keeps_edge = std::ranges::find(played.checks, edge_check_of({.name = "rtp"}).name, &Check::name)->verdict;
  }
  for (Check& check : review.checks) {
    if (const auto found = std::ranges::find(played.checks, check.name, &Check::name);
        is_unanswered(check) && found != played.checks.end()) {
      check = *found;
    }
  }
}

// Most bets are settled by a short run. The runs share alpha, and play a seed that the search did not use.
void settle_by_playing(const Ruleset& rules, const TuneRequest& request, BetReview& review) {
  constexpr std::array<std::uint64_t, 4> lengths{1U << 15U, 1U << 18U, 1U << 21U, 1U << 24U};
  Experiment experiment = rules.experiment(review.bet, request.stop);
  experiment.claims.push_back(edge_claim());
  for (const std::uint64_t rounds : lengths) {
    const RunPlan plan{.rounds = rounds, .seed = request.seed + 1, .threads = request.threads, .stop = request.stop};
    const RunResult result = run(*experiment.game, plan);
    if (!result.complete) {
      return;
    }
    take_answers(analyse(experiment, plan, result, {.alpha = CheckOptions().alpha / lengths.size()}), review);
    if (is_settled(review)) {
      return;
    }
  }
}

std::string return_words(const Metric& rtp) {
  return rtp.exact ? show_percent(rtp.exact->value) : fmt::format("about {:.1f}%", 100 * rtp.observed.value_or(0));
}

Table bet_returns_table(const std::vector<BetReview>& reviews, const std::vector<std::string>& bets) {
  Table table{.key = "bet_returns",
              .title = "What each bet returns now",
              .columns = {{"name", "Bet"},
                          {"rtp", "Return", Style::percent},
                          {"low", "95% interval from", Style::percent},
                          {"high", "To", Style::percent}}};
  for (std::size_t bet = 0; bet < reviews.size(); ++bet) {
    const std::optional<double> value = figure_of(reviews[bet].rtp);
    const std::optional<Interval>& interval = reviews[bet].rtp.interval;
    table.rows.push_back({bets[bet], value ? Cell(*value) : Cell(), interval ? estimate_cell(interval->low) : Cell(),
                          interval ? estimate_cell(interval->high) : Cell()});
  }
  return table;
}

// The target is then the test of the return: it either keeps it to 100%, or asks for that much or more.
bool decides_edge(const Target& target) {
  constexpr double rounding = 1e-12;
  const double wanted = target.high < HUGE_VAL ? (target.low + target.high) / 2 : target.low;
  return target.figure.kind == Figure::Kind::rtp && (target.high <= 1 || wanted >= 1 - rounding);
}

Check reported_edge_check(const BetReview& review) {
  return {.name = "rtp at most 100%",
          .method = review.rtp.exact ? "exact comparison" : "simulation",
          .verdict = review.keeps_edge,
          .detail = figure_of(review.rtp) ? "it is " + return_words(review.rtp) : "its return is not known",
          .is_required = true,
          .label = "Return at most 100%"};
}

const char* way_out(Verdict verdict, bool is_tuned) {
  if (verdict == Verdict::skipped) {
    return "a longer run can settle it, if the game has a max_win";
  }
  return is_tuned ? "give its rtp a target that ends at 100% or less"
                  : "give it a target too, raise its cost, or give it reels of its own";
}

}  // namespace

std::vector<BetReview> review_bets(const Ruleset& rules, const TuneRequest& request, const Variant& variant) {
  show_progress(request, "Solving every bet");
  const Report sheet = rules.exact({.threads = request.threads, .stop = request.stop});
  const std::vector<std::string> bets = rules.bets();
  std::vector<BetReview> reviews(std::max<std::size_t>(bets.size(), 1));
  for (std::size_t bet = 0; bet < reviews.size(); ++bet) {
    const Findings& solved = bet == 0 ? static_cast<const Findings&>(sheet) : sheet.parts.at(bet);
    const Metric* rtp = find_metric(solved, "rtp");
    BetReview& review = reviews[bet] = {.bet = bets.empty() ? "" : bets[bet],
                                        .metrics = solved.metrics,
                                        .rtp = rtp != nullptr ? *rtp : Metric{.name = "rtp"},
                                        .checks = solved.checks};
    review.keeps_edge = edge_check_of(review.rtp).verdict;
    for (std::size_t place = 0; place < variant.targets.size() && !review.rtp.exact; ++place) {
      const Target& target = variant.targets[place];
      if (target.bet == bet && target.figure.kind == Figure::Kind::rtp && variant.after[place].observed) {
        take_confirmed_return(variant.after[place], review);
      }
    }
    if (!is_settled(review) && !request.stop.stop_requested()) {
      show_progress(request, bets.empty() ? "Playing the game" : "Playing the bet " + in_quotes(review.bet));
      settle_by_playing(rules, request, review);
    }
  }
  return reviews;
}

const Metric& BetReturns::first_return(std::size_t bet) {
  if (first_.empty()) {
    first_ = review_bets(*tuner_.space().game_with(tuner_.first()).rules(), request_);
  }
  return first_[bet].rtp;
}

void BetReturns::report(const std::vector<BetReview>& reviews, const Variant& variant, Findings& findings,
                        std::vector<std::string>& warnings) {
  findings.tables.push_back(bet_returns_table(reviews, tuner_.space().bets()));
  for (std::size_t bet = 0; bet < reviews.size(); ++bet) {
    const BetReview& review = reviews[bet];
    const auto add = [&](Check check) {
      const std::string prefix = bet == 0 ? "" : review.bet + ": ";
      check.label = prefix + label_of(check);
      check.name = prefix + check.name;
      findings.checks.push_back(std::move(check));
    };
    std::ranges::for_each(review.checks, add);
    const bool is_tuned = std::ranges::count(variant.targets, bet, &Target::bet) > 0;
    if (std::ranges::any_of(variant.targets,
                            [&](const Target& target) { return target.bet == bet && decides_edge(target); })) {
      continue;
    }
    Check check = reported_edge_check(review);
    if (check.verdict == Verdict::skipped && has_unprovable_edge(review.rtp)) {
      check.detail += fmt::format(", but {}", unseen_wins);
    } else if (check.verdict != Verdict::pass && figure_of(review.rtp)) {
      const Metric& first = first_return(bet);
      if (!figure_of(first)) {
        check.verdict = Verdict::skipped;
      } else if (figure_of(first) > 1 && figure_of(review.rtp) > 1) {
        warnings.push_back(fmt::format("{} returns {}, so the house loses money; before tuning it returned {}",
                                       review.bet.empty() ? "the game" : "the bet " + in_quotes(review.bet),
                                       return_words(review.rtp), return_words(first)));
        continue;
      } else {
        check.detail += fmt::format(", and was {}; {}", return_words(first), way_out(check.verdict, is_tuned));
      }
    }
    add(std::move(check));
  }
}

}  // namespace longrun::slot::tune
