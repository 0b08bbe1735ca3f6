#include "games/slot/report/run/breakdown_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <type_traits>
#include <utility>

#include "engine/support/late_parts.hpp"
#include "engine/support/text.hpp"
#include "games/slot/play/counting.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot {
namespace {

// There are many amounts, so their histograms are coarse.
constexpr unsigned breakdown_size_bits = 2;
constexpr std::size_t max_breakdown_rows = 10'000;

std::string source_part(std::optional<std::size_t> feature) {
  return feature ? fmt::format("breakdown.feature_{}", *feature + 1) : "breakdown.paid";
}

constexpr std::size_t kind_count = static_cast<std::size_t>(Combination::Kind::nothing);

std::size_t place_in_index(const CombinationKey& source, Combination::Kind kind) {
  // [free_spins] may come on top of the other features.
  const std::size_t place = (source.level * (max_features + 2)) + (source.feature ? *source.feature + 1 : 0);
  return (place * kind_count) + static_cast<std::size_t>(kind);
}

CombinationKey key_for(const CombinationKey& source, const Combination& won) {
  return BreakdownGame::key_of(
      {.feature = source.feature, .level = source.level, .kind = won.kind, .rule = won.rule, .count = won.count});
}

template <class Item>
Item& grown_to(std::vector<Item>& items, std::size_t place) {
  items.resize(std::max(items.size(), place + 1));
  return items[place];
}

// Gathers each round's amounts, and passes each call on to the counter of the round's usual figures.
template <class Counter>
class BreakdownCounter final : public RoundObserver, public SpinObserver {
 public:
  BreakdownCounter(const BreakdownGame& game, Counter& counter, Tally& tally)
      : game_(game),
        counter_(counter),
        tally_(tally),
        round_totals_(tally.sums.size()),
        won_in_round_(tally.sums.size()) {
    enter({});
  }

  void on_feature_start(const Award& award) {
    outer_.push_back(playing_);
    enter({.feature = award.feature});
    counter_.on_feature_start(award);
  }
  void on_feature_end() {
    enter(outer_.back());
    outer_.pop_back();
    counter_.on_feature_end();
  }
  void on_step(std::uint64_t number, std::uint64_t total) { counter_.on_step(number, total); }
  void on_level(const Spins& feature, const Spins::Progress& progress) {
    const auto [known, is_new] = listed_levels_.try_emplace(&feature.mode_at(progress.level));
    playing_.level = known->second = is_new ? feature.first_paying_as(progress.level) : known->second;
  }
  void on_pay(Credits credits) { counter_.on_pay(credits); }

  void on_win(const Spin& spin, const Win& win) override {
    const BreakdownGame::CombinationTally& places = game_.tally_of(playing_, win.combination);
    tally_.sums[places.hits] += game_.is_classic() ? std::max<std::uint64_t>(win.ways, 1) : 1;
    add(places.credits, win.credits);
    spin_wins_ = saturated_sum(spin_wins_, win.credits);
    if constexpr (std::is_base_of_v<SpinObserver, Counter>) {
      counter_.on_win(spin, win);
    }
  }

  void on_spin_end(const SpinResult& result) {
    const Credits apart = playing_.feature ? 0 : result.scatter_credits;
    add_paid(game_.paid_scatters(), apart);
    add_paid(source_->whole, result.credits - apart);
    add(source_->multiplied, result.credits - std::exchange(spin_wins_, 0));
    counter_.on_spin_end(result);
  }
  void on_prize(const Prize& prize) {
    add_prize(prize.place, prize.pay);
    counter_.on_prize(prize);
  }
  void on_script_win(Credits credits) { add_paid(source_->whole, credits); }
  void on_full_window(Credits pay) { add_prize(Prize::full_window, pay); }

  void add(const RoundResult& result, std::uint64_t round) {
    add(game_.cut(), std::exchange(before_cap_, 0) - result.without_jackpots());
    for (const TalliedAmount* amount : std::span(won_in_round_).first(std::exchange(won_count_, 0))) {
      amount->add(tally_, std::exchange(round_totals_[amount->sum], 0));
    }
    add_prize_rounds(1);
    counter_.add(result, round);
  }
  void add_losses(std::uint64_t times) {
    add_prize_rounds(times);
    counter_.add_losses(times);
  }

 private:
  void add_prize_rounds(std::uint64_t times) {
    if (!game_.prizes().empty()) {
      tally_.sums[game_.prize_rounds()] += times;
    }
  }

  // A bought bet has no paid spin.
  void enter(const CombinationKey& playing) {
    const auto found = game_.sources().find(playing.feature);
    playing_ = playing;
    source_ = found != game_.sources().end() ? &found->second : nullptr;
  }

  void add(const TalliedAmount& amount, Credits credits) {
    if (credits > 0) {
      Credits& total = round_totals_[amount.sum];
      won_in_round_[won_count_] = &amount;
      won_count_ += total == 0 ? 1 : 0;
      total = saturated_sum(total, credits);
    }
  }
  void add_paid(const TalliedAmount& amount, Credits credits) {
    add(amount, credits);
    before_cap_ = saturated_sum(before_cap_, credits);
  }

  void add_prize(std::size_t place, Credits credits) {
    const BreakdownGame::PrizeTally& places = game_.prizes().at({playing_.feature.value_or(0), place});
    tally_.sums[places.hits] += 1U;
    add(places.credits, credits);
    add_paid(source_->whole, credits);
  }

  const BreakdownGame& game_;
  Counter& counter_;
  Tally& tally_;
  // These have a feature and a level.
  CombinationKey playing_;
  std::vector<CombinationKey> outer_;
  std::map<const Mode*, std::size_t> listed_levels_;
  const BreakdownGame::SourceTally* source_ = nullptr;
  // Each amount has the place that its sum has in the tally.
  std::vector<Credits> round_totals_;
  // Each is listed once, with no branch to mispredict.
  std::vector<const TalliedAmount*> won_in_round_;
  std::size_t won_count_ = 0;
  Credits spin_wins_ = 0;
  Credits before_cap_ = 0;
};

}  // namespace

BreakdownGame::BreakdownGame(const SlotGame& game)
    : SlotGame(game),
      shape_(game.tally_shape()),
      paid_scatters_(add_amount(shape_, "breakdown.paid_scatters", breakdown_size_bits)),
      cut_(add_amount(shape_, "breakdown.cut", breakdown_size_bits)) {
  if (!bet().bought) {
    add_source(std::nullopt);
    add_combinations({}, bet().paid_spin);
  }
  const std::vector<bool> in_reach = machine().features_in_reach(bet());
  for (std::size_t feature = 0; feature < in_reach.size(); ++feature) {
    if (in_reach[feature]) {
      add_source(feature);
      for (std::size_t level = 0; const Mode* mode : machine().features[feature].modes()) {
        add_combinations({.feature = feature, .level = machine().features[feature].first_paying_as(level++)}, *mode);
      }
    }
  }
  for (std::size_t feature = 0; feature < in_reach.size(); ++feature) {
    if (in_reach[feature]) {
      add_prizes(feature);
    }
  }
  prize_rounds_ = prizes_.empty() ? 0 : shape_.add_sums(fmt::format("{}breakdown.prize_rounds", late_part_prefix));
  for (const auto& [key, places] : combinations_) {
    grown_to(grown_to(grown_to(index_, place_in_index(key, key.kind)), key.rule), key.count) = &places;
  }
}

CombinationKey BreakdownGame::key_of(CombinationKey key) {
  key.count = key.kind == Combination::Kind::pattern ? 0 : key.count;
  return key;
}

void BreakdownGame::add_source(std::optional<std::size_t> feature) {
  sources_.try_emplace(feature, SourceTally{.whole = add_amount(shape_, source_part(feature), breakdown_size_bits),
                                            .multiplied = add_amount(shape_, source_part(feature) + ".multiplied",
                                                                     breakdown_size_bits)});
}

void BreakdownGame::add_prizes(std::size_t feature) {
  const auto add = [&](std::size_t place) {
    const std::string name = fmt::format("{}{}.prize_{}", late_part_prefix, source_part(feature), place + 1);
    prizes_.try_emplace({feature, place}, PrizeTally{.hits = shape_.add_sums(name + ".hits"),
                                                     .credits = add_amount(shape_, name, breakdown_size_bits)});
  };
  std::ranges::for_each(machine().features[feature].prizes(), add, &Prize::place);
  if (std::holds_alternative<Hold>(machine().features[feature].kind)) {
    add(Prize::landed_cash);
    add(Prize::full_window);
  }
}

void BreakdownGame::add_combinations(const CombinationKey& source, const Mode& mode) {
  if (mode.script.in_use()) {
    return;
  }
  for (std::size_t rule = 0; rule < mode.pays.rows.size(); ++rule) {
    const PayRow& row = mode.pays.rows[rule];
    for (std::size_t count = 0; count < row.by_count.size(); ++count) {
      add_combination(source, mode.pays.combination(rule, count, 1));
      if (mode.expanding_symbol.in_use()) {
        add_combination(source, ExpandingSymbol::combination(mode, row.symbol, count));
      }
    }
  }
  for (std::size_t rule = 0; rule < mode.patterns.list.size(); ++rule) {
    add_combination(source, {.kind = Combination::Kind::pattern, .rule = rule, .pay = mode.patterns.list[rule].pay});
  }
  if (mode.cash.collectors.any()) {
    add_combination(source, {.kind = Combination::Kind::cash});
  }
  for (std::size_t rule = 0; rule < mode.scatters.list.size(); ++rule) {
    for (std::size_t count = 0; count < mode.scatters.list[rule].pays.size(); ++count) {
      add_combination(source, mode.scatters.combination(rule, count));
    }
  }
}

void BreakdownGame::add_combination(const CombinationKey& source, const Combination& combination) {
  if (combination.kind == Combination::Kind::nothing || combinations_.contains(key_for(source, combination))) {
    return;
  }
  if (combinations_.size() == max_breakdown_rows) {
    throw InputError(
        fmt::format("this bet has more than {} paying combinations, which is too many to list; leave out {}",
                    with_commas(max_breakdown_rows), option_words("breakdown")));
  }
  const std::string name = fmt::format("{}.combination_{}", source_part(source.feature), combinations_.size() + 1);
  combinations_.try_emplace(key_for(source, combination),
                            CombinationTally{.example = combination,
                                             .hits = shape_.add_sums(name + ".hits"),
                                             .credits = add_amount(shape_, name, breakdown_size_bits)});
}

const BreakdownGame::CombinationTally& BreakdownGame::tally_of(const CombinationKey& source,
                                                               const Combination& won) const {
  // A pattern's win has no count, so it needs no `key_of`.
  return *index_.at(place_in_index(source, won.kind)).at(won.rule).at(won.count);
}

void BreakdownGame::tally_rounds(Draws& draws, std::uint64_t first, std::uint64_t end, Tally& tally,
                                 BlockWatch& watch) const {
  with_counter(*this, tally, [&](auto& usual) {
    BreakdownCounter counter(*this, usual, tally);
    count_rounds(*this, draws, first, end, counter, watch);
  });
}

}  // namespace longrun::slot
