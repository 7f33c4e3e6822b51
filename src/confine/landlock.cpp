#include "confine/landlock.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>

#include "confine/view.hpp"

namespace mutascape {
namespace {

// The system's headers may be older than the kernel, so what came after version 1 is spelt out.
constexpr std::uint64_t all_of_version_1 = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;
constexpr std::uint64_t moving = 1 << 13;
constexpr std::uint64_t truncating = 1 << 14;
constexpr std::uint64_t abstract_sockets_and_signals = 3;

constexpr std::uint64_t reading =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t of_files = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
                                   LANDLOCK_ACCESS_FS_WRITE_FILE | truncating;

struct Handled {
  std::uint64_t files = all_of_version_1;
  std::uint64_t network = 0;
  std::uint64_t scopes = 0;
};

Handled handled_here() {
  const long version =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  if (version < 0) {
    throw_errno("the kernel does not offer it");
  }
  Handled handled;
  handled.files |= version >= 2 ? moving : 0;
  handled.files |= version >= 3 ? truncating : 0;
  handled.scopes = version >= 6 ? abstract_sockets_and_signals : 0;
  return handled;
}

void drop_privileges() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      syscall(SYS_capset, &header, none.data()) != 0) {
    throw_errno("cannot give up privileges");
  }
}

}  // namespace

void enter_landlock(const Enclosure& enclosure) {
  const Handled handled = handled_here();
  const Fd rules(
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
  const auto allow = [&](const fs::path& path, std::uint64_t access) {
    const Fd file(open(path.c_str(), O_PATH | O_CLOEXEC));
    if (!file) {
      return;
    }
    const landlock_path_beneath_attr rule{
        access & handled.files & (fs::is_directory(path) ? access : of_files), file.get()};
    if (rule.allowed_access != 0 &&
        syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) {
      throw_errno("cannot allow " + path.string());
    }
  };
  const View view(enclosure);
  for (const fs::path& path : view.readable()) {
    allow(path, reading);
  }
  for (const std::string& path : enclosure.sight.listed) {
    allow(path, LANDLOCK_ACCESS_FS_READ_DIR);
  }
  allow(enclosure.notes.empty() ? "/proc" : "/", reading);
  for (const char* device :
       {"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"}) {
    allow(device, of_files);
  }
  allow("/tmp", LANDLOCK_ACCESS_FS_MAKE_SOCK);  // a JVM's, by which mocking libraries attach to it
  allow(enclosure.temporary, handled.files);
  for (const auto& [folder, place] : enclosure.writable) {
    allow(folder, handled.files);
  }
  drop_privileges();
  if (syscall(SYS_landlock_restrict_self, rules.get(), 0) != 0) {
    throw_errno("cannot enter it");
  }
}

}  // namespace mutascape
