#include "serve/followed_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <sstream>
#include <utility>

#include "longrun/engine/errors.hpp"
#include "longrun/games/tune.hpp"

namespace longrun::cli::serve {
namespace {

// A game that is refused has no list of files, so they are taken to be its quoted names that have an extension.
std::vector<std::filesystem::path> quoted_files(const FollowedFile::Version& saved) {
  std::vector<std::filesystem::path> files;
  for (const char quote : {'"', '\''}) {
    std::string quoted = saved.text;
    std::ranges::replace(quoted, '\n', quote);
    std::istringstream text(quoted);
    for (std::string name; std::getline(text, name, quote);) {
      // Each '#' may start the name of a sheet or a range, or be part of the file's own name.
      for (name += '#'; name.find('#') != std::string::npos;) {
        name.erase(name.rfind('#'));
        if (std::filesystem::path(name).has_extension()) {
          files.push_back(std::filesystem::path(saved.path).parent_path() / name);
        }
      }
    }
  }
  return files;
}

std::vector<std::filesystem::path> named_files(const FollowedFile::Version& saved) {
  if (!saved.game) {
    return quoted_files(saved);
  }
  // The followed file is first, and a draft has no use for it unless it is a script.
  const std::shared_ptr<const Ruleset> rules = saved.game->rules();
  const bool is_script = saved.game->files().contains(saved.path);
  return {rules->source.files.begin() + (is_script ? 0 : 1), rules->source.files.end()};
}

}  // namespace

FollowedFile::Stamp FollowedFile::Stamp::of(const std::filesystem::path& path) {
  std::error_code missing;
  return {.path = path,
          .written = std::filesystem::last_write_time(path, missing),
          .size = std::filesystem::file_size(path, missing)};
}

FollowedFile::FollowedFile(const std::string& path, std::vector<std::string> encodings,
                           GameDefinition::EncodingOf encoding_of)
    : encoding_of_(std::move(encoding_of)), version_{.path = path, .encodings = std::move(encodings)} {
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
  const auto encoding_if_named = [saved, encoding_of = encoding_of_](const std::filesystem::path& path) {
    if (std::ranges::count(named_files(saved), path) == 0) {
      throw InputError("an edit in the page can name only the files that " + saved.path + " names; save it there");
    }
    return encoding_of(path);
  };
  return GameDefinition::parse(text, label, std::filesystem::path(saved.path).parent_path(), encoding_if_named);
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
  // A draft may read any sheet or range of these. A refused game may name a file of any size, so that is not read.
  for (const std::filesystem::path& path : named_files(version_)) {
    if (version_.game) {
      content += (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
    } else {
      const Stamp stamp = Stamp::of(path);
      content += fmt::format(" {} {}", stamp.written.time_since_epoch().count(), stamp.size);
    }
  }
  version_.id = std::to_string(std::hash<std::string>()(content));
}

}  // namespace longrun::cli::serve
