#pragma once

#include "sample/plan.hpp"
#include "study/scheduler.hpp"

namespace mutascape {

/// The steps of a plan's neutral walks. Each adds one edit to those that its walk has kept, and the
/// edit is kept if the variant passes. `kept` are the stored steps that did.
Source walks_of(const Plan& plan, const Experiment& experiment, StoredRows kept);

}  // namespace mutascape
