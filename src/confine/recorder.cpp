#include "confine/recorder.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>

#include "confine/family.hpp"
#include "confine/loopback.hpp"
#include "confine/view.hpp"

namespace mutascape {
namespace {

const std::vector<FileCall> opening_calls{{"openat", 0, 1}, {"open", -1, 0}, {"execve", -1, 0}};
const std::vector<FileCall> asking_calls{
    {"newfstatat", 0, 1}, {"statx", 0, 1},     {"stat", -1, 0},      {"lstat", -1, 0},
    {"access", -1, 0},    {"faccessat", 0, 1}, {"faccessat2", 0, 1}, {"chdir", -1, 0}};
const std::vector<FileCall> listing_calls{{"getdents64", 0}};

}  // namespace

void Recorder::add_rules(CallFilter& filter) {
  filter.ask_about("bind");
  for (const auto* calls : {&opening_calls, &asking_calls, &listing_calls}) {
    for (const FileCall& call : *calls) {
      filter.ask_about(call.name);
    }
  }
}

void Recorder::note(const Call& call) {
  const bool is_tests = is_of_a_test(call.thread());
  Uses& uses = is_tests ? by_tests_ : by_tool_;
  if (const auto opened = call.file_by(opening_calls)) {
    has_read_a_path_ = has_read_a_path_ || !opened->empty();
    uses.opened.insert(*opened);
  } else if (const auto asked = call.file_by(asking_calls)) {
    uses.asked_about.insert(*asked);
  } else if (const auto listed = call.file_by(listing_calls)) {
    uses.listed.insert(*listed);
  } else if (call.is("bind") && is_tests) {
    const Address address = address_in(call).value_or(Address());
    if ((address.family == AF_INET || address.family == AF_INET6) && address.port != 0) {
      has_a_fixed_port_ = true;
    }
  }
  if (call.is("execve")) {
    is_of_a_test_.erase(call.thread());
  }
}

bool Recorder::is_of_a_test(pid_t thread) {
  const auto [known, is_new] = is_of_a_test_.try_emplace(thread, false);
  for (pid_t at = thread; is_new && !known->second && at > 1 && at != getpid();
       at = parent_of(at)) {
    known->second = mentions_any(fact_of(at, "cmdline"), {orders_.enclosure.mark_of_tests});
  }
  return known->second;
}

Footprint Recorder::footprint() const {
  Footprint footprint{.of_tests = sight_for(by_tests_),
                      .of_tool = sight_for(by_tool_),
                      .has_a_fixed_port = has_a_fixed_port_};
  if (orders_.enclosure.writable.empty()) {
    return footprint;
  }
  const fs::path& top = orders_.enclosure.writable[0].first;
  for (const auto* paths : {&by_tests_.opened, &by_tests_.asked_about, &by_tests_.listed}) {
    for (const std::string& given : *paths) {
      const fs::path path = fs::path(given).lexically_normal();
      std::error_code missing;
      if (is_within(path, top) &&
          (paths == &by_tests_.listed || fs::is_regular_file(path, missing))) {
        footprint.touched.push_back(path.lexically_relative(top));
      }
    }
  }
  return footprint;
}

Sight Recorder::sight_for(const Uses& uses) const {
  Sight sight;
  for (const std::string& path : uses.opened) {
    if (is_outside(path)) {
      (fs::is_directory(path) ? sight.named : sight.readable).push_back(path);
    }
  }
  const auto is_wanted = [&](const std::string& path) { return is_outside(path); };
  std::ranges::copy_if(uses.asked_about, std::back_inserter(sight.named), is_wanted);
  std::ranges::copy_if(uses.listed, std::back_inserter(sight.listed), is_wanted);
  return sight;
}

/// Whether it is a file that a program with less sight would miss.
bool Recorder::is_outside(const fs::path& path) const {
  const fs::path plain = path.lexically_normal();
  std::error_code missing;
  if (orders_.enclosure.is_writable(plain) || is_within(plain, "/proc") ||
      is_within(plain, "/dev")) {
    return false;
  }
  const fs::path real = fs::canonical(path, missing);
  if (missing || (is_of_the_system(plain) && is_of_the_system(real))) {
    return false;
  }
  const Strings& shown = orders_.enclosure.sight.readable;
  const bool is_in_own_tmp =
      !orders_.bubblewrap.empty() && is_within(plain, "/tmp") &&
      std::ranges::none_of(shown, [&](auto& it) { return is_within(plain, it); });
  return !is_in_own_tmp;
}

}  // namespace mutascape
