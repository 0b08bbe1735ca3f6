#include "games/slot/report/rounds/rounds.hpp"

#include <fmt/format.h>

#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"
#include "games/slot/events/events.hpp"
#include "games/slot/machine/machine.hpp"
#include "games/slot/report/rounds/scenes.hpp"

namespace longrun::slot {
namespace {

class SlotNarrator final : public MachineNarrator {
 public:
  explicit SlotNarrator(std::shared_ptr<const SlotGame> game)
      : game_(std::move(game)), wording_(game_->machine().words()) {}

  [[nodiscard]] const Game& game() const override { return *game_; }
  [[nodiscard]] std::string rules() const override { return rules_in_words(game_->machine(), game_->bet()); }
  [[nodiscard]] std::uint64_t credit() const override { return game_->machine().credit; }
  [[nodiscard]] bool draws_by_round() const override { return game_->draws_by_round(); }
  [[nodiscard]] std::uint64_t stake() const override { return game_->bet().cost; }

  [[nodiscard]] std::unique_ptr<Draws> draws_at(std::uint64_t seed, std::uint64_t round) const override {
    return game_->draws_at(seed, round);
  }

  [[nodiscard]] std::vector<std::uint32_t> find_stops(const std::vector<std::string>& words) const override {
    if (game_->bet().bought) {
      throw InputError("a bought feature has no paid spin to stop; write 'spin' alone");
    }
    if (game_->bet().paid_spin.script.in_use()) {
      throw InputError("a script lands this game's windows, so its stops cannot be given; write 'spin' alone");
    }
    if (game_->bet().paid_spin.independent.in_use()) {
      throw InputError("each cell of this game is drawn by itself, so its reels have no stops; write 'spin' alone");
    }
    const std::vector<Strip>& strips = game_->bet().paid_spin.reels.sets.front();
    if (words.size() != strips.size()) {
      throw InputError(fmt::format("give {}, one for each reel", counted(strips.size(), "stop")));
    }
    std::vector<std::uint32_t> stops;
    for (const std::string& word : words) {
      const std::size_t size = strips[stops.size()].size();
      const std::uint64_t stop = parse_count(word).value_or(0);
      if (stop < 1 || stop > size) {
        throw InputError(fmt::format("reel {} has no stop {}; give 1 to {}", stops.size() + 1, in_quotes(word), size));
      }
      stops.push_back(static_cast<std::uint32_t>(stop - 1));
    }
    return stops;
  }

  RoundTrace tell(Draws& draws) const override { return tell_from({}, draws); }

  RoundTrace tell_from(const std::vector<std::uint32_t>& stops, Draws& draws) const override {
    return trace_of(record_round(*game_, draws, stops));
  }

  RoundTrace tell_choosing(Draws& draws, Chooser& chooser) const override {
    const auto ask = [&](const RoundEvents& so_far, const RoundTrace::Choice& choice) {
      if (!chooser.is_users_turn()) {
        return std::pair(choice.advised, std::string());
      }
      RoundTrace trace = scenes_of(so_far, *game_, wording_);
      const std::size_t taken = chooser.choose(trace, choice);
      return std::pair(taken, trace.steps.back().events.back());
    };
    return trace_of(record_round(*game_, draws, {}, ask));
  }

  double write_events(Draws& draws, std::string& json) const override {
    const RoundEvents round = record_round(*game_, draws);
    write_events_json(round, game_->machine(), game_->bet(), json);
    return static_cast<double>(round.credits) / static_cast<double>(game_->bet().cost);
  }

 private:
  [[nodiscard]] RoundTrace trace_of(const RoundEvents& round) const {
    RoundTrace trace = scenes_of(round, *game_, wording_);
    write_events_json(round, game_->machine(), game_->bet(), trace.events_json);
    return trace;
  }

  std::shared_ptr<const SlotGame> game_;
  MachineWords wording_;
};

}  // namespace

std::unique_ptr<Narrator> make_narrator(std::shared_ptr<const SlotGame> game) {
  return std::make_unique<SlotNarrator>(std::move(game));
}

}  // namespace longrun::slot
