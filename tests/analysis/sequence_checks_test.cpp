// The checks of a generator keep their false alarms within their level, and catch the faults that they are for.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <pcg_random.hpp>
#include <random>
#include <set>

#include "analysis/audit/sequence/range_checks.hpp"
#include "analysis/audit/sequence/shuffle_checks.hpp"
#include "analysis/stats/verdicts.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"

namespace longrun {
namespace {

using Cards = std::vector<std::uint16_t>;
using Names = std::set<std::string>;

template <class Draw>
Findings of_values(std::uint64_t span, std::size_t count, Draw&& draw, double alpha = 0.001) {
  std::vector<std::uint64_t> values(count);
  std::ranges::generate(values, std::ref(draw));
  RangeChecks checks({.span = span});
  checks.add(values);
  return checks.findings(alpha / RangeChecks::check_count);
}

// `shuffle` is given the deck as it left it.
template <class Shuffle>
Findings of_shuffles(std::size_t deck, std::size_t drawn, std::size_t count, const Shuffle& shuffle,
                     double alpha = 0.001) {
  Cards cards(deck);
  std::iota(cards.begin(), cards.end(), 0);
  ShuffleChecks checks(deck, drawn);
  for (std::size_t line = 0; line < count; ++line) {
    shuffle(cards);
    checks.add(std::span(cards).first(drawn));
  }
  checks.finish();
  return checks.findings(std::vector<std::string>(deck), alpha / ShuffleChecks::check_count);
}

Names failures_of(Findings findings, double alpha = 0.001) {
  judge({&findings}, alpha);
  Names names;
  for (const Check& check : findings.checks) {
    if (check.verdict == Verdict::fail) {
      names.insert(check.name);
    }
  }
  return names;
}

// It holds each check to its own p-values, and gives the shares of audits that fail at 5%, 1% and 0.1%.
std::array<double, 3> false_alarm_rates(int audits, const std::function<Findings()>& audit) {
  constexpr std::array levels{0.05, 0.01, 0.001};
  std::map<std::string, std::array<double, 3>> alarms;
  for (int count = 0; count < audits; ++count) {
    const Findings findings = audit();
    for (std::size_t place = 0; place < levels.size(); ++place) {
      alarms["all"].at(place) += failures_of(findings, levels.at(place)).empty() ? 0 : 1;
      for (const Check& check : findings.checks) {
        alarms[check.name].at(place) += check.p_value.value_or(1) <= levels.at(place) ? 1 : 0;
      }
    }
  }
  for (const auto& [name, counts] : alarms) {
    for (std::size_t place = 0; place < levels.size(); ++place) {
      const double expected = levels.at(place) * audits;
      CAPTURE(name, levels.at(place));
      CHECK(counts.at(place) <= expected + (4 * std::sqrt(expected)) + 1);
    }
  }
  std::ranges::for_each(alarms["all"], [&](double& count) { count /= audits; });
  return alarms["all"];
}

std::array<double, 3> false_alarms_of_values(int audits, std::uint64_t span, std::size_t count) {
  pcg64 generator(span + count);
  std::uniform_int_distribution<std::uint64_t> values(0, span);
  return false_alarm_rates(audits, [&] { return of_values(span, count, [&] { return values(generator); }, 0.05); });
}

std::array<double, 3> false_alarms_of_shuffles(int audits, std::size_t deck, std::size_t drawn, std::size_t count) {
  pcg64 generator(deck + count);
  const auto shuffle = [&](Cards& cards) { std::ranges::shuffle(cards, generator); };
  return false_alarm_rates(audits, [&] { return of_shuffles(deck, drawn, count, shuffle, 0.05); });
}

struct Randu {
  std::uint64_t operator()() { return state = (state * 65539) % (std::uint64_t{1} << 31U); }

  std::uint64_t state = 1;
};

TEST_CASE("a good generator seldom fails", "[generator][heavy]") {
  const auto [span, count] = GENERATE(table<std::uint64_t, std::size_t>({{1, 300}, {5, 1000}, {19, 2000}}));
  CAPTURE(span, count);
  false_alarms_of_values(100, span, count);
}

TEST_CASE("a good shuffler seldom fails", "[generator][heavy]") {
  const auto [deck, drawn] = GENERATE(table<std::size_t, std::size_t>({{2, 2}, {4, 4}, {5, 3}, {20, 6}, {13, 13}}));
  CAPTURE(deck, drawn);
  false_alarms_of_shuffles(200, deck, drawn, 200);
}

TEST_CASE("the false alarms of many kinds of generator", "[.generator-alarms]") {
  const auto show = [](const std::string& name, const std::array<double, 3>& rates) {
    fmt::print("| {} | {:.1f}% | {:.2f}% | {:.2f}% |\n", name, 100 * rates[0], 100 * rates[1], 100 * rates[2]);
  };
  for (const auto& [span, count] : {std::pair<std::uint64_t, std::size_t>{1, 1000},
                                    {5, 6000},
                                    {36, 3000},
                                    {999, 3000},
                                    {2, 70'000},
                                    {36, 70'000}}) {
    CAPTURE(span, count);
    show(fmt::format("{} values of 0..{}", count, span),
         false_alarms_of_values(span > 500 || count > 10'000 ? 1000 : 4000, span, count));
  }
  for (const auto& [deck, drawn, count] : {std::array<std::size_t, 3>{3, 3, 100}, {52, 52, 300}, {49, 6, 1000}}) {
    CAPTURE(deck, drawn, count);
    show(fmt::format("{} lines of {} cards from {}", count, drawn, deck),
         false_alarms_of_shuffles(4000, deck, drawn, count));
  }
}

TEST_CASE("values with unequal chances seldom fail the checks of a sequence", "[generator][heavy]") {
  const auto weights = GENERATE(std::vector<double>{1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1}, std::vector<double>{90, 0, 9, 1});
  pcg32 generator(1);
  std::discrete_distribution<unsigned> draw(weights.begin(), weights.end());
  false_alarm_rates(200, [&] {
    SequenceChecks checks({.chances = draw.probabilities(), .name_of = [](std::size_t, std::size_t) { return ""; }});
    std::vector<std::uint8_t> values(1500);
    std::ranges::generate(values, [&] { return static_cast<std::uint8_t>(draw(generator)); });
    checks.add(values);
    return Findings{.checks = checks.checks(0.01)};
  });
}

TEST_CASE("a byte taken modulo 49 fails in 100,000 draws", "[generator]") {
  pcg32 generator(1);
  CHECK(failures_of(of_values(48, 100'000, [&] { return generator(256) % 49; })).contains("frequencies"));
}

TEST_CASE("RANDU fails in a million draws, however it is scaled", "[generator][heavy]") {
  const std::uint64_t size = GENERATE(6U, 10U, 37U, 49U, 1000U, 1U << 31U);
  CAPTURE(size);
  Randu randu;
  CHECK(failures_of(of_values(size - 1, 1'000'000, [&] {
          return (randu() * size) >> 31U;
        })).contains(size == 6 ? "tuples" : "triples"));
  CHECK(!failures_of(of_values(size - 1, 1'000'000, [&] { return randu() % size; })).empty());
}

TEST_CASE("the top bits of a 32-bit congruential generator fail, even as a coin", "[generator]") {
  const std::uint64_t size = GENERATE(2U, 3U, 37U);
  CAPTURE(size);
  Randu randu;
  CHECK(failures_of(of_values(size - 1, 65'536, [&] { return (randu() * size) >> 31U; })).contains("spaced_tuples"));
  std::linear_congruential_engine<std::uint32_t, 1'664'525, 1'013'904'223, 0> better(1);
  CHECK(failures_of(of_values(size - 1, 65'536, [&] { return (better() * size) >> 32U; })) == Names{"spaced_tuples"});
  pcg32 good(1);
  CHECK(failures_of(of_values(size - 1, 65'536, [&] { return (good() * size) >> 32U; })).empty());
}

TEST_CASE("a count of tuples goes past 65,535", "[generator]") {
  TupleCounts pairs(2, 2);
  const std::vector<std::uint8_t> values(2 * std::size_t{140'000}, 1);
  pairs.add<std::uint8_t>(values);
  CHECK(pairs.counts() == std::vector<double>{0, 0, 0, 140'000});
}

TEST_CASE("values with unequal chances repeat only where they were copied", "[generator]") {
  const auto weights = GENERATE(std::vector<double>{1, 18, 18}, std::vector<double>{95, 0, 4, 1});
  pcg32 generator(11);
  std::discrete_distribution<unsigned> draw(weights.begin(), weights.end());
  std::vector<std::uint8_t> values(70'000);
  std::ranges::generate(values, [&] { return static_cast<std::uint8_t>(draw(generator)); });
  SequenceChecks checks({.chances = draw.probabilities(), .name_of = [](std::size_t, std::size_t) { return ""; }});
  checks.add(values);
  CHECK(failures_of({.checks = checks.checks(1e-4)}).empty());
  checks.add(std::span(values).subspan(100, 1500));
  CHECK(failures_of({.checks = checks.checks(1e-4)}).contains("copies"));
}

TEST_CASE("each check of a sequence catches a fault of its kind", "[generator]") {
  pcg32 generator(2);
  std::vector<std::uint64_t> past(20);
  const auto with = [&](std::uint64_t span, const auto& change) {
    return failures_of(of_values(span, 30'000, [&] {
      return past.emplace_back(change(std::uint64_t{generator(static_cast<std::uint32_t>(span + 1))}));
    }));
  };
  CHECK(with(999, [&](auto value) { return value == 999 ? generator(999) : value; }).contains("values"));
  CHECK(with(9999, [&](auto value) { return (value & ~1UL) | (past.size() % 2); }).contains("low_bits"));
  CHECK(
      with(9, [&](auto value) { return generator(15) == 0 ? past.end()[-13] : value; }).contains("serial_correlation"));
  CHECK(with(999, [&](auto value) { return value == past.back() ? generator(1000) : value; }).contains("repeats"));
  const Names no_repeats = with(9, [&](auto value) { return value == past.back() ? generator(10) : value; });
  CHECK(std::ranges::includes(no_repeats, Names{"pairs", "gaps", "runs_up_down", "coupon_collector"}));
}

TEST_CASE("a check's stated power is about right", "[generator][heavy]") {
  pcg32 generator(3);
  const auto pairs_of = [&](double bias) {
    std::bernoulli_distribution keeps_parity((1 + bias) / 2);
    std::uint64_t last = 0;
    const auto draw = [&] {
      return last = (std::uint64_t{2} * generator(3)) + ((last + (keeps_parity(generator) ? 0 : 1)) % 2);
    };
    return check_named(of_values(5, 6000, draw), "pairs");
  };
  const double detectable = pairs_of(0).detectable_error.value();
  int caught = 0;
  for (int audit = 0; audit < 60; ++audit) {
    caught += pairs_of(detectable).p_value <= 0.001 / RangeChecks::check_count ? 1 : 0;
  }
  CHECK(caught >= 47);
  CHECK(caught < 60);
}

TEST_CASE("a check claims no power that it lacks", "[generator]") {
  pcg32 generator(10);
  const Findings few = of_values(35, 3000, [&] { return generator(36); });
  CHECK(check_named(few, "pairs").detail.ends_with("1,296 kinds of pair"));
  CHECK(check_named(few, "triples").detail.ends_with("729 kinds of triple, with the values in 9 bands"));
  CHECK(!check_named(of_values(1, 30, [&] { return generator(2); }), "order").detectable_error);
}

TEST_CASE("swapping each card with any card fails in 20,000 shuffles", "[generator]") {
  pcg32 generator(4);
  const auto shuffle = [&](Cards& cards) {
    std::iota(cards.begin(), cards.end(), 0);
    for (std::uint16_t& card : cards) {
      std::swap(card, cards[generator(52)]);
    }
  };
  CHECK(failures_of(of_shuffles(52, 52, 20'000, shuffle)).contains("positions"));
}

TEST_CASE("a shuffle that remembers the last one fails", "[generator]") {
  pcg32 generator(5);
  const auto one_cycle = [&](Cards& cards) {
    for (std::uint32_t place = 19; place > 0; --place) {
      std::swap(cards[place], cards[generator(place)]);
    }
  };
  CHECK(failures_of(of_shuffles(20, 20, 1000, one_cycle)).contains("ties"));
  const auto cut = [&](Cards& cards) { std::ranges::rotate(cards, cards.begin() + generator(20)); };
  CHECK(std::ranges::includes(failures_of(of_shuffles(20, 20, 1000, cut)), Names{"neighbours", "kept_neighbours"}));
  const auto avoid_last = [&](Cards& cards) {
    std::shuffle(cards.begin() + 1, cards.end(), generator);
    std::swap(cards.front(), cards.back());
  };
  CHECK(failures_of(of_shuffles(20, 4, 3000, avoid_last)).contains("overlap"));
}

TEST_CASE("a stretch that comes up again fails, however long ago it first came", "[generator][heavy]") {
  constexpr std::size_t count = 230'000;
  const auto span = GENERATE(as<std::uint64_t>(), 1, 36, UINT64_MAX);
  pcg64 generator(span);
  std::vector<std::uint64_t> values(count);
  std::ranges::generate(values, [&] { return std::uniform_int_distribution<std::uint64_t>(0, span)(generator); });
  const auto audit = [&] { return of_values(span, count, [&, at = 0U]() mutable { return values[at++]; }); };
  const Findings fair = audit();
  CHECK(failures_of(fair).empty());
  const auto length = static_cast<std::size_t>(check_named(fair, "copies").detectable_error.value() * count);
  CHECK(length < 200);
  std::copy_n(&values[5000], 2 * length, &values[220'000]);
  CHECK(failures_of(audit()).contains("copies"));
}

TEST_CASE("too few seeds, or too few bits for the range, show as duplicates", "[generator]") {
  pcg32 generator(6);
  const auto reseeded = [&](Cards& cards) {
    std::iota(cards.begin(), cards.end(), 0);
    std::ranges::shuffle(cards, pcg32(generator(200'000)));
  };
  CHECK(failures_of(of_shuffles(20, 20, 2000, reseeded)) == Names{"duplicates"});
  const auto from_24_bits = [&] { return (std::uint64_t{generator(1U << 24U)} * 1'000'000'000) >> 24U; };
  CHECK(failures_of(of_values(999'999'999, 30'000, from_24_bits)) == Names{"duplicates"});
}

TEST_CASE("a draw that favours some pairs of cards fails, although it is sorted", "[generator]") {
  pcg32 generator(7);
  const auto three_odd = [&](Cards& cards) {
    do {
      std::ranges::shuffle(cards, generator);
    } while (std::count_if(cards.begin(), cards.begin() + 6, [](auto card) { return card % 2 == 1; }) != 3);
    std::sort(cards.begin(), cards.begin() + 6);
  };
  CHECK(failures_of(of_shuffles(30, 6, 600, three_odd)).contains("together"));
}

TEST_CASE("cards that are drawn too often fail as cards, and not as pairs too", "[generator]") {
  pcg32 generator(8);
  const auto favour_even = [&](Cards& cards) {
    std::ranges::shuffle(cards, generator);
    if (cards.front() % 2 == 1 && generator(2) == 0) {
      std::swap(cards.front(), cards.back());
    }
  };
  const Names failures = failures_of(of_shuffles(30, 6, 20'000, favour_even));
  CHECK(failures.contains("cards"));
  CHECK(!failures.contains("together"));
}

TEST_CASE("fair draws seldom fail if a part of their archive is sorted", "[generator][heavy]") {
  const std::ptrdiff_t drawn = GENERATE(2, 5);
  pcg32 generator(12);
  false_alarm_rates(200, [&] {
    std::size_t line = 0;
    const auto shuffle = [&](Cards& cards) {
      std::ranges::shuffle(cards, generator);
      std::sort(cards.begin(), cards.begin() + (line++ < 150 ? drawn : 0));
    };
    return of_shuffles(12, static_cast<std::size_t>(drawn), 400, shuffle, 0.05);
  });
}

TEST_CASE("a fair shoe seldom fails", "[generator][heavy]") {
  const std::size_t drawn = GENERATE(4U, 12U);
  pcg32 generator(9);
  Cards shoe{0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3};
  false_alarm_rates(200, [&] {
    ShuffleChecks checks(shoe.size(), drawn, 3);
    for (int line = 0; line < 200; ++line) {
      std::ranges::shuffle(shoe, generator);
      checks.add(std::span(shoe).first(drawn));
    }
    checks.finish();
    return checks.findings(std::vector<std::string>(4), 0.005);
  });
}

}  // namespace
}  // namespace longrun
