#pragma once

#include <memory>

#include "project/fingerprint.hpp"
#include "syntax/java_file.hpp"
#include "util/error.hpp"

namespace mutascape {

/// A user's project, built in the cache. The user's folder is only ever read.
struct Project {
  ProjectOptions options;
  Jdk jdk;
  Fingerprint fingerprint;
  /// Holds the build, and whatever else is worked out once for it.
  fs::path cache;
  Build build;
  /// That and any other that opening it takes.
  std::vector<fs::path> cache_entries;

  /// The build's top folder as the user has it.
  [[nodiscard]] fs::path clean_copy() const { return cache / "clean"; }
};

/// Builds the project and has the build run its tests, unless the cache has a build of the same
/// contents and options. With an `expected_fingerprint`, a project that has another is a UserError.
Project open_project(ProjectOptions options, const fs::path& database,
                     const std::string& expected_fingerprint = "");

/// Builds a copy of a project up to its tests, in the way that its options and its files call for.
Build build_copy(const BuildRequest& request);

struct NoLeaveToBuild : UserError {
  using UserError::UserError;
};

/// Declines the project if MUTASCAPE_NO_BUILD is set.
void require_leave_to_build(const Project& project);

struct SourceFile {
  std::shared_ptr<const JavaFile> java;
  /// An index into the build's modules.
  int module = 0;
  /// Another module compiles it too, into another folder.
  bool is_compiled_twice = false;
};

struct Sources {
  /// Sorted by path.
  std::vector<SourceFile> files;
  /// The parts that cannot be edited, each with its place and the reason.
  Strings left_out;
};

/// The main sources that are the user's own, not generated, and that the build compiles.
Sources read_sources(const Project& project);

}  // namespace mutascape
