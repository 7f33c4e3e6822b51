#pragma once

#include "study/prepare.hpp"

namespace mutascape {

/// Judges the rows of the plan that the run lacks, on `settings.jobs` lanes, and commits them as
/// they come. When it is interrupted, what has been decided is in the database.
void run_plan(const Experiment& experiment, const Plan& plan, const Settings& settings,
              RunWriter& writer);

}  // namespace mutascape
