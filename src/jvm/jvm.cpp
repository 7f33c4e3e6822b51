#include "jvm/jvm.hpp"

#include <arpa/inet.h>
#include <unistd.h>

#include <cstring>

#include <nlohmann/json.hpp>

#include "util/error.hpp"
#include "util/interrupt.hpp"

namespace mutascape {
namespace {

constexpr int protocol = 1;
constexpr int max_starts = 3;
constexpr auto start_patience = std::chrono::minutes(5);
constexpr std::uint32_t max_message_bytes = 1 << 30;
/// Linux allows 128 KB for one argument.
constexpr std::size_t max_argument_bytes = 100'000;

}  // namespace

Jvm::Jvm(const Command& command, int channels) {
  for (int starts = 1;; ++starts) {
    try {
      start(command, channels);
      return;
    } catch (const JvmLost& lost) {
      if (!lost.exit.signalled() || lost.silent || starts == max_starts) {
        throw declined(
            "a worker JVM cannot start (status {}):{}\nCheck --java-home, --jvm-arg and --heap.",
            lost.exit.status, quoted_tail(lost.exit.output, 20));
      }
    }
  }
}

void Jvm::start(const Command& command, int channels) {
  std::vector<Fd> its_ends;
  channels_.clear();
  for (int i = 0; i < channels; ++i) {
    Pipe down = make_pipe();
    Pipe up = make_pipe();
    its_ends.push_back(std::move(down.read));
    its_ends.push_back(std::move(up.write));
    channels_.push_back({std::move(down.write), std::move(up.read)});
  }
  process_ = std::make_unique<Process>(command, its_ends);
  its_ends.clear();
  for (int i = 0; i < channels; ++i) {
    if (receive(start_patience, i).at("protocol") != protocol) {
      throw std::logic_error("the worker speaks another version of the protocol");
    }
  }
}

void Jvm::send(const Json& message, int channel) {
  std::string frame(sizeof(std::uint32_t), '\0');
  Json::to_cbor(message, frame);
  const std::uint32_t length = htonl(frame.size() - sizeof length);
  std::memcpy(frame.data(), &length, sizeof length);
  if (!write_all(channels_[channel].to_jvm.get(), frame)) {
    lose(false);
  }
}

Json Jvm::receive(Duration patience, int channel) {
  std::uint32_t length = 0;
  std::string bytes(sizeof length, '\0');
  read_exactly(bytes, patience, channel);
  std::memcpy(&length, bytes.data(), sizeof length);
  if (ntohl(length) > max_message_bytes) {
    throw std::runtime_error("a worker's message is too long");
  }
  bytes.resize(ntohl(length));
  read_exactly(bytes, patience, channel);
  Json message = decode_message(bytes);
  if (message.contains("fault")) {
    throw WorkerFault("a worker failed: " + message["fault"].get<std::string>());
  }
  return message;
}

Json Jvm::ask(const Json& request, Duration patience, int channel) {
  send(request, channel);
  return receive(patience, channel);
}

void Jvm::read_exactly(std::string& bytes, Duration patience, int channel) {
  const int fd = channels_[channel].from_jvm.get();
  for (std::size_t have = 0; have < bytes.size();) {
    if (!wait_readable(fd, patience)) {
      lose(true);
    }
    const ssize_t count = read(fd, bytes.data() + have, bytes.size() - have);
    if (count <= 0) {
      lose(false);
    }
    have += count;
  }
}

void Jvm::lose(bool silent) {
  const std::lock_guard lock(ending_);
  throw JvmLost(silent ? process_->kill() : process_->wait(), silent);
}

Strings class_path_arguments(const Jdk& jdk, const Strings& entries, const fs::path& folder) {
  Strings arguments{"-cp", join(entries, ":")};
  if (arguments[1].size() < max_argument_bytes) {
    return arguments;
  }
  if (jdk.feature > 8) {
    return {argument_file(folder / "class-path", arguments)};
  }
  const fs::path links = folder / "cp";  // Java 8 reads no argument files, so shorten the names
  fs::create_directories(links);
  Strings short_names;
  for (const std::string& entry : entries) {
    short_names.push_back(links / std::to_string(short_names.size()));
    fs::remove(short_names.back());
    fs::create_symlink(entry, short_names.back());
  }
  return {"-cp", join(short_names, ":")};
}

std::string argument_file(const fs::path& path, const Strings& arguments) {
  std::string text;
  for (const std::string& argument : arguments) {
    text += '"' + replace_all(replace_all(argument, "\\", "\\\\"), "\"", "\\\"") + "\"\n";
  }
  write_file(path, text);
  return "@" + path.string();
}

std::string encode_message(const Json& message) {
  std::string bytes;
  Json::to_cbor(message, bytes);
  return bytes;
}

Json decode_message(std::string_view bytes) {
  Json message = Json::from_cbor(bytes, true, false);
  if (!message.is_object()) {
    throw std::runtime_error("a worker's message is malformed");
  }
  return message;
}

}  // namespace mutascape
