#pragma once

#include <fstream>

#include "util/files.hpp"
#include "util/json.hpp"

namespace mutascape {

/// The file to which our code in a build tool, and in its test JVMs, appends what happens there.
/// docs/protocol.md lists the events.
class Journal {
 public:
  /// In a new folder.
  Journal();

  [[nodiscard]] const fs::path& file() const { return file_; }

  /// The events that have been added since the last call.
  std::vector<Json> read();

 private:
  fs::path file_;
  std::ifstream in_;
  /// The start of an event that is being written.
  std::string unread_;
};

}  // namespace mutascape
