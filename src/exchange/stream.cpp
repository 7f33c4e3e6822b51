#include "exchange/stream.hpp"

#include <unistd.h>

#include "edit/diff.hpp"
#include "util/interrupt.hpp"

namespace mutascape {
namespace {

/// Lines from stdin, as many as have come.
class LineStream {
 public:
  /// Null at the end. A line past the limit is cut off there.
  std::optional<Strings> next() {
    Strings lines;
    while (!ended_ && (lines.empty() || (lines.size() < max_lines && is_ready()))) {
      while (!wait_readable(STDIN_FILENO, std::chrono::hours(1))) {
      }
      const ssize_t size = read(STDIN_FILENO, buffer_.data(), buffer_.size());
      ended_ = size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN);
      take(ended_ ? "\n" : std::string_view(buffer_.data(), std::max<ssize_t>(size, 0)), lines);
    }
    return lines.empty() ? std::nullopt : std::optional(std::move(lines));
  }

 private:
  static constexpr std::size_t max_lines = 10'000;

  static bool is_ready() { return wait_readable(STDIN_FILENO, std::chrono::milliseconds(1)); }

  void take(std::string_view bytes, Strings& lines) {
    for (const std::string_view piece : lines_of(bytes)) {
      if (line_.size() <= 2 * Submitted::max_bytes) {
        line_ += piece;
      }
      if (piece.ends_with('\n')) {
        if (!trim(line_).empty()) {
          lines.push_back(line_);
        }
        line_.clear();
      }
    }
  }

  std::string buffer_ = std::string(1 << 16, '\0');
  std::string line_;
  bool ended_ = false;
};

}  // namespace

void propose_stream(Proposer& proposer, Intake& intake) {
  LineStream input;
  std::int64_t count = 0;
  while (const std::optional<Strings> lines = input.next()) {
    for (const std::string& line : *lines) {
      ++count;
      proposer.propose(parse_submitted(line, std::to_string(count)), count, intake);
    }
    intake.flush();
  }
}

}  // namespace mutascape
