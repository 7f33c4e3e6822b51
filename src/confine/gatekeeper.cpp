#include "confine/gatekeeper.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace mutascape {
namespace {

const std::vector<FileCall> changing_calls{
    {"chmod", -1, 0},        {"fchmod", 0},        {"fchmodat", 0, 1},  {"chown", -1, 0},
    {"lchown", -1, 0},       {"fchown", 0},        {"fchownat", 0, 1},  {"utime", -1, 0},
    {"utimes", -1, 0},       {"futimesat", 0, 1},  {"utimensat", 0, 1}, {"truncate", -1, 0},
    {"setxattr", -1, 0},     {"lsetxattr", -1, 0}, {"fsetxattr", 0},    {"removexattr", -1, 0},
    {"lremovexattr", -1, 0}, {"fremovexattr", 0}};
const std::vector<FileCall> renaming_calls{{"rename", -1, 0}, {"renameat", 0, 1}};
const std::vector<FileCall> removing_calls{{"unlink", -1, 0}, {"unlinkat", 0, 1}};
constexpr std::array signalling_calls{"kill", "tkill", "tgkill", "rt_sigqueueinfo",
                                      "rt_tgsigqueueinfo"};
/// Other ways to what is asked about, and what processes share besides files.
constexpr std::array needless_calls{
    "io_uring_setup", "sendmmsg", "openat2",     "pidfd_send_signal",
    "keyctl",         "add_key",  "request_key", "shmget",
    "shmat",          "shmctl",   "msgget",      "msgsnd",
    "msgrcv",         "msgctl",   "semget",      "semop",
    "semtimedop",     "semctl",   "mq_open",     "mq_unlink"};
/// fchmodat2, setxattrat, removexattrat and file_setattr, which libseccomp may not know by name.
constexpr std::array newest_changing_calls{452, 463, 466, 469};

/// None can leave the warden's process group.
bool is_inmate(pid_t process) { return getpgid(process) == getpgrp(); }

CallResult on_signalling(pid_t target) {
  const bool is_allowed =
      target > 0 ? is_inmate(target) || getpgid(target) < 0 : target == 0 || target == -getpgrp();
  return is_allowed ? CallResult() : -EPERM;
}

/// A JVM insists on /tmp/.java_pidN, and makes it as /tmp/.java_pidN.tmp.
bool is_attach_socket(const fs::path& file) {
  constexpr std::string_view start = "/tmp/.java_pid";
  const std::string name = file.extension() == ".tmp" ? fs::path(file).replace_extension() : file;
  const auto process = name.starts_with(start) ? parse_integer(name.substr(start.size())) : 0;
  return process > 0 && is_inmate(static_cast<pid_t>(*process));
}

CallResult result_of(int status) { return status == 0 ? 0 : -errno; }

}  // namespace

void Gatekeeper::add_rules(CallFilter& filter) const {
  filter.ask_about("connect");
  if (!orders_.bubblewrap.empty()) {
    return;
  }
  filter.ask_about("socket");
  filter.ask_about("sendmsg");
  filter.ask_unless_zero("sendto", 4);
  for (const auto* calls : {&changing_calls, &renaming_calls, &removing_calls}) {
    for (const FileCall& call : *calls) {
      filter.ask_about(call.name);
    }
  }
  std::ranges::for_each(signalling_calls, [&](const char* name) { filter.ask_about(name); });
  std::ranges::for_each(needless_calls, [&](const char* name) { filter.skip(name, ENOSYS); });
  std::ranges::for_each(newest_changing_calls, [&](int number) { filter.skip(number, ENOSYS); });
  filter.skip("setsid", 0);
  filter.skip("setpgid", 0);
  filter.refuse_unless_zero("prlimit64", 0);
  // Before its version 3, Landlock lets a file that may be read be opened so as to empty it.
  filter.refuse_with_flags("open", 1, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC);
  filter.refuse_with_flags("openat", 2, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC);
}

CallResult Gatekeeper::answer(const Call& call) {
  if (call.is("socket")) {
    return loopback_.make_socket(call);
  }
  if (const std::optional<Address> address = address_in(call); address && !call.is("bind")) {
    return on_reaching(*address);
  }
  if (std::ranges::any_of(signalling_calls, [&](const char* name) { return call.is(name); })) {
    return on_signalling(call.number(0));
  }
  if (const auto file = call.file_by(changing_calls); file && !is_its_own(*file)) {
    return -EACCES;
  }
  // Landlock could only allow these two for every file in /tmp.
  if (const auto file = call.file_by(renaming_calls); file && is_attach_socket(*file)) {
    return result_of(rename(file->c_str(), replace_all(*file, ".tmp", "").c_str()));
  }
  if (const auto file = call.file_by(removing_calls); file && is_attach_socket(*file)) {
    return result_of(unlink(file->c_str()));
  }
  return std::nullopt;
}

CallResult Gatekeeper::on_reaching(const Address& address) const {
  const bool has_namespaces = !orders_.bubblewrap.empty();
  if (address.family == AF_UNIX) {
    // The JDK looks for a JVM's socket under /proc/PID/root.
    const bool is_private =
        has_namespaces && (address.file.empty() || is_within(address.file, "/tmp") ||
                           is_within(address.file, "/proc"));
    return is_private || is_its_own(address.file) ? CallResult() : -ENOENT;
  }
  if (has_namespaces || address.family == AF_NETLINK ||
      (address.family == AF_UNSPEC && address.port == 0)) {
    return std::nullopt;
  }
  if (!address.is_local) {
    return -ENETUNREACH;
  }
  return loopback_.owns(address.port) ? CallResult() : -ECONNREFUSED;
}

bool Gatekeeper::is_its_own(const fs::path& file) const {
  std::error_code unreadable;
  const fs::path real = fs::weakly_canonical(file, unreadable);
  return !file.empty() && (orders_.enclosure.is_writable(real) || is_attach_socket(real));
}

}  // namespace mutascape
