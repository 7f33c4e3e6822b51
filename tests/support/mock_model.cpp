#include "support/mock_model.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include <fmt/core.h>

namespace mutascape::test {

MockModel::MockModel(Script script) : listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t length = sizeof address;
  if (bind(listener_.get(), generic, length) != 0 || listen(listener_.get(), 16) != 0 ||
      getsockname(listener_.get(), generic, &length) != 0) {
    throw_errno("cannot listen");
  }
  url_ = fmt::format("http://127.0.0.1:{}/v1", ntohs(address.sin_port));
  thread_ = std::thread([this, script = std::move(script)] { serve(script); });
}

MockModel::~MockModel() {
  shutdown(listener_.get(), SHUT_RDWR);
  thread_.join();
}

Strings MockModel::requests() const {
  const std::lock_guard lock(mutex_);
  return requests_;
}

void MockModel::serve(const Script& script) {
  while (const Fd client{accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)}) {
    std::string request;
    std::array<char, 4096> buffer;
    for (std::size_t whole = std::string::npos; request.size() < whole;) {
      const ssize_t count = read(client.get(), buffer.data(), buffer.size());
      if (count <= 0) {
        break;
      }
      request.append(buffer.data(), count);
      if (const std::size_t end = request.find("\r\n\r\n"); end != std::string::npos) {
        whole = end + 4 + std::stoul(request.substr(request.find("Content-Length:") + 15));
      }
    }
    std::unique_lock lock(mutex_);
    const std::size_t number = requests_.size();
    requests_.push_back(request);
    lock.unlock();
    write_all(client.get(), script(request, number));
  }
}

std::string http_reply(int status, const std::string& body, const std::string& headers) {
  return fmt::format("HTTP/1.1 {} X\r\nConnection: close\r\n{}Content-Length: {}\r\n\r\n{}", status,
                     headers, body.size(), body);
}

std::string chat_reply(const std::string& content, const std::string& finish_reason) {
  const std::string quoted =
      replace_all(replace_all(replace_all(content, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n");
  return http_reply(200, R"({"choices":[{"message":{"content":")" + quoted +
                             R"("},"finish_reason":")" + finish_reason +
                             R"("}],"usage":{"prompt_tokens":11,"completion_tokens":3}})");
}

}  // namespace mutascape::test
