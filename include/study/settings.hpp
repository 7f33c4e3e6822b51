#pragma once

#include "engine/engine.hpp"
#include "sample/plan.hpp"

namespace mutascape {

/// All that the user has chosen for a study of one project.
struct Settings {
  ProjectOptions project;
  fs::path database;
  /// Empty for the project's own name.
  std::string subject;
  /// `covered`, `hot`, `all` or a file.
  std::string methods;
  /// In place of `methods`: each is a signature, and then the names of its tests.
  Strings pins;
  NameFilter method_filter;
  NameFilter test_filter;
  /// Globs for tests that fail on the unedited program and have to pass.
  Strings must_fix;
  Rules rules;
  EngineKind engine = EngineKind::fast;
  Design design;
  int jobs = 1;
};

/// As stored in `runs.options`.
void to_json(Json& json, const Settings& settings);

void from_json(const Json& json, Settings& settings);

/// Reads `runs.options`, which lacks the database, subject, engine, pins and jobs.
Settings parse_settings(std::string_view options);

}  // namespace mutascape
