#pragma once

#include <exception>
#include <functional>

#include "util/clock.hpp"

namespace mutascape {

/// Unwinds every thread that waits once the program is to stop.
class Interrupted : public std::exception {};

/// From now on SIGINT, SIGTERM and SIGHUP interrupt the program, and SIGPIPE is ignored.
void catch_signals();

/// Interrupts the program without a signal, when one thread has failed.
void interrupt();

/// Takes back interrupt(), once all other threads have ended. After a signal, throws Interrupted.
void resume_after_failure();

/// For last words, once all other threads have ended. Only a further signal interrupts the work.
void despite_the_signal(const std::function<void()>& work);

/// The signal that interrupted the program, or 0.
int caught_signal();

void throw_if_interrupted();

/// False if the time passes before the descriptor has data or is closed. Throws Interrupted.
bool wait_readable(int fd, Duration limit);

void sleep_interruptibly(Duration duration);

}  // namespace mutascape
