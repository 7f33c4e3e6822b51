#pragma once

#include "engine/engine.hpp"
#include "sample/plan.hpp"

namespace mutascape {

inline const Strings method_choices{"covered", "hot", "all"};

inline const Strings goal_choices{"time", "memory", "size"};
inline const Strings strategy_choices{"local", "population"};

/// What `improve` is after. The goal is empty for any other command.
struct Ambition {
  std::string goal;
  std::string strategy;
  /// Globs for the tests whose cost counts. With none, all do.
  Strings workload;
};

/// All that the user has chosen for a study of one project.
struct Settings {
  ProjectOptions project;
  fs::path database;
  /// Empty for the project's own name.
  std::string subject;
  /// One of `method_choices`, or a file.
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
  Ambition ambition;
  int jobs = 1;

  /// Whether a file or pins name the methods, and perhaps their tests.
  [[nodiscard]] bool lists_methods() const { return !contains(method_choices, methods); }
};

/// As stored in `runs.options`.
void to_json(Json& json, const Settings& settings);

void from_json(const Json& json, Settings& settings);

/// Reads `runs.options`, which lacks the database, subject, engine, pins and jobs.
Settings parse_settings(std::string_view options);

}  // namespace mutascape
