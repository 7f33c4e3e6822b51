#pragma once

#include <deque>

#include "study/forecast.hpp"

namespace mutascape {

using Batch = std::vector<Candidate>;

/// Batches of one file, sorted by target, the costliest first. A wide change is a batch of its own.
/// Without a forecast, all candidates are taken to cost the same.
std::vector<Batch> group_by_file(std::deque<Candidate> window, const std::vector<Target>& targets,
                                 int lanes, const Forecast* forecast);

}  // namespace mutascape
