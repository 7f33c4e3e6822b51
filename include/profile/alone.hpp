#pragma once

#include "profile/survey.hpp"

namespace mutascape {

/// Runs each of a suite's tests by itself on untouched state, where it fills the lazy caches that
/// it needs and is credited for that. It notes what it takes to undo each, and leaves out those
/// that turn out to be flaky. It gives those that do not behave as under the build.
///
/// `probed` is a workspace in which the classes with probes are installed.
Survey::Misfits run_each_alone(const Workspace& probed, const std::vector<int>& tests,
                               Survey& survey, Profile& profile, int jobs);

/// Whether it takes so long that it always gets a fresh JVM.
bool is_heavy(const Baseline& test);

/// The same as run_each_alone for heavy tests. It needs nothing from the suite's run.
Survey::Misfits run_heavy_alone(const Project& project, const std::vector<int>& tests,
                                Survey& survey, Profile& profile);

}  // namespace mutascape
