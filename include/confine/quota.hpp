#pragma once

#include <set>

#include "confine/enclosure.hpp"
#include "util/clock.hpp"

namespace mutascape {

/// Measures what the processes below this one take of the disk, and how many they are.
class Quota {
 public:
  explicit Quota(const Enclosure& enclosure);

  [[nodiscard]] const Appetite& peak() const { return peak_; }

  /// To be called several times a second. Gives a sentence on a limit that has been passed.
  std::optional<std::string> measure();

 private:
  /// Whether the file system has changed enough to make walking the folders worth it.
  bool is_walk_due();
  [[nodiscard]] std::int64_t bytes_written(const std::vector<pid_t>& processes) const;

  std::set<fs::path> folders_;
  Appetite limit_;
  Appetite peak_;
  std::int64_t started_;
  std::int64_t room_at_walk_ = 0;
  Stopwatch since_walk_;
};

}  // namespace mutascape
