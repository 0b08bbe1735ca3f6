#include "games/script/traces.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "games/lua/memory.hpp"

namespace longrun::script {
namespace {

constexpr std::size_t max_trace_bytes = std::size_t{8} << 20U;
// The branches of a fork are tried in turn, so more would be slower than Lua.
constexpr std::size_t max_branches = 32;

// Credit is roughly in nanoseconds. A call that follows a trace to its end earns what Lua would have spent. One that
// leaves the tree has wasted its work, of which its draws and slow steps are the best measure. A new trace is priced at
// several times its cost, so that most of what is saved is kept.
constexpr std::int64_t credit_for_call = 128;
constexpr std::int64_t credit_for_step = 8;
constexpr std::int64_t credit_for_draw = 48;
constexpr std::int64_t credit_for_trace = 200 * credit_for_call;
constexpr std::int64_t credit_for_slow_step = 300;
constexpr std::int64_t first_credit = 64 * credit_for_trace;
constexpr std::int64_t allowance_for_try = 4;

}  // namespace

Traces::Traces(const lua::Source& source, Host& host, std::string_view first_state)
    : host_(host),
      frame_{.host = *host.traced()},
      tracer_(source, host, frame_),
      nodes_{{.step = {.act = leave_to_lua}}},
      credit_(first_credit),
      first_(split(first_state)) {}

bool Traces::are_worth_trying() { return (credit_ += allowance_for_try) > 0 && tracer_.can_load(); }

bool Traces::has_room() const { return bytes_ + tracer_.bytes() < max_trace_bytes && endings_.size() <= UINT16_MAX; }

Traces::Roots::value_type* Traces::shape_of(std::string bytes) {
  const auto [found, is_new] = roots_.try_emplace(std::move(bytes));
  bytes_ += is_new ? sizeof(*found) + found->first.size() : 0;
  return &*found;
}

Traces::State Traces::split(std::string_view& bytes) {
  State state;
  std::string shape;
  lua::replace_numbers(bytes, shape, [&](lua::Number number) {
    state.numbers.push_back(number);
    return lua::Number();
  });
  if (shape.size() <= Frame::max_shape_bytes && (has_room() || roots_.contains(shape))) {
    state.shape = shape_of(std::move(shape));
  }
  return state;
}

bool Traces::take_up(std::string_view state) {
  host_memory_.clear();
  if (state.empty()) {
    now_ = first_;
  } else {
    now_ = split(state);
    host_memory_ = state;
  }
  is_at_new_fork_ = false;
  credit_ -= now_.shape == nullptr ? credit_for_call : 0;
  return now_.shape != nullptr;
}

std::string Traces::state() const {
  std::string_view shape = now_.shape->first;
  std::string bytes;
  lua::replace_numbers(shape, bytes,
                       [number = now_.numbers.begin()](lua::Number /*zero*/) mutable { return *number++; });
  return bytes + host_memory_;
}

std::optional<bool> Traces::follow(Path& path) {
  frame_.path = &path;
  frame_.slow_steps = 0;
  is_at_new_fork_ = false;
  path.rewind();
  try {
    host_.begin(path, host_memory_);
    if (const Ending* ending = walk(); ending != nullptr && leave_state(*ending)) {
      frame_.host.end_call(ending->is_last, [&] { return next_ == first_; });
      if (!ending->is_last) {
        std::swap(now_, next_);
        host_memory_.clear();
        host_.remember(host_memory_);
      }
      credit_ += credit_for_call + (credit_for_step * ending->step_count);
      return ending->is_last;
    }
  } catch (const std::exception&) {
    // Lua meets the same fault, and names its line.
    return std::nullopt;
  }
  credit_ -=
      credit_for_call + (credit_for_draw * std::ssize(path.draws())) + (credit_for_slow_step * frame_.slow_steps);
  return std::nullopt;
}

const Traces::Ending* Traces::walk() {
  std::ranges::copy(now_.numbers, frame_.registers.begin());
  const Node* node = &nodes_[now_.shape->second];
  while (node->step.act != nullptr) {
    if (node->step.act(frame_, node->step)) {
      ++node;
    } else if (node->other != 0) {
      node = &nodes_[node->other];
    } else {
      is_at_new_fork_ = node == nodes_.data() || node->step.act != leave_to_lua;
      return nullptr;
    }
  }
  return &endings_[node->step.out];
}

// As in `write_state`, a whole number becomes an integer, and NaN is a fault.
bool Traces::leave_state(const Ending& ending) {
  next_.shape = ending.shape;
  next_.numbers.clear();
  return std::ranges::none_of(ending.numbers, [&](Register place) {
    const lua::Number& number = frame_.registers[place];
    const std::optional<lua_Integer> whole = number.whole();
    next_.numbers.push_back(whole ? lua::Number::of_integer(*whole) : number);
    return !whole && std::isnan(number.real());
  });
}

bool Traces::want_this_call() const { return is_at_new_fork_ && credit_ >= credit_for_trace && has_room(); }

std::uint64_t Traces::learn(Path& path) {
  frame_.path = &path;
  Trace trace = tracer_.trace(state());
  credit_ -= credit_for_trace + (credit_for_step * static_cast<std::int64_t>(trace.cost));
  const std::uint64_t extra_work = trace.extra_work;
  add(std::move(trace));
  return extra_work;
}

void Traces::add(Trace trace) {
  std::vector<Step>& steps = trace.steps;
  if (trace.ending) {
    steps.push_back({.out = static_cast<Register>(endings_.size())});
    bytes_ += sizeof(Ending) + (trace.ending->numbers.size() * sizeof(Register));
    endings_.push_back({.is_last = trace.ending->is_last,
                        .step_count = std::ssize(steps),
                        .shape = shape_of(std::move(trace.ending->shape)),
                        .numbers = std::move(trace.ending->numbers)});
  } else {
    steps.push_back({.act = leave_to_lua});
  }
  std::uint32_t* link = &now_.shape->second;
  std::size_t shared = 0;
  std::size_t branches = 0;
  for (std::uint32_t node = *link; node != 0;) {
    if (nodes_[node].step != steps[shared]) {
      link = &nodes_[node].other;
      node = *link;
      ++branches;
    } else if (++shared == steps.size()) {
      return;
    } else {
      ++node;
      branches = 0;
    }
  }
  if (branches >= max_branches) {
    steps.resize(shared);
    steps.push_back({.act = leave_to_lua});
  }
  *link = static_cast<std::uint32_t>(nodes_.size());
  for (; shared < steps.size(); ++shared, bytes_ += sizeof(Node)) {
    nodes_.push_back({.step = steps[shared]});
  }
}

}  // namespace longrun::script
