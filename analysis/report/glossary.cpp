#include "analysis/report/glossary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "engine/support/text.hpp"

namespace longrun {
namespace {

using Glossary = std::map<std::string_view, std::string_view>;

std::string_view look_up(const Glossary& glossary, std::string_view key) {
  const auto found = glossary.find(key);
  return found == glossary.end() ? "" : found->second;
}

// A metric of a feature or a jackpot is listed by the part of its name up to and including the colon.
std::string_view stem_of(std::string_view metric) {
  return metric.substr(0, std::min(metric.find(':'), metric.size()) + 1);
}

std::string capitalised(std::string words) {
  if (!words.empty()) {
    words.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(words.front())));
  }
  return words;
}

}  // namespace

std::string figure_in_words(std::string_view metric) {
  static const Glossary phrases{
      {"rtp", "return"},
      {"std_dev", "standard deviation"},
      {"base_hit_frequency", "paid spin's hit frequency"},
      {"paid_spin_rtp", "return from the paid spin"},
      {"feature_frequency", "share of rounds that play a feature"},
      {"feature_odds", "odds of any feature"},
      {"feature_rtp:", "return from {}"},
      {"feature_frequency:", "share of rounds that play {}"},
      {"feature_odds:", "odds of {}"},
      {"feature_plays:", "mean plays of {} in a round"},
      {"feature_steps:", "mean spins or picks of {} in a round"},
      {"jackpot_wins:", "mean wins of the jackpot {} in a round"},
  };
  const std::string_view stem = stem_of(metric);
  if (const std::string_view phrase = look_up(phrases, stem); !phrase.empty()) {
    return fmt::format(fmt::runtime(phrase), in_quotes(metric.substr(stem.size())));
  }
  std::string words(metric);
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string label_of(const Metric& metric) {
  return metric.label.empty() ? capitalised(figure_in_words(metric.name)) : metric.label;
}

// Each keeps a word of its name, by which a reader finds it in JSON and in the manual.
std::string label_of(const Check& check) {
  static const Glossary labels{
      {"copies", "Copied stretches"},
      {"distance", "Distance between spins"},
      {"evenness", "Evenness of the counts"},
      {"face_evenness", "Evenness of the faces"},
      {"faces", "Faces of the dice"},
      {"numbers", "Single numbers"},
      {"order", "Order of the log"},
      {"outcomes", "Counts of outcomes"},
      {"pairs", "Pairs in a row"},
      {"pays", "Possible pays"},
      {"rtp_below_uncapped", "Return after max_win"},
      {"runs", "Runs of a colour"},
      {"runs_up_down", "Runs up and down"},
      {"sectors", "Sectors of the wheel"},
      {"totals", "Totals of the dice"},
      {"triples", "Triples in a row"},
      {"tumbles", "Tumbles in a spin"},
      {"tuples", "Longer tuples"},
      {"values", "Single values"},
  };
  return label_of(Metric{.name = check.name,
                         .label = check.label.empty() ? std::string(look_up(labels, check.name)) : check.label});
}

std::string_view meaning_of_metric(std::string_view metric) {
  static const Glossary meanings{
      {"std_dev", "The standard deviation is that of one round's result, for a stake of 1."},
      {"volatility_index",
       "A volatility index is the standard deviation times the normal curve's z for that level: 1.645 at 90%, and "
       "1.960 at 95%."},
      {"element_of_risk",
       "The house edge is the loss for each first stake. The element of risk is the loss for each unit of all stakes."},
      {"house_edge_per_round",
       "The edge for each roll or spin is the house edge divided by the mean number that it takes to settle the bet."},
      {"rolls_per_hand", "A hand is one shooter's rolls, up to and including the seven-out."},
      {"top_advertised_award", "The top advertised award is the largest listed pay or prize, before any multiplier."},
      {"top_award", "The best whole screen is the most that one paid spin wins, with all its lines and multipliers."},
      {"cycle", "The cycle is the number of ways in which the reels can stop, counting a stop as often as its weight."},
      {"feature_frequency", "The feature frequency is the share of rounds that play at least one feature."},
      {"meter_break_even", "From the break-even count, play until the meter fills returns 100% or more."},
      {"jackpot_break_even:", "From its break-even size, play until a jackpot is won returns 100% or more."},
      {"rtp_by_round", R"("Return" weighs each round by its stake. "Each round alike" takes every stake to be 1.)"},
      {"counter_edge",
       "The counter's edge is the net win over all first bets. The flat bettor makes the same plays, but always bets "
       "1."},
      {"score", "SCORE is 1,000,000 times the square of a round's mean win, divided by its variance."},
      {"n0", "N0 is the number of rounds after which the expected win equals its standard deviation."},
      {"risk_of_ruin", "The risk of ruin is the chance of ever losing the whole bankroll at these bets."},
      {"ruin_probability",
       "A session ends in ruin when its next bet is more than the money left. If the bets have grown, much may be "
       "left, so a ruined session can also end ahead."},
      {"ahead_probability", "A session ends ahead if it has more than it began with, whatever made it stop."},
      {"drawdown", "A drawdown is a session's largest fall from a peak, counting the money on the table."},
      {"loss_per_unit_wagered", "The loss per unit wagered is the mean loss divided by the mean total wagered."},
      {"ruin_probability_difference",
       "\"Less the first's\" is this strategy's figure minus the first strategy's, on the same random draws."},
  };
  return look_up(meanings, metric.starts_with("volatility_index") ? "volatility_index" : stem_of(metric));
}

std::string_view meaning_of_column(std::string_view table, std::string_view column) {
  constexpr std::string_view expected_hits =
      "Hits is how often it was won in this run, and Expected how often its exact odds would have it won.";
  static const Glossary meanings{
      {"return_ranges.normal_margin",
       "From and To come from the exact distribution of wins. The normal margin is the usual estimate of their "
       "distance from the return: the volatility index divided by the square root of the rounds."},
      {"return_by_lines.from", "Each row holds for any number of lines played, from the first figure to the second."},
      {"jackpots.seed",
       "The seed is a jackpot's starting size, the contribution is the share of each stake that is added to it, and "
       "the mean size is what it has grown to when it is won."},
      {"features.mean_length", "The length counts a feature's spins, turns, picks or respins, each time it is played."},
      {"every_win.or_more", "\"Or more\" is the chance of winning at least that much."},
      {"breakdown_combinations.expected_hits", expected_hits},
      {"breakdown_prizes.expected_hits", expected_hits},
      {"carried_returns.rtp_to_reset",
       "\"Next round\" is the return of one round from that state. \"Until the reset\" is that of a player who starts "
       "there, and stops when the state next starts over."},
      {"differences.key",
       "A key is named as in the game file, with lists counted from 0. A blank is a key that the file does not give."},
      {"changes.reels", "Key is where the game file has those reels. Stops are counted from 1."},
      {"changes.new_stop",
       "A stop has a number on each of the two strips. A row with only one is a stop that the other strip lacks."},
      {"hand_lengths.one_in", "A hand lasts at least that many rolls once in this many hands."},
      {"deviant_numbers.clears_break_even",
       "From and To bound the number's true share of the spins. A straight bet on it would profit only above 1 in 36, "
       "which it clears if the whole interval is higher."},
      {"play_values.stand",
       "A play's value is its mean net win, as a share of the first bet, with the best play after it."},
      {"better_plays.gain", "The gain is what the best play adds to that hand's mean net win, as a share of the bet."},
      {"true_counts.edge",
       "The true count is the running count for each 52 cards left, and its frequency is its share of the rounds. The "
       "edge is the player's, and ± is half the width of an interval."},
      {"holds.cost", "Pays are in bets. \"Below the best\" is the mean pay that this hold gives up."},
      {"strategy.cost",
       "The cost is the mean net win that the other choice gives up. Where it varies within a situation, \"Up to\" has "
       "the most."},
      {"percentiles.percent",
       "Percentile 5 is the least value that 5% of sessions do not exceed. From and To are the ends of its interval. "
       "Large amounts are counted to within 0.1%, and their intervals are rounded outwards."},
      {"still_playing.observed", "Each figure is the share of sessions that go on past that many rounds."},
      {"totals.wins", "A hit is a bet that is paid anything, even less than its stake."},
      {"table_figures.table",
       "Table is the figure by the weights of the lookup table, and Game is the game's own. From and To bound one that "
       "was simulated."},
      {"modes.books", "A book is one stored round. The books are chosen from the rounds searched."},
  };
  const std::string_view own =
      look_up(meanings, fmt::format("{}.{}", table == "closest_choices" ? "strategy" : table, column));
  return own.empty() ? meaning_of_metric(column) : own;
}

}  // namespace longrun
