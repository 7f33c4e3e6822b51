#pragma once

#include "engine/engine.hpp"
#include "store/run_writer.hpp"

namespace mutascape {

/// Judges a few of a run's verdicts again on the reference engine, passes first, in about a
/// twentieth of the time that `judging` them took. Where one differs, it judges all the variants of
/// that method again, corrects their rows and says so.
void check_own_verdicts(Workshop& workshop, RunWriter& writer, int lanes, Duration judging);

}  // namespace mutascape
