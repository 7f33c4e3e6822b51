#pragma once

#include <functional>

#include "engine/verdict.hpp"

namespace mutascape {

/// Gives the trial that `run` makes. If only tests that use random numbers or threads fail in it,
/// it is repeated until one of them has failed four times more than the whole has passed, or the
/// whole has passed more often than any has failed.
/// With `run_alone`, it is only the failing test that is repeated, until that passes once.
Trial by_majority(const Experiment& experiment, const std::function<Trial()>& run,
                  const std::function<Trial(int test)>& run_alone = {});

}  // namespace mutascape
