#include "games/slot/slot_narrator.hpp"

#include <fmt/format.h>

#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"
#include "games/slot/rules/round.hpp"
#include "games/slot/rules_in_words.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::slot {
namespace {

class SlotNarrator final : public MachineNarrator {
 public:
  explicit SlotNarrator(std::shared_ptr<const SlotGame> game) : game_(std::move(game)), machine_(game_->machine()) {}

  [[nodiscard]] const Game& game() const override { return *game_; }

  [[nodiscard]] std::string rules() const override { return rules_in_words(machine_); }
  [[nodiscard]] std::uint64_t stake() const override { return machine_.bet; }

  [[nodiscard]] std::vector<std::uint32_t> find_stops(const std::vector<std::string>& words) const override {
    if (words.size() != machine_.reel_count()) {
      throw InputError(fmt::format("give {}, one for each reel", counted(machine_.reel_count(), "stop")));
    }
    std::vector<std::uint32_t> stops;
    for (const std::string& word : words) {
      const std::size_t size = machine_.base.reels[stops.size()].size();
      const std::uint64_t stop = parse_count(word).value_or(0);
      if (stop < 1 || stop > size) {
        throw InputError(fmt::format("reel {} has no stop {}; give 1 to {}", stops.size() + 1, in_quotes(word), size));
      }
      stops.push_back(static_cast<std::uint32_t>(stop - 1));
    }
    return stops;
  }

  RoundTrace tell(Draws& draws) const override { return tell_from(draw_stops(machine_.base, draws), draws); }

  RoundTrace tell_from(const std::vector<std::uint32_t>& stops, Draws& draws) const override {
    const Spin paid = evaluate_spin(machine_, machine_.base, stops);
    RoundTrace trace{.steps = {step_of(paid, machine_.base, "Spin")}};
    std::uint64_t awarded = paid.award;
    const std::uint64_t credits = finish_round(machine_, paid, draws, [&](const Spin& spin) {
      trace.steps.push_back(step_of(spin, machine_.free ? *machine_.free : machine_.base,
                                    fmt::format("Free spin {} of {}", trace.steps.size(), awarded)));
      awarded += spin.award;
    });
    trace.pay = ratio(credits, machine_.bet);
    trace.hit = credits > 0;
    trace.result = credits > 0 ? fmt::format("Won {} for a stake of {}.", amount(credits), machine_.bet)
                               : fmt::format("No win: the {} is lost.", machine_.bet == 1 ? "token" : "stake");
    if (credits == machine_.max_win) {
      trace.result += " That is max_win, which ends the round.";
    }
    return trace;
  }

 private:
  [[nodiscard]] std::string amount(std::uint64_t credits) const {
    return counted(credits, machine_.bet == 1 ? "token" : "credit");
  }

  [[nodiscard]] std::string describe(const Win& win, const Mode& mode) const {
    std::string text = name_of(win.combination, machine_, mode);
    if (win.ways > 0) {
      text += ", " + counted(win.ways, "way");
    } else if (win.combination.kind != Combination::Kind::scatter && machine_.lines.size() > 1) {
      text = fmt::format("Line {}: {}", win.line + 1, text);
    }
    return fmt::format("{} pays {}{}", text, amount(win.credits),
                       mode.multiplier > 1 ? fmt::format(" (free spins pay x{})", mode.multiplier) : "");
  }

  [[nodiscard]] bool takes_part(const Win& win, const Mode& mode, Symbol face, std::size_t reel,
                                std::size_t row) const {
    const Combination& combination = win.combination;
    if (combination.kind == Combination::Kind::scatter) {
      return mode.scatter && face == mode.scatter->symbol;
    }
    if (win.ways > 0) {
      const Symbol symbol = mode.pays[combination.rule].symbol;
      return reel < combination.count && (face == symbol || mode.stands_in(face, symbol));
    }
    return machine_.lines[win.line][reel] == row &&
           (combination.kind == Combination::Kind::pattern || reel < combination.count);
  }

  [[nodiscard]] Step step_of(const Spin& spin, const Mode& mode, std::string title) const {
    Step step{.title = std::move(title), .faces = std::vector<std::vector<Face>>(machine_.rows)};
    for (std::size_t reel = 0; reel < spin.window.size(); ++reel) {
      step.chance += fmt::format("{} {}", reel == 0 ? "stops" : "", spin.stops[reel] + 1);
      for (std::size_t row = 0; row < machine_.rows; ++row) {
        const Symbol face = spin.window[reel][row];
        const bool wins =
            std::ranges::any_of(spin.wins, [&](const Win& win) { return takes_part(win, mode, face, reel, row); });
        step.faces[row].push_back({.name = machine_.symbols[face], .wins = wins});
      }
    }
    std::ranges::transform(spin.wins, std::back_inserter(step.events),
                           [&](const Win& win) { return describe(win, mode); });
    if (spin.award > 0) {
      step.events.push_back(
          fmt::format("Won {} for {}", counted(spin.award, "free spin"), counted(spin.scatters, "scatter")));
    }
    return step;
  }

  std::shared_ptr<const SlotGame> game_;
  const Machine& machine_;
};

}  // namespace

std::unique_ptr<Narrator> make_narrator(std::shared_ptr<const SlotGame> game) {
  return std::make_unique<SlotNarrator>(std::move(game));
}

}  // namespace longrun::slot
