#include "util/scratch.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <set>

#include "util/error.hpp"
#include "util/suspension.hpp"

namespace mutascape {
namespace {

Scratch* current = nullptr;

Fd try_lock(const fs::path& folder) {
  Fd fd(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  return fd && flock(fd.get(), LOCK_EX | LOCK_NB) == 0 ? std::move(fd) : Fd();
}

/// Named after the machine, since a lock on a folder is not seen by others that share the cache.
fs::path spaces_in(const fs::path& folder) {
  std::string host(256, '\0');
  gethostname(host.data(), host.size() - 1);
  return folder / "scratch" / host.c_str();
}

/// This user's own folder in one that others may share, such as /tmp.
fs::path private_folder_in(const fs::path& root) {
  const fs::path folder = root / fmt::format("mutascape-{}", geteuid());
  std::error_code shown_below;
  fs::create_directories(root, shown_below);
  mkdir(folder.c_str(), S_IRWXU);
  struct stat status {};
  if (lstat(folder.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) ||
      status.st_uid != geteuid()) {
    throw usage_error("cannot make {} a folder of your own. Name another place with --scratch.",
                      folder.string());
  }
  return fs::canonical(folder);
}

[[noreturn]] void reap(int orders, const fs::path& folder) {
  setsid();
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    std::signal(number, SIG_IGN);
  }
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    close(fd);
  }
  std::set<pid_t> groups;
  for (pid_t order = 0; read(orders, &order, sizeof order) == sizeof order;) {
    if (order > 0) {
      groups.insert(order);
    } else {
      groups.erase(-order);
    }
  }
  for (const pid_t group : groups) {
    kill(-group, SIGKILL);
  }
  usleep(groups.empty() ? 0 : 200'000);  // lets them stop writing
  remove_tree(folder);
  _exit(0);
}

}  // namespace

Fd lock_on_this_machine(const std::string& name) {
  return lock_file(spaces_in(cache_folder()).native() + "." + name);
}

Scratch::Scratch(const fs::path& root) {
  const fs::path spaces = spaces_in(root.empty() ? cache_folder() : private_folder_in(root));
  fs::create_directories(spaces);
  {
    const Fd turn = lock_file(spaces.string() + ".lock");
    for (const auto& space : fs::directory_iterator(spaces)) {
      if (const Fd abandoned = try_lock(space)) {  // its reaper was killed too
        remove_tree(space);
      }
    }
    std::string name = spaces / "XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
      throw_errno("cannot make a folder in " + spaces.string());
    }
    folder_ = name;
    lock_ = try_lock(folder_);
  }
  Pipe pipe = make_pipe();
  reaper_ = fork();
  if (reaper_ < 0) {
    throw_errno("cannot start a process");
  }
  if (reaper_ == 0) {
    pipe.write = Fd();
    reap(pipe.read.get(), folder_);
  }
  to_reaper_ = std::move(pipe.write);
  current = this;
  watch_for_suspensions();
}

Scratch::~Scratch() {
  current = nullptr;
  to_reaper_ = Fd();
  waitpid(reaper_, nullptr, 0);
}

fs::path Scratch::new_folder() {
  static std::atomic<int> count = 0;
  fs::path folder = current->folder_ / std::to_string(++count);
  fs::create_directory(folder);
  return folder;
}

void Scratch::adopt_group(pid_t group) {
  write_all(current->to_reaper_.get(), {reinterpret_cast<const char*>(&group), sizeof group});
}

void Scratch::release_group(pid_t group) { adopt_group(-group); }

}  // namespace mutascape
