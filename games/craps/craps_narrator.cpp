#include <fmt/format.h>

#include <bit>

#include "analysis/report/figures.hpp"
#include "games/craps/craps.hpp"

namespace longrun::craps {
namespace {

class CrapsNarrator final : public TableNarrator {
 public:
  explicit CrapsNarrator(const RoundRules& rules) : game_(rules), outcomes_(outcomes_of(game_)) {}

  [[nodiscard]] const Game& game() const override { return game_; }

  RoundTrace tell(Draws& draws) const override {
    RoundTrace trace;
    const auto watch = [&](unsigned first, unsigned second, const RoundState& before, const RoundState& after) {
      trace.steps.push_back({.title = fmt::format("Roll {}", trace.steps.size() + 1),
                             .chance = fmt::format("total {}", first + second),
                             .faces = {{{.name = std::to_string(first)}, {.name = std::to_string(second)}}},
                             .events = events_of(first + second, before, after),
                             .point = point_in(after)});
    };
    const Outcome& outcome = outcomes_[game_.play_watched(draws, watch).outcome];
    for (Face& face : trace.steps.back().faces.front()) {
      face.wins = outcome.hit;
    }
    trace.pay = outcome.pay.value_or(0);
    trace.hit = outcome.hit;
    trace.result = fmt::format("{}: {} {}.", outcome.name, name_of(game_.rules().bet), result_of(trace));
    return trace;
  }

  [[nodiscard]] std::string rules() const override { return rules_in_words(game_.rules().house); }

  [[nodiscard]] std::string progress_words(const std::string& bet, unsigned progress) const override {
    const BetList bets(game_.rules().house);
    return is_line(bets.at(bets.find(bet)).kind) ? fmt::format(" (point {})", progress)
                                                 : fmt::format(" ({} marked)", std::popcount(progress));
  }

 private:
  static std::string result_of(const RoundTrace& trace) {
    if (trace.hit) {
      return fmt::format("wins, and {} comes back for each 1 put up", show_number(to_double(trace.pay)));
    }
    return trace.pay == 1 ? "is a push" : "loses";
  }

  [[nodiscard]] unsigned point_in(const RoundState& state) const {
    return is_line(game_.rules().bet.kind) ? state.progress : state.point;
  }

  [[nodiscard]] std::vector<std::string> events_of(unsigned total, const RoundState& before,
                                                   const RoundState& after) const {
    const auto& [house, bet] = game_.rules();
    std::vector<std::string> events;
    if (before.made && before.point == come_out && house.off_on_come_out.contains(bet.kind)) {
      events.emplace_back("The bet is off on a come-out roll");
    }
    const bool is_come = bet.kind == Kind::come || bet.kind == Kind::dont_come;
    const unsigned old_point = point_in(before);
    const unsigned point = point_in(after);
    if (point != come_out) {
      events.push_back(
          fmt::format("The {}point is {}{}", is_come ? "come " : "", point == old_point ? "still " : "", point));
    } else if (old_point != come_out) {
      events.push_back(total == 7 ? "Seven out" : fmt::format("The point of {} is made", old_point));
    }
    if (!is_line(bet.kind) && after.progress > before.progress) {
      events.push_back(fmt::format("{} is marked, which makes {}", total, std::popcount(after.progress)));
    }
    if (!before.made) {
      events.emplace_back(after.made ? "The bet is made" : "The bet cannot be made yet");
    }
    return events;
  }

  CrapsGame game_;
  std::vector<Outcome> outcomes_;
};

}  // namespace

std::unique_ptr<Narrator> make_narrator(const RoundRules& rules) { return std::make_unique<CrapsNarrator>(rules); }

}  // namespace longrun::craps
