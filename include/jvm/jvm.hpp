#pragma once

#include <memory>
#include <mutex>

#include "jvm/jdk.hpp"
#include "util/clock.hpp"
#include "util/json.hpp"
#include "util/process.hpp"

namespace mutascape {

/// A JVM died, or stayed silent for too long and was killed.
struct JvmLost : std::runtime_error {
  JvmLost(Exit how, bool was_silent)
      : std::runtime_error("a JVM ended with status " + std::to_string(how.status) + ":" +
                           quoted_tail(how.output, 20)),
        exit(std::move(how)),
        silent(was_silent) {}

  Exit exit;
  bool silent;
};

/// Our Java code threw an exception.
struct WorkerFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A worker JVM and its channels. Each channel may be used by one thread.
class Jvm {
 public:
  static constexpr Duration forever = std::chrono::hours(24 * 365);

  /// Waits until it is ready. A JVM that cannot start is a UserError with what it said.
  explicit Jvm(const Command& command, int channels = 1);

  /// These three throw JvmLost and WorkerFault.
  void send(const Json& message, int channel = 0);
  Json receive(Duration patience, int channel = 0);
  Json ask(const Json& request, Duration patience, int channel = 0);

 private:
  struct Channel {
    Fd to_jvm;
    Fd from_jvm;
  };

  void start(const Command& command, int channels);
  void read_exactly(std::string& bytes, Duration patience, int channel);
  [[noreturn]] void lose(bool silent);

  std::vector<Channel> channels_;
  std::mutex ending_;
  std::unique_ptr<Process> process_;
};

/// The arguments that set a class path of any length. A long one goes through a file in `folder`.
Strings class_path_arguments(const Jdk& jdk, const Strings& entries, const fs::path& folder);

/// Writes a file that `java` or `javac` reads arguments from, and gives the argument that names it.
std::string argument_file(const fs::path& path, const Strings& arguments);

std::string encode_message(const Json& message);

/// Decodes a message. Bytes that are none throw a std::runtime_error.
Json decode_message(std::string_view bytes);

}  // namespace mutascape
