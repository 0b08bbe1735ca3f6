#include "games/script/interpreter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <numeric>
#include <optional>
#include <set>
#include <utility>

#include "engine/support/text.hpp"
#include "games/lua/json_value.hpp"
#include "games/lua/keys.hpp"
#include "games/lua/memory.hpp"
#include "games/script/traces.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::script {
namespace {

constexpr std::size_t max_draw_weights = 10'000;
constexpr std::size_t max_options = 1000;
constexpr lua_Integer max_draw_range = lua_Integer{1} << 32U;
constexpr std::size_t max_unwritten_calls = 1000;
constexpr std::size_t max_kept_draws = 10'000;
constexpr std::size_t plain_calls_after_fault = 2000;

std::optional<std::uint32_t> draw_size_at(lua_State* lua, int index) {
  int is_whole = 0;
  const lua_Integer number = lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &is_whole) : 0;
  return is_whole != 0 && number >= 0 && number <= UINT32_MAX ? std::optional(static_cast<std::uint32_t>(number))
                                                              : std::nullopt;
}

}  // namespace

// Every entry is looked at, so that one with a key such as 0 is not skipped unnoticed.
void read_draw_weights(lua_State* lua, std::vector<std::uint32_t>& weights) {
  const lua_Unsigned length = lua_rawlen(lua, -1);
  if (length > max_draw_weights) {
    throw InputError(fmt::format("a draw has at most {} weights; draw in two stages", with_commas(max_draw_weights)));
  }
  lua::Sandbox::of(lua).charge(length);
  weights.resize(length);
  std::uint64_t total = 0;
  std::size_t seen = 0;
  bool is_list = true;
  bool are_whole = true;
  for (lua_pushnil(lua); is_list && lua_next(lua, -2) != 0; lua_pop(lua, 1), ++seen) {
    const std::uint32_t place = draw_size_at(lua, -2).value_or(0);
    const std::optional<std::uint32_t> weight = draw_size_at(lua, -1);
    is_list = place >= 1 && place <= length;
    are_whole = are_whole && weight;
    if (is_list) {
      total += weights[place - 1] = weight.value_or(0);
    }
  }
  if (!is_list || seen != length) {
    throw InputError("the weights of a draw must be a list from 1 with no gaps, such as {3, 0, 5}");
  }
  if (!are_whole) {
    throw InputError("each weight of a draw must be a whole number of 0 or more; scale them up, as in {25, 75}");
  }
  if (total == 0 || total > UINT32_MAX) {
    throw InputError(fmt::format("the weights of this draw add up to {}; make that 1 to {}", with_commas(total),
                                 with_commas(UINT32_MAX)));
  }
  std::partial_sum(weights.begin(), weights.end(), weights.begin());
}

Interpreter::Interpreter(std::shared_ptr<const ScriptFile> file, Host& host)
    : file_(std::move(file)),
      host_(host),
      call_{.push_game = [this](lua_State* lua) { push_game(lua); },
            .push_state = [this](lua_State* lua) { push_state(lua); },
            .finish = [this](lua_State* lua) { finish(lua); }} {
  if (host.carries()) {
    call_.push_carry = [this](lua_State* lua) { host_.push_carry(lua); };
  }
  load();
  first_state_ = program_->first_state();
  place_ = program_->place();
  is_stateless_ = program_->unseen_state() != LUA_NOREF;
  if (host.traced() != nullptr && !file_->chooses && !file_->source.quick_code().empty()) {
    traces_ = std::make_unique<Traces>(file_->source, host, first_state_);
  }
}

Interpreter::~Interpreter() = default;

bool Interpreter::call(std::string& state, Path& path) {
  aim(state, path);
  bool is_settled = false;
  try {
    if (program_ && !program_->sandbox().is_metered()) {
      call_once(false);
      is_settled = !program_->sandbox().came_near_memory_limit();
    }
  } catch (const InputError&) {
    is_settled = false;
  }
  // A new interpreter has the last word, so that it does not depend on what this thread was asked before.
  if (!is_settled) {
    load();
    call_once(true);
  }
  state.swap(next_state_);
  return is_last_;
}

bool Interpreter::call_aloud(std::string& state, Path& path, const std::function<void(std::string)>& print, Emit emit) {
  emit_ = std::move(emit);
  aim(state, path);
  load();
  is_aloud_ = true;
  program_->sandbox().on_print = print;
  call_once(true);
  program_->sandbox().on_print = nullptr;
  state.swap(next_state_);
  return is_last_;
}

void Interpreter::start_play(std::string_view state) {
  written_state_.clear();
  if (!state.empty()) {
    written_state_ = state;
  }
  calls_since_written_ = 0;
  is_in_traces_ = false;
  play_path_.start(nullptr);
}

bool Interpreter::play_on(Draws& draws) {
  play_path_.set_source(draws);
  const bool tries_traces = traces_ && (is_in_traces_ || (calls_since_written_ == 0 && traces_->are_worth_trying()));
  if (tries_traces && try_traced_call()) {
    ++calls_without_lua_;
  } else if (tries_traces && traces_->want_this_call()) {
    learn_call();
  } else {
    call_in_lua(true);
  }
  return is_last_;
}

// Lua has the last word. The traces are dropped if the new one does not do just what Lua does, if Lua meets a fault, or
// if another such call could pass the limit on steps.
void Interpreter::learn_call() {
  std::unique_ptr<Traces> traces = std::move(traces_);
  const auto effect = [&](bool is_last, const std::string& state) {
    return std::pair(host_.traced()->effect(), is_last ? std::nullopt : std::optional(state));
  };
  const std::uint64_t extra_work = traces->learn(play_path_);
  const std::optional<bool> is_last = traces->follow(play_path_);
  const auto traced = is_last.has_value() ? std::optional(effect(*is_last, traces->state())) : std::nullopt;
  call_in_lua(false);
  if (!traced ||
      (traced == effect(is_last_, written_state_) && steps_taken() + extra_work <= lua::Sandbox::max_steps)) {
    traces_ = std::move(traces);
  }
}

bool Interpreter::try_traced_call() {
  if (!is_in_traces_ && !traces_->take_up(written_state_)) {
    return false;
  }
  const std::optional<bool> is_last = traces_->follow(play_path_);
  is_last_ = is_last.value_or(false);
  is_in_traces_ = is_last.has_value() && !host_.may_interrupt();
  if (!is_in_traces_ && !is_last_) {
    written_state_ = traces_->state();
  }
  if (is_last.has_value()) {
    play_path_.start(nullptr);
  }
  return is_last.has_value();
}

void Interpreter::call_in_lua(bool may_keep_state) {
  if (plain_calls_left_ > 0) {
    --plain_calls_left_;
  } else if (try_quick_call(may_keep_state)) {
    if (is_in_lua_) {
      host_memory_.swap(next_state_);
      ++calls_since_written_;
      play_path_.end_call();
    } else if (!is_last_) {
      start_play(next_state_);
    }
    return;
  } else {
    plain_calls_left_ = plain_calls_after_fault;
    for (play_path_.go_to_first_call(); calls_since_written_ > 0; --calls_since_written_) {
      call(written_state_, play_path_);
      play_path_.end_call();
    }
  }
  call(written_state_, play_path_);
  play_path_.start(nullptr);
}

bool Interpreter::try_quick_call(bool may_keep_state) {
  aim(written_state_, play_path_);
  is_in_lua_ = calls_since_written_ > 0;
  may_stay_in_lua_ = may_keep_state && calls_since_written_ < max_unwritten_calls && play_path_.used() < max_kept_draws;
  state_ = is_in_lua_ ? host_memory_ : state_;
  try {
    const bool has_meter = !file_->source.quick_code().empty();
    if (!program_ || program_->sandbox().is_metered() != has_meter) {
      load(has_meter ? lua::Sandbox::Counting::by_meter : lua::Sandbox::Counting::exact);
    }
    call_once(false);
    return !program_->sandbox().came_near_memory_limit();
  } catch (const std::exception&) {
    return false;
  }
}

void Interpreter::fail(const std::string& message) const { throw InputError(place_ + ": " + message); }

void Interpreter::load(lua::Sandbox::Counting counting) {
  program_.reset();
  constant_sums_.clear();
  program_ = std::make_unique<lua::Program>(file_->source, lua::Work(), counting);
}

void Interpreter::aim(const std::string& state, Path& path) {
  state_ = state.empty() ? first_state_ : state;
  path_ = &path;
  is_aloud_ = false;
  may_stay_in_lua_ = false;
  is_in_lua_ = false;
}

void Interpreter::push_state(lua_State* lua) {
  std::string_view bytes = state_;
  if (is_in_lua_) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, this);
  } else if (program_->unseen_state() != LUA_NOREF) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, program_->unseen_state());
    bytes.remove_prefix(first_state_.size());
  } else {
    lua::read_state(lua, bytes);
  }
  tells_ = is_aloud_ || (file_->chooses && path_->is_listing());
  if (tells_) {
    has_bare_draw_ = false;
    draw_words_.clear();
    options_taken_.clear();
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &offer_);
  }
  host_.begin(*path_, bytes);
}

// It leaves in `next_state_` whatever of the next call's state is not in Lua.
void Interpreter::finish(lua_State* lua) {
  const bool was_in_lua = std::exchange(is_in_lua_, false);
  const int state = lua_gettop(lua) - 2;
  is_last_ = host_.finish(lua);
  next_state_.clear();
  if (is_last_) {
    return;
  }
  program_->check_returned_nothing();
  lua_settop(lua, state);
  is_in_lua_ = may_stay_in_lua_ && !host_.may_interrupt() && lua::settle_state(lua, file_->source.may_take_lengths());
  if (!is_in_lua_) {
    lua::write_state(lua, next_state_);
  } else if (!was_in_lua) {
    lua_rawsetp(lua, LUA_REGISTRYINDEX, this);
  }
  program_->check_kept_state();
  host_.remember(next_state_);
}

void Interpreter::call_once(bool by_line) {
  path_->rewind();
  try {
    program_->call(call_, by_line);
  } catch (...) {
    program_.reset();
    throw;
  }
}

std::span<const std::uint32_t> Interpreter::weight_sums(lua_State* lua) {
  const void* table = lua_topointer(lua, 2);
  if (const auto known = constant_sums_.find(table); known != constant_sums_.end()) {
    lua::Sandbox::of(lua).charge(known->second.size());
    return known->second;
  }
  lua::push_entries(lua, 2);
  const bool is_constant = lua_topointer(lua, -1) != table;
  read_draw_weights(lua, weight_sums_);
  return is_constant ? constant_sums_[table] = weight_sums_ : weight_sums_;
}

int Interpreter::draw(lua_State* lua) {
  lua::check_colon(lua, "game:draw(6)");
  Interpreter& self = of(lua);
  const int count = lua_gettop(lua);
  if (count > 3 || (count == 3 && lua_type(lua, 3) != LUA_TSTRING && !lua_istable(lua, 3))) {
    throw InputError("'draw' takes one number, and gives 1 to that; for a list of weights write game:draw{3, 0, 5}");
  }
  Path& path = *self.path_;
  const std::size_t used = path.used();
  std::uint64_t place = 0;
  std::uint64_t values = 0;
  if (lua_istable(lua, 2)) {
    const std::span<const std::uint32_t> sums = self.weight_sums(lua);
    values = sums.size();
    place = path.weighted(sums);
  } else if (const std::uint32_t range = draw_size_at(lua, 2).value_or(0); range > 0) {
    values = range;
    place = path.below(range);
  } else if (lua_type(lua, 2) == LUA_TNUMBER && lua_tointeger(lua, 2) == max_draw_range) {
    constexpr std::uint32_t half = 1U << 16U;
    values = max_draw_range;
    place = std::uint64_t{path.below(half)} * half;
    place += path.below(half);
  } else {
    throw InputError(fmt::format("cannot draw from {}; give a whole number from 1 to {}, or a list of weights",
                                 lua::describe(lua, 2), with_commas(max_draw_range)));
  }
  if (self.tells_) {
    lua_settop(lua, count);
    self.tell_draw(lua, place, values, path.used() > used);
  }
  lua_pushinteger(lua, static_cast<lua_Integer>(place) + 1);
  return 1;
}

// The third argument names the draw, or each of its values.
void Interpreter::tell_draw(lua_State* lua, std::uint64_t place, std::uint64_t values, bool was_drawn) {
  if (lua_type(lua, 3) == LUA_TSTRING) {
    draw_words_.push_back(fmt::format("{} {}", lua::text_at(lua, 3), place + 1));
  } else if (lua_istable(lua, 3) && lua_geti(lua, 3, static_cast<lua_Integer>(place) + 1) == LUA_TSTRING) {
    draw_words_.emplace_back(lua::text_at(lua, -1));
  } else if (was_drawn) {
    draw_words_.push_back(
        fmt::format("{}{} of {}", has_bare_draw_ && !draw_words_.empty() ? "" : "draws ", place + 1, values));
    has_bare_draw_ = true;
  }
}

std::string Interpreter::take_draw_words() {
  return fmt::format("{}", fmt::join(std::exchange(draw_words_, {}), ", "));
}

// It leaves the offer's entries in the third place of the stack.
void Interpreter::read_offer(lua_State* lua) {
  constexpr const char* fix = R"(give 'choose' a list of names, as in game:choose{ "raise", "fold" })";
  if (lua_gettop(lua) != 2 || !lua_istable(lua, 2)) {
    throw InputError(fix);
  }
  lua::push_entries(lua, 2);
  const lua_Unsigned count = lua_rawlen(lua, 3);
  if (count > max_options) {
    throw InputError(fmt::format("a choice has at most {} options", with_commas(max_options)));
  }
  lua::Sandbox::of(lua).charge(count);
  offer_.options.clear();
  for (lua_Integer place = 1; offer_.options.size() < std::max<lua_Unsigned>(count, 1); ++place, lua_pop(lua, 1)) {
    if (lua_rawgeti(lua, 3, place) != LUA_TSTRING || lua::text_at(lua, -1).empty()) {
      throw InputError(fix);
    }
    offer_.options.push_back(lua::text_at(lua, -1));
  }
  offer_.rule.reset();
  if (const int type = lua_getfield(lua, 3, "rule"); type != LUA_TNIL) {
    const auto found = std::ranges::find(offer_.options, type == LUA_TSTRING ? lua::text_at(lua, -1) : "");
    if (found == offer_.options.end()) {
      throw InputError(fmt::format("the rule takes {}, which is no option; give one of: {}", lua::describe(lua, -1),
                                   fmt::join(offer_.options, ", ")));
    }
    offer_.rule = static_cast<std::uint32_t>(found - offer_.options.begin());
  }
  lua_pop(lua, 1);
}

// Unless the script names the situation, it is the state, the cards and the choices so far. A call that has changed the
// state has usually put its draws there.
Choice Interpreter::recorded_choice(lua_State* lua) {
  Choice choice{.options = {offer_.options.begin(), offer_.options.end()}, .rule = offer_.rule};
  for (const lua::Key& key : lua::sorted_keys(lua, 3)) {
    if (key.kind == lua::Key::Kind::text && key.text != "rule" && key.text != "situation") {
      throw InputError(unknown_name("key of a choice", key.text, {"rule", "situation"}));
    }
  }
  if (std::set(choice.options.begin(), choice.options.end()).size() < choice.options.size()) {
    throw InputError("this choice has an option twice; keep one");
  }
  if (lua_getfield(lua, 3, "situation") != LUA_TNIL) {
    choice.situation = lua_type(lua, -1) == LUA_TSTRING ? lua::text_at(lua, -1) : lua::describe(lua, -1);
    return choice;
  }
  std::string state;
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &offer_);
  try {
    lua::write_state(lua, state);
  } catch (const InputError&) {
    // The state need be plain data only by the end of the call.
    state = first_state_;
  }
  const std::string draws = fmt::format("{}", fmt::join(draw_words_, ", "));
  const bool has_changed = !state_.starts_with(state);
  const std::string entries = is_stateless_ ? "{}" : lua::state_text(state);
  std::vector<std::string> parts{entries.ends_with('}') ? entries.substr(1, entries.size() - 2) : entries,
                                 host_.shown(), has_changed ? "" : draws};
  std::ranges::transform(options_taken_, std::back_inserter(parts),
                         [](const std::string& name) { return "after " + name; });
  std::erase(parts, "");
  choice.situation = fmt::format("{}", fmt::join(parts, "; "));
  choice.detail = has_changed ? draws : "";
  return choice;
}

int Interpreter::choose(lua_State* lua) {
  lua::check_colon(lua, R"(game:choose{ "raise", "fold" })");
  Interpreter& self = of(lua);
  if (!self.file_->chooses) {
    throw InputError("spell this call out, as game:choose");
  }
  self.read_offer(lua);
  Path& path = *self.path_;
  const auto count = static_cast<std::uint32_t>(self.offer_.options.size());
  const bool is_new = count > 1 && path.used() == path.draws().size();
  std::uint32_t taken = 0;
  if (is_new && path.is_listing()) {
    path.list_choice(self.recorded_choice(lua));
  } else {
    taken = is_new && self.decide ? path.add_choice(count, self.decide(self.offer_)) : path.below(count);
  }
  if (self.tells_) {
    self.options_taken_.emplace_back(self.offer_.options[taken]);
  }
  lua_rawgeti(lua, 3, lua_Integer{taken} + 1);
  return 1;
}

int Interpreter::emit_event(lua_State* lua) {
  lua::check_colon(lua, R"(game:emit("level", { number = 2 }))");
  if (lua_type(lua, 2) != LUA_TSTRING || lua_gettop(lua) > 3) {
    throw InputError(R"('emit' takes a name and one value, as in game:emit("level", { number = 2 }))");
  }
  // As with `print`, the data is not even read unless the round is being told.
  if (const Interpreter& self = of(lua); self.is_aloud_ && self.emit_) {
    lua_settop(lua, 3);
    lua::Sandbox::of(lua).charge(lua::text_at(lua, 2).size());
    self.emit_(std::string(lua::text_at(lua, 2)), lua::json_at(lua, 3));
  }
  return 0;
}

// It is asked for whatever the table of members lacks.
int Interpreter::read_field(lua_State* lua) {
  Host& host = of(lua).host_;
  const bool is_named = lua_type(lua, 2) == LUA_TSTRING;
  if (is_named && host.push_field(lua, lua::text_at(lua, 2))) {
    return 1;
  }
  const std::string name = is_named ? std::string(lua::text_at(lua, 2)) : lua::describe(lua, 2);
  std::vector<std::string> known = host.field_names();
  for (const lua::Key& key : lua::sorted_keys(lua, 1)) {
    known.emplace_back(key.text);
  }
  std::ranges::sort(known);
  throw InputError(unknown_name("member of 'game'", name, known));
}

void Interpreter::push_game(lua_State* lua) {
  static constexpr std::array<luaL_Reg, 4> methods{
      {{"draw", lua::guarded<draw>}, {"choose", lua::guarded<choose>}, {"emit", lua::guarded<emit_event>}, {}}};
  lua::Sandbox::of(lua).host = this;
  lua_newuserdatauv(lua, 0, 0);
  lua_newtable(lua);
  luaL_setfuncs(lua, methods.data(), 0);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, program_->parameters());
  lua_setfield(lua, -2, "params");
  host_.add_members(lua);
  lua::give_members(lua, lua::guarded<read_field>, lua::guarded<lua::refuse_game_write>);
}

}  // namespace longrun::script
