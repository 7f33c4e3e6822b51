#pragma once

#include "engine/reference.hpp"

namespace mutascape {

/// Holds the stored outcome of each candidate's `recheck` to the reference engine's or the build
/// tool's. What a method's own tests dispute, the whole suite decides.
class Auditor : public Engine {
 public:
  Auditor(Workshop& workshop, int lane) : reference_(workshop, lane) {}

  void judge(const std::vector<Candidate>& batch, const Report& report) override;

 private:
  Verdict audit(const Variant& variant, Outcome stored, AuditKind kind);
  /// `scale` multiplies the time limits.
  Verdict judge_by(AuditKind kind, const Variant& variant, double scale = 1);

  ReferenceEngine reference_;
};

}  // namespace mutascape
