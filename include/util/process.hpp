#pragma once

#include <sys/types.h>

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <thread>

#include "util/files.hpp"
#include "util/text.hpp"

namespace mutascape {

struct Command {
  /// The first is the program's path.
  Strings arguments;
  fs::path folder;
  /// Added to our own.
  std::map<std::string, std::string> environment;
  /// Whether to copy its output to our stdout.
  bool echo = false;
  /// The names of our own variables that it does not get.
  Strings withheld;
};

struct Exit {
  /// 128 + N for signal N, as shells and bubblewrap report it.
  int status = 0;
  /// The end of what it wrote to stdout and stderr.
  std::string output;

  [[nodiscard]] bool signalled() const { return status > 128 && status <= 128 + 64; }
};

/// A child in a process group of its own, with an empty stdin. The group dies with this object.
class Process {
 public:
  /// The child gets `inherited` as its descriptors from 3 on.
  explicit Process(const Command& command, const std::vector<Fd>& inherited = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Waits for it to end by itself, and calls `meanwhile` several times a second.
  Exit wait(const std::function<void()>& meanwhile = {});

  /// The latest line that it has written.
  [[nodiscard]] std::string last_line() const;

  /// Ends it, unless it has ended.
  Exit kill();

 private:
  void drain(const Fd& output, bool echo);

  pid_t pid_ = 0;
  std::optional<int> status_;
  mutable std::mutex output_mutex_;
  std::string output_;
  std::atomic<bool> killed_ = false;
  std::thread drainer_;
};

/// Of what `wait` gives.
int status_as_in_a_shell(int status);

/// For `exec` and its like.
std::vector<char*> pointers_to(Strings& strings);

/// Of our own environment. Empty if it is not set.
std::string variable(const std::string& name);

/// Our whole environment, each as `NAME=value`.
Strings variables();

inline Exit run(const Command& command) { return Process(command).wait(); }

}  // namespace mutascape
