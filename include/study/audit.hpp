#pragma once

#include <span>

#include "engine/engine.hpp"
#include "store/run_writer.hpp"
#include "study/restore.hpp"

namespace mutascape {

struct AuditFinding {
  Recheck stored;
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

/// Judges some of one run's variants again and records each audit, of which `hear` is then told.
void audit_variants(const Database& database, Workshop& workshop, int lanes,
                    std::span<const StoredVariant> variants, AuditKind kind,
                    const std::function<void(const Judged&)>& hear);

/// Runs stored variants again on the reference engine or the build tool, and records what it finds.
std::vector<AuditFinding> audit(const Database& database, const AuditRequest& request);

}  // namespace mutascape
