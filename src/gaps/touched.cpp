#include "gaps/touched.hpp"

#include "edit/diff_reader.hpp"
#include "util/error.hpp"
#include "util/process.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

constexpr std::size_t git_lines_quoted = 5;

struct GitAnswer {
  bool is_given = false;
  std::string text;
  std::string complaint;
};

/// Only git's plumbing is used, which changes nothing in the repository and has no settings for
/// its output.
GitAnswer ask_git(const fs::path& folder, const Strings& arguments) {
  const fs::path answer = Scratch::new_folder() / "answer";
  Strings words{"/bin/sh", "-c", R"(exec git "$@" >"$0")", answer};
  append(words, arguments);
  const Exit exit = run({words, folder});
  return {exit.status == 0, read_file(answer), quoted_tail(exit.output, git_lines_quoted)};
}

std::string require_of_git(const fs::path& folder, const Strings& arguments) {
  const GitAnswer answer = ask_git(folder, arguments);
  if (!answer.is_given) {
    throw usage_error("--since needs git, and a repository that holds {}. git says:\n{}",
                      folder.string(), answer.complaint);
  }
  return answer.text;
}

std::string common_ancestor(const fs::path& project, const std::string& revision) {
  require_of_git(project, {"rev-parse", "--git-dir"});
  const GitAnswer commit = ask_git(
      project, {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
  if (!commit.is_given) {
    throw usage_error(
        "--since names '{0}', which is no commit of this repository. A job's clone may have it as "
        "origin/{0}, or have to fetch it.",
        revision);
  }
  const GitAnswer ancestor =
      ask_git(project, {"merge-base", std::string(trim(commit.text)), "HEAD"});
  if (!ancestor.is_given) {
    throw usage_error(
        "HEAD and '{}' have no history in common here. If the clone is shallow, run 'git fetch "
        "--unshallow'.",
        revision);
  }
  return std::string(trim(ancestor.text));
}

std::set<int> added_lines(const FileDiff& file) {
  std::set<int> lines;
  int growth = 0;
  for (const Hunk& hunk : file.hunks) {
    int number = static_cast<int>(hunk.start) + growth;
    for (const Hunk::Line& line : hunk.lines) {
      if (line.mark == '-') {
        --growth;
      } else if (line.mark == '+') {
        ++growth;
        lines.insert(++number);
      } else {
        ++number;
      }
    }
  }
  return lines;
}

}  // namespace

TouchedLines::TouchedLines(const fs::path& project, const std::string& revision)
    : everything_(false) {
  const std::string diff = require_of_git(
      project, {"diff-index", "--patch", "--text", "--relative", "--find-renames",
                "--ignore-cr-at-eol", common_ancestor(project, revision), "--", "*.java"});
  for (const FileDiff& file : has_diff(diff) ? read_diff(diff) : std::vector<FileDiff>()) {
    if (std::set<int> lines = added_lines(file); !lines.empty()) {
      lines_[file.new_name.substr(file.new_name.find('/') + 1)] = std::move(lines);
    }
  }
  const std::string untracked =
      require_of_git(project, {"ls-files", "-z", "--others", "--exclude-standard", "--", "*.java"});
  for (const std::string& file : split(untracked, std::string(1, '\0'))) {
    new_files_.insert(file);
  }
}

int TouchedLines::first_among(const std::string& file, int first, int last) const {
  if (everything_ || new_files_.contains(file)) {
    return first;
  }
  const auto lines = lines_.find(file);
  if (lines == lines_.end()) {
    return 0;
  }
  const auto line = lines->second.lower_bound(first);
  return line != lines->second.end() && *line <= last ? *line : 0;
}

std::string place_in_repository(const fs::path& project) {
  return std::string(trim(ask_git(project, {"rev-parse", "--show-prefix"}).text));
}

}  // namespace mutascape
