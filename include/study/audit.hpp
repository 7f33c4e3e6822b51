#pragma once

#include "engine/reference.hpp"
#include "store/reader.hpp"

namespace mutascape {

/// Where a stored run's project and JDK are now, if not where they were.
struct Whereabouts {
  std::string project_folder;
  std::string java_home;
};

/// The experiment that a run was made in, with its tests as the build runs them. A project that has
/// changed since is a UserError.
Experiment restore_experiment(const Database& database, std::int64_t run, const Whereabouts& now);

Variant restore_variant(const Experiment& experiment, const StoredVariant& stored);

/// The method of a file that was stored with this signature and line.
const Method& find_method(const JavaFile& file, const StoredMethod& stored);

/// Whether two outcomes give the same `compiled` and `passed`.
bool agree(Outcome a, Outcome b);

struct Audited {
  Verdict verdict;
  /// `agree`, `near-limit` or `differ`.
  std::string_view agreement;
};

/// Holds a stored outcome to the reference engine's or, with no breadth, to the build tool's. What
/// a method's own tests dispute, the whole suite decides.
Audited audit_one(ReferenceEngine& engine, const Variant& variant, Outcome stored,
                  std::optional<ReferenceEngine::Breadth> breadth);

struct AuditFinding {
  StoredVariant variant;
  Outcome outcome = Outcome::refused;
  /// The judge's failing test and reason.
  std::string detail;
  std::string_view agreement;
};

struct AuditRequest {
  std::vector<std::int64_t> runs;
  std::int64_t count = 0;
  AuditKind kind = AuditKind::own_tests;
  Whereabouts now;
  int jobs = 1;
};

/// Runs stored variants again on the reference engine or the build tool, and records what it finds.
std::vector<AuditFinding> audit(const Database& database, const AuditRequest& request);

}  // namespace mutascape
