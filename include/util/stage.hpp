#pragma once

#include <mutex>
#include <string>

#include "util/clock.hpp"

namespace mutascape {

/// Shows what a step of unknown length is doing: on the terminal's last line, or now and then in a
/// log. It may be told from any thread.
class Stage {
 public:
  explicit Stage(std::string name) : name_(std::move(name)) {}
  ~Stage();
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  void show(std::string_view detail);

 private:
  std::string name_;
  std::mutex mutex_;
  Stopwatch running_;
  Stopwatch since_shown_;
};

}  // namespace mutascape
