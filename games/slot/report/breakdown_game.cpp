#include "games/slot/report/breakdown_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/support/text.hpp"
#include "games/slot/play/round_counter.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot {
namespace {

// There are many amounts, so their histograms are coarse.
constexpr unsigned breakdown_size_bits = 2;
constexpr std::size_t max_breakdown_rows = 10'000;

std::string source_part(std::optional<std::size_t> feature) {
  return feature ? fmt::format("breakdown.feature_{}", *feature + 1) : "breakdown.paid";
}

// Gathers one round's amounts, and passes each call on to the observer that counts the round's usual figures.
template <class Counter>
class BreakdownObserver final : public RoundObserver, public SpinObserver {
 public:
  BreakdownObserver(const BreakdownGame& game, Counter& counter, Tally& tally)
      : game_(game), counter_(counter), tally_(tally) {}

  void on_feature_start(const Award& award) {
    outer_.push_back(std::exchange(feature_, award.feature));
    counter_.on_feature_start(award);
  }
  void on_feature_end() {
    feature_ = outer_.back();
    outer_.pop_back();
    counter_.on_feature_end();
  }
  void on_step(std::uint64_t number, std::uint64_t total) { counter_.on_step(number, total); }
  void on_pay(Credits credits) { counter_.on_pay(credits); }

  void on_win(const Spin& /*spin*/, const Win& win) override {
    const Combination& won = win.combination;
    const BreakdownGame::CombinationTally& places = game_.combinations().at(
        BreakdownGame::key_of({.feature = feature_, .kind = won.kind, .rule = won.rule, .count = won.count}));
    tally_.sums[places.hits] += game_.is_classic() ? std::max<std::uint64_t>(win.ways, 1) : 1;
    add(places.credits, win.credits);
    spin_wins_ = saturated_sum(spin_wins_, win.credits);
    last_won_ = won;
  }

  void on_spin_end(const SpinResult& result) {
    const Credits apart = feature_ ? 0 : result.scatter_credits;
    add_paid(game_.paid_scatters(), apart);
    add_paid(source().whole, result.credits - apart);
    add(source().multiplied, result.credits - std::exchange(spin_wins_, 0));
    counter_.on_spin_end(result);
  }
  void on_prize(const Prize& prize) {
    add_paid(source().whole, prize.pay);
    counter_.on_prize(prize);
  }
  void on_script_win(Credits credits) { add_paid(source().whole, credits); }
  void on_full_window(Credits pay) { add_paid(source().whole, pay); }

  [[nodiscard]] const Combination& last_won() const { return last_won_; }

  void finish(const RoundResult& result) {
    add(game_.cut(), before_cap_ - result.credits);
    for (const auto& [amount, credits] : amounts_) {
      amount->add(tally_, credits);
    }
  }

 private:
  [[nodiscard]] const BreakdownGame::SourceTally& source() const { return game_.sources().at(feature_); }

  void add(const TalliedAmount& amount, Credits credits) {
    if (credits > 0) {
      Credits& total = amounts_[&amount];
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
  std::map<const TalliedAmount*, Credits> amounts_;
  Credits spin_wins_ = 0;
  Credits before_cap_ = 0;
  Combination last_won_;
};

template <class Counter>
std::pair<RoundResult, Combination> play_broken_down(const BreakdownGame& game, Draws& draws, std::uint64_t round,
                                                     Counter& counter, Tally& tally) {
  BreakdownObserver observer(game, counter, tally);
  const RoundResult result =
      naming_round(round, [&] { return game.play_round({.draws = draws, .observer = &observer}, observer); });
  observer.finish(result);
  return {result, observer.last_won()};
}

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

void BreakdownGame::tally_round(Draws& draws, std::uint64_t round, Tally& tally) const {
  if (is_classic()) {
    RoundObserver uncounted;
    const auto [result, won] = play_broken_down(*this, draws, round, uncounted, tally);
    add_rounds(tally, round_of(result, won));
    tally.largest.offer({.win = result.credits, .round = round});
  } else {
    RoundCounter counter(*this, tally);
    counter.add(play_broken_down(*this, draws, round, counter, tally).first, round);
  }
}

}  // namespace longrun::slot
