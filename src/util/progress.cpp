#include "util/progress.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "util/log.hpp"
#include "util/text.hpp"

namespace mutascape {
namespace {

constexpr auto log_interval = std::chrono::seconds(15);
constexpr std::int64_t bar_width = 20;

}  // namespace

Progress::Progress(std::string noun, std::int64_t done, std::int64_t total)
    : noun_(std::move(noun)), done_at_start_(done), done_(done), total_(total) {}

Progress::~Progress() {
  if (log::is_terminal()) {
    log::set_status_line("");
  }
}

void Progress::advance(std::int64_t count, std::optional<Duration> left) {
  done_ += count;
  const std::int64_t fresh = done_ - done_at_start_;
  const std::int64_t total = std::max({total_, done_, std::int64_t{1}});
  std::string text = fmt::format("{} of {} {}", grouped(done_), grouped(total), noun_);
  if (fresh > 0) {
    const double rate = static_cast<double>(fresh) / in_seconds(running_.elapsed());
    text +=
        fmt::format(", {:.{}f}/s, {} left", rate, rate < 10 ? 1 : 0,
                    format_duration(left.value_or(running_.elapsed() / fresh * (total - done_))));
  }
  if (log::is_terminal()) {
    const std::string filled(bar_width * done_ / total, '#');
    log::set_status_line(fmt::format("[{:-<{}}] {}", filled, bar_width, text));
  } else if (since_logged_.elapsed() > log_interval) {
    since_logged_.lap();
    log::info(text);
  }
}

std::string format_duration(Duration duration) {
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(duration).count();
  if (seconds < 60) {
    return fmt::format("{:.1f} s", in_seconds(duration));
  }
  return seconds < 3600 ? fmt::format("{} min {:02} s", seconds / 60, seconds % 60)
                        : fmt::format("{} h {:02} min", seconds / 3600, seconds / 60 % 60);
}

}  // namespace mutascape
