#include "util/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "util/encoding.hpp"
#include "util/error.hpp"
#include "util/interrupt.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

constexpr std::size_t kept_output_bytes = 1 << 20;

Strings environment_of(const Command& command) {
  Strings entries = variables();
  std::erase_if(entries, [&](const std::string& entry) {
    const std::string name = entry.substr(0, entry.find('='));
    return command.environment.contains(name) || contains(command.withheld, name);
  });
  for (const auto& [name, value] : command.environment) {
    entries.push_back(fmt::format("{}={}", name, value));
  }
  return entries;
}

pid_t spawn(const Command& command, int output, const std::vector<Fd>& inherited) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  std::vector<Fd> clear_of_targets;
  for (const Fd& fd : inherited) {
    const int target = 3 + static_cast<int>(clear_of_targets.size());
    clear_of_targets.emplace_back(fcntl(fd.get(), F_DUPFD_CLOEXEC, 3 + inherited.size()));
    posix_spawn_file_actions_adddup2(&actions, clear_of_targets.back().get(), target);
  }
  if (!command.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t defaults;
  sigemptyset(&defaults);
  sigaddset(&defaults, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &defaults);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

  Strings arguments = command.arguments;
  Strings environment = environment_of(command);
  pid_t pid = 0;
  const int error = posix_spawn(&pid, arguments[0].c_str(), &actions, &attributes,
                                pointers_to(arguments).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw declined("cannot run {}: {}", arguments[0], std::strerror(error));
  }
  return pid;
}

}  // namespace

Process::Process(const Command& command, const std::vector<Fd>& inherited) {
  Pipe output = make_pipe();
  pid_ = spawn(command, output.write.get(), inherited);
  Scratch::adopt_group(pid_);
  drainer_ =
      std::thread([this, fd = std::move(output.read), echo = command.echo] { drain(fd, echo); });
}

Process::~Process() { kill(); }

Exit Process::wait(const std::function<void()>& meanwhile) {
  Stopwatch since_called;
  siginfo_t info{};
  // It stays unreaped, so that its group's number cannot be reused before kill().
  while (!status_ && waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         info.si_pid == 0) {
    sleep_interruptibly(std::chrono::milliseconds(2));
    if (meanwhile && since_called.elapsed() > std::chrono::milliseconds(100)) {
      meanwhile();
      since_called.lap();
    }
  }
  return kill();
}

std::string Process::last_line() const {
  const std::lock_guard lock(output_mutex_);
  const std::string_view text = trim(output_);
  return valid_utf8(text.substr(text.find_last_of("\r\n") + 1));
}

Exit Process::kill() {
  if (!status_) {
    ::kill(-pid_, SIGKILL);
    Scratch::release_group(pid_);
    int status = 0;
    waitpid(pid_, &status, 0);
    status_ = status_as_in_a_shell(status);
    killed_ = true;
    drainer_.join();
  }
  return {*status_, valid_utf8(output_)};
}

void Process::drain(const Fd& output, bool echo) {
  std::array<char, 65536> buffer;
  // A descendant that left the group may hold the pipe open, so its end is not waited for long.
  for (int rounds_after_kill = 0; rounds_after_kill < 20; rounds_after_kill += killed_ ? 1 : 0) {
    pollfd fd{output.get(), POLLIN, 0};
    if (poll(&fd, 1, 100) <= 0) {
      continue;
    }
    const ssize_t count = read(output.get(), buffer.data(), buffer.size());
    if (count <= 0) {
      return;
    }
    if (echo) {
      write_all(STDOUT_FILENO, printable({buffer.data(), static_cast<std::size_t>(count)}));
    }
    const std::lock_guard lock(output_mutex_);
    output_.append(buffer.data(), count);
    if (output_.size() > 2 * kept_output_bytes) {
      output_.erase(0, output_.size() - kept_output_bytes);
    }
  }
}

int status_as_in_a_shell(int status) {
  return WIFSIGNALED(status) ? exit_signal_base + WTERMSIG(status) : WEXITSTATUS(status);
}

std::vector<char*> pointers_to(Strings& strings) {
  std::vector<char*> pointers;
  for (std::string& text : strings) {
    pointers.push_back(text.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

std::string variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? "" : value;
}

Strings variables() {
  Strings entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    entries.emplace_back(*entry);
  }
  return entries;
}

}  // namespace mutascape
