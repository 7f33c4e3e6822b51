#include "edit/diff_reader.hpp"

#include <algorithm>
#include <utility>

#include "edit/diff.hpp"
#include "util/error.hpp"
#include "util/text.hpp"

namespace mutascape {
namespace {

/// git puts a name with unusual characters in quotes, with C's escapes.
std::string unquoted(std::string_view name) {
  if (name.size() < 2 || !name.starts_with('"') || !name.ends_with('"')) {
    return std::string(name);
  }
  std::string plain;
  for (std::size_t i = 1; i + 1 < name.size(); ++i) {
    if (name[i] != '\\') {
      plain += name[i];
    } else if (const char c = name[++i]; c >= '0' && c <= '3' && i + 3 < name.size()) {
      plain += static_cast<char>((c - '0') << 6 | (name[i + 1] - '0') << 3 | (name[i + 2] - '0'));
      i += 2;
    } else {
      plain += c == 't' ? '\t' : c;
    }
  }
  return plain;
}

/// Of a `---` or `+++` line. `diff -N` dates a missing file at the epoch.
std::string name_in(std::string_view header, bool has_no_lines) {
  const Strings parts = split(header.substr(4), "\t");
  const bool at_epoch = parts.size() > 1 &&
                        (parts[1].starts_with("1970-01-01") || parts[1].starts_with("1969-12-31"));
  return parts.empty() || parts[0] == "/dev/null" || (at_epoch && has_no_lines)
             ? ""
             : unquoted(parts[0]);
}

/// `3,7`, or `3` for one line.
std::pair<std::int64_t, std::int64_t> range_in(std::string_view word, char mark) {
  const Strings numbers = word.starts_with(mark) ? split(word.substr(1), ",") : Strings();
  const auto number = [&](std::size_t i) { return parse_integer(numbers[i]).value_or(-1); };
  return numbers.empty() ? std::pair(-1L, -1L)
                         : std::pair(number(0), numbers.size() > 1 ? number(1) : 1);
}

class DiffReader {
 public:
  explicit DiffReader(std::string_view text) : lines_(lines_of(text)) {}

  [[nodiscard]] bool at_file() const { return is("diff --git ") || at_names(); }
  [[nodiscard]] bool at_end() const { return at_ == lines_.size(); }
  [[nodiscard]] bool at_blank() const { return trim(lines_[at_]).empty(); }

  void skip() {
    if (is("Binary files ") && trim(lines_[at_]).ends_with(" differ")) {
      throw usage_error("it changes a binary file");
    }
    ++at_;
  }

  FileDiff read_file() {
    FileDiff file = is("diff --git ") ? read_git_header() : FileDiff();
    if (!at_names()) {
      return file;
    }
    const std::size_t names = std::exchange(at_, at_ + 2);
    while (is("@@ ")) {
      file.hunks.push_back(read_hunk());
    }
    const auto has_only = [&](char mark) {
      return std::ranges::all_of(file.hunks[0].lines, [&](auto& it) { return it.mark == mark; });
    };
    file.old_name = name_in(lines_[names], has_only('+'));
    file.new_name = name_in(lines_[names + 1], has_only('-'));
    return file;
  }

 private:
  [[nodiscard]] bool is(std::string_view start, std::size_t ahead = 0) const {
    return at_ + ahead < lines_.size() && lines_[at_ + ahead].starts_with(start);
  }

  [[nodiscard]] bool at_names() const { return is("--- ") && is("+++ ", 1) && is("@@ ", 2); }

  /// The next mail of a series may follow a header at once.
  [[nodiscard]] bool in_git_header() const {
    return !at_end() && !at_file() && !is("From ") && std::isalpha(lines_[at_][0] & 0x7f) != 0;
  }

  [[nodiscard]] std::string rest_after(std::string_view start) const {
    return std::string(trim(lines_[at_].substr(start.size())));
  }

  FileDiff read_git_header() {
    const std::string names = rest_after("diff --git ");  // equal, unless a later line says more
    FileDiff file{unquoted(names.substr(0, names.size() / 2)),
                  unquoted(trim(names.substr(names.size() / 2)))};
    for (++at_; in_git_header(); skip()) {
      const Strings words = split(lines_[at_], " ");
      if (is("GIT binary patch") || words.back() == "120000" || words.back() == "160000") {
        throw usage_error("it changes a binary file, a link or a submodule");
      }
      if ((is("rename ") || is("copy ")) && words.size() > 2) {
        (is("copy ") ? file.copies : file.renames) = true;
        const std::string name = unquoted(rest_after(words[0] + " " + words[1]));
        (words[1] == "from" ? file.old_name : file.new_name) =
            (words[1] == "from" ? "a/" : "b/") + name;
      } else if (is("new file mode") || is("deleted file mode")) {
        (is("new") ? file.old_name : file.new_name).clear();
      }
    }
    return file;
  }

  Hunk read_hunk() {
    const std::size_t header = ++at_;
    Strings words = split(lines_[header - 1], " ");
    words.resize(3);
    auto [start, old_left] = range_in(words[1], '-');
    auto new_left = range_in(words[2], '+').second;
    if (start < 0 || old_left < 0 || new_left < 0 || old_left + new_left == 0) {
      throw usage_error("line {} is no hunk header such as '@@ -3,7 +3,8 @@'", header);
    }
    Hunk hunk{static_cast<std::size_t>(old_left == 0 || start == 0 ? start : start - 1)};
    for (; !at_end() && (old_left > 0 || new_left > 0 || is("\\")); ++at_) {
      if (is("\\")) {  // No newline at end of file
        drop_line_end(hunk);
        continue;
      }
      const char mark = hunk.lines.emplace_back(hunk_line()).mark;
      old_left -= mark == '+' ? 0 : 1;
      new_left -= mark == '-' ? 0 : 1;
      if (old_left < 0 || new_left < 0 || !contains(std::string_view(" +-"), mark)) {
        throw miscounted(header);
      }
    }
    const bool goes_on = !at_names() && (is("+") || (is("-") && trim(lines_[at_]) != "--"));
    if (old_left != new_left || old_left > 3 || goes_on || hunk.lines.empty()) {
      throw miscounted(header);
    }
    return hunk;
  }

  [[nodiscard]] Hunk::Line hunk_line() const {
    std::string text(lines_[at_]);
    if (!text.ends_with('\n')) {
      text += '\n';
    }
    if (is("\n") || is("\r\n") || is("\t")) {  // an editor has stripped its space
      return {' ', text};
    }
    return {text[0], text.substr(1)};
  }

  void drop_line_end(Hunk& hunk) const {
    if (!hunk.lines.empty()) {
      std::string& text = hunk.lines.back().text;
      const std::string_view end = lines_[at_].ends_with("\r\n") ? "\r\n" : "\n";
      text.resize(text.size() - (text.ends_with(end) ? end.size() : 0));
    }
  }

  static UserError miscounted(std::size_t header) {
    return usage_error("the hunk at line {} does not have as many lines as its header says",
                       header);
  }

  std::vector<std::string_view> lines_;
  std::size_t at_ = 0;
};

}  // namespace

bool FileDiff::is_prefixed() const {
  return (old_name.empty() || old_name.starts_with("a/")) &&
         (new_name.empty() || new_name.starts_with("b/"));
}

bool FileDiff::may_create() const {
  if (old_name.empty()) {
    return true;
  }
  return !new_name.empty() && hunks.size() == 1 && hunks[0].start == 0 &&
         std::ranges::all_of(hunks[0].lines, [](auto& line) { return line.mark == '+'; });
}

bool has_diff(std::string_view text) {
  const std::vector<std::string_view> lines = lines_of(text);
  return std::ranges::any_of(lines, [](std::string_view line) {
    return line.starts_with("diff --git ") || line.starts_with("+++ ");
  });
}

std::vector<FileDiff> read_diff(std::string_view text) {
  std::vector<FileDiff> files;
  bool after_text = false;
  for (DiffReader reader(text); !reader.at_end();) {
    if (reader.at_file()) {
      files.push_back(reader.read_file());
      files.back().starts_commit = std::exchange(after_text, false);
    } else {
      after_text = after_text || !reader.at_blank();
      reader.skip();
    }
  }
  return files;
}

}  // namespace mutascape
