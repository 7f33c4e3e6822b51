#pragma once

#include <functional>
#include <mutex>
#include <thread>

#include "util/files.hpp"
#include "util/text.hpp"

namespace mutascape::test {

/// A server on a free port of the loopback interface.
class MockModel {
 public:
  /// From a whole request and its number, from 0, to a whole reply. An empty one hangs up.
  using Script = std::function<std::string(const std::string&, std::size_t)>;

  explicit MockModel(Script script);
  ~MockModel();
  MockModel(const MockModel&) = delete;
  MockModel& operator=(const MockModel&) = delete;

  [[nodiscard]] const std::string& url() const { return url_; }
  [[nodiscard]] Strings requests() const;

 private:
  void serve(const Script& script);

  Fd listener_;
  std::string url_;
  mutable std::mutex mutex_;
  Strings requests_;
  std::thread thread_;
};

/// `headers` end in CRLF.
std::string http_reply(int status, const std::string& body, const std::string& headers = "");
std::string chat_reply(const std::string& content, const std::string& finish_reason = "stop");

inline bool mentions(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

}  // namespace mutascape::test
