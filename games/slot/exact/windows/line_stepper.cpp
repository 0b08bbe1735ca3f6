#include <algorithm>
#include <map>

#include "games/slot/exact/windows/reel_sweep.hpp"

namespace longrun::slot {
namespace {

// An open line is its path over the reels to come and its state. Lines with the same path are interchangeable.
constexpr unsigned state_bits = 22;
static_assert(max_lines <= 1U << (32 - state_bits));

struct Edge {
  std::uint64_t banked = 0;
  // State 0 can win no more.
  std::uint32_t state = 0;

  auto operator<=>(const Edge&) const = default;
};

struct PathStep {
  std::uint8_t row = 0;
  std::uint32_t rest = 0;

  auto operator<=>(const PathStep&) const = default;
};

class LineStepper final : public ReelStepper {
 public:
  LineStepper(const Mode& mode, const TileLetters& letters, const std::vector<std::vector<std::uint32_t>>& next,
              std::span<const Credits> pays)
      : letter_count_(letters.tiles.size()),
        edges_(mode.reel_count()),
        paths_(mode.reel_count()),
        line_paths_(mode.lines.paths.size()) {
    std::vector<Edge> entries;
    entries.reserve(pays.size());
    for (const Credits pay : pays) {
      entries.push_back({.banked = pay});
    }
    for (std::size_t reel = mode.reel_count(); reel-- > 0;) {
      entries = bank_early(next[reel], reel, letters.on_reel[reel], entries);
      add_paths(mode.lines.paths, reel);
    }
    entry_ = entries.front();
  }

  std::uint64_t start(OpenWins& open) const override {
    for (const std::uint32_t path : line_paths_) {
      open.push_back((path << state_bits) | entry_.state);
    }
    return entry_.banked * line_paths_.size();
  }

  std::uint64_t step(std::size_t reel, const OpenWins& open, std::span<const Letter> column,
                     OpenWins& next) const override {
    std::uint64_t banked = 0;
    next.clear();
    for (const char32_t line : open) {
      const PathStep& path = paths_[reel][line >> state_bits];
      const Edge& edge = edges_[reel][((line % (1U << state_bits)) * letter_count_) + column[path.row]];
      banked += edge.banked;
      if (edge.state != 0) {
        next.push_back((path.rest << state_bits) | edge.state);
      }
    }
    std::ranges::sort(next);
    return banked;
  }

 private:
  // Moves the least that each state can win onto the edges into it, and merges the states that are then alike.
  // `later` gives such an edge into each of the automaton's states after the reel; the result, before it.
  std::vector<Edge> bank_early(const std::vector<std::uint32_t>& next, std::size_t reel,
                               const std::vector<Letter>& letters, const std::vector<Edge>& later) {
    edges_[reel].resize(letter_count_);
    std::map<std::vector<Edge>, std::uint32_t> states{{edges_[reel], 0}};
    std::vector<Edge> entries;
    for (std::size_t start = 0; start < next.size(); start += letter_count_) {
      std::vector<Edge> row(letter_count_);
      std::uint64_t certain = UINT64_MAX;
      for (const Letter letter : letters) {
        row[letter] = later[next[start + letter]];
        certain = std::min(certain, row[letter].banked);
      }
      for (const Letter letter : letters) {
        row[letter].banked -= certain;
      }
      const auto [place, is_new] = states.try_emplace(row, static_cast<std::uint32_t>(states.size()));
      if (is_new) {
        edges_[reel].insert(edges_[reel].end(), row.begin(), row.end());
      }
      entries.push_back({.banked = certain, .state = place->second});
    }
    return entries;
  }

  void add_paths(const std::vector<Line>& lines, std::size_t reel) {
    std::map<PathStep, std::uint32_t> known;
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const PathStep path{.row = lines[line][reel], .rest = line_paths_[line]};
      const auto [place, is_new] = known.try_emplace(path, static_cast<std::uint32_t>(known.size()));
      if (is_new) {
        paths_[reel].push_back(path);
      }
      line_paths_[line] = place->second;
    }
  }

  std::size_t letter_count_;
  std::vector<std::vector<Edge>> edges_;
  std::vector<std::vector<PathStep>> paths_;
  std::vector<std::uint32_t> line_paths_;
  Edge entry_;
};

}  // namespace

std::unique_ptr<ReelStepper> make_line_stepper(const Mode& mode, const TileLetters& letters,
                                               const std::vector<std::vector<std::uint32_t>>& next,
                                               std::span<const Credits> pays) {
  return std::make_unique<LineStepper>(mode, letters, next, pays);
}

}  // namespace longrun::slot
