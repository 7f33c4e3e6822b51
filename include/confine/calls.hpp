#pragma once

#include <linux/seccomp.h>

#include <functional>
#include <optional>

#include "util/files.hpp"
#include "util/text.hpp"

namespace mutascape {

/// A system call that names a file, and which of its arguments do. -1 stands for none.
struct FileCall {
  const char* name;
  int descriptor = -1;
  int path = -1;
};

/// A system call of a confined program, which waits for our answer.
class Call {
 public:
  Call(const seccomp_notif& notice, int listener) : notice_(notice), listener_(listener) {}

  [[nodiscard]] bool is(const char* name) const;
  [[nodiscard]] pid_t thread() const { return static_cast<pid_t>(notice_.pid); }
  [[nodiscard]] std::uint64_t argument(int index) const { return notice_.data.args[index]; }
  [[nodiscard]] int number(int index) const { return static_cast<int>(argument(index)); }

  /// Up to so many bytes of the caller's memory.
  [[nodiscard]] std::string memory(std::uint64_t address, std::size_t size) const;

  /// The absolute path that it names if it is one of these, else null. Empty if that is unknown.
  [[nodiscard]] std::optional<fs::path> file_by(const std::vector<FileCall>& kinds) const;
  /// A path as the caller means it, from its working folder or from one of its descriptors.
  [[nodiscard]] fs::path resolve(const std::string& path, int descriptor) const;

  /// Gives the caller a copy of a descriptor, and returns its number there or -errno.
  [[nodiscard]] int hand_over(const Fd& fd, bool closes_on_exec) const;

 private:
  const seccomp_notif& notice_;
  int listener_;
};

/// What a call returns, which is -errno for a failure. Null lets the kernel carry it out.
using CallResult = std::optional<int>;

/// A seccomp filter.
class CallFilter {
 public:
  CallFilter();
  ~CallFilter();
  CallFilter(const CallFilter&) = delete;
  CallFilter& operator=(const CallFilter&) = delete;

  /// Names that this machine has no call for are passed over.
  void ask_about(const char* name);
  void ask_unless_zero(const char* name, unsigned argument);
  /// The call is not made, and fails with `error`. With 0 it seems to succeed.
  void skip(const char* name, int error);
  void skip(int number, int error);
  void refuse_unless_zero(const char* name, unsigned argument);
  void refuse_with_flags(const char* name, unsigned argument, std::uint64_t mask,
                         std::uint64_t flags);

  /// Applies it to this thread and all that it starts. Gives the descriptor that calls come to,
  /// if any is asked about.
  int load();

 private:
  void* filter_;
};

/// Answers the calls that come to a loaded filter's descriptor, for as long as any can.
void answer_calls(int listener, const std::function<CallResult(const Call&)>& answer);

}  // namespace mutascape
