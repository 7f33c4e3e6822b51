#pragma once

#include <memory>
#include <mutex>

#include "jvm/jdk.hpp"
#include "util/clock.hpp"
#include "util/json.hpp"
#include "util/process.hpp"

namespace mutascape {

/// A worker died, or stayed silent for too long and was killed.
struct WorkerLost : std::runtime_error {
  WorkerLost(Exit how, bool was_silent)
      : std::runtime_error("a worker ended with status " + std::to_string(how.status) + ":" +
                           quoted_tail(how.output, 20)),
        exit(std::move(how)),
        silent(was_silent) {}

  Exit exit;
  bool silent;
};

/// A worker's own code threw an exception.
struct WorkerFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A JVM, or a Python, that speaks docs/protocol.md, and its channels. Each channel may be used by
/// one thread.
class WorkerProcess {
 public:
  static constexpr Duration forever = std::chrono::hours(24 * 365);

  /// Waits until it is ready. One that cannot start is a UserError with what it said.
  explicit WorkerProcess(const Command& command, int channels = 1);

  /// These three throw WorkerLost and WorkerFault.
  void send(const Json& message, int channel = 0);
  Json receive(Duration patience, int channel = 0);
  Json ask(const Json& request, Duration patience, int channel = 0);

 private:
  struct Channel {
    Fd to_worker;
    Fd from_worker;
  };

  void start(const Command& command, int channels);
  void read_exactly(std::string& bytes, Duration patience, int channel);
  [[noreturn]] void lose(bool silent);

  std::vector<Channel> channels_;
  std::mutex ending_;
  std::unique_ptr<Process> process_;
};

std::string encode_message(const Json& message);

/// Decodes a message. Bytes that are none throw a std::runtime_error.
Json decode_message(std::string_view bytes);

}  // namespace mutascape
