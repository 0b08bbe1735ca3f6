#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "longrun/games/definition.hpp"

namespace longrun::cli::serve {

/// The game file that the command line names, as it was last saved. It may be called from many threads at once.
class FollowedFile {
 public:
  struct Version {
    std::string path;
    /// The values of `--encoding` that read it the same way from any folder.
    std::vector<std::string> encodings;
    std::string text;
    /// It changes whenever the file does, or one that it names.
    std::string id;
    /// It is empty if the game is refused, and then `error` says why.
    std::optional<GameDefinition> game;
    std::string error;
  };

  /// Throws InputError if the file cannot be read. A fault in the game is left for the page to show.
  FollowedFile(const std::string& path, std::vector<std::string> encodings, GameDefinition::EncodingOf encoding_of);

  Version latest();

  /// An edited text of the file. It may name the files that the saved text names, even if that game is refused.
  GameDefinition draft(const std::string& text, const std::string& label);

 private:
  struct Stamp {
    std::filesystem::path path;
    std::filesystem::file_time_type written;
    std::uintmax_t size = 0;

    static Stamp of(const std::filesystem::path& path);
    bool operator==(const Stamp&) const = default;
  };

  void load();

  GameDefinition::EncodingOf encoding_of_;
  std::mutex mutex_;
  Version version_;
  std::vector<Stamp> stamps_;
};

}  // namespace longrun::cli::serve
