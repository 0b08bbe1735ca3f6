#include <algorithm>
#include <iterator>

#include "bindings.hpp"
#include "longrun/games/catalogue.hpp"
#include "longrun/games/settings.hpp"
#include "longrun/games/tune.hpp"
#include "two_wordings.hpp"
#include "waiting.hpp"

namespace longrun::python {
namespace {

GameValue from_python(const py::handle& value) {
  if (py::isinstance<py::dict>(value)) {
    GameValue::Entries entries;
    for (const auto& [key, item] : value.cast<py::dict>()) {
      entries.emplace_back(key.cast<std::string>(), from_python(item));
    }
    return GameValue::table(std::move(entries));
  }
  if (py::isinstance<py::list>(value)) {
    GameValue::List items;
    for (const py::handle& item : value) {
      items.push_back(from_python(item));
    }
    return items;
  }
  if (py::isinstance<py::bool_>(value)) {
    return value.cast<bool>();
  }
  if (py::isinstance<py::int_>(value)) {
    return value.cast<std::int64_t>();
  }
  return py::isinstance<py::float_>(value) ? GameValue(value.cast<double>()) : GameValue(value.cast<std::string>());
}

py::object to_python(const GameValue& value) {
  py::list items;
  py::dict entries;
  switch (value.kind()) {
    case GameValue::Kind::text:
      return to_str(value.text());
    case GameValue::Kind::whole:
      return py::cast(value.whole());
    case GameValue::Kind::decimal:
      return py::cast(value.decimal());
    case GameValue::Kind::truth:
      return py::cast(value.truth());
    case GameValue::Kind::list:
      std::ranges::for_each(value.items(), [&](const GameValue& item) { items.append(to_python(item)); });
      return items;
    case GameValue::Kind::table:
      break;
  }
  for (const auto& [key, item] : value.entries()) {
    entries[to_str(key)] = to_python(item);
  }
  return entries;
}

GameDefinition parse(const std::string& text, const std::string& label, const std::map<std::string, std::string>& files,
                     const std::optional<std::filesystem::path>& folder) {
  GameDefinition game = GameDefinition::parse(text, label, folder);
  for (const auto& [name, content] : files) {
    game.set_file(name, content);
  }
  return game;
}

std::string toml_of_keys(const py::dict& keys) {
  GameDefinition game;
  const GameValue table = from_python(keys);
  for (const auto& [key, value] : table.entries()) {
    game.set(GameValue(key).to_toml(), value);
  }
  return game.to_toml();
}

py::dict describe(const GameDefinition& game) {
  const std::shared_ptr<const Ruleset> rules = game.rules();
  const GameSource& source = rules->source;
  py::list warnings;
  for (const std::string& warning : source.warnings) {
    warnings.append(to_str(in_python_terms(warning)));
  }
  return py::dict(py::arg("name") = to_str(source.info.name), py::arg("kind") = source.info.kind,
                  py::arg("digest") = source.info.digest, py::arg("bets") = rules->bets(),
                  py::arg("warnings") = warnings);
}

}  // namespace

void bind_games(py::module_& module) {
  py::class_<GameDefinition>(module, "Definition")
      .def_static("load",
                  [](const std::string& name, const std::string& encoding) {
                    return result_of([=](Watch&) { return GameDefinition::load(name, encoding); });
                  })
      .def_static("parse", parse)
      .def("checked", [](const GameDefinition& game) { return result_of([=](Watch&) { return game.checked(); }); })
      .def("with_settings",
           [](const GameDefinition& game, const std::vector<std::string>& settings) {
             return result_of([=](Watch&) { return with_settings(game, settings).checked(); });
           })
      .def("rules_text",
           [](const GameDefinition& game, const std::string& bet) {
             return to_str(result_of([=](Watch&) { return rules_text(*game.rules(), bet); }));
           })
      .def("get",
           [](const GameDefinition& game, const std::string& path) {
             const std::optional<GameValue> value = game.get(path);
             return value ? to_python(*value) : py::none();
           })
      .def("describe", describe)
      .def("files", &GameDefinition::files)
      .def("to_toml", &GameDefinition::to_toml);
  module.def("toml_of_keys", toml_of_keys);
  module.def("toml_of_value", [](const py::handle& value) { return from_python(value).to_toml(); });
  module.def("read_text", [](const std::filesystem::path& path, const std::string& encoding) {
    return LabelledText::load(path, encoding).text;
  });
}

}  // namespace longrun::python
