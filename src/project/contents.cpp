#include "project/contents.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <regex>

#include "project/build_tool.hpp"
#include "util/error.hpp"
#include "util/interrupt.hpp"
#include "util/scratch.hpp"
#include "util/text.hpp"

namespace mutascape {
namespace {

constexpr std::size_t max_files = 500'000;

/// Where the shards of a database are kept: NAME.shards, beside NAME.
bool holds_shards(const fs::path& folder) {
  return folder.extension() == ".shards" &&
         (folder.stem().extension() == ".db" ||
          fs::is_regular_file(folder.parent_path() / folder.stem()));
}

bool is_ignored_folder(const fs::path& path) {
  const std::string name = path.filename();
  const auto beside = [&](BuildKind kind) { return build_kind_of(path.parent_path()) == kind; };
  return contains(std::array{".git", ".hg", ".svn", ".idea", ".gradle", ".vscode"}, name) ||
         (name == "target" && beside(BuildKind::maven)) ||
         (name == "build" && beside(BuildKind::gradle)) || holds_shards(path);
}

/// SQLite keeps the application id at offset 68.
bool is_our_database(const fs::path& file) {
  std::string head(72, '\0');
  std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
  return head.starts_with("SQLite format 3") && head.ends_with("MUTA");
}

bool is_our_output(const fs::path& file) {
  struct stat status {};
  stat(file.c_str(), &status);
  for (const int fd : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat stream {};
    if (fstat(fd, &stream) == 0 && stream.st_dev == status.st_dev &&
        stream.st_ino == status.st_ino) {
      return true;
    }
  }
  return false;
}

}  // namespace

Contents::Contents(fs::path folder, const fs::path& database)
    : folder_(std::move(folder)), database_(fs::weakly_canonical(fs::absolute(database))) {
  std::vector<fs::path> open_folders{cache_folder(), fs::canonical(folder_)};
  scan({}, open_folders);
}

void Contents::scan(const fs::path& relative, std::vector<fs::path>& open_folders) {
  std::vector<fs::directory_entry> entries(fs::directory_iterator(folder_ / relative), {});
  std::sort(entries.begin(), entries.end());
  for (const fs::directory_entry& entry : entries) {
    const fs::path name = relative / entry.path().filename();
    std::error_code broken_link;
    if (entry.is_regular_file(broken_link) && !is_ours(entry.path())) {
      files_.push_back(name);
    } else if (entry.is_directory(broken_link) && !is_ignored_folder(entry.path())) {
      const fs::path real = fs::canonical(entry.path());
      if (!contains(open_folders, real) && !is_within(folder_, real)) {
        folders_.push_back(name);
        open_folders.push_back(real);
        scan(name, open_folders);
        open_folders.pop_back();
      }
    }
    if (files_.size() > max_files) {
      throw usage_error("{} holds more than {} files. Name the project's own folder.",
                        folder_.string(), grouped(max_files));
    }
  }
}

bool Contents::is_ours(const fs::path& file) const {
  static const std::regex by_name(R"(mutascape\.conf|nohup\.out|slurm-.*\.out|\.git)");
  std::string database = file;
  for (const std::string_view companion : {"-wal", "-shm", "-journal", "-saving"}) {
    database.resize(database.size() - (database.ends_with(companion) ? companion.size() : 0));
  }
  std::error_code missing;
  return std::regex_match(file.filename().native(), by_name) ||
         fs::equivalent(database, database_, missing) || is_our_output(file) ||
         is_our_database(database);
}

bool Contents::includes(const fs::path& folder, const fs::path& file) {
  for (fs::path above = file.parent_path(); !above.empty(); above = above.parent_path()) {
    if (is_ignored_folder(folder / above)) {
      return false;
    }
  }
  return fs::exists(folder / file);
}

void Contents::copy_to(const fs::path& root) const {
  fs::create_directories(root);
  for (const fs::path& folder : folders_) {
    fs::create_directory(root / folder);
  }
  for (const fs::path& file : files_) {
    throw_if_interrupted();
    fs::copy_file(folder_ / file, root / file);
    fs::permissions(root / file, fs::perms::owner_write, fs::perm_options::add);
  }
}

}  // namespace mutascape
