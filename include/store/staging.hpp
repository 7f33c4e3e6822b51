#pragma once

#include <mutex>
#include <thread>

#include "util/clock.hpp"
#include "util/files.hpp"

namespace mutascape {

/// Lets a run work on a local copy of a database that may be on a network disk. The file itself is
/// only ever replaced as a whole, so whenever the run dies, it is as it was last saved.
class Staging {
 public:
  /// Takes the file for this process alone, copies it into `folder`, and from then on saves the
  /// copy at intervals. If another process is writing the file, that is a UserError.
  Staging(const fs::path& file, const fs::path& folder,
          Duration interval = std::chrono::seconds(30));

  [[nodiscard]] const fs::path& copy() const { return copy_; }

  /// Replaces the file with what has been committed to the copy.
  void save();

 private:
  void keep_saving(const std::stop_token& stop, Duration interval);

  fs::path file_;
  fs::path copy_;
  std::mutex saving_;
  Fd claim_;
  std::jthread saver_;
};

}  // namespace mutascape
