#include "serve/followed_file.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "longrun/engine/errors.hpp"
#include "longrun/games/tune.hpp"

namespace longrun::cli::serve {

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

void FollowedFile::load() {
  // The stamps are taken first, so that a save during the reading is seen the next time.
  std::ranges::for_each(stamps_, [](Stamp& stamp) { stamp = Stamp::of(stamp.path); });
  try {
    version_.text = LabelledText::load(version_.path, encoding_of_(version_.path)).text;
    version_.game = GameDefinition::load(version_.path, encoding_of_);
    version_.error.clear();
    version_.named_files = version_.game->files();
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
  for (const auto& [name, text] : version_.named_files) {
    content += text;
  }
  version_.id = std::to_string(std::hash<std::string>()(content));
}

}  // namespace longrun::cli::serve
