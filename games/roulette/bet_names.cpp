#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <utility>

#include "engine/support/text.hpp"
#include "games/roulette/board.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::roulette {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 19> other_bet_names{{{"rouge", "red"},
                                                                                         {"noir", "black"},
                                                                                         {"pair", "even"},
                                                                                         {"impair", "odd"},
                                                                                         {"manque", "low"},
                                                                                         {"passe", "high"},
                                                                                         {"1-18", "low"},
                                                                                         {"19-36", "high"},
                                                                                         {"top-line", "five"},
                                                                                         {"number", "straight"},
                                                                                         {"straight-up", "straight"},
                                                                                         {"six-line", "line"},
                                                                                         {"double-street", "line"},
                                                                                         {"square", "corner"},
                                                                                         {"neighbors", "neighbours"},
                                                                                         {"voisins-du-zero", "voisins"},
                                                                                         {"tiers-du-cylindre", "tiers"},
                                                                                         {"orphans", "orphelins"},
                                                                                         {"zero-game", "jeu-zero"}}};

struct SpelledBet {
  std::string family;
  std::multiset<std::string> numbers;
};

SpelledBet spelled_bet(std::string_view name) {
  std::string text = lower_case(trimmed(name));
  std::ranges::replace_if(text, [](char c) { return c == '_' || c == ' ' || c == '/' || c == ','; }, '-');
  if (!text.empty() && text.find_first_not_of("0123456789") == std::string::npos) {
    text.insert(0, "straight:");
  }
  const std::size_t colon = std::min(text.find(':'), text.size());
  SpelledBet bet{.family = text.substr(0, colon)};
  for (const auto& [other, family] : other_bet_names) {
    if (bet.family == other) {
      bet.family = family;
    }
  }
  const std::vector<std::string> numbers = pieces_of(text.substr(std::min(colon + 1, text.size())), "-");
  bet.numbers.insert(numbers.begin(), numbers.end());
  return bet;
}

std::string_view bet_family(std::string_view name) { return name.substr(0, name.find(':')); }

// A trio is a street that takes in 0, and the first four are a corner that does.
bool is_kind_of(std::string_view family, std::string_view asked) {
  return family == asked || (family == "trio" && asked == "street") || (family == "first-four" && asked == "corner");
}

std::multiset<std::string> numbers_on(const Spot& spot) {
  std::multiset<std::string> numbers;
  std::ranges::transform(spot.bins, std::inserter(numbers, numbers.end()), bin_name);
  return numbers;
}

std::optional<std::size_t> look_up_bet(const Board& board, const SpelledBet& asked) {
  const std::string plain =
      asked.numbers.empty() ? asked.family : fmt::format("{}:{}", asked.family, fmt::join(asked.numbers, "-"));
  for (std::size_t i = 0; i < board.bets().size(); ++i) {
    const Bet& bet = board.bets()[i];
    if (bet.name == plain ||
        (asked.numbers.size() > 1 && !bet.is_called() && is_kind_of(bet_family(bet.name), asked.family) &&
         numbers_on(board.spots()[i]) == asked.numbers)) {
      return i;
    }
  }
  return std::nullopt;
}

// The bets of the family that was asked for: those that cover one of its numbers, or else its first and last.
std::string family_hint(const Board& board, const SpelledBet& asked) {
  std::vector<std::string> family;
  std::vector<std::string> covering;
  for (std::size_t i = 0; i < board.bets().size(); ++i) {
    const Bet& bet = board.bets()[i];
    if (bet_family(bet.name) != asked.family) {
      continue;
    }
    family.push_back(bet.name);
    if (!bet.is_called() && std::ranges::any_of(board.spots()[i].bins, [&](std::size_t bin) {
          return asked.numbers.contains(bin_name(bin));
        })) {
      covering.push_back(bet.name);
    }
  }
  if (family.size() > 3 && !covering.empty()) {
    return fmt::format("did you mean {}?", fmt::join(covering, " or "));
  }
  if (family.size() > 3) {
    return fmt::format("write it like {} or {}", family.front(), family[family.size() / 2]);
  }
  return family.empty() ? "" : fmt::format("write {}", fmt::join(family, " or "));
}

}  // namespace

std::size_t find_bet(const Board& board, std::string_view name) {
  const SpelledBet asked = spelled_bet(name);
  if (const std::optional<std::size_t> bet = look_up_bet(board, asked)) {
    return *bet;
  }
  for (unsigned zeros = 1; zeros <= 3; ++zeros) {
    if (look_up_bet(Board(Wheel(zeros)), asked)) {
      constexpr std::array<std::string_view, 3> games{"roulette-european", "roulette", "roulette-triple-zero"};
      throw InputError(fmt::format("the bet {} needs a wheel with {}, such as the game '{}'", in_quotes(name),
                                   counted(zeros, "zero"), games.at(zeros - 1)));
    }
  }
  const std::string hint = family_hint(board, asked);
  throw InputError(hint.empty() ? unknown_name("bet", name, board.bet_names())
                                : fmt::format("unknown bet {}; {}", in_quotes(name), hint));
}

}  // namespace longrun::roulette
