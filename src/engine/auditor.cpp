#include "engine/auditor.hpp"

namespace mutascape {
namespace {

/// A variant is near a limit if it passes with this many times the time, but not with this share.
constexpr double nearness = 3;

}  // namespace

void Auditor::judge(const std::vector<Candidate>& batch, const Report& report) {
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Recheck& recheck = batch[i].origin.recheck.value();
    report(i, audit(batch[i].variant, recheck.outcome, recheck.kind));
  }
}

Verdict Auditor::audit(const Variant& variant, Outcome stored, AuditKind kind) {
  Verdict verdict = judge_by(kind, variant);
  const Outcome now = verdict.outcome;
  if (!agree(stored, now) && kind == AuditKind::own_tests) {
    return audit(variant, stored, AuditKind::whole_suite);
  }
  // See mind_the_callers.
  const bool breaks_callers =
      now == Outcome::compile_error && is_failure(stored) && reference_.changes_the_api(variant);
  if (agree(stored, now) || breaks_callers) {
    verdict.agreement = "agree";
    return verdict;
  }
  const auto passes_with = [&](double scale) {
    return judge_by(kind, variant, scale).outcome == Outcome::pass;
  };
  const bool is_near =
      (stored == Outcome::pass && now == Outcome::timeout && passes_with(nearness)) ||
      (stored == Outcome::timeout && now == Outcome::pass && !passes_with(1 / nearness));
  verdict.agreement = is_near ? "near-limit" : "differ";
  return verdict;
}

Verdict Auditor::judge_by(AuditKind kind, const Variant& variant, double scale) {
  using Breadth = ReferenceEngine::Breadth;
  reference_.scale_limits(scale);
  if (kind == AuditKind::build) {
    return reference_.by_build(variant);
  }
  return reference_.judge(variant,
                          kind == AuditKind::own_tests ? Breadth::own_tests : Breadth::whole_suite);
}

}  // namespace mutascape
