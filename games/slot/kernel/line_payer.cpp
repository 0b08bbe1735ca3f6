#include "games/slot/kernel/line_payer.hpp"

#include "games/slot/kernel/line_sieve.hpp"
#include "games/slot/kernel/line_steps.hpp"
#include "games/slot/rules/lines.hpp"

namespace longrun::slot {
namespace {

class LinePayer final : public Payer {
 public:
  LinePayer(const Machine& machine, const Mode& mode, const LineAutomaton* automaton)
      : machine_(machine), mode_(mode), sieve_(machine, mode), places_(machine.lines.size() * machine.reel_count()) {
    if (automaton != nullptr) {
      steps_ = line_steps(*automaton);
      for (const Combination& combination : automaton->combinations) {
        pays_.push_back(combination.pay * mode.multiplier);
      }
    }
    faces_.resize(machine.reel_count());
    for (std::size_t reel = 0; reel < machine.reel_count(); ++reel) {
      for (std::size_t place = 0; place < mode.reels[reel].size() + machine.rows; ++place) {
        faces_[reel].push_back(mode.reels[reel].at(place));
      }
      for (std::size_t line = 0; line < machine.lines.size(); ++line) {
        places_[(line * machine.reel_count()) + reel] = &faces_[reel][machine.lines[line][reel]];
      }
    }
  }

  void pay(Isa isa, const BatchStops& stops, PerSpin<std::uint64_t>& credits) const override {
    Candidates candidates;
    for (std::size_t first_line = 0; first_line < machine_.lines.size(); first_line += group_size) {
      sift_lines(isa, sieve_, first_line, stops, candidates);
      if (steps_.empty()) {
        pay_each_candidate(candidates, credits, [&](std::size_t spin, std::size_t member) {
          return pay_by_rules(stops, spin, first_line + member);
        });
      } else {
        with_reel_count(machine_.reel_count(), [&](auto reel_count) {
          pay_by_automaton<reel_count()>(stops, first_line, candidates, credits);
        });
      }
    }
  }

 private:
  template <std::size_t reel_count>
  void pay_by_automaton(const BatchStops& stops, std::size_t first_line, const Candidates& candidates,
                        PerSpin<std::uint64_t>& credits) const {
    const Symbol* const* const places = &places_[first_line * reel_count];
    pay_candidates(candidates, credits, [&](std::span<const Candidate> sweep, PerSpin<std::uint64_t>& wins) {
      // A pass for every two reels, since the processor overlaps short chains of look-ups better than long ones.
      std::fill_n(wins.begin(), sweep.size(), 0);
#pragma GCC unroll 5
      for (std::size_t first = 0; first < reel_count; first += 2) {
        const std::uint32_t* const steps = steps_.data();
        for (std::size_t i = 0; i < sweep.size(); ++i) {
          std::size_t state = wins[i];
          for (std::size_t reel = first; reel < std::min(first + 2, reel_count); ++reel) {
            const Symbol* const faces = places[(sweep[i].member() * reel_count) + reel];
            state = steps[state + faces[stops[reel][sweep[i].spin()].stop()]];
          }
          wins[i] = first + 2 < reel_count ? state : pays_[state];
        }
      }
    });
  }

  [[nodiscard]] std::uint64_t pay_by_rules(const BatchStops& stops, std::size_t spin, std::size_t line) const {
    const std::size_t reel_count = machine_.reel_count();
    std::array<Symbol, max_reels> faces{};
    for (std::size_t reel = 0; reel < reel_count; ++reel) {
      faces[reel] = places_[(line * reel_count) + reel][stops[reel][spin].stop()];
    }
    return line_win(machine_, mode_, std::span(faces).first(reel_count)).pay * mode_.multiplier;
  }

  const Machine& machine_;
  const Mode& mode_;
  LineSieve sieve_;
  // Each strip, running on round to its start.
  std::vector<std::vector<Symbol>> faces_;
  // For each line and reel, its face when the reel stops at 0.
  std::vector<const Symbol*> places_;
  std::vector<std::uint32_t> steps_;
  std::vector<std::uint64_t> pays_;
};

}  // namespace

std::unique_ptr<Payer> make_line_payer(const Machine& machine, const Mode& mode, const LineAutomaton* automaton) {
  return std::make_unique<LinePayer>(machine, mode, automaton);
}

}  // namespace longrun::slot
