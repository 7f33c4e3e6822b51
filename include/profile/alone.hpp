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

}  // namespace mutascape
