#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mutascape {

struct Hunk {
  struct Line {
    /// A space, `-` or `+`.
    char mark = ' ';
    /// With its line end, if it has one.
    std::string text;
  };

  /// How many of the old file's lines lie before it.
  std::size_t start = 0;
  std::vector<Line> lines;
};

/// What a diff says of one file.
struct FileDiff {
  /// As they are written, with any prefix. Empty for a file that is created, or deleted.
  std::string old_name;
  std::string new_name;
  /// With these, the two names are of two files.
  bool renames = false;
  bool copies = false;
  std::vector<Hunk> hunks;
  /// Other text, such as a commit's message, stands between it and the file before.
  bool starts_commit = false;

  [[nodiscard]] bool moves() const { return renames || copies; }
  /// With git's `a/` and `b/`.
  [[nodiscard]] bool is_prefixed() const;
  /// It has no old name, or it has a new one and no old lines.
  [[nodiscard]] bool may_create() const;
};

/// Whether the text has the headers of a unified diff somewhere.
bool has_diff(std::string_view text);

/// Reads what `git diff`, `git format-patch` and `diff -u` write, and passes over the text around
/// it. What is malformed, binary or about a link is a UserError.
std::vector<FileDiff> read_diff(std::string_view text);

}  // namespace mutascape
