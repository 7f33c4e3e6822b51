#include "util/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>

#include <fmt/core.h>

#include "util/interrupt.hpp"
#include "util/text.hpp"

namespace mutascape {

Fd::~Fd() {
  if (fd_ >= 0) {
    close(fd_);
  }
}

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw_errno("cannot make a pipe");
  }
  return {Fd(ends[0]), Fd(ends[1])};
}

void throw_errno(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

bool write_all(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(fd, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) {
      return false;
    }
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
  return true;
}

std::string read_file(const fs::path& path) {
  const Fd file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string bytes;
  std::array<char, 65536> buffer;
  while (true) {
    const ssize_t count = file ? read(file.get(), buffer.data(), buffer.size()) : -1;
    if (count < 0) {
      throw_errno("cannot read " + path.string());
    }
    if (count == 0) {
      return bytes;
    }
    bytes.append(buffer.data(), count);
  }
}

std::string text_if_any(const fs::path& file) {
  std::error_code unreadable;
  return fs::is_regular_file(file, unreadable) ? read_file(file) : "";
}

void write_file(const fs::path& path, std::string_view bytes) {
  fs::create_directories(path.parent_path());
  const fs::path partial = fmt::format("{}.{}.partial", path.string(), gettid());
  const Fd file(open(partial.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file || !write_all(file.get(), bytes)) {
    throw_errno("cannot write " + path.string());
  }
  fs::rename(partial, path);
}

std::vector<fs::path> files_under(const fs::path& folder, std::string_view ending) {
  std::vector<fs::path> files;
  if (fs::is_directory(folder)) {
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
      if (entry.is_regular_file() && entry.path().native().ends_with(ending)) {
        files.push_back(entry.path().lexically_relative(folder));
      }
    }
  }
  std::sort(files.begin(), files.end(), [](auto& a, auto& b) { return a.native() < b.native(); });
  return files;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

void remove_tree(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(fs::symlink_status(path, ignored))) {
    fs::permissions(path, fs::perms::owner_all, fs::perm_options::add, ignored);
    for (const auto& entry : fs::directory_iterator(path, ignored)) {
      remove_tree(entry.path());
    }
  }
  fs::remove(path, ignored);
}

fs::path find_program(std::string_view name) {
  const char* folders = std::getenv("PATH");
  for (const std::string& folder : split(folders == nullptr ? "" : folders, ":")) {
    fs::path program = fs::absolute(fs::path(folder) / name);
    if (access(program.c_str(), X_OK) == 0 && !fs::is_directory(program)) {
      return program;
    }
  }
  return {};
}

Fd lock_file(const fs::path& path) {
  fs::create_directories(path.parent_path());
  Fd file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!file) {
    throw_errno("cannot open " + path.string());
  }
  while (flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    sleep_interruptibly(std::chrono::milliseconds(50));
  }
  return file;
}

}  // namespace mutascape
