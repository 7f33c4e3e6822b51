#pragma once

#include <unordered_set>

#include "project/contents.hpp"

namespace mutascape {

/// The names that a project's build files, settings and string literals hold.
class Mentions {
 public:
  Mentions(const Contents& contents, const ProjectOptions& options);

  [[nodiscard]] bool has(const std::string& name) const { return names_.contains(name); }
  /// Those of our environment's variables that it names.
  [[nodiscard]] Strings named_variables() const;

 private:
  void add(std::string_view text);

  std::unordered_set<std::string> names_;
};

/// The files that lie in a project and cannot change a verdict: notes, plots, results and diffs
/// that are outside its source folders, and that it does not name.
class Bystanders {
 public:
  Bystanders(const Contents& contents, const ProjectOptions& options, const Mentions& mentions)
      : contents_(contents), options_(options), mentions_(mentions) {}

  /// Paths are from the contents' folder.
  [[nodiscard]] bool has(const fs::path& file) const;
  /// Whether one of the paths is a bystander, or a folder that may come to hold one.
  [[nodiscard]] bool are_among(const Strings& paths) const;

 private:
  [[nodiscard]] bool is_claimed(const fs::path& folder) const;

  const Contents& contents_;
  const ProjectOptions& options_;
  const Mentions& mentions_;
};

}  // namespace mutascape
