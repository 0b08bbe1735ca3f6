#include "games/slot/mechanics/spin_script.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/support/text.hpp"
#include "games/script/pay.hpp"
#include "games/script/script_file.hpp"
#include "games/slot/mechanics/script_cache.hpp"

namespace longrun::slot {

bool SpinScript::mentions(const std::string& name) const {
  return in_use() && std::ranges::any_of(std::string_view("\"'"), [&](char quote) {
           return file->source.file().text.find(quote + name + quote) != std::string::npos;
         });
}

// The script may bring in symbols that are on no reel, so it is loaded here.
void SpinScript::declare(const ModeKeys& keys) {
  const FileValue* name = keys.find_uninherited("script");
  const FileValue* params = keys.find_uninherited("params");
  if (name == nullptr) {
    if (params != nullptr && !keys.is_inherited("params")) {
      params->fail("these are the parameters of a script; add the 'script', or leave them out");
    }
    return;
  }
  std::vector<std::string> own_symbols;
  const bool has_own_script = !keys.is_inherited("script") && keys.is_inherited("params");
  file = script::read_script_file(keys.file.game.read_named_file(*name), has_own_script ? nullptr : params, "script",
                                  {"starts", "symbols"}, [&](lua_State* lua) {
                                    description = lua::optional_text(lua, "description");
                                    start_names_ = lua::optional_names(lua, "starts");
                                    own_symbols = lua::optional_names(lua, "symbols");
                                  });
  std::ranges::for_each(own_symbols, [&](const std::string& symbol) { keys.file.symbols.add(symbol, *name); });
  cache = std::make_shared<ScriptCache>();
}

void SpinScript::read(const ModeKeys& keys, const Mode& /*mode*/) {
  if (!in_use()) {
    return;
  }
  keys.file.amounts.allow_parts_of_bet(script::decimal_parts);
  bet = keys.file.amounts.bet();
  const std::vector<std::string>& features = keys.file.feature_names;
  for (const std::string& name : start_names_) {
    const auto found = std::ranges::find(features, name);
    if (found == features.end()) {
      keys.find_uninherited("script")->fail("in the script's 'starts', " + unknown_name("feature", name, features));
    }
    starts.push_back(static_cast<std::size_t>(found - features.begin()));
  }
  if (keys.role == ModeKeys::Role::feature) {
    own_feature = static_cast<std::size_t>(std::ranges::find(features, keys.table.key()) - features.begin());
  }
  // A script knows things by their names, so the names are part of the rules.
  symbols = keys.file.symbols.list();
  for (const auto& [group, members] : keys.file.symbols.groups()) {
    names_ += fmt::format("group {} {} {}\n", group.size(), group, members.to_string());
    groups[group] = members;
  }
  for (const std::vector<std::string>* list : {&std::as_const(symbols), &features}) {
    std::ranges::for_each(*list, [&](const std::string& name) { names_ += fmt::format("{} {}\n", name.size(), name); });
  }
}

bool SpinScript::reads_award() const { return file->source.mentions("award"); }

std::string SpinScript::digest(const DigestText& text) const {
  std::string numbers;
  for (std::size_t symbol = 0; symbol < symbols.size(); ++symbol) {
    numbers += fmt::format(" {}", text.symbol(static_cast<Symbol>(symbol)));
  }
  return fmt::format("script {} names {}{}\n", file->digest, digest_of(names_), numbers);
}

std::string SpinScript::words(const MachineWords& /*wording*/, const Mode& /*mode*/) const {
  return description.empty() ? "A script decides the win\n" : printable(description) + "\n";
}

void SpinScript::bound(WinBound& bound, const Mode& /*mode*/) { bound.scatter_wins += max_round_win; }

}  // namespace longrun::slot
