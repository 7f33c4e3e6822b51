#pragma once

#include <future>

#include "jvm/worker_process.hpp"

namespace mutascape {

/// The JVM that runs javac and our bytecode tools. It runs no variant, so all lanes share it and
/// its warmth. It starts in the background, and again if it is killed.
class ToolJvm {
 public:
  /// `jvm_arguments` are what annotation processors need.
  ToolJvm(const Jdk& jdk, int channels, const Strings& jvm_arguments = {});

  Json ask(const Json& request, int channel);

 private:
  using Started = std::shared_future<std::shared_ptr<WorkerProcess>>;

  [[nodiscard]] Started start() const;

  Command command_;
  int channels_;
  std::mutex mutex_;
  Started jvm_;
};

}  // namespace mutascape
