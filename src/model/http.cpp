#include "model/http.hpp"

#include <curl/curl.h>

#include <array>
#include <memory>

#include "util/error.hpp"
#include "util/interrupt.hpp"
#include "util/library.hpp"

namespace mutascape {
namespace {

constexpr std::size_t max_reply_bytes = 64 << 20;
constexpr curl_off_t max_retry_seconds = 86'400;

const SharedLibrary& libcurl() {
  static const SharedLibrary library = [] {
    const SharedLibrary found({"libcurl.so.4", "libcurl-gnutls.so.4", "libcurl.so"});
    if (!found) {
      throw usage_error("talking to a model needs libcurl. Install it (on Debian, libcurl4).");
    }
    MUTASCAPE_FUNCTION(found, curl_global_init)(CURL_GLOBAL_DEFAULT);
    return found;
  }();
  return library;
}

std::size_t keep_bytes(const char* bytes, std::size_t /*one*/, std::size_t count, void* into) {
  auto& body = *static_cast<std::string*>(into);
  return body.append(bytes, count).size() > max_reply_bytes ? 0 : count;
}

int stop_on_signal(void* /*unused*/, curl_off_t /*due*/, curl_off_t /*received*/,
                   curl_off_t /*to_send*/, curl_off_t /*sent*/) {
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
  Strings lines{"Content-Type: application/json", "Expect:"};
  if (!bearer.empty()) {
    lines.push_back("Authorization: Bearer " + bearer);
  }
  curl_slist* list = nullptr;
  for (const std::string& line : lines) {
    list = MUTASCAPE_FUNCTION(curl, curl_slist_append)(list, line.c_str());
  }
  const std::shared_ptr<curl_slist> headers(list, MUTASCAPE_FUNCTION(curl, curl_slist_free_all));
  HttpReply reply;
  std::array<char, CURL_ERROR_SIZE> error{};
  const std::shared_ptr<CURL> request(MUTASCAPE_FUNCTION(curl, curl_easy_init)(),
                                      MUTASCAPE_FUNCTION(curl, curl_easy_cleanup));
  const auto set = [&](CURLoption name, auto value) {
    MUTASCAPE_FUNCTION(curl, curl_easy_setopt)(request.get(), name, value);
  };
  set(CURLOPT_URL, url.c_str());
  set(CURLOPT_HTTPHEADER, list);
  set(CURLOPT_POSTFIELDS, body.c_str());
  set(CURLOPT_WRITEFUNCTION, &keep_bytes);
  set(CURLOPT_WRITEDATA, &reply.body);
  set(CURLOPT_XFERINFOFUNCTION, &stop_on_signal);
  set(CURLOPT_NOPROGRESS, 0L);
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_ERRORBUFFER, error.data());
  set(CURLOPT_TIMEOUT_MS, std::max(1L, static_cast<long>(in_seconds(patience) * 1000)));
  if (is_loopback(url)) {
    set(CURLOPT_NOPROXY, "*");
  }
  const CURLcode failure = MUTASCAPE_FUNCTION(curl, curl_easy_perform)(request.get());
  throw_if_interrupted();
  if (failure != CURLE_OK) {
    return {.body = error[0] != '\0' ? error.data()
                                     : MUTASCAPE_FUNCTION(curl, curl_easy_strerror)(failure),
            .timed_out = failure == CURLE_OPERATION_TIMEDOUT};
  }
  auto* get = MUTASCAPE_FUNCTION(curl, curl_easy_getinfo);
  long status = 0;
  get(request.get(), CURLINFO_RESPONSE_CODE, &status);
  reply.status = static_cast<int>(status);
  curl_off_t seconds = 0;
  if (get(request.get(), CURLINFO_RETRY_AFTER, &seconds) == CURLE_OK && seconds > 0) {
    reply.retry_after = std::chrono::seconds(std::min(seconds, max_retry_seconds));
  }
  return reply;
}

}  // namespace mutascape
