#include "longrun/games/definition.hpp"

#include "games/file/game_bundle.hpp"
#include "games/file/game_value.hpp"
#include "games/file/key_path.hpp"

namespace longrun {

struct GameDefinition::State {
  GameBundle bundle;
  FileSearch search;
  /// Once the keys are changed, they stand in for the bundle's text.
  std::optional<GameValue> changed;

  [[nodiscard]] GameDefinition into_game() && {
    GameDefinition game;
    game.state_ = std::make_shared<State>(std::move(*this));
    return game;
  }

  [[nodiscard]] GameValue root() const {
    return changed ? *changed : game_value_of(FileValue::parse(bundle.file.text, bundle.file.label));
  }
};

GameDefinition::GameDefinition()
    : state_(std::make_shared<State>(
          State{.bundle = {.file = {.label = "the game"}}, .changed = GameValue::table({{"format", 1}})})) {}

GameDefinition GameDefinition::load(const std::string& name_or_path, const std::string& encoding) {
  return load(name_or_path, [encoding](const std::filesystem::path&) { return encoding; });
}

GameDefinition GameDefinition::load(const std::string& name_or_path, const EncodingOf& encoding_of) {
  State state{.search = {.folder = std::filesystem::path(name_or_path).parent_path(), .encoding_of = encoding_of}};
  state.bundle.rules = load_bundle(state.bundle, name_or_path, encoding_of);
  return std::move(state).into_game();
}

GameDefinition GameDefinition::parse(std::string_view text, const std::string& label,
                                     const std::optional<std::filesystem::path>& folder) {
  State state{.bundle = {.file = {.label = label, .text = game_text(text, label)}}, .search = {.folder = folder}};
  FileValue::parse(state.bundle.file.text, label);
  return std::move(state).into_game();
}

GameDefinition GameDefinition::parse(std::string_view text, const std::string& label,
                                     const std::filesystem::path& folder, const EncodingOf& encoding_of) {
  State state = *parse(text, label, folder).state_;
  state.search.encoding_of = encoding_of;
  return std::move(state).into_game();
}

std::optional<GameValue> GameDefinition::get(std::string_view path) const {
  return KeyPath(path).find_in(state_->root());
}

GameDefinition& GameDefinition::set(std::string_view path, const GameValue& value) {
  change(KeyPath(path).replaced_in(state_->root(), value));
  return *this;
}

bool GameDefinition::remove(std::string_view path) {
  const KeyPath place(path);
  const GameValue root = state_->root();
  if (!place.find_in(root)) {
    return false;
  }
  change(place.replaced_in(root, std::nullopt));
  return true;
}

void GameDefinition::change(const GameValue& root) {
  State state = *state_;
  if (!state.changed) {
    // The lines that messages name are no longer those of the file.
    state.bundle.file = {.label = state.bundle.file.label + " (changed)"};
  }
  state.changed = root;
  state.bundle.rules = nullptr;
  state_ = std::make_shared<State>(std::move(state));
}

const std::map<std::string, std::string>& GameDefinition::files() const { return state_->bundle.named_files; }

GameDefinition& GameDefinition::set_file(const std::string& name, std::string_view text) {
  State state = *state_;
  state.bundle.named_files[name] = game_text(text, name);
  state.bundle.rules = nullptr;
  state_ = std::make_shared<State>(std::move(state));
  return *this;
}

std::string GameDefinition::to_toml() const {
  return state_->changed ? toml_document(*state_->changed) : state_->bundle.file.text;
}

std::shared_ptr<const Ruleset> GameDefinition::rules() const {
  return state_->bundle.rules ? state_->bundle.rules : GameBundle::of(*this).rules;
}

GameDefinition GameDefinition::checked() const {
  State state = *state_;
  state.bundle = GameBundle::of(*this);
  return std::move(state).into_game();
}

GameBundle GameBundle::of(const GameDefinition& game) {
  GameBundle bundle = game.state_->bundle;
  if (!bundle.rules) {
    bundle.file.text = game_text(game.to_toml(), bundle.file.label, "UTF-8");
    bundle.rules = read_bundle(bundle, game.state_->search);
  }
  return bundle;
}

GameDefinition GameBundle::definition() const { return GameDefinition::State{.bundle = *this}.into_game(); }

}  // namespace longrun
