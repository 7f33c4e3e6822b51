#include "confine/warden.hpp"

#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <future>

#include "confine/gatekeeper.hpp"
#include "confine/landlock.hpp"
#include "confine/quota.hpp"
#include "confine/recorder.hpp"
#include "confine/view.hpp"

namespace mutascape {
namespace {

constexpr auto between_measurements = std::chrono::milliseconds(100);
/// As a shell has it.
constexpr int cannot_run = 126;

[[noreturn]] void give_up(const std::exception& error) {
  write_all(STDERR_FILENO, std::string(error.what()) + "\n");
  _exit(cannot_run);
}

/// Runs for as long as the warden does. A failure ends the warden.
void in_background(std::function<void()> work) {
  std::thread([work = std::move(work)] {
    try {
      work();
    } catch (const std::exception& error) {
      give_up(error);
    }
  }).detach();
}

class Warden {
 public:
  explicit Warden(const fs::path& orders_file)
      : orders_(read_orders(orders_file)), empty_file_(orders_file.native() + ".empty") {}

  [[noreturn]] void guard(const Strings& command) {
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);  // so that no orphan goes uncounted
    // Landlock and the filter hold for a thread and its children, so the other threads stay free.
    in_background([this, words = words_for(command)] {
      listener_.set_value(restrict_this_thread());
      child_.set_value(start(words));
    });
    if (const int listener = listener_.get_future().get(); listener >= 0) {
      in_background([this, listener] {
        answer_calls(listener, [this](const Call& call) { return answer(call); });
      });
    }
    const pid_t child = child_.get_future().get();
    in_background([this] { hold_to_limits(); });
    int status = 0;
    while (wait(&status) != child) {
    }
    const std::scoped_lock locks(noting_, measuring_);
    if (recorder_.has_read_a_path()) {
      quota_.measure();
      Footprint footprint = recorder_.footprint();
      footprint.peak = quota_.peak();
      write_footprint(orders_.enclosure.notes, footprint);
    }
    _exit(status_as_in_a_shell(status));
  }

 private:
  [[nodiscard]] Strings words_for(const Strings& command) const {
    if (orders_.bubblewrap.empty()) {
      return command;
    }
    write_file(empty_file_, "");
    Strings words{orders_.bubblewrap};
    append(words, View(orders_.enclosure).bubblewrap_options(empty_file_));
    append(words, {"--chdir", fs::current_path(), "--"});
    append(words, command);
    return words;
  }

  /// Gives the descriptor that its calls come to, or -1.
  [[nodiscard]] int restrict_this_thread() const {
    if (orders_.bubblewrap.empty()) {
      enter_landlock(orders_.enclosure);
    } else if (!orders_.takes_notes()) {
      return -1;
    }
    CallFilter filter;
    gatekeeper_.add_rules(filter);
    if (orders_.takes_notes()) {
      Recorder::add_rules(filter);
    }
    return filter.load();
  }

  static pid_t start(Strings words) {
    pid_t child = 0;
    errno =
        posix_spawn(&child, words[0].c_str(), nullptr, nullptr, pointers_to(words).data(), environ);
    if (errno != 0) {
      throw_errno("cannot run " + words[0]);
    }
    return child;
  }

  CallResult answer(const Call& call) {
    if (orders_.takes_notes()) {
      const std::lock_guard lock(noting_);
      recorder_.note(call);
    }
    return gatekeeper_.answer(call);
  }

  void hold_to_limits() {
    while (true) {
      std::this_thread::sleep_for(between_measurements);
      const std::lock_guard lock(measuring_);
      if (const std::optional<std::string> excess = quota_.measure()) {
        write_all(STDERR_FILENO, "\n" + std::string(excess_mark) + *excess + "\n");
        kill(0, SIGKILL);
      }
    }
  }

  WardenOrders orders_;
  fs::path empty_file_;
  Gatekeeper gatekeeper_{orders_};
  Recorder recorder_{orders_};
  Quota quota_{orders_.enclosure};
  std::mutex noting_;
  std::mutex measuring_;
  std::promise<int> listener_;
  std::promise<pid_t> child_;
};

}  // namespace

void be_warden_if_asked(const Strings& arguments) {
  if (arguments.empty() || arguments[0] != warden_option) {
    return;
  }
  if (arguments.size() < 3) {  // with no command, it serves as one that does nothing
    _exit(0);
  }
  try {
    Warden(arguments[1]).guard({arguments.begin() + 2, arguments.end()});
  } catch (const std::exception& error) {
    give_up(error);
  }
}

}  // namespace mutascape
