#include "edit/hunks.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include "edit/diff.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

constexpr std::size_t max_stale_lines = 2;

using HunkLines = std::span<const Hunk::Line>;

std::string_view without_end(std::string_view line) {
  return line.substr(0, line.find_last_not_of("\r\n") + 1);
}

/// Puts hunks into one file, in order.
class Patcher {
 public:
  explicit Patcher(std::string_view text) : lines_(lines_of(text)) {}

  bool apply(const Hunk& hunk) {
    const HunkLines all = hunk.lines;
    const auto is_edit = [](const Hunk::Line& line) { return line.mark != ' '; };
    const std::size_t before = std::ranges::find_if(all, is_edit) - all.begin();
    const std::size_t after = std::find_if(all.rbegin(), all.rend(), is_edit) - all.rbegin();
    const std::size_t context = std::max(before, after);
    for (std::size_t stale = 0; stale <= std::min(max_stale_lines, context); ++stale) {
      const std::size_t head = before - std::min(before, context - stale);
      const std::size_t tail = after - std::min(after, context - stale);
      const HunkLines wanted =
          all.first(all.size() - tail).subspan(std::min(head, all.size() - tail));
      const auto said = static_cast<std::int64_t>(hunk.start + head);
      if (const auto at = find(wanted, said + moved_)) {
        moved_ = static_cast<std::int64_t>(*at) - said;
        replace(wanted, *at);
        return true;
      }
    }
    return false;
  }

  std::string finish() {
    keep_up_to(lines_.size());
    return std::move(result_);
  }

 private:
  /// The nearest place.
  [[nodiscard]] std::optional<std::size_t> find(HunkLines hunk, std::int64_t guess) const {
    const std::int64_t size = std::ssize(lines_);
    guess = std::clamp<std::int64_t>(guess, 0, size);
    for (std::int64_t distance = 0; distance <= size; ++distance) {
      for (const std::int64_t at : {guess + distance, guess - distance}) {
        if (at >= static_cast<std::int64_t>(next_) && at <= size && fits(hunk, at, false)) {
          return at;
        }
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool fits(HunkLines hunk, std::size_t at, bool with_ends) const {
    return std::ranges::all_of(hunk, [&](const Hunk::Line& line) {
      if (line.mark == '+' || at == lines_.size()) {
        return line.mark == '+';
      }
      const std::string_view own = lines_[at++];
      return with_ends ? own == line.text : without_end(own) == without_end(line.text);
    });
  }

  void replace(HunkLines hunk, std::size_t at) {
    const bool has_our_ends = fits(hunk, at, true);
    const bool crlf = !lines_.empty() && lines_[0].ends_with("\r\n");
    while (!hunk.empty() && hunk.back().mark == ' ') {  // the next hunk may begin in these
      hunk = hunk.first(hunk.size() - 1);
    }
    keep_up_to(at);
    for (const Hunk::Line& line : hunk) {
      if (line.mark != '+') {
        add(line.mark == ' ' ? lines_[next_] : "");
        ++next_;
      } else if (has_our_ends || !line.text.ends_with('\n')) {
        add(line.text);
      } else {
        add(std::string(without_end(line.text)) + (crlf ? "\r\n" : "\n"));
      }
    }
  }

  void keep_up_to(std::size_t end) {
    for (; next_ < end; ++next_) {
      add(lines_[next_]);
    }
  }

  void add(std::string_view line) {
    result_ += line.empty() || result_.empty() || result_.ends_with('\n') ? "" : "\n";
    result_ += line;
  }

  std::vector<std::string_view> lines_;
  std::size_t next_ = 0;
  std::int64_t moved_ = 0;
  std::string result_;
};

}  // namespace

std::string apply_hunks(const std::vector<Hunk>& hunks, std::string_view text,
                        const std::string& path) {
  Patcher patcher(text);
  for (std::size_t i = 0; i < hunks.size(); ++i) {
    if (!patcher.apply(hunks[i])) {
      throw usage_error("hunk {} does not match {}", i + 1, path);
    }
  }
  return patcher.finish();
}

}  // namespace mutascape
