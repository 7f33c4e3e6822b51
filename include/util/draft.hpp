#pragma once

#include "util/files.hpp"

namespace mutascape {

/// A hidden name beside a file or folder that the user has asked for, to make it under. Unless it
/// is published, what is there goes with this object.
class Draft {
 public:
  explicit Draft(const fs::path& target);
  ~Draft() { remove_tree(path_); }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  [[nodiscard]] const fs::path& path() const { return path_; }

  /// A file takes an earlier one's place and mode. A folder's files join an earlier folder's.
  void publish() const;

 private:
  fs::path target_;
  fs::path path_;
};

}  // namespace mutascape
