#pragma once

#include "sample/plan.hpp"
#include "study/scheduler.hpp"

namespace mutascape {

/// The patches of a plan's shard. The plan's sites are the experiment's targets.
Source drawn_from(const Plan& plan, const Experiment& experiment);

}  // namespace mutascape
