#include "util/interrupt.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>

#include "util/files.hpp"

namespace mutascape {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<int> signal_number = 0;

/// Unread, it wakes every later poll too.
const Pipe& alarm_pipe() {
  static const Pipe pipe = make_pipe();
  return pipe;
}

void on_signal(int number) {
  signal_number = number;
  interrupt();
}

}  // namespace

void catch_signals() {
  alarm_pipe();
  struct sigaction action {};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before {};
    sigaction(number, nullptr, &before);
    if (number != SIGHUP || before.sa_handler != SIG_IGN) {  // as under nohup
      sigaction(number, &action, nullptr);
    }
  }
  std::signal(SIGPIPE, SIG_IGN);
  action.sa_handler = [](int) {};  // a write past `ulimit -f` then fails as on a full disk
  sigaction(SIGXFSZ, &action, nullptr);
}

void interrupt() {
  if (!interrupted.exchange(true)) {
    write_all(alarm_pipe().write.get(), "!");
  }
}

void resume_after_failure() {
  if (char alarm = 0; interrupted && read(alarm_pipe().read.get(), &alarm, 1) == 1) {
    interrupted = false;
  }
  if (signal_number != 0) {
    interrupt();
    throw Interrupted();
  }
}

void despite_the_signal(const std::function<void()>& work) {
  const int number = signal_number.exchange(0);
  resume_after_failure();
  work();
  on_signal(number);
}

int caught_signal() { return signal_number; }

void throw_if_interrupted() {
  if (interrupted) {
    throw Interrupted();
  }
}

bool wait_readable(int fd, Duration limit) {
  using std::chrono::milliseconds;
  // Counting the slices, not the clock, keeps a suspended job from timing out when it wakes.
  for (auto left = std::chrono::ceil<milliseconds>(limit); left.count() > 0;) {
    const milliseconds slice = std::min(left, milliseconds(1000));
    std::array<pollfd, 2> fds{{{fd, POLLIN, 0}, {alarm_pipe().read.get(), POLLIN, 0}}};
    poll(fds.data(), fds.size(), static_cast<int>(slice.count()));
    throw_if_interrupted();
    if (fds[0].revents != 0) {
      return true;
    }
    left -= slice;
  }
  return false;
}

void sleep_interruptibly(Duration duration) { wait_readable(-1, duration); }

}  // namespace mutascape
