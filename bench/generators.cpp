// The generators of `simulate bench`, and the stream in short fills. An item is 32 bits, or a draw.

#include "analysis/benchmark/generators.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <array>
#include <memory>
#include <vector>

#include "bench/cases.hpp"

namespace longrun::bench {
namespace {

constexpr std::uint64_t items_a_call = std::uint64_t{1} << 18U;
constexpr std::uint32_t die_faces = 6;
// Sessions and `StreamDraws` fill this many words at a time.
constexpr std::size_t short_fill_words = 64;

std::function<std::uint64_t()> work_of(const std::shared_ptr<Kernel>& kernel) {
  return [kernel] {
    Tally tally{.counts = std::vector<std::uint64_t>(items_sample_count + 1)};
    kernel->play({.seed = 1}, items_a_call, tally);
    return tally.counts[items_made_count];
  };
}

void add_generator(const TimedGenerator& generator, std::string_view name, Isa isa) {
  const bool is_baseline = name == "pcg32";
  add({.name = fmt::format("words/{}", name),
       .baseline = is_baseline ? "" : "words/pcg32",
       .target = isa == Isa::avx512 ? 17.0 : 0,
       .work = work_of(generator.words(isa))});
  add({.name = fmt::format("draws/{}", name),
       .baseline = is_baseline ? "" : "draws/pcg32",
       .work = work_of(generator.draws(isa, die_faces))});
}

std::uint64_t make_short_fills(Isa isa) {
  Stream stream({.seed = 1}, 0, isa);
  std::array<std::uint32_t, short_fill_words> words{};
  for (std::uint64_t made = 0; made < items_a_call; made += words.size()) {
    stream.fill(words);
    benchmark::DoNotOptimize(words);
  }
  return items_a_call;
}

}  // namespace

void add_generator_cases() {
  for (const TimedGenerator& generator : timed_generators()) {
    if (!generator.is_vectorised) {
      add_generator(generator, generator.name, Isa::scalar);
      continue;
    }
    for (const Isa isa : available_isas()) {
      add_generator(generator, isa_name(isa), isa);
    }
  }
  for (const Isa isa : available_isas()) {
    add({.name = fmt::format("short-fills/{}", isa_name(isa)), .baseline = "words/pcg32", .work = [isa] {
           return make_short_fills(isa);
         }});
  }
}

}  // namespace longrun::bench
