#include "games/lua/strategies.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "engine/support/text.hpp"
#include "engine/support/text_file.hpp"
#include "games/file/built_in.hpp"
#include "games/file/game_file.hpp"
#include "games/lua/strategy_program.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"
#include "longrun/games/catalogue.hpp"
#include "longrun/games/runs.hpp"

namespace longrun {
namespace {

constexpr std::size_t max_strategy_bytes = std::size_t{1} << 20U;
constexpr std::string_view strategies_folder = "strategies/";

std::optional<std::string_view> built_in_strategy(const std::string& name) {
  return built_in_file(fmt::format("{}{}.lua", strategies_folder, name));
}

std::string strategy_text(std::string_view bytes, const std::string& label, const std::string& encoding) {
  if (bytes.starts_with(LUA_SIGNATURE)) {
    throw InputError(fmt::format("{} is compiled Lua; give its source text", printable(label)));
  }
  return decode_text(bytes, label, encoding);
}

class LuaDecider final : public Decider {
 public:
  LuaDecider(lua::Source source, const std::string& kind, const BettingTable& table, const SessionTerms& terms)
      : source_(std::move(source)),
        view_(table, terms),
        script_(std::make_unique<lua::StrategyProgram>(source_)),
        first_state_(script_->first_state()) {
    if (!kind.empty() && kind != view_.kind()) {
      throw InputError(fmt::format("{0} is a strategy for {1}, and this game is {2}; use {3}",
                                   printable(source_.file().label), kind, view_.kind(), option_words("game", kind)));
    }
  }

  std::string first_memory() override { return first_state_; }

  Decision decide(const Situation& situation) override {
    if (script_) {
      try {
        Decision decision = script_->decide(view_, situation, false);
        if (!script_->came_near_memory_limit()) {
          return decision;
        }
      } catch (const InputError&) {
        script_.reset();
      }
    }
    // A new interpreter has the last word, so that it does not depend on what this thread was asked before.
    script_.reset();
    auto fresh = std::make_unique<lua::StrategyProgram>(source_);
    Decision decision = fresh->decide(view_, situation, true);
    script_ = std::move(fresh);
    return decision;
  }

 private:
  lua::Source source_;
  lua::TableView view_;
  std::unique_ptr<lua::StrategyProgram> script_;
  std::string first_state_;
};

}  // namespace

Strategy parse_strategy(std::string_view bytes, const std::string& label, const lua::ParameterValues& parameters) {
  lua::Heading heading;
  const lua::Source source =
      lua::read_strategy({.label = label, .text = strategy_text(bytes, label, "")}, parameters, heading);
  std::string hashed = std::string(source.digest_mark()) + source.file().text;
  std::string settings;
  for (const auto& [name, value] : parameters) {
    hashed += fmt::format("{0}{1}{0}{2}", '\0', name, value);
    settings += fmt::format(" {}={}", name, value);
  }
  return {.name = (heading.name.empty() ? std::filesystem::path(label).stem().string() : heading.name) + settings,
          .digest = digest_of(hashed),
          .parameters = source.parameter_names(),
          .uses_main_bet = source.file().text.find("main_bet") != std::string::npos,
          .make_decider = [source, kind = heading.game](const BettingTable& table, const SessionTerms& terms) {
            return std::make_unique<LuaDecider>(source, kind, table, terms);
          }};
}

Strategy load_strategy(const std::string& name_or_path) {
  const StrategyScript file = StrategyScript::load(name_or_path);
  return parse_strategy(file.text, file.label);
}

StrategyScript StrategyScript::load(const std::string& name_or_path, const std::string& encoding) {
  if (const auto text = built_in_strategy(name_or_path)) {
    return {.label = name_or_path + ".lua", .text = std::string(*text)};
  }
  const std::filesystem::path path = name_or_path;
  if (std::error_code ignored;
      !path.has_parent_path() && !path.has_extension() && !std::filesystem::is_regular_file(path, ignored)) {
    throw InputError(unknown_name("strategy", name_or_path, built_in_strategies()) +
                     "; or give the path of a Lua file");
  }
  return {.label = name_or_path, .text = strategy_text(read_file(path, max_strategy_bytes), name_or_path, encoding)};
}

std::vector<std::string> built_in_strategies() { return built_in_names(strategies_folder, ".lua"); }

std::vector<StrategySummary> built_in_strategy_summaries() {
  std::vector<StrategySummary> summaries;
  for (const std::string& name : built_in_strategies()) {
    lua::Heading heading;
    lua::read_strategy({.label = name, .text = std::string(*built_in_strategy(name))}, {}, heading);
    summaries.push_back({.name = name, .game = heading.game, .description = heading.description});
  }
  return summaries;
}

}  // namespace longrun
