#pragma once

#include "study/scheduler.hpp"
#include "study/settings.hpp"

namespace mutascape {

/// Judges the candidates that the run lacks, on the settings' engine and lanes, and commits them as
/// they come. When it is interrupted, what has been decided is in the database.
void judge_run(const Source& source, const Experiment& experiment, const Settings& settings,
               RunWriter& writer);

}  // namespace mutascape
