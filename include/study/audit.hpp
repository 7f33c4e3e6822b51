#pragma once

#include "engine/engine.hpp"
#include "store/reader.hpp"

namespace mutascape {

/// Where a stored run's project and JDK are now, if not where they were.
struct Whereabouts {
  std::string project_folder;
  std::string java_home;
};

/// The experiment that a run was made in. A project that has changed since is a UserError.
Experiment restore_experiment(const Database& database, std::int64_t run, const Whereabouts& now);

Variant restore_variant(const Experiment& experiment, const StoredVariant& stored);

/// The method of a file that was stored with this signature and line.
const Method& find_method(const JavaFile& file, const StoredMethod& stored);

/// Whether two outcomes give the same `compiled` and `passed`.
bool agree(Outcome a, Outcome b);

struct AuditFinding {
  StoredVariant variant;
  Outcome outcome = Outcome::refused;
  /// The reference engine's failing test and reason.
  std::string detail;
  /// `agree`, `near-limit` or `differ`.
  std::string_view agreement;
};

struct AuditRequest {
  std::vector<std::int64_t> runs;
  std::int64_t count = 0;
  bool whole_suite = false;
  Whereabouts now;
  int jobs = 1;
};

/// Runs stored variants again on the reference engine, and records what it finds.
std::vector<AuditFinding> audit(const Database& database, const AuditRequest& request);

}  // namespace mutascape
