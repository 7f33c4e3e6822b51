#include "confine/calls.hpp"

#include <fcntl.h>
#include <poll.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/uio.h>

#include <array>
#include <bit>
#include <climits>
#include <unordered_map>

#include <fmt/core.h>

namespace mutascape {
namespace {

/// Since Linux 6.6, the caller's core then goes straight over to us and back.
constexpr unsigned long set_listener_flags = SECCOMP_IOW(4, __u64);
constexpr unsigned long wake_on_the_same_core = 1;
constexpr std::uint64_t page_bytes = 4096;

void require_done(int result) {
  if (result < 0) {
    throw std::system_error(-result, std::generic_category(), "cannot filter system calls");
  }
}

/// Negative if this machine has no such call.
int number_of_call(const char* name) {
  static thread_local std::unordered_map<const char*, int> known;
  const auto [entry, is_new] = known.try_emplace(name);
  if (is_new) {
    entry->second = seccomp_syscall_resolve_name(name);
  }
  return entry->second;
}

void add_rule(void* filter, std::uint32_t action, int number,
              std::vector<scmp_arg_cmp> conditions) {
  if (number >= 0) {
    require_done(
        seccomp_rule_add_array(filter, action, number, conditions.size(), conditions.data()));
  }
}

}  // namespace

bool Call::is(const char* name) const { return notice_.data.nr == number_of_call(name); }

std::string Call::memory(std::uint64_t address, std::size_t size) const {
  std::string bytes(size, '\0');
  const iovec here{bytes.data(), size};
  // In two parts, since the second page may not be there.
  const std::size_t first = std::min(size, page_bytes - address % page_bytes);
  auto* start = std::bit_cast<char*>(address);
  const std::array<iovec, 2> there{
      {{start, first}, {std::bit_cast<char*>(address + first), size - first}}};
  bytes.resize(std::max<ssize_t>(process_vm_readv(thread(), &here, 1, there.data(), 2, 0), 0));
  return bytes;
}

std::optional<fs::path> Call::file_by(const std::vector<FileCall>& kinds) const {
  for (const FileCall& kind : kinds) {
    if (!is(kind.name)) {
      continue;
    }
    std::string path;
    if (kind.path >= 0 && argument(kind.path) != 0) {
      path = memory(argument(kind.path), PATH_MAX);
      const std::size_t end = path.find('\0');
      if (end == std::string::npos) {
        return fs::path();
      }
      path.resize(end);
    }
    return resolve(path, kind.descriptor < 0 ? AT_FDCWD : number(kind.descriptor));
  }
  return std::nullopt;
}

fs::path Call::resolve(const std::string& path, int descriptor) const {
  const std::string process = fmt::format("/proc/{}/", thread());
  if (path.starts_with('/')) {
    return replace_all(path, "/proc/self/", process);
  }
  std::error_code gone;
  const fs::path start = fs::read_symlink(
      process + (descriptor == AT_FDCWD ? "cwd" : fmt::format("fd/{}", descriptor)), gone);
  if (!start.is_absolute()) {
    return {};
  }
  return path.empty() ? start : start / path;
}

int Call::hand_over(const Fd& fd, bool closes_on_exec) const {
  seccomp_notif_addfd request{.id = notice_.id,
                              .srcfd = static_cast<__u32>(fd.get()),
                              .newfd_flags = closes_on_exec ? O_CLOEXEC : 0U};
  const int given = ioctl(listener_, SECCOMP_IOCTL_NOTIF_ADDFD, &request);
  return given < 0 ? -errno : given;
}

CallFilter::CallFilter() : filter_(seccomp_init(SCMP_ACT_ALLOW)) {
  require_done(seccomp_attr_set(filter_, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS)));
}

CallFilter::~CallFilter() { seccomp_release(filter_); }

void CallFilter::ask_about(const char* name) {
  add_rule(filter_, SCMP_ACT_NOTIFY, number_of_call(name), {});
}

void CallFilter::ask_unless_zero(const char* name, unsigned argument) {
  add_rule(filter_, SCMP_ACT_NOTIFY, number_of_call(name), {{argument, SCMP_CMP_NE, 0, 0}});
}

void CallFilter::skip(const char* name, int error) { skip(number_of_call(name), error); }

void CallFilter::skip(int number, int error) {
  add_rule(filter_, SCMP_ACT_ERRNO(error), number, {});
}

void CallFilter::refuse_unless_zero(const char* name, unsigned argument) {
  add_rule(filter_, SCMP_ACT_ERRNO(EPERM), number_of_call(name), {{argument, SCMP_CMP_NE, 0, 0}});
}

void CallFilter::refuse_with_flags(const char* name, unsigned argument, std::uint64_t mask,
                                   std::uint64_t flags) {
  add_rule(filter_, SCMP_ACT_ERRNO(EACCES), number_of_call(name),
           {{argument, SCMP_CMP_MASKED_EQ, mask, flags}});
}

int CallFilter::load() {
  require_done(seccomp_load(filter_));
  return seccomp_notify_fd(filter_);
}

void answer_calls(int listener, const std::function<CallResult(const Call&)>& answer) {
  ioctl(listener, set_listener_flags, wake_on_the_same_core);
  for (pollfd waiting{listener, POLLIN, 0}; (waiting.revents & POLLHUP) == 0;) {
    seccomp_notif notice{};
    if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &notice) != 0) {  // the caller has given up
      poll(&waiting, 1, -1);
      continue;
    }
    seccomp_notif_resp response{.id = notice.id};
    const CallResult given = answer(Call(notice, listener));
    if (!given) {
      response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    } else if (*given < 0) {
      response.error = *given;
    } else {
      response.val = *given;
    }
    ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
  }
}

}  // namespace mutascape
