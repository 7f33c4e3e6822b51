#pragma once

#include <optional>

#include "util/clock.hpp"
#include "util/text.hpp"

namespace mutascape {

struct HttpReply {
  /// 0 if no whole reply came.
  int status = 0;
  /// Or what went wrong.
  std::string body;
  bool timed_out = false;
  std::optional<Duration> retry_after;
};

/// Posts JSON through libcurl, and follows no redirect. Without libcurl it is a UserError.
HttpReply post_json(const std::string& url, const std::string& bearer, const std::string& body,
                    Duration patience);

}  // namespace mutascape
