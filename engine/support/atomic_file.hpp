#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

namespace longrun {

/// Throws InputError unless `replace_file` could write to `path` now. It leaves nothing behind, and clears
/// the folder of the temporary files of processes that were killed.
void check_writable(const std::filesystem::path& path);

/// Afterwards `path` holds all of `content` on disk or, if SystemError is thrown, what it held before.
/// A symbolic link is followed, and an existing file's permissions are kept.
void replace_file(const std::filesystem::path& path, std::string_view content);

/// The same for content of any size: `produce` gives it, a piece at a time, to the function that it is passed.
void replace_file(const std::filesystem::path& path,
                  const std::function<void(const std::function<void(std::string_view)>&)>& produce);

/// `produce` fills a draft folder, which then takes the name `path`, so that has all of the files or none. Throws
/// InputError at once unless `path` is an empty folder, or can be made.
void create_folder(const std::filesystem::path& path, const std::function<void(const std::filesystem::path&)>& produce);

/// Whether writing to `path` would replace one of these files, which need not exist yet.
bool is_one_of(const std::filesystem::path& path, std::span<const std::filesystem::path> files);

/// Unlike `canonical`, this also follows a link whose target does not exist yet.
std::filesystem::path behind_links(std::filesystem::path path);

/// Writes all of `content` to an open file. Returns false, with errno set, if it cannot.
bool write_fully(int descriptor, std::string_view content);

}  // namespace longrun
