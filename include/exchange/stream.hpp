#pragma once

#include "exchange/proposer.hpp"

namespace mutascape {

/// Proposes the patch on each line of stdin as soon as it has come, up to the end.
void propose_stream(Proposer& proposer, Intake& intake);

}  // namespace mutascape
