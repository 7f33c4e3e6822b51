#include "project/journal.hpp"

#include <arpa/inet.h>

#include <cstring>

#include <nlohmann/json.hpp>

#include "jvm/worker_process.hpp"
#include "util/scratch.hpp"

namespace mutascape {

Journal::Journal() : file_(Scratch::new_folder() / "journal") {
  write_file(file_, "");
  in_.open(file_, std::ios::binary);
}

std::vector<Json> Journal::read() {
  unread_.append(std::istreambuf_iterator<char>(in_), {});
  std::vector<Json> events;
  std::string_view rest = unread_;
  for (std::uint32_t length = 0; rest.size() >= sizeof length;) {
    std::memcpy(&length, rest.data(), sizeof length);
    const std::size_t end = sizeof length + ntohl(length);
    if (rest.size() < end) {
      break;
    }
    events.push_back(decode_message(rest.substr(sizeof length, ntohl(length))));
    rest.remove_prefix(end);
  }
  unread_.erase(0, unread_.size() - rest.size());
  return events;
}

}  // namespace mutascape
