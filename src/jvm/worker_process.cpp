#include "jvm/worker_process.hpp"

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

}  // namespace

WorkerProcess::WorkerProcess(const Command& command, int channels) {
  for (int starts = 1;; ++starts) {
    try {
      start(command, channels);
      return;
    } catch (const WorkerLost& lost) {
      if (!lost.exit.signalled() || lost.silent || starts == max_starts) {
        throw declined(
            "a worker JVM cannot start (status {}):{}\nCheck --java-home, --jvm-arg and --heap.",
            lost.exit.status, quoted_tail(lost.exit.output, 20));
      }
    }
  }
}

void WorkerProcess::start(const Command& command, int channels) {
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

void WorkerProcess::send(const Json& message, int channel) {
  std::string frame(sizeof(std::uint32_t), '\0');
  Json::to_cbor(message, frame);
  const std::uint32_t length = htonl(frame.size() - sizeof length);
  std::memcpy(frame.data(), &length, sizeof length);
  if (!write_all(channels_[channel].to_worker.get(), frame)) {
    lose(false);
  }
}

Json WorkerProcess::receive(Duration patience, int channel) {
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

Json WorkerProcess::ask(const Json& request, Duration patience, int channel) {
  send(request, channel);
  return receive(patience, channel);
}

void WorkerProcess::read_exactly(std::string& bytes, Duration patience, int channel) {
  const int fd = channels_[channel].from_worker.get();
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

void WorkerProcess::lose(bool silent) {
  const std::lock_guard lock(ending_);
  throw WorkerLost(silent ? process_->kill() : process_->wait(), silent);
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
