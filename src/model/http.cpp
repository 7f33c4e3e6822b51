#include "model/http.hpp"

#include <array>
#include <memory>

#include "util/error.hpp"
#include "util/interrupt.hpp"
#include "util/library.hpp"

namespace mutascape {
namespace {

/// libcurl's numbers for them, which never change.
enum CurlName : int {
  curl_timed_out = 28,
  curl_no_progress = 43,
  curl_no_signal = 99,
  curl_timeout_ms = 155,
  curl_write_data = 10001,
  curl_url = 10002,
  curl_error_buffer = 10010,
  curl_post_fields = 10015,
  curl_headers = 10023,
  curl_no_proxy = 10177,
  curl_write_function = 20011,
  curl_progress_function = 20219,
  curl_status = 0x200002,
  curl_retry_after = 0x600039,
};

constexpr std::size_t max_reply_bytes = 64 << 20;

const SharedLibrary& libcurl() {
  static const SharedLibrary library = [] {
    const SharedLibrary found({"libcurl.so.4", "libcurl-gnutls.so.4", "libcurl.so"});
    if (!found) {
      throw usage_error("talking to a model needs libcurl. Install it (on Debian, libcurl4).");
    }
    found.call<int>("curl_global_init", 3L);
    return found;
  }();
  return library;
}

std::size_t keep_bytes(const char* bytes, std::size_t /*one*/, std::size_t count, void* into) {
  auto& body = *static_cast<std::string*>(into);
  return body.append(bytes, count).size() > max_reply_bytes ? 0 : count;
}

int stop_on_signal(void* /*unused*/, std::int64_t /*due*/, std::int64_t /*received*/,
                   std::int64_t /*to_send*/, std::int64_t /*sent*/) {
  return caught_signal();
}

bool is_loopback(const std::string& url) {
  const std::string host = url.substr(url.find("//") + 2);
  return host.starts_with("127.") || host.starts_with("localhost") || host.starts_with("[::1]");
}

}  // namespace

HttpReply post_json(const std::string& url, const std::string& bearer, const std::string& body,
                    Duration patience) {
  const SharedLibrary& curl = libcurl();
  using Owned = std::unique_ptr<void, void (*)(void*)>;
  void* list = nullptr;
  Strings lines{"Content-Type: application/json", "Expect:"};
  append(lines, Strings(bearer.empty() ? 0 : 1, "Authorization: Bearer " + bearer));
  for (const std::string& line : lines) {
    list = curl.call<void*>("curl_slist_append", list, line.c_str());
  }
  const Owned headers(list, curl.function<void(void*)>("curl_slist_free_all"));
  HttpReply reply;
  std::array<char, 256> error{};
  const Owned request(curl.call<void*>("curl_easy_init"),
                      curl.function<void(void*)>("curl_easy_cleanup"));
  const auto set = [&](CurlName name, auto value) {
    curl.function<int(void*, int, ...)>("curl_easy_setopt")(request.get(), name, value);
  };
  set(curl_url, url.c_str());
  set(curl_headers, list);
  set(curl_post_fields, body.c_str());
  set(curl_write_function, &keep_bytes);
  set(curl_write_data, &reply.body);
  set(curl_progress_function, &stop_on_signal);
  set(curl_no_progress, 0L);
  set(curl_no_signal, 1L);
  set(curl_error_buffer, error.data());
  set(curl_timeout_ms, std::max(1L, static_cast<long>(in_seconds(patience) * 1000)));
  if (is_loopback(url)) {
    set(curl_no_proxy, "*");
  }
  const int failure = curl.call<int>("curl_easy_perform", request.get());
  throw_if_interrupted();
  if (failure != 0) {
    return {.body = error[0] != '\0' ? error.data()
                                     : curl.call<const char*>("curl_easy_strerror", failure),
            .timed_out = failure == curl_timed_out};
  }
  auto* get = curl.function<int(void*, int, ...)>("curl_easy_getinfo");
  long status = 0;
  std::int64_t seconds = 0;
  get(request.get(), curl_status, &status);
  reply.status = static_cast<int>(status);
  if (get(request.get(), curl_retry_after, &seconds) == 0 && seconds > 0) {
    reply.retry_after = std::chrono::seconds(std::min<std::int64_t>(seconds, 86'400));
  }
  return reply;
}

}  // namespace mutascape
