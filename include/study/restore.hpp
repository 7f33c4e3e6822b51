#pragma once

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

/// A stored variant, to be judged again.
Candidate restore_candidate(const Experiment& experiment, const StoredVariant& stored,
                            AuditKind kind = AuditKind::whole_suite);

}  // namespace mutascape
