// Generated machines: the readable rules and the solver against brute force, and the kernels against the rules.

#include <cmath>

#include "games/slot/fast/lanes/planes.hpp"
#include "games/slot/machine/classic.hpp"
#include "games/slot/play/reel_draws.hpp"
#include "games/slot/slot_rules.hpp"
#include "tests/support/experiments.hpp"
#include "tests/support/property.hpp"
#include "tests/support/slot_brute_force.hpp"

namespace longrun {
namespace {

struct GeneratedSlot {
  GeneratedSlot() { RC_LOG() << sketch::to_toml(stated); }

  sketch::Slot stated = sketch::any_small_slot();
  std::unique_ptr<Ruleset> rules = parse_game(sketch::to_toml(stated), "generated.toml");
  std::shared_ptr<const slot::SlotGame> game = slot::game_of(*rules);
  const slot::Machine& machine = game->machine();
};

void assert_spins_match(const GeneratedSlot& generated, const slot::Mode& mode, bool is_free) {
  for (const sketch::SpinCase& expected : sketch::all_spins(generated.stated, is_free)) {
    ScriptedDraws no_draws({});
    slot::Awards awards;
    const std::uint64_t credits =
        slot::play_spin(mode, {.draws = no_draws, .awards = awards, .given_stops = expected.stops}).credits;
    const std::uint32_t award = awards.empty() ? 0 : awards.front().count;
    if (credits != expected.credits || award != expected.award) {
      RC_FAIL((is_free ? "free stops " : "paid stops ") + rc::toString(expected.stops) + " give " +
              rc::toString(std::pair(credits, award)) + ", not " +
              rc::toString(std::pair(expected.credits, expected.award)));
    }
  }
}

// `scale` is the size of the terms from which brute force got its value, and so of its rounding errors.
void assert_figure(const std::string& name, const std::optional<Exact>& solved, double expected, double scale = 1) {
  RC_LOG() << name << '\n';
  RC_ASSERT(solved.has_value());
  const Exact figure = solved.value_or(Exact());
  RC_ASSERT(figure.error_bound < 1e-5 * scale);
  const double slack = figure.error_bound + (1e-10 * scale);
  RC_ASSERT(figure.value <= expected + slack);
  RC_ASSERT(figure.value >= expected - slack);
}

void assert_combination_chances(const Model& model, const sketch::RoundFigures& figures, std::uint64_t bet) {
  std::map<std::uint64_t, Fraction> by_win;
  for (const Outcome& outcome : model.outcomes) {
    const Fraction credits = outcome.pay.value() * bet;
    by_win[credits.get_num().get_ui()] += outcome.probability.value().fraction.value();
  }
  for (const auto& [credits, chance] : figures.wins) {
    assert_figure("a win of " + std::to_string(credits), by_win[credits], chance);
  }
}

void assert_bucket_chances(const Model& model, const sketch::RoundFigures& figures, const slot::Machine& machine) {
  std::array<double, slot::bucket_count> chances{};
  for (const auto& [credits, chance] : figures.wins) {
    chances.at(slot::WinBuckets(machine.bet).of(credits)) += chance;
  }
  const bool counted_all = figures.ceiling >= machine.max_win;
  const std::size_t known = counted_all ? slot::bucket_count : slot::WinBuckets(machine.bet).of(figures.ceiling);
  for (std::size_t bucket = 0; bucket < known; ++bucket) {
    assert_figure(model.outcomes.at(bucket).name, model.outcomes.at(bucket).probability, chances.at(bucket));
  }
}

}  // namespace

TEST_CASE("a generated slot's rules pay what brute force pays at every stop", "[slot]") {
  check_property(
      [] {
        const GeneratedSlot generated;
        assert_spins_match(generated, generated.machine.base(), false);
        RC_ASSERT(generated.machine.features.empty() != generated.stated.free.has_value());
        if (const slot::Mode* free = slot::free_mode(generated.machine)) {
          assert_spins_match(generated, *free, true);
        }
      },
      150);
}

TEST_CASE("a generated slot's kernels give the tally of its rules", "[slot]") {
  check_property(
      [] {
        const GeneratedSlot generated;
        const slot::SlotGame& game = *generated.game;
        const Block block{.seed = *rc::gen::arbitrary<std::uint64_t>(), .index = 3};
        const std::size_t batch = slot::lanes::batch_lanes;
        const std::uint64_t edge = *rc::gen::element<std::uint64_t>(1, 2, batch - 1, batch, batch + 1);
        for (const std::uint64_t rounds : {edge, (3 * batch) + 1}) {
          const Tally expected = play_block(game, *make_rules_kernel(game), block, rounds);
          for (const Isa isa : available_isas()) {
            RC_LOG() << isa_name(isa) << ", " << rounds << " rounds\n";
            RC_ASSERT(play_block(game, *game.make_kernel(isa), block, rounds) == expected);
          }
        }
      },
      150);
}

TEST_CASE("a generated slot's exact figures are those of brute force", "[slot]") {
  check_property(
      [] {
        const GeneratedSlot generated;
        const Model model = generated.rules->experiment().model;
        const sketch::RoundFigures figures = sketch::round_figures(generated.stated);
        const Measure& rtp = measure_named(model, "rtp");
        assert_figure("rtp", rtp.mean, figures.mean, 1 + figures.mean);
        assert_figure("variance", rtp.variance, figures.variance, 1 + figures.variance + (figures.mean * figures.mean));
        assert_figure("hit frequency", measure_named(model, "hit_frequency").mean,
                      figures.wins.contains(0) ? 1 - figures.wins.at(0) : 1);
        assert_figure("base hit frequency", measure_named(model, "base_hit_frequency").mean, figures.base_hit_chance);
        if (generated.stated.free) {
          assert_figure("feature rate", measure_named(model, "feature_frequency").mean, figures.feature_chance);
        }
        if (generated.game->counts_combinations()) {
          assert_combination_chances(model, figures, generated.machine.bet);
        } else {
          assert_bucket_chances(model, figures, generated.machine);
        }
      },
      100);
}

}  // namespace longrun
