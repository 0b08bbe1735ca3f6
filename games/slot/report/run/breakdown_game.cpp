#include "games/slot/report/run/breakdown_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <type_traits>
#include <utility>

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

std::size_t place_in_index(const CombinationKey& key) {
  return ((key.feature ? *key.feature + 1 : 0) * kind_count) + static_cast<std::size_t>(key.kind);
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
      : game_(game), counter_(counter), tally_(tally), round_totals_(tally.sums.size()) {
    enter(std::nullopt);
  }

  void on_feature_start(const Award& award) {
    outer_.push_back(feature_);
    enter(award.feature);
    counter_.on_feature_start(award);
  }
  void on_feature_end() {
    enter(outer_.back());
    outer_.pop_back();
    counter_.on_feature_end();
  }
  void on_step(std::uint64_t number, std::uint64_t total) { counter_.on_step(number, total); }
  void on_pay(Credits credits) { counter_.on_pay(credits); }

  void on_win(const Spin& spin, const Win& win) override {
    const BreakdownGame::CombinationTally& places = game_.tally_of(feature_, win.combination);
    tally_.sums[places.hits] += game_.is_classic() ? std::max<std::uint64_t>(win.ways, 1) : 1;
    add(places.credits, win.credits);
    spin_wins_ = saturated_sum(spin_wins_, win.credits);
    if constexpr (std::is_base_of_v<SpinObserver, Counter>) {
      counter_.on_win(spin, win);
    }
  }

  void on_spin_end(const SpinResult& result) {
    const Credits apart = feature_ ? 0 : result.scatter_credits;
    add_paid(game_.paid_scatters(), apart);
    add_paid(source_->whole, result.credits - apart);
    add(source_->multiplied, result.credits - std::exchange(spin_wins_, 0));
    counter_.on_spin_end(result);
  }
  void on_prize(const Prize& prize) {
    add_paid(source_->whole, prize.pay);
    counter_.on_prize(prize);
  }
  void on_script_win(Credits credits) { add_paid(source_->whole, credits); }
  void on_full_window(Credits pay) { add_paid(source_->whole, pay); }

  void add(const RoundResult& result, std::uint64_t round) {
    add(game_.cut(), std::exchange(before_cap_, 0) - result.credits);
    for (const TalliedAmount* amount : won_in_round_) {
      amount->add(tally_, std::exchange(round_totals_[amount->sum], 0));
    }
    won_in_round_.clear();
    counter_.add(result, round);
  }

 private:
  // A bought bet has no paid spin.
  void enter(std::optional<std::size_t> feature) {
    const auto found = game_.sources().find(feature);
    feature_ = feature;
    source_ = found != game_.sources().end() ? &found->second : nullptr;
  }

  void add(const TalliedAmount& amount, Credits credits) {
    if (credits > 0) {
      Credits& total = round_totals_[amount.sum];
      if (total == 0) {
        won_in_round_.push_back(&amount);
      }
      total = saturated_sum(total, credits);
    }
  }
  void add_paid(const TalliedAmount& amount, Credits credits) {
    add(amount, credits);
    before_cap_ = saturated_sum(before_cap_, credits);
  }

  const BreakdownGame& game_;
  Counter& counter_;
  Tally& tally_;
  std::optional<std::size_t> feature_;
  std::vector<std::optional<std::size_t>> outer_;
  const BreakdownGame::SourceTally* source_ = nullptr;
  // Each amount has the place that its sum has in the tally.
  std::vector<Credits> round_totals_;
  std::vector<const TalliedAmount*> won_in_round_;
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
    add_source(std::nullopt, &bet().paid_spin);
  }
  const std::vector<bool> in_reach = machine().features_in_reach(bet());
  for (std::size_t feature = 0; feature < in_reach.size(); ++feature) {
    if (in_reach[feature]) {
      add_source(feature, machine().features[feature].mode());
    }
  }
  for (const auto& [key, places] : combinations_) {
    grown_to(grown_to(grown_to(index_, place_in_index(key)), key.rule), key.count) = &places;
  }
}

CombinationKey BreakdownGame::key_of(CombinationKey key) {
  key.count = key.kind == Combination::Kind::pattern ? 0 : key.count;
  return key;
}

void BreakdownGame::add_source(std::optional<std::size_t> feature, const Mode* mode) {
  sources_.try_emplace(feature, SourceTally{.whole = add_amount(shape_, source_part(feature), breakdown_size_bits),
                                            .multiplied = add_amount(shape_, source_part(feature) + ".multiplied",
                                                                     breakdown_size_bits)});
  if (mode == nullptr || mode->script.in_use()) {
    return;
  }
  for (std::size_t rule = 0; rule < mode->pays.rows.size(); ++rule) {
    const PayRow& row = mode->pays.rows[rule];
    for (std::size_t count = 0; count < row.by_count.size(); ++count) {
      add_combination(feature, mode->pays.combination(rule, count, 1));
      if (mode->expanding_symbol.in_use()) {
        add_combination(feature, ExpandingSymbol::combination(*mode, row.symbol, count));
      }
    }
  }
  for (std::size_t rule = 0; rule < mode->patterns.list.size(); ++rule) {
    add_combination(feature, {.kind = Combination::Kind::pattern, .rule = rule, .pay = mode->patterns.list[rule].pay});
  }
  if (mode->cash.collectors.any()) {
    add_combination(feature, {.kind = Combination::Kind::cash});
  }
  for (std::size_t rule = 0; rule < mode->scatters.list.size(); ++rule) {
    for (std::size_t count = 0; count < mode->scatters.list[rule].pays.size(); ++count) {
      add_combination(feature, mode->scatters.combination(rule, count));
    }
  }
}

void BreakdownGame::add_combination(std::optional<std::size_t> feature, const Combination& combination) {
  if (combination.kind == Combination::Kind::nothing) {
    return;
  }
  if (combinations_.size() == max_breakdown_rows) {
    throw InputError(
        fmt::format("this bet has more than {} paying combinations, which is too many to list; leave out {}",
                    with_commas(max_breakdown_rows), option_words("breakdown")));
  }
  const std::string name = fmt::format("{}.combination_{}", source_part(feature), combinations_.size() + 1);
  combinations_.try_emplace(
      key_of({.feature = feature, .kind = combination.kind, .rule = combination.rule, .count = combination.count}),
      CombinationTally{.example = combination,
                       .hits = shape_.add_sums(name + ".hits"),
                       .credits = add_amount(shape_, name, breakdown_size_bits)});
}

const BreakdownGame::CombinationTally& BreakdownGame::tally_of(std::optional<std::size_t> feature,
                                                               const Combination& won) const {
  const CombinationKey key = key_of({.feature = feature, .kind = won.kind, .rule = won.rule, .count = won.count});
  return *index_.at(place_in_index(key)).at(key.rule).at(key.count);
}

void BreakdownGame::tally_rounds(Draws& draws, std::uint64_t first, std::uint64_t end, Tally& tally,
                                 BlockWatch& watch) const {
  with_counter(*this, tally, [&](auto& usual) {
    BreakdownCounter counter(*this, usual, tally);
    count_rounds(*this, draws, first, end, counter, watch);
  });
}

}  // namespace longrun::slot
