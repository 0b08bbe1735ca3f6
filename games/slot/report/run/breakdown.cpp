#include "games/slot/report/run/breakdown.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "analysis/exact/exact_arithmetic.hpp"
#include "analysis/report/table_cells.hpp"
#include "analysis/stats/measures.hpp"
#include "analysis/stats/tally_reader.hpp"
#include "engine/support/text.hpp"
#include "games/slot/exact/common/spin_outcome.hpp"
#include "games/slot/report/run/amount_sample.hpp"
#include "games/slot/report/run/bet_model.hpp"
#include "games/slot/report/run/breakdown_game.hpp"
#include "games/slot/report/run/run_tables.hpp"

namespace longrun::slot {
namespace {

using Source = std::optional<std::size_t>;

// A classic machine's tally counts each way as a hit, as its PAR sheet does.
UncappedFigures counting_each_way(UncappedFigures figures) {
  for (auto& [key, won] : figures.combinations) {
    const PayKey pay{.kind = key.kind, .rule = key.rule, .count = key.count};
    const Fraction hits =
        figures.spin_hits[key.feature].mean_of([&](const Combination& hit) { return PayKey::of(hit) == pay; });
    won.wins = (key.feature ? figures.features[*key.feature].steps.value_or(Exact(0)) : Exact(1)) * hits;
  }
  return figures;
}

class ItemisedSlot final : public BreakdownGame {
 public:
  ItemisedSlot(const SlotGame& game, UncappedFigures figures, bool cap_matters)
      : BreakdownGame(game), unit_(ratio(1, bet().cost)), figures_(std::move(figures)), cap_matters_(cap_matters) {
    for (const auto& [key, known] : figures_.combinations) {
      solved_sources_.insert(key.feature);
      const auto [place, is_new] = known_.try_emplace(key_of(key), known);
      if (!is_new) {
        place->second = {.wins = place->second.wins + known.wins, .credits = place->second.credits + known.credits};
      }
    }
  }

  void itemise(Report& report, const Tally& tally, double confidence) const {
    report.run.emplace_back("breakdown", true);
    if (tally.rounds == 0) {
      return;
    }
    report.tables.push_back(sources_table(tally, confidence));
    report.tables.push_back(combinations_table(tally, confidence));
    if (!prizes().empty() && to_integer(tally.sums.at(prize_rounds())) > 0) {
      report.tables.push_back(prizes_table(tally, confidence));
    }
    report.notes.push_back(
        fmt::format("A row of the breakdown has an interval once it has paid in {} rounds.", min_values_for_ceiling));
    if (cap_matters_ && sources().size() > 1) {
      report.notes.emplace_back(
          "The breakdown is of wins before max_win. A round ends at max_win, so its features have no exact values "
          "there.");
    }
  }

 private:
  [[nodiscard]] std::string source_name(Source source) const { return source_of(machine(), {.feature = source}); }
  // The paid spin is always played to its end.
  [[nodiscard]] bool is_whole(Source source) const { return !source || !cap_matters_; }

  [[nodiscard]] Metric estimate(const TalliedAmount& amount, UnseenSize unseen, const std::optional<Exact>& credits,
                                const Tally& tally, double confidence, std::optional<std::uint64_t> rounds = {}) const {
    const AmountTotals totals(amount, tally);
    return estimate_mean({.mean = credits ? std::optional(*credits * unit_) : std::nullopt},
                         totals.sample(rounds.value_or(tally.rounds), unit_, ceiling_of(totals, HUGE_VAL, unseen)),
                         confidence);
  }

  [[nodiscard]] Table sources_table(const Tally& tally, double confidence) const {
    Table table{.key = "breakdown_sources",
                .title = "Where the return comes from",
                .columns = with_estimate_columns({{"name", "Source"}}, "rtp", "Return", confidence)};
    for (const auto& [source, places] : sources()) {
      const UnseenSize unseen = source ? unseen_win(machine().features[*source]) : unseen_win(bet().paid_spin);
      const auto add = [&](const std::string& name, const TalliedAmount& amount, const std::optional<Exact>& credits) {
        table.rows.push_back(with_estimate({name}, estimate(amount, unseen, credits, tally, confidence)));
      };
      if (source) {
        const bool is_known = is_whole(source) && *source < figures_.features.size();
        add(source_name(source), places.whole, is_known ? figures_.features[*source].credits : std::nullopt);
        continue;
      }
      add("Paid spin: symbols", places.whole, figures_.paid_symbols);
      if (const Mode& paid = bet().paid_spin;
          (paid.scatters.in_use() || paid.cash.collectors.any()) && !paid.script.in_use()) {
        add(fmt::format("Paid spin: {}", scatter_wins_name(paid)), paid_scatters(), figures_.paid_scatters);
      }
    }
    for (std::size_t place = 0; place < growing().size(); ++place) {
      const GrowingJackpot& jackpot = growing()[place];
      const auto largest = static_cast<double>(jackpot.size_after(jackpot.most_rounds()));
      table.rows.push_back(
          with_estimate({"Jackpot " + in_quotes(machine().jackpots[jackpot.place].name)},
                        estimate(layout().growing[place].credits, {.named = largest}, {}, tally, confidence)));
    }
    if (machine().is_capped()) {
      const Fraction cut_off = to_integer(tally.sums.at(cut().sum)) * unit_ / to_integer(tally.rounds);
      table.rows.push_back(with_estimate({"Cut by max_win"}, {.observed = to_double(-cut_off)}));
    }
    return table;
  }

  [[nodiscard]] std::optional<CombinationFigures> known_of(const CombinationKey& key) const {
    if (!is_whole(key.feature) || !solved_sources_.contains(key.feature)) {
      return std::nullopt;
    }
    const auto found = known_.find(key);
    return found != known_.end() ? found->second : CombinationFigures{.wins = Fraction(0), .credits = Fraction(0)};
  }

  [[nodiscard]] Table combinations_table(const Tally& tally, double confidence) const {
    Table table{.key = "breakdown_combinations",
                .title = "Paying combinations",
                .columns = with_estimate_columns({{"source", "Source"},
                                                  {"name", "Combination"},
                                                  {"hits", "Hits", Style::count},
                                                  {"expected_hits", "Expected", Style::number}},
                                                 "rtp", "Return", confidence)};
    const MachineWords wording = machine().words();
    for (const auto& [key, places] : combinations()) {
      const Mode& mode = mode_of(machine(), bet(), key);
      const Integer hits = to_integer(tally.sums.at(places.hits));
      const std::optional<CombinationFigures> known = known_of(key);
      const double expected = known ? known->wins.value * static_cast<double>(tally.rounds) : 0;
      if (hits == 0 && expected == 0) {
        continue;
      }
      UnseenSize unseen = unseen_win(mode);
      if (key.kind != Combination::Kind::cash) {
        unseen.named = static_cast<double>(places.example.pay) * mode.multiplier.value.largest() *
                       static_cast<double>(mode.wilds.largest_factor(1));
      }
      table.rows.push_back(with_estimate(
          {source_of(machine(), key), name_of(places.example, mode, wording), count_cell(hits),
           known ? estimate_cell(expected) : Cell()},
          estimate(places.credits, unseen, known ? std::optional(known->credits) : std::nullopt, tally, confidence)));
    }
    for (const auto& [source, places] : sources()) {
      if (std::ranges::any_of(
              source ? machine().features[*source].modes() : std::vector{&bet().paid_spin},
              [](const Mode* mode) { return mode->multiplier_symbol.in_use() && !mode->script.in_use(); })) {
        table.rows.push_back(with_estimate({source_name(source), "Added by multiplier symbols", {}, {}},
                                           estimate(places.multiplied, {}, std::nullopt, tally, confidence)));
      }
    }
    return table;
  }

  [[nodiscard]] Table prizes_table(const Tally& tally, double confidence) const {
    const std::uint64_t rounds = to_integer(tally.sums.at(prize_rounds())).get_ui();
    Table table{
        .key = "breakdown_prizes",
        .title = rounds < tally.rounds ? fmt::format("Prizes, in the last {} rounds", with_commas(rounds)) : "Prizes",
        .columns = with_estimate_columns({{"source", "Source"},
                                          {"name", "Prize"},
                                          {"hits", "Hits", Style::count},
                                          {"expected_hits", "Expected", Style::number}},
                                         "rtp", "Return", confidence)};
    const MachineWords wording = machine().words();
    for (const auto& [key, places] : prizes()) {
      const Feature& feature = machine().features[key.first];
      const Integer hits = to_integer(tally.sums.at(places.hits));
      const auto known = is_whole(key.first) ? figures_.prize_returns.find(key) : figures_.prize_returns.end();
      const bool is_known = known != figures_.prize_returns.end();
      if (hits == 0 && !is_known) {
        continue;
      }
      const UnseenSize unseen = key.second < max_prizes
                                    ? UnseenSize{.named = static_cast<double>(feature.prizes()[key.second].pay)}
                                    : unseen_win(feature);
      table.rows.push_back(
          with_estimate({source_name(key.first), feature.prize_name(key.second, wording), count_cell(hits),
                         is_known ? estimate_cell(known->second.wins.value * static_cast<double>(rounds)) : Cell()},
                        estimate(places.credits, unseen, is_known ? std::optional(known->second.credits) : std::nullopt,
                                 tally, confidence, rounds)));
    }
    return table;
  }

  Fraction unit_;
  UncappedFigures figures_;
  bool cap_matters_;
  std::set<Source> solved_sources_;
  std::map<CombinationKey, CombinationFigures> known_;
};

}  // namespace

Experiment with_breakdown(Experiment experiment, const SlotGame& game, const BetFigures& figures) {
  const auto itemised = std::make_shared<const ItemisedSlot>(
      game, game.is_classic() ? counting_each_way(figures.uncapped) : figures.uncapped, figures.cap_matters);
  experiment.game = itemised;
  experiment.add_tables = std::bind_front(&ItemisedSlot::itemise, itemised);
  return experiment;
}

}  // namespace longrun::slot
