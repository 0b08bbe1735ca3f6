#include "serve/followed_file.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "longrun/engine/errors.hpp"
#include "longrun/games/tune.hpp"

namespace longrun::cli::serve {
namespace {

// A game that is refused has no list of files, so they are taken to be its quoted names that have an extension.
bool names_file(const FollowedFile::Version& saved, const std::filesystem::path& folder,
                const std::filesystem::path& path) {
  if (saved.game) {
    return std::ranges::any_of(saved.game->files(), [&](const auto& file) { return folder / file.first == path; });
  }
  std::string name = path.string();
  name.erase(0, name.starts_with((folder / "").string()) ? (folder / "").string().size() : 0);
  const auto is_quoted_by = [&](char quote) { return saved.text.find(quote + name + quote) != std::string::npos; };
  return path.has_extension() && (is_quoted_by('"') || is_quoted_by('\''));
}

}  // namespace

FollowedFile::Stamp FollowedFile::Stamp::of(const std::filesystem::path& path) {
  std::error_code missing;
  return {.path = path,
          .written = std::filesystem::last_write_time(path, missing),
          .size = std::filesystem::file_size(path, missing)};
}

FollowedFile::FollowedFile(const std::string& path, GameDefinition::EncodingOf encoding_of)
    : encoding_of_(std::move(encoding_of)), version_{.path = path} {
  if (std::ranges::count(built_in_games(), path) > 0) {
    throw InputError(path + " is built in, and so is in the page's menu; give the path of a game file");
  }
  LabelledText::load(path, encoding_of_(path));
}

FollowedFile::Version FollowedFile::latest() {
  const std::scoped_lock lock(mutex_);
  // A game that is refused may be waiting for a file that is not known yet, so it is always read again.
  if (!version_.game || std::ranges::any_of(stamps_, [](const Stamp& old) { return Stamp::of(old.path) != old; })) {
    load();
  }
  return version_;
}

GameDefinition FollowedFile::draft(const std::string& text, const std::string& label) {
  const Version saved = latest();
  const std::filesystem::path folder = std::filesystem::path(saved.path).parent_path();
  const auto encoding_if_named = [saved, folder, encoding_of = encoding_of_](const std::filesystem::path& path) {
    if (!names_file(saved, folder, path)) {
      throw InputError("an edit in the page can name only the files that " + saved.path + " names; save it there");
    }
    return encoding_of(path);
  };
  return GameDefinition::parse(text, label, folder, encoding_if_named);
}

void FollowedFile::load() {
  // The stamps are taken first, so that a save during the reading is seen the next time.
  std::ranges::for_each(stamps_, [](Stamp& stamp) { stamp = Stamp::of(stamp.path); });
  try {
    version_.text = LabelledText::load(version_.path, encoding_of_(version_.path)).text;
    version_.game = GameDefinition::load(version_.path, encoding_of_);
    version_.error.clear();
    for (const std::filesystem::path& path : version_.game->rules()->source.files) {
      if (std::ranges::count(stamps_, path, &Stamp::path) == 0) {
        stamps_.push_back({.path = path});
      }
    }
  } catch (const InputError& error) {
    version_.game.reset();
    version_.error = error.what();
  }
  std::string content = version_.text + version_.error;
  if (version_.game) {
    for (const auto& [name, text] : version_.game->files()) {
      content += text;
    }
  }
  version_.id = std::to_string(std::hash<std::string>()(content));
}

}  // namespace longrun::cli::serve
