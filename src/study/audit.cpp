#include "study/audit.hpp"

#include <algorithm>

#include "engine/auditor.hpp"
#include "study/scheduler.hpp"
#include "util/progress.hpp"

namespace mutascape {
namespace {

void audit_run(const Database& database, const AuditRequest& request,
               std::span<const StoredVariant> variants, Progress& progress,
               std::vector<AuditFinding>& findings) {
  Experiment experiment = restore_experiment(database, variants[0].run, request.now);
  experiment.rules.all_tests = false;
  if (request.kind == AuditKind::whole_suite) {
    for (Target& target : experiment.targets) {
      target.is_narrowed = false;
    }
  }
  Workshop workshop(experiment, request.jobs);
  audit_variants(database, workshop, request.jobs, variants, request.kind, [&](const Judged& row) {
    const Verdict& verdict = row.verdict;
    const std::string detail = failed_test_of(verdict, experiment) + " " + verdict.reason;
    findings.push_back({row.origin.recheck.value(), verdict.outcome, std::string(trim(detail)),
                        verdict.agreement});
    progress.advance(1);
  });
}

}  // namespace

void audit_variants(const Database& database, Workshop& workshop, int lanes,
                    std::span<const StoredVariant> variants, AuditKind kind,
                    const std::function<void(const Judged&)>& hear) {
  const Experiment& experiment = workshop.experiment;
  const auto produce = [&](Intake& intake) {
    for (const StoredVariant& variant : variants) {
      intake.add(restore_candidate(experiment, variant, kind));
    }
  };
  const auto record = [&](const std::deque<Judged>& rows) {
    for (const Judged& row : rows) {
      record_audit(database, row.origin.recheck.value(), row.verdict,
                   failed_test_of(row.verdict, experiment));
      hear(row);
    }
  };
  judge_all({produce}, experiment.targets,
            {.lanes = lanes,
             .make_engine = [&](int lane) { return std::make_unique<Auditor>(workshop, lane); },
             .record = record});
}

std::vector<AuditFinding> audit(const Database& database, const AuditRequest& request) {
  const std::vector<StoredVariant> picked =
      pick_for_audit(database, request.runs, request.count, request.kind);
  Progress progress("variants", 0, std::ssize(picked));
  std::vector<AuditFinding> findings;
  for (auto first = picked.begin(); first != picked.end();) {
    const auto last =
        std::find_if(first, picked.end(), [&](auto& it) { return it.run != first->run; });
    audit_run(database, request, {first, last}, progress, findings);
    first = last;
  }
  std::ranges::sort(findings, {}, [](auto& finding) { return finding.stored.variant; });
  return findings;
}

}  // namespace mutascape
