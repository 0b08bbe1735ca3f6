#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/script/tracer.hpp"

namespace longrun::script {

/// The traces of a script's earlier calls on one thread, which later calls follow without Lua.
///
/// There is a tree of them for each shape of state, which forks where a test can fail. A call that leaves the tree has
/// changed nothing but its path's draws, so Lua can make it afresh. What has been traced therefore affects speed alone.
class Traces {
 public:
  /// The source and the host must outlive it.
  Traces(const lua::Source& source, Host& host, std::string_view first_state);

  /// It is false for most calls of a script whose calls seldom go the same way twice.
  bool are_worth_trying();
  /// Starts a play from this state, or from the first if it is empty. It gives false if there is no room for it.
  bool take_up(std::string_view state);
  /// Makes the play's next call, and gives whether that was the last. It gives nothing if no trace fits.
  std::optional<bool> follow(Path& path);
  /// The state of the next call, as bytes.
  [[nodiscard]] std::string state() const;

  /// These are for a call that no trace has fitted. `learn` adds its trace, and gives that one's `extra_work`. It finds
  /// no faults, so the call must then be made in Lua.
  [[nodiscard]] bool want_this_call() const;
  std::uint64_t learn(Path& path);

 private:
  /// The step after it is in the next node. One with no act ends a trace, and its `out` is a place in `endings_`.
  struct Node {
    Step step;
    /// The node to try if its step fails, or 0.
    std::uint32_t other = 0;
  };

  /// The first node of each tree, or 0, by a state that has 0 for every number.
  using Roots = std::map<std::string, std::uint32_t>;

  struct State {
    Roots::value_type* shape = nullptr;
    std::vector<lua::Number> numbers;

    bool operator==(const State&) const = default;
  };

  struct Ending {
    bool is_last = false;
    std::int64_t step_count = 0;
    Roots::value_type* shape = nullptr;
    std::vector<Register> numbers;
  };

  [[nodiscard]] bool has_room() const;
  Roots::value_type* shape_of(std::string bytes);
  State split(std::string_view& bytes);
  void add(Trace trace);
  const Ending* walk();
  bool leave_state(const Ending& ending);

  Host& host_;
  Frame frame_;
  Tracer tracer_;
  Roots roots_;
  std::vector<Node> nodes_;
  std::vector<Ending> endings_;
  std::size_t bytes_ = 0;
  /// The time that the traces have saved, less what they have cost, plus an allowance that grows with each try.
  std::int64_t credit_;

  State first_;
  State now_;
  State next_;
  std::string host_memory_;
  /// Whether the last call left the tree where a new trace could be added.
  bool is_at_new_fork_ = false;
};

}  // namespace longrun::script
