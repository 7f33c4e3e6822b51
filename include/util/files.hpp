#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace mutascape {

namespace fs = std::filesystem;

/// An owned file descriptor.
class Fd {
 public:
  Fd() = default;
  explicit Fd(int fd) : fd_(fd) {}
  Fd(Fd&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Fd& operator=(Fd other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Fd();

  [[nodiscard]] int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }

 private:
  int fd_ = -1;
};

struct Pipe {
  Fd read;
  Fd write;
};

/// Both ends close on exec.
Pipe make_pipe();

/// Throws the std::system_error for errno.
[[noreturn]] void throw_errno(const std::string& what);

/// False if the write fails, as when the reader has gone.
bool write_all(int fd, std::string_view bytes);

std::string read_file(const fs::path& path);

/// Empty if there is no such file.
std::string text_if_any(const fs::path& file);

/// Makes the folders above it. Readers see the old content or the new, never a part.
void write_file(const fs::path& path, std::string_view bytes);

/// The files under a folder whose names end so, relative to it and sorted. None if it is missing.
std::vector<fs::path> files_under(const fs::path& folder, std::string_view ending = "");

/// Whether a path is the folder or lies under it, by their names alone.
bool is_within(const fs::path& path, const fs::path& folder);

/// Removes a tree, even one that a variant has made read-only.
void remove_tree(const fs::path& path);

/// The program on PATH, or an empty path.
fs::path find_program(std::string_view name);

/// Waits for an exclusive lock on a file, which lasts as long as the result.
Fd lock_file(const fs::path& path);

}  // namespace mutascape
