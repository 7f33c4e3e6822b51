#include "jvm/tool_jvm.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "jvm/flags.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

constexpr int max_attempts = 5;

}  // namespace

ToolJvm::ToolJvm(const Jdk& jdk, int channels, const Strings& jvm_arguments)
    : command_{.folder = Scratch::new_folder()}, channels_(channels) {
  const fs::path javac_jar = jdk.home / "lib/tools.jar";  // until Java 8
  Strings& arguments = command_.arguments;
  arguments = {jdk.tool("java")};
  append(arguments, yielding_to({}, {channels > 2 ? "-XX:+UseParallelGC" : "-XX:+UseSerialGC",
                                     fmt::format("-Xmx{}m", 512 + 384 * channels),
                                     fmt::format("-Xmn{}m", 64 + 96 * channels)}));
  append(arguments, {"-XX:-UsePerfData", "-XX:TieredStopAtLevel=1", "-Xshare:auto",
                     "-Djava.io.tmpdir=" + command_.folder.string()});
  append(arguments, jvm_arguments);
  append(arguments, {"-cp", worker_jar().string() + ":" + javac_jar.string(),
                     "mutascape.tool.CompileServer", std::to_string(channels)});
  jvm_ = start();
}

ToolJvm::Started ToolJvm::start() const {
  return std::async(std::launch::async, [command = command_, channels = channels_] {
    return std::make_shared<WorkerProcess>(command, channels);
  });
}

Json ToolJvm::ask(const Json& request, int channel) {
  for (int attempts = 1;; ++attempts) {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<WorkerProcess> jvm = jvm_.get();
    lock.unlock();
    try {
      return jvm->ask(request, WorkerProcess::forever, channel);
    } catch (const WorkerLost&) {
      lock.lock();
      if (attempts == max_attempts) {
        throw;
      }
      if (jvm_.get() == jvm) {
        jvm_ = start();
      }
    }
  }
}

}  // namespace mutascape
