#include "games/blackjack/blackjack_game.hpp"

#include "engine/random/short_draws.hpp"

namespace longrun::blackjack {
namespace {

// The shuffles have a stream to themselves, so a kernel can make several before it plays any.
class ShoeDraws final : public Draws {
 public:
  explicit ShoeDraws(Block block) : shuffles_(Stream(block)), redraws_(Stream(block, redraw_stream)) {}

  std::uint32_t below(std::uint32_t range) override { return shuffles_.below(range); }
  Draws& bonus() override { return redraws_; }

 private:
  ShortDraws shuffles_;
  ShortDraws redraws_;
};

}  // namespace

const Solution& Blackjack::solution() const {
  std::call_once(solved_, [&] { solution_ = std::make_unique<const Solution>(rules_); });
  return *solution_;
}

const Automaton& Blackjack::automaton() const {
  const Adviser& adviser = solution().adviser;
  std::call_once(built_, [&] { automaton_ = std::make_unique<const Automaton>(rules_, adviser); });
  return *automaton_;
}

ShoeState& Blackjack::ready_shoe(Draws& draws) const {
  auto& state = draws.state<ShoeState>();
  if (state.needs_shuffle) {
    shuffle(state, draws);
  }
  return state;
}

Round Blackjack::play(Draws& draws) const {
  const Dealt dealt = deal_round(ready_shoe(draws), draws.bonus());
  return layout_.round_of(dealt.result, dealt.bet);
}

void Blackjack::limit_stakes(Draws& draws, std::uint64_t most) const {
  draws.state<ShoeState>().purse = most / rules_.house.blackjack_stake;
}

std::uint64_t Blackjack::ample_stakes() const {
  return std::uint64_t{std::ranges::max(rules_.player.bets)} * (ample_halves + 2) * rules_.house.blackjack_stake;
}

OptionalStakes::Amounts Blackjack::play_for_amounts(Draws& draws) const {
  const Dealt dealt = deal_round(ready_shoe(draws), draws.bonus());
  return {.staked = dealt.bet * static_cast<std::uint64_t>(dealt.result.stake),
          .returned = dealt.bet * static_cast<std::uint64_t>(dealt.result.stake + dealt.result.net)};
}

std::unique_ptr<Draws> Blackjack::block_draws(Block block) const { return std::make_unique<ShoeDraws>(block); }

std::any Blackjack::state_at(Block block, BlockWatch& /*watch*/) const {
  // A round takes four cards at least.
  auto state = long_run_state<ShoeState>(*this, block, (rules_.house.cut_card + 3) / 4,
                                         [](const ShoeState& now) { return now.needs_shuffle; });
  state.open = {};
  return state;
}

void Blackjack::tally_round(Draws& draws, std::uint64_t /*round*/, Tally& tally) const {
  ShoeState& state = ready_shoe(draws);
  const OpenShoe before = state.open;
  const Dealt dealt = deal_round(state, draws.bonus());
  layout_.add(tally, dealt.result, layout_.bin_of(dealt.true_count));
  if (carries()) {
    ShoeAdder shoes(layout_, tally);
    shoes.add<-1>(before);
    shoes.add(state.open);
    shoes.finish();
  }
}

}  // namespace longrun::blackjack
