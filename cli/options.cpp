#include "cli/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <stdexcept>

#include "analysis/stats/run_fields.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::cli {

Option shared(const std::string& name) {
  static const std::vector<Option> options{
      {"--game", "NAME|FILE", "A built-in game (see 'simulate list') or a game file"},
      {"--bet", "NAME", "The bet; by default pass in craps and red in roulette"},
      {"--seed", "N", "0 to 2^64-1; by default from the system"},
      {"--threads", "N", "By default, the cores that this process may use"},
      {"--isa", "NAME", "scalar, sse4, avx2, avx512 or neon; by default the best"},
      {"--alpha", "A", "The chance that a correct game fails; by default 0.001"},
      {"--confidence", "C", "The level of the intervals; by default 95%"},
      {"--claim", "METRIC=VALUE", "A figure to check, such as rtp=89% or rtp=8/9; may be repeated", true},
      {"--checkpoint", "FILE", "Save the run to this file as it goes, and resume from it"},
      {"--checkpoint-every", "S", "The seconds between saves; by default 5"},
      {"--shard", "I/N", "Play part I of N, for 'simulate merge'; needs --seed and --checkpoint"},
      {"--format", "FORMAT", "text, json, csv or html, for standard output; by default text"},
      {"--output", "FILE", "Also write a .txt, .json, .csv or .html report; may be repeated", true},
  };
  const auto found = std::ranges::find(options, name, &Option::names);
  if (found == options.end()) {
    throw std::logic_error(name + " is not a shared option");
  }
  return *found;
}

std::unique_ptr<Ruleset> read_game(const Arguments& arguments) {
  return load_game(arguments.required("--game", "slot"));
}

std::uint64_t read_seed(const Arguments& arguments) {
  if (const std::optional<std::uint64_t> seed = arguments.count("--seed", 0, UINT64_MAX)) {
    return *seed;
  }
  std::random_device system;
  return std::uniform_int_distribution<std::uint64_t>()(system);
}

Isa read_isa(const Arguments& arguments) {
  const std::optional<std::string> name = arguments.text("--isa");
  return name ? parse_isa(*name) : best_isa();
}

RunPlan read_plan(const Arguments& arguments, std::uint64_t rounds) {
  return {.rounds = rounds,
          .seed = read_seed(arguments),
          .threads = static_cast<unsigned>(arguments.count("--threads", 1, max_threads).value_or(0)),
          .isa = read_isa(arguments)};
}

CheckOptions read_check_options(const Arguments& arguments) {
  CheckOptions options;
  options.alpha = arguments.share("--alpha", "0.001").value_or(options.alpha);
  options.confidence = arguments.share("--confidence", "0.95 or 95%").value_or(options.confidence);
  check_levels(options.alpha, options.confidence);
  return options;
}

std::vector<Claim> read_claims(const Arguments& arguments) {
  std::vector<Claim> claims;
  for (const std::string& typed : arguments.all("--claim")) {
    const std::size_t equals = typed.find('=');
    if (equals == std::string::npos) {
      throw InputError(fmt::format("--claim cannot be {}; write METRIC=VALUE, such as rtp=89%", in_quotes(typed)));
    }
    claims.push_back({.metric = std::string(trimmed(typed.substr(0, equals))),
                      .value = typed.substr(equals + 1),
                      .origin = "--claim"});
  }
  return claims;
}

}  // namespace longrun::cli
