#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "util/clock.hpp"

namespace mutascape {

/// A bar with rate and time left on a terminal, and a line now and then in a log.
class Progress {
 public:
  Progress(std::string noun, std::int64_t done, std::int64_t total);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// Unless it is told the time that is `left`, the rest is taken to go at the same rate.
  void advance(std::int64_t count, std::optional<Duration> left = std::nullopt);

 private:
  std::string noun_;
  std::int64_t done_at_start_;
  std::int64_t done_;
  std::int64_t total_;
  Stopwatch running_;
  Stopwatch since_logged_;
};

/// "4.2 s", "3 min 05 s", "2 h 10 min"
std::string format_duration(Duration duration);

}  // namespace mutascape
