#include "games/script/scout.hpp"

#include <algorithm>
#include <bit>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "longrun/engine/errors.hpp"

namespace longrun::script {
namespace {

// It takes each possible value of a draw as often as any other, whatever their weights.
class EvenDraws final : public Draws {
 public:
  /// The product of the numbers of values. Its mean over the paths of a call is the number of those paths.
  double choices = 1;

  std::uint32_t below(std::uint32_t range) override {
    choices *= range;
    return stream_.below(range);
  }

  std::size_t weighted(std::span<const std::uint32_t> sums) override {
    possible_.clear();
    for (std::size_t place = 0; place < sums.size(); ++place) {
      if (sums[place] > (place > 0 ? sums[place - 1] : 0)) {
        possible_.push_back(place);
      }
    }
    return possible_[below(static_cast<std::uint32_t>(possible_.size()))];
  }

 private:
  StreamDraws stream_{Stream(Block())};
  std::vector<std::size_t> possible_;
};

class Scout {
 public:
  Scout(Interpreter& interpreter, const RecordingLimits& limits) : interpreter_(interpreter), limits_(limits) {}

  Extent explore(const std::deque<std::string>& known, std::uint64_t paths_a_state) {
    std::ranges::for_each(known, [&](const std::string& state) { add(state); });
    // This keeps the scouting of a script that can be enumerated to about a quarter of the enumeration.
    const std::uint64_t calls_a_state = std::max<std::uint64_t>(2, paths_a_state / 4);
    constexpr std::uint64_t max_misses = 5000;
    try {
      std::size_t next_test = 0;
      for (std::uint64_t calls = 0, misses = 0;
           calls < calls_a_state * states_.size() && misses < max_misses && !is_over(); ++calls) {
        if (states_.size() > next_test) {
          test_paths();
          next_test = states_.size() + (states_.size() / 4);
        }
        misses = !call(misses == 0 ? states_.size() - 1 : recent_state()) && add(next_state_) ? 0 : misses + 1;
      }
      test_paths();
    } catch (const InputError&) {
      // The enumeration meets the fault in its own order, unless a limit comes first.
      return {};
    }
    extent_.latest_state = states_.back();
    return extent_;
  }

 private:
  [[nodiscard]] bool is_over() const {
    return extent_.paths > limits_.max_paths || extent_.states > RecordingLimits::max_states ||
           extent_.bytes > RecordingLimits::max_bytes || limits_.stop.stop_requested();
  }

  bool add(const std::string& state) {
    if (seen_.contains(state)) {
      return false;
    }
    seen_.insert(states_.emplace_back(state));
    extent_.states = states_.size();
    extent_.bytes += state.size();
    return true;
  }

  bool call(std::size_t state) {
    next_state_ = states_[state];
    draws_.choices = 1;
    path_.start(&draws_);
    return interpreter_.call(next_state_, path_);
  }

  // A counter leads somewhere new only from its latest values, and a wide state from any, so every scale is tried.
  std::size_t recent_state() {
    const auto count = static_cast<std::uint32_t>(states_.size());
    const std::uint32_t span = count >> draws_.below(static_cast<std::uint32_t>(std::bit_width(count)));
    return count - 1 - draws_.below(span);
  }

  // Each sample is an unbiased estimate of the paths from the known states. If those are within the limit, staking a
  // share of some wealth on it is at best a fair bet, so by Ville's inequality the wealth reaches W at most 1 time in
  // W.
  void test_paths() {
    constexpr double stake = 0.2;
    constexpr double proof = 1e9;
    constexpr double ruin = 1e-3;
    constexpr int max_samples = 3000;
    double wealth = 1;
    for (int sample = 0; sample < max_samples && wealth > ruin && !is_over(); ++sample) {
      call(draws_.below(static_cast<std::uint32_t>(states_.size())));
      const double paths =
          draws_.choices * static_cast<double>(states_.size() * paths_counted(interpreter_, path_, next_state_));
      wealth *= 1 - stake + (stake * paths / static_cast<double>(limits_.max_paths));
      extent_.paths = wealth >= proof ? limits_.max_paths + 1 : 0;
    }
  }

  Interpreter& interpreter_;
  const RecordingLimits& limits_;
  Extent extent_;
  std::deque<std::string> states_;
  std::unordered_set<std::string_view> seen_;
  EvenDraws draws_;
  Path path_;
  std::string next_state_;
};

}  // namespace

std::uint64_t paths_counted(const Interpreter& interpreter, const Path& path, const std::string& next_state) {
  constexpr std::uint64_t steps_in_path = 250;
  constexpr std::uint64_t draws_in_path = 8;
  constexpr std::uint64_t bytes_in_path = 32;
  return 1 + (interpreter.steps_taken() / steps_in_path) + (path.draws().size() / draws_in_path) +
         (next_state.size() / bytes_in_path);
}

Extent scout(Interpreter& interpreter, const std::deque<std::string>& states, std::uint64_t paths_a_state,
             const RecordingLimits& limits) {
  return Scout(interpreter, limits).explore(states, paths_a_state);
}

}  // namespace longrun::script
